#include "lsp/protocol/uri.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace hb::lsp {
namespace {

std::string percent_decode(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    unsigned byte = 0;
    const bool escaped = text.size() >= 3 && text[0] == '%' &&
                         std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
    decoded += escaped ? static_cast<char>(byte) : text[0];
    text.remove_prefix(escaped ? 3 : 1);
  }
  return decoded;
}

}  // namespace

std::optional<std::filesystem::path> path_of_uri(std::string_view uri) {
  constexpr std::string_view kScheme = "file:";
  if (absl::AsciiStrToLower(std::string(uri.substr(0, kScheme.size()))) != kScheme) return std::nullopt;
  uri.remove_prefix(kScheme.size());
  if (uri.starts_with("//")) uri.remove_prefix(std::min(uri.find('/', 2), uri.size()));
  if (!uri.starts_with('/')) return std::nullopt;
  return std::filesystem::path(percent_decode(uri)).lexically_normal();
}

std::string uri_of_path(const std::filesystem::path& path) {
  return "file://" + percent_encode(path.generic_string(), "/");
}

std::string percent_encode(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char next : text) {
    const auto byte = static_cast<unsigned char>(next);
    const auto is_in = [next](std::string_view set) { return set.find(next) != std::string_view::npos; };
    if (absl::ascii_isalnum(byte) || is_in("-._~") || is_in(kept)) {
      encoded += next;
    } else {
      encoded += fmt::format("%{:02X}", byte);
    }
  }
  return encoded;
}

}  // namespace hb::lsp
