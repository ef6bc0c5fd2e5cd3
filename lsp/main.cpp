#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>
#include <span>
#include <string_view>

#include "lsp/protocol/connection.hpp"
#include "lsp/server.hpp"
#include "support/platform.hpp"
#include "support/version.hpp"

namespace {

constexpr std::string_view kUsage = R"(The language server for Hackenbush (.hb) files.

Usage: hbush-lsp [--stdio]

An editor starts it, and speaks the Language Server Protocol on its standard input and output.

Options:
  --stdio     Accepted for the editors that pass it; there is no other transport
  --version   Print the version
  -h, --help  Print this help
)";

void write_standard_output(std::string_view bytes) {
  std::fwrite(bytes.data(), 1, bytes.size(), stdout);
  std::fflush(stdout);
}

/// The exit status, if the arguments ask for something other than serving.
std::optional<int> obey(std::span<char*> arguments) {
  for (const std::string_view argument : arguments) {
    if (argument == "--stdio" || argument.starts_with("--clientProcessId=")) continue;
    if (argument != "--version" && argument != "--help" && argument != "-h") {
      hb::lsp::log_line(fmt::format("unknown argument `{}`; see hbush-lsp --help", argument));
      return 2;
    }
    write_standard_output(argument == "--version" ? fmt::format("hbush-lsp {}\n", hb::version()) : std::string(kUsage));
    return 0;
  }
  return std::nullopt;
}

}  // namespace

int main(int argc, char** argv) {
  hb::platform::prepare_process();
  if (const std::optional<int> status = obey(std::span(argv, argc).subspan(1))) return *status;
  try {
    hb::lsp::FramedTransport transport(hb::platform::read_standard_input, write_standard_output);
    hb::lsp::serve(transport, [](int status) { std::_Exit(status); });
  } catch (const std::exception& error) {
    hb::lsp::log_line(error.what());
  }
  return 1;
}
