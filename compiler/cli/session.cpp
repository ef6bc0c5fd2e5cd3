#include "cli/session.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "cli/diagnostics.hpp"
#include "cli/output.hpp"
#include "grammar/encoding.hpp"

namespace hb::cli {
namespace {

Notation chosen_notation(const Arguments& arguments) {
  const std::optional<std::string> choice = arguments.text("--notation");
  return (choice ? *choice == "book" : is_unicode_terminal(stdout)) ? Notation::Book : Notation::Plain;
}

BudgetLimits chosen_limits(const Arguments& arguments) {
  constexpr std::uint64_t kMostMegabytes = SIZE_MAX >> 21;
  constexpr std::uint64_t kMostThreads = 1024;
  return {.seconds = arguments.seconds("--timeout"),
          .memory_bytes = std::min(arguments.count("--memory").value_or(0), kMostMegabytes) << 20,
          .threads = static_cast<unsigned>(std::min(arguments.count("--threads").value_or(0), kMostThreads))};
}

}  // namespace

Session::Session(Arguments arguments)
    : arguments_(std::move(arguments)),
      notation_(chosen_notation(arguments_)),
      limits_(chosen_limits(arguments_)),
      budget_(limits_) {}

Budget& Session::budget() {
  if (!interrupts_) interrupts_.emplace(budget_);
  return budget_;
}

ModulePtr Session::load(const Input& input) {
  std::string text = decode(input.bytes());
  if (input.kind == Input::Kind::File) return loader_.load_file(input.argument, std::move(text));
  return loader_.load_text(input.name(), std::move(text));
}

LoadedTarget Session::load_target() {
  const ModulePtr module = load(arguments_.inputs.front());
  try {
    return {module, find_target(evaluator_, *module, arguments_.target_name, budget())};
  } catch (const TargetError& error) {
    fail(*module, error);
  }
}

void Session::fail(const Module& module, const TargetError& error) const {
  for (const Diagnostic& diagnostic : error.diagnostics()) report(module, diagnostic);
  throw Exit{ExitCode::SourceError};
}

}  // namespace hb::cli
