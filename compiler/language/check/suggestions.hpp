#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "language/check/analysis.hpp"

namespace hb {

/// Picks the candidate that a misspelt word most likely meant. Of equally near ones, the first wins.
class NearestWord {
 public:
  explicit NearestWord(std::string_view word);

  void consider(std::string_view candidate);
  const std::optional<std::string>& best() const { return best_; }

 private:
  std::string word_;
  std::size_t distance_to_beat_;
  std::optional<std::string> best_;
};

/// Adds "did you mean" and its fix, if a word was near enough.
void offer_nearest(const NearestWord& nearest, Span span, Diagnostic& diagnostic);

/// Adds a hint and fixes to the error for an unknown `name`. `locals` are the parameters and loop variables in scope.
void advise_on_unknown_name(const Module& module, const Analysis& analysis, std::string_view name,
                            const std::vector<std::string_view>& locals, Diagnostic& diagnostic);

}  // namespace hb
