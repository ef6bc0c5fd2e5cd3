#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace hb {

/// A refusal that is meant for the user. Whoever knows the place in the source turns it into a diagnostic.
class Failure : public std::runtime_error {
 public:
  /// `code` is a literal that docs/diagnostics.md lists.
  Failure(const char* code, const std::string& cause, std::string hint = {})
      : std::runtime_error(cause), code_(code), hint_(std::move(hint)) {}

  const char* code() const { return code_; }
  const std::string& hint() const { return hint_; }

 private:
  const char* code_;
  std::string hint_;
};

}  // namespace hb
