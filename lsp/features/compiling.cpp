#include <fmt/format.h>

#include <chrono>
#include <nlohmann/json.hpp>

#include "language/libraries/compile.hpp"
#include "lsp/features/features.hpp"
#include "lsp/features/progress.hpp"
#include "lsp/protocol/uri.hpp"

namespace hb::lsp {
namespace {

constexpr std::chrono::milliseconds kCompileReportInterval{200};

std::filesystem::path library_path(Request& request) {
  std::filesystem::path path = request.document().buffer()->path;
  if (field(request.params(), "/output").is_null()) {
    if (path.empty())
      throw RequestError(ErrorCode::RequestFailed, "save the file first, so that its library has a place");
    return path.replace_extension(".hblib");
  }
  path = path_of_uri(string_field(request.params(), "/output")).value_or("");
  if (path.extension() != ".hblib")
    throw RequestError(ErrorCode::InvalidParams, "output must be the file URI of a .hblib");
  return path;
}

[[noreturn]] void refuse_compile(const std::vector<CompileError>& errors) {
  const auto& [module, diagnostic] = errors.front();
  throw RequestError(
      ErrorCode::RequestFailed,
      fmt::format("nothing was written; {}:{}: {}{}", std::filesystem::path(module->name()).filename().string(),
                  module->text().line_of(diagnostic.span.begin) + 1, diagnostic.message,
                  errors.size() > 1 ? fmt::format(" (and {} more)", errors.size() - 1) : ""));
}

Json compile_document(Request& request) {
  if (const auto& refusal = request.document().refusal()) refuse_compile({{request.document().module(), *refusal}});
  CompileOptions options{.output = library_path(request)};
  const std::string uri = uri_of_path(options.output);
  const Json& given_token = field(request.params(), "/workDoneToken");
  const Json own_token = fmt::format("hackenbush/compile/{}", Clock::now().time_since_epoch().count());
  ProgressBar bar(
      request.services(), given_token.is_null() ? own_token : given_token,
      {.title = "Compiling " + options.output.filename().string(), .is_clients_own = !given_token.is_null()});
  Clock::time_point next_report;
  options.progress = [&](const CompileProgress& progress) {
    if (Clock::now() < next_report) return;
    next_report = Clock::now() + kCompileReportInterval;
    bar.show(progress.total == 0 ? std::string(progress.stage)
                                 : fmt::format("{} {} of {}", progress.stage, progress.done, progress.total));
  };
  const CompileReport report = compile_library({&request.document().module(), 1}, options, request.budget());
  if (!report.errors.empty()) refuse_compile(report.errors);
  return {{"uri", uri}, {"positions", report.solved + report.reused}};
}

}  // namespace

void add_compiling(Registry& registry) { registry.add_untimed("hackenbush/compile", compile_document); }

}  // namespace hb::lsp
