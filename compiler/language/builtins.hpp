#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "language/type.hpp"

namespace hb {

class BuiltinCall;
class Datum;

struct BuiltinParameter {
  std::string_view name;
  Wanted wanted = Wanted::Anything;
};

/// A built-in function or, if it has no parameters, a constant such as `up`.
struct Builtin {
  std::string_view name;
  std::vector<BuiltinParameter> parameters;
  std::optional<Type> result;      ///< None if the arguments decide it.
  std::string_view documentation;  ///< Markdown sentences.
  Datum (*run)(BuiltinCall&) = nullptr;
  bool takes_more = false;  ///< Whether any number of arguments may follow.

  bool is_constant() const { return parameters.empty(); }
  /// The last one stands for any that follow.
  const BuiltinParameter& parameter(std::size_t index) const {
    return index < parameters.size() ? parameters[index] : parameters.back();
  }
  /// Such as "cool(g, t)" or "cut(p, edge, ...)".
  std::string signature() const;
};

std::span<const Builtin> builtins();
const Builtin* find_builtin(std::string_view name);

}  // namespace hb
