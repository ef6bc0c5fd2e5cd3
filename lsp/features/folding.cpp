#include <map>
#include <nlohmann/json.hpp>

#include "lsp/features/features.hpp"
#include "lsp/features/tree_walk.hpp"

namespace hb::lsp {
namespace {

/// At most one fold starts on each line.
class Folds {
 public:
  explicit Folds(const SourceText& text) : text_(text) {}

  /// False if it lies on one line. A last line that only closes a bracket stays in view.
  bool add(Span span, std::string_view kind = {}) {
    const std::uint32_t first = text_.line_of(span.begin);
    std::uint32_t last = text_.line_of(span.end);
    if (first == last) return false;
    const std::string_view ending = text_.text({text_.line_span(last).begin, span.end});
    if (ending.find_first_not_of(" \t)]}") == std::string_view::npos) --last;
    if (first < last) folds_.emplace(first, Fold{last, kind});
    return true;
  }

  /// Folds each run of `spans` that follow one another line by line.
  void add_runs(const std::vector<Span>& spans, std::string_view kind) {
    for (std::size_t first = 0, last = 0; first < spans.size(); first = ++last) {
      while (last + 1 < spans.size() && text_.line_of(spans[last + 1].begin) <= text_.line_of(spans[last].end) + 1)
        ++last;
      add({spans[first].begin, spans[last].end}, kind);
    }
  }

  Json json() const {
    Json list = Json::array();
    for (const auto& [first, fold] : folds_) {
      list.push_back({{"startLine", first}, {"endLine", fold.last_line}});
      if (!fold.kind.empty()) list.back()["kind"] = fold.kind;
    }
    return list;
  }

 private:
  struct Fold {
    std::uint32_t last_line;
    std::string_view kind;
  };

  const SourceText& text_;
  std::map<std::uint32_t, Fold> folds_;
};

bool is_bracketed(syntax::Kind kind) {
  using Kind = syntax::Kind;
  return kind == Kind::Graph || kind == Kind::Block || kind == Kind::Stem || kind == Kind::List ||
         kind == Kind::Group || kind == Kind::Call || kind == Kind::Game || kind == Kind::Comprehension;
}

Json folding_ranges(Request& request) {
  const syntax::Tree& tree = request.module().tree();
  const SourceText& text = tree.source();
  Folds folds(text);
  std::vector<Span> imports;
  for (const syntax::Statement& statement : tree.statements()) {
    if (statement.kind == syntax::StatementKind::Import) imports.push_back(statement.span);
    if (!folds.add(statement.span)) continue;
    walk(tree, *statement.value,
         [&](const syntax::Node& node) { return !is_bracketed(node.kind()) || folds.add(node.span()); });
  }
  folds.add_runs(imports, "imports");

  std::vector<Span> comments = tree.comments();
  std::erase_if(comments, [&](Span comment) {
    const std::string_view before = text.text({text.line_span(text.line_of(comment.begin)).begin, comment.begin});
    return before.find_first_not_of(" \t") != std::string_view::npos;
  });
  folds.add_runs(comments, "comment");
  return folds.json();
}

}  // namespace

void add_folding(Registry& registry) {
  registry.offer("foldingRangeProvider");
  registry.add("textDocument/foldingRange", folding_ranges);
}

}  // namespace hb::lsp
