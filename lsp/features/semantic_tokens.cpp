#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "grammar/parse.hpp"
#include "lsp/features/features.hpp"
#include "lsp/features/surroundings.hpp"
#include "lsp/features/tree_walk.hpp"
#include "lsp/features/wording.hpp"
#include "support/names.hpp"

namespace hb::lsp {
namespace {

/// An editor that asks for all the tokens of a huge file gets its start, and asks again for what it shows.
constexpr std::size_t kMaxTokens = 300'000;

enum class TokenType : std::uint8_t {
  BlueEdge,
  RedEdge,
  GreenEdge,
  Variable,
  Function,
  Parameter,
  Namespace,
  Vertex,
  Constant,
  Number,
  String,
  Keyword,
  Comment,
};
enum TokenModifier : std::uint8_t { kDeclaration = 1, kDefaultLibrary = 2, kDocumentation = 4 };

/// In the order of the two enumerations.
constexpr std::string_view kTokensOffer = R"({"full": true, "range": true, "legend": {
  "tokenTypes": ["blueEdge", "redEdge", "greenEdge", "variable", "function", "parameter", "namespace", "property",
                 "enumMember", "number", "string", "keyword", "comment"],
  "tokenModifiers": ["declaration", "defaultLibrary", "documentation"]}})";

struct Token {
  Span span;
  TokenType type;
  unsigned modifiers = 0;
};

TokenType token_type_of(const Symbol& symbol) {
  if (is_function(symbol)) return TokenType::Function;
  if (symbol.kind == SymbolKind::Builtin) return TokenType::Constant;
  if (symbol.kind == SymbolKind::Parameter) return TokenType::Parameter;
  return symbol.kind == SymbolKind::Alias ? TokenType::Namespace : TokenType::Variable;
}

class Tokenizer {
 public:
  Tokenizer(const Module& module, Span wanted) : module_(module), tree_(module.tree()), wanted_(wanted) {}

  void add_statement(const syntax::Statement& statement) {
    const auto visit = [this](const syntax::Node& node) { return add_node(node); };
    if (statement.name != nullptr) visit(*statement.name);
    std::ranges::for_each(statement.parameters, visit);
    walk(tree_, *statement.value, visit);
  }

  /// In order of place.
  std::vector<Token> finish() && {
    for (const Span comment : tree_.comments()) {
      add(comment, TokenType::Comment, tree_.source().text(comment).starts_with("##") ? kDocumentation : 0);
    }
    std::ranges::sort(tokens_, {}, &Token::span);
    std::vector<Token> named = std::exchange(tokens_, {});
    std::uint32_t end = wanted_.begin;
    for (const Token& token : named) {
      if (!tokens_.empty() && token.span.begin < end) continue;
      if (end < token.span.begin && named.size() < kMaxTokens) add_keywords({end, token.span.begin});
      tokens_.push_back(token);
      end = token.span.end;
    }
    if (end < wanted_.end && named.size() < kMaxTokens) add_keywords({end, wanted_.end});
    return std::move(tokens_);
  }

 private:
  bool is_wanted(Span span) const {
    return span.begin < wanted_.end && wanted_.begin < span.end && tokens_.size() < kMaxTokens;
  }

  void add(Span span, TokenType type, unsigned modifiers = 0) {
    if (!span.empty() && is_wanted(span)) tokens_.push_back({span, type, modifiers});
  }

  void add_edge(Span span, char colour) {
    if (colour == 0) return;
    add(span, colour == 'B' ? TokenType::BlueEdge : colour == 'R' ? TokenType::RedEdge : TokenType::GreenEdge);
  }

  void add_letters(Span span) {
    const std::string_view text = tree_.source().text();
    for (std::uint32_t begin = span.begin, end = begin; begin < span.end; begin = end) {
      while (end < span.end && text[end] == text[begin]) ++end;
      add_edge({begin, end}, syntax::colour_of_letter(text[begin]));
    }
  }

  void add_name(Span span) {
    const std::optional<Occurrence> name = occurrence_at(module_, span.begin);
    if (!name || name->span != span) return;
    add(span, token_type_of(name->symbol),
        (name->is_definition ? kDeclaration : 0) | (name->symbol.builtin != nullptr ? kDefaultLibrary : 0));
  }

  bool add_node(const syntax::Node& node) {
    using Kind = syntax::Kind;
    const Span span = node.span();
    if (!is_wanted(span)) return false;
    const Kind kind = node.kind();
    if (kind == Kind::Letters) add_letters(span);
    if (kind == Kind::ColourWord) add_edge(span, syntax::colour_of_word(tree_.text(node)));
    if (kind == Kind::Name) add_name(span);
    if (kind == Kind::Vertex) add(span, TokenType::Vertex, tree_.text(node) == "ground" ? kDefaultLibrary : 0);
    if (kind == Kind::Number) add(span, TokenType::Number);
    if (kind == Kind::String) add(span, TokenType::String);
    if (kind == Kind::Up || kind == Kind::Down) add(span, TokenType::Constant, kDefaultLibrary);
    if (kind != Kind::ModulePath) return true;
    for (const syntax::Node& part : tree_.children(node)) add(part.span(), TokenType::Namespace);
    return false;
  }

  /// The tree keeps no keywords, so they are looked for between its tokens.
  void add_keywords(Span gap) {
    const std::string_view text = tree_.source().text();
    const auto is_in_word = [&](std::uint32_t at) { return is_name_byte(text[at]); };
    for (std::uint32_t begin = gap.begin, end = begin; begin < gap.end; begin = ++end) {
      while (end < gap.end && is_in_word(end)) ++end;
      const std::string_view word = text.substr(begin, end - begin);
      if (word == "at" || is_keyword(word)) {
        tokens_.push_back({{begin, end}, TokenType::Keyword});
      }
    }
  }

  const Module& module_;
  const syntax::Tree& tree_;
  Span wanted_;
  std::vector<Token> tokens_;
};

Json semantic_tokens(Request& request) {
  const Module& module = request.module();
  Tokenizer tokenizer(module, request.span());
  for (const std::size_t statement : request.statements()) {
    request.budget().poll();
    tokenizer.add_statement(module.statements()[statement]);
  }
  std::vector<std::uint32_t> data;
  LineColumn last;
  for (const Token& token : std::move(tokenizer).finish()) {
    const LineColumn start = module.text().locate(token.span.begin, request.client().columns);
    const LineColumn end = module.text().locate(token.span.end, request.client().columns);
    if (end.line != start.line) continue;
    data.insert(data.end(), {start.line - last.line, start.column - (start.line == last.line ? last.column : 0),
                             end.column - start.column, static_cast<std::uint32_t>(token.type), token.modifiers});
    last = start;
  }
  Json result;
  result["data"] = data;
  return result;
}

}  // namespace

void add_semantic_tokens(Registry& registry) {
  registry.offer("semanticTokensProvider", std::string(kTokensOffer));
  registry.add("textDocument/semanticTokens/full", semantic_tokens);
  registry.add("textDocument/semanticTokens/range", semantic_tokens);
}

}  // namespace hb::lsp
