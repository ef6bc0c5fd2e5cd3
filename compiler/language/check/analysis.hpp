#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "language/module.hpp"
#include "language/type.hpp"

namespace hb {

struct StoredDefinition;

/// What a Name or a Member stands for. There is one for each node, so it is small.
class Reference {
 public:
  enum class Kind : std::uint8_t {
    None,
    Local,     ///< The index is the id of the Name that binds it.
    Let,       ///< The index is a statement.
    Alias,     ///< The index is a statement.
    External,  ///< The index is into Analysis::externals.
    Builtin,   ///< The index is into builtins().
  };

  Reference() = default;
  Reference(Kind kind, std::size_t index)
      : bits_(static_cast<std::uint32_t>(index << 3) | static_cast<unsigned>(kind)) {}

  Kind kind() const { return static_cast<Kind>(bits_ & 7); }
  std::uint32_t index() const { return bits_ >> 3; }

 private:
  std::uint32_t bits_ = 0;
};

/// A `let` of an imported module, or an export of an imported library.
struct External {
  const Import* import = nullptr;
  std::size_t statement = 0;  ///< In the import's module.
  std::shared_ptr<const StoredDefinition> stored;
};

struct StatementFacts {
  /// The statement at which the error that spoils this one is reported.
  std::optional<std::uint32_t> fault;
  std::optional<Type> type;  ///< Of its value or its function's result, where that is evident.
  std::uint32_t origin_source = 0;
  Digest fingerprint;
};

/// All that the checker finds out about a module.
struct Analysis {
  std::vector<Diagnostic> diagnostics;
  std::vector<Reference> references;  ///< By node id.
  std::vector<External> externals;
  std::vector<StatementFacts> statements;
  absl::flat_hash_map<std::string_view, Reference> names;  ///< The module's own: each a Let or an Alias.
  absl::flat_hash_map<std::uint32_t, std::uint32_t> statement_by_origin;
};

/// Uses only the module's source, tree and imports, since it is called while the module is being made.
std::unique_ptr<const Analysis> analyse(const Module& module);

}  // namespace hb
