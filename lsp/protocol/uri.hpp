#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace hb::lsp {

/// Empty unless it is a `file:` URI.
std::optional<std::filesystem::path> path_of_uri(std::string_view uri);
/// Only for a file that the client has not named: its own spelling of a URI must be echoed.
std::string uri_of_path(const std::filesystem::path& path);

/// Escapes every byte but letters, digits, `-._~` and those of `kept`.
std::string percent_encode(std::string_view text, std::string_view kept = {});

}  // namespace hb::lsp
