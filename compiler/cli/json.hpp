#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "grammar/diagnostic.hpp"
#include "language/module.hpp"
#include "language/result.hpp"

namespace hb::cli {

using Json = nlohmann::ordered_json;

/// `type`, `value`, `outcome` and `exact`; `lower` and `upper` if it is not exact; and a list's `items`.
Json to_json(const Shown& shown);
Json to_json(const Module& module, const Diagnostic& diagnostic);

/// On one line. Bytes that are not UTF-8, as a path may have, become U+FFFD.
std::string json_text(const Json& json);

}  // namespace hb::cli
