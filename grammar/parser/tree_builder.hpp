#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <vector>

#include "grammar/tree.hpp"

namespace hb::syntax {

/// Builds a tree from its leaves up. Nodes wait on a stack until their parent moves them, side by side, into the tree.
class TreeBuilder {
 public:
  explicit TreeBuilder(std::string text);

  /// Only the children of finished nodes can be read so far.
  const Tree& tree() const { return tree_; }
  const SourceText& source() const { return tree_.source_; }

  std::size_t height() const { return stack_.size(); }
  const Node& top(std::size_t depth = 0) const { return stack_[stack_.size() - 1 - depth]; }
  Nodes above(std::size_t height) const { return Nodes(stack_).subspan(height); }
  void push(Node node) { stack_.push_back(node); }
  void drop_above(std::size_t height) {
    stack_.erase(stack_.begin() + static_cast<std::ptrdiff_t>(height), stack_.end());
  }
  /// Replaces the nodes above `height` by their parent.
  void reduce(Kind kind, std::size_t height, Span span);

  void add_comment(Span comment);
  /// Breaks the statement that is being read.
  void report(Diagnostic diagnostic);
  /// Whether report() would keep no more, so that the work of wording an error can be saved.
  bool has_too_many_errors() const;
  /// Whether an error of this statement reaches as far as `offset`.
  bool has_error_at(std::uint32_t offset) const;

  /// Takes the whole stack: a name and parameters if it has them, and a value; or an import's path and alias.
  void finish_statement(StatementKind kind, Span span);
  /// Empty before the first.
  Span last_statement() const { return tree_.statements_.empty() ? Span{} : tree_.statements_.back().span; }

  struct Checkpoint {
    std::size_t height, nodes, diagnostics, errors;
  };
  Checkpoint checkpoint() const { return {stack_.size(), tree_.nodes_.size(), tree_.diagnostics_.size(), errors_}; }
  void roll_back(const Checkpoint& checkpoint);

  Tree finish() &&;

 private:
  struct Parts {
    std::uint32_t first, count;
  };
  Parts move_into_tree(std::size_t height);
  void attach_parts(Statement& statement, Parts parts) const;
  Span note_above(std::uint32_t offset) const;

  Tree tree_;
  std::vector<Node> stack_;
  std::vector<Parts> statement_parts_;
  std::size_t errors_ = 0;
  std::size_t errors_before_statement_ = 0;
};

}  // namespace hb::syntax
