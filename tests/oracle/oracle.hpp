#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

/// Hackenbush by its bare definitions and exhaustive search. It shares no code with the engine, and knows no theorem
/// but the simplicity rule. It is quick up to about 10 edges, or 16 for numbers and outcomes.
namespace oracle {

struct Edge {
  int from;  ///< 0 is the ground.
  int to;
  char colour;  ///< 'B', 'R' or 'G'.
  bool childish = false;
};
using Edges = std::vector<Edge>;
/// A bit for each edge that stands.
using Standing = std::uint64_t;

enum class Winner : std::uint8_t { Left, Right, First, Second };

inline Winner winner_of(bool left_wins_first, bool right_wins_first) {
  if (left_wins_first == right_wins_first) return left_wins_first ? Winner::First : Winner::Second;
  return left_wins_first ? Winner::Left : Winner::Right;
}

inline Standing bit(std::size_t edge) { return Standing{1} << edge; }

/// Those of `present` that reach the ground. Vertices must be below 64.
inline Standing grounded(const Edges& edges, Standing present) {
  const Edge* edge = edges.data();
  const std::size_t count = edges.size();
  std::uint64_t reached = 1;
  Standing found = 0;
  for (Standing before = ~found; before != found;) {
    before = found;
    for (std::size_t index = 0; index < count; ++index) {
      const std::uint64_t ends = (std::uint64_t{1} << edge[index].from) | (std::uint64_t{1} << edge[index].to);
      if ((present >> index & 1) == 0 || (ends & reached) == 0) continue;
      reached |= ends;
      found |= Standing{1} << index;
    }
  }
  return found;
}

inline Standing all_of(const Edges& edges) { return grounded(edges, ~Standing{0}); }

/// What stands after each legal cut of Left, or of Right.
inline std::vector<Standing> moves(const Edges& edges, Standing standing, bool left) {
  std::vector<Standing> results;
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const Edge& edge = edges[index];
    if ((standing & bit(index)) == 0 || edge.colour == (left ? 'R' : 'B')) continue;
    const Standing after = grounded(edges, standing ^ bit(index));
    if (!edge.childish || edge.colour == 'G' || after == (standing ^ bit(index))) results.push_back(after);
  }
  return results;
}

/// The edges that stand once the one at `index` is cut.
inline Edges after_cut(const Edges& edges, std::size_t index) {
  const Standing standing = grounded(edges, ~bit(index));
  Edges rest;
  for (std::size_t other = 0; other < edges.size(); ++other) {
    if ((standing & bit(other)) != 0) rest.push_back(edges[other]);
  }
  return rest;
}

inline Winner winner(const Edges& edges, bool misere = false) {
  std::unordered_map<Standing, bool> known[2];
  const std::function<bool(Standing, bool)> wins = [&](Standing standing, bool left) {
    if (const auto found = known[left].find(standing); found != known[left].end()) return found->second;
    const std::vector<Standing> results = moves(edges, standing, left);
    const auto loses = [&](Standing after) { return !wins(after, !left); };
    return known[left][standing] = results.empty() ? misere : std::any_of(results.begin(), results.end(), loses);
  };
  return winner_of(wins(all_of(edges), true), wins(all_of(edges), false));
}

/// Walks down the tree of numbers until one lies strictly between the bounds.
inline mpq_class simplest(const std::optional<mpq_class>& lower, const std::optional<mpq_class>& upper) {
  mpq_class number = 0;
  mpq_class step = 1;
  for (int last = 0;;) {
    const int sign = lower && number <= *lower ? 1 : -static_cast<int>(upper && number >= *upper);
    if (sign == 0) return number;
    if (step < 1 || sign == -last) step /= 2;
    number += sign * step;
    last = sign;
  }
}

/// The value of a position with no green or childish edge.
inline mpq_class number(const Edges& edges) {
  std::unordered_map<Standing, mpq_class> known;
  const std::function<const mpq_class&(Standing)> value = [&](Standing standing) -> const mpq_class& {
    if (const auto found = known.find(standing); found != known.end()) return found->second;
    std::optional<mpq_class> best[2];
    for (const bool left : {false, true}) {
      for (const Standing after : moves(edges, standing, left)) {
        const mpq_class& option = value(after);
        if (!best[left] || (left ? option > *best[left] : option < *best[left])) best[left] = option;
      }
    }
    return known[standing] = simplest(best[1], best[0]);
  };
  return value(all_of(edges));
}

/// An index among a Trees' game trees. 0 is { | }.
using Tree = int;

/// Game trees, never simplified.
class Trees {
 public:
  Trees() { make({}, {}); }

  Tree make(std::vector<Tree> left, std::vector<Tree> right) {
    for (std::vector<Tree>* side : {&left, &right}) {
      std::sort(side->begin(), side->end());
      side->erase(std::unique(side->begin(), side->end()), side->end());
    }
    const auto [entry, added] =
        index_.try_emplace({std::move(left), std::move(right)}, static_cast<Tree>(trees_.size()));
    if (added) trees_.push_back(&entry->first);
    return entry->second;
  }
  const std::vector<Tree>& left(Tree tree) const { return trees_[tree]->first; }
  const std::vector<Tree>& right(Tree tree) const { return trees_[tree]->second; }

  /// Normal play, with the childish rule for the edges that have it.
  Tree of(const Edges& edges) {
    std::unordered_map<Standing, Tree> known;
    const std::function<Tree(Standing)> tree = [&](Standing standing) {
      if (const auto found = known.find(standing); found != known.end()) return found->second;
      std::vector<Tree> sides[2];
      for (const bool left : {false, true}) {
        for (const Standing after : moves(edges, standing, left)) sides[left].push_back(tree(after));
      }
      return known[standing] = make(sides[1], sides[0]);
    };
    return tree(all_of(edges));
  }

  bool at_most(Tree a, Tree b) {
    if (a == b) return true;
    const std::uint64_t key = static_cast<std::uint64_t>(a) << 32 | static_cast<std::uint64_t>(b);
    if (const auto found = order_.find(key); found != order_.end()) return found->second;
    bool answer = true;
    for (const Tree option : left(a)) answer = answer && !at_most(b, option);
    for (const Tree option : right(b)) answer = answer && !at_most(option, a);
    return order_[key] = answer;
  }
  bool equal(Tree a, Tree b) { return at_most(a, b) && at_most(b, a); }
  Winner winner(Tree tree) { return winner_of(!at_most(tree, 0), !at_most(0, tree)); }

  Tree negative(Tree tree) {
    return built('-', tree, 0, [&](bool left, std::vector<Tree>& side) {
      for (const Tree option : options(tree, !left)) side.push_back(negative(option));
    });
  }
  Tree sum(Tree a, Tree b) {
    return built('+', a, b, [&](bool left, std::vector<Tree>& side) {
      for (const Tree option : options(a, left)) side.push_back(sum(option, b));
      for (const Tree option : options(b, left)) side.push_back(sum(a, option));
    });
  }
  Tree ordinal_sum(Tree base, Tree top) {
    return built(':', base, top, [&](bool left, std::vector<Tree>& side) {
      side = options(base, left);
      for (const Tree option : options(top, left)) side.push_back(ordinal_sum(base, option));
    });
  }

 private:
  using Sides = std::pair<std::vector<Tree>, std::vector<Tree>>;

  const std::vector<Tree>& options(Tree tree, bool for_left) const { return for_left ? left(tree) : right(tree); }

  Tree built(char operation, Tree a, Tree b, const std::function<void(bool, std::vector<Tree>&)>& fill) {
    const std::pair key(operation, std::pair(a, b));
    if (const auto found = results_.find(key); found != results_.end()) return found->second;
    Sides sides;
    fill(true, sides.first);
    fill(false, sides.second);
    return results_[key] = make(sides.first, sides.second);
  }

  std::map<Sides, Tree> index_;
  std::vector<const Sides*> trees_;
  std::unordered_map<std::uint64_t, bool> order_;
  std::map<std::pair<char, std::pair<Tree, Tree>>, Tree> results_;
};

/// The same on every system, which the standard distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// Both ends are included.
  int between(int low, int high) { return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1)); }
  char colour(std::string_view colours) { return colours[between(0, static_cast<int>(colours.size()) - 1)]; }

  /// A connected graph on the vertices 0 to `vertices`; loops and parallel edges may occur.
  Edges graph(int edges, int vertices, std::string_view colours) {
    Edges made;
    for (int vertex = 1; vertex <= vertices; ++vertex) {
      made.push_back({between(std::max(0, vertex - 3), vertex - 1), vertex, colour(colours)});
    }
    while (std::ssize(made) < edges) made.push_back({between(0, vertices), between(0, vertices), colour(colours)});
    return made;
  }
  Edges graph(int edges, std::string_view colours) { return graph(edges, between(edges / 3, edges), colours); }
  Edges tree(int edges, std::string_view colours) { return graph(edges, edges, colours); }

  /// One 2-connected block through the ground, with at least 2 edges, grown by adding paths.
  Edges block(int edges, std::string_view colours) {
    Edges made;
    for (int vertices = 0; std::ssize(made) < edges;) {
      const int length = std::min(made.empty() ? between(2, 4) : between(1, 3), edges - static_cast<int>(made.size()));
      int at = between(0, vertices);
      const int end = vertices == 0 ? 0 : (at + between(1, vertices)) % (vertices + 1);
      for (int step = 1; step <= length; ++step) {
        const int next = step == length ? end : ++vertices;
        made.push_back({std::exchange(at, next), next, colour(colours)});
      }
    }
    return made;
  }

 private:
  std::mt19937_64 engine_;
};

/// The same edges, with those on the ground made green.
inline Edges jungle(Edges edges) {
  for (Edge& edge : edges) {
    if (edge.from == 0 || edge.to == 0) edge.colour = 'G';
  }
  return edges;
}

inline Edges childish(Edges edges) {
  for (Edge& edge : edges) edge.childish = true;
  return edges;
}

inline int vertex_count(const Edges& edges) {
  int count = 1;
  for (const Edge& edge : edges) count = std::max({count, edge.from + 1, edge.to + 1});
  return count;
}

/// `base` with `top` set on one of its vertices; on the ground, that is their sum.
inline Edges grafted(Edges base, int vertex, const Edges& top) {
  const int shift = vertex_count(base) - 1;
  for (Edge edge : top) {
    for (int* end : {&edge.from, &edge.to}) *end = *end == 0 ? vertex : *end + shift;
    base.push_back(edge);
  }
  return base;
}

/// The position in the product's language, without the childish rule.
inline std::string source(const Edges& edges) {
  const auto name = [](int vertex) { return vertex == 0 ? std::string("ground") : "v" + std::to_string(vertex); };
  std::string text = "graph { ";
  for (const Edge& edge : edges) text += name(edge.from) + " -" + edge.colour + "- " + name(edge.to) + "; ";
  return text + "}";
}

}  // namespace oracle
