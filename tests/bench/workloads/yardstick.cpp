// Yardsticks for blue-red graphs of up to 56 edges: plain solvers that hbush is timed against.
// Reads the edge lines of a .hb file in graphs/ and prints the value and the time.
//   yardstick plain    memoised search over edge sets, split at the ground
//   yardstick blocks   the same over blocks, with whatever hangs from a block replaced by its value
//   yardstick window   blocks, asked "is it at least t?" with a table of bounds
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

using u64 = uint64_t;
using Num = __int128;  // fixed point; the lowest bit marks a strict bound
constexpr int SHIFT = 60;
constexpr Num ONE = Num(1) << SHIFT, INF = ONE * 1000;
int edges, U[64], V[64];
u64 blue, at[64], nodes;
inline int first(u64 m) { return __builtin_ctzll(m); }
inline u64 bit(int i) { return u64(1) << i; }
inline u64 mix(u64 x) {
  x ^= x >> 32;
  x *= 0xd6e8feb86659fd93;
  x ^= x >> 32;
  x *= 0xd6e8feb86659fd93;
  return x ^ x >> 32;
}

Num simplest(Num lo, Num hi) {  // strictly between
  if (lo < 0 && hi > 0) return 0;
  if (hi <= 0) return -simplest(-hi, -lo);
  for (Num step = ONE;; step >>= 1) {
    Num x = (lo & ~(step - 1)) + step;
    if (x < hi) return x;
  }
}
Num leftOption(Num x) { return x & (ONE - 1) ? x - (x & -x) : x > 0 ? x - ONE : -INF; }
Num rightOption(Num x) { return -leftOption(-x); }
Num onEdge(bool isBlue, Num x) {
  if (!isBlue) return -onEdge(true, -x);
  int n = 1;
  while (x + n * ONE <= ONE) ++n;
  return (x + n * ONE) >> (n - 1);
}

template <class T>
struct Table {  // open addressing on 64-bit keys
  std::vector<std::pair<u64, T>> slots{1 << 12};
  size_t used = 0;
  std::pair<u64, T>& slot(u64 k) {
    size_t m = slots.size() - 1, i = mix(k) & m;
    while (slots[i].first && slots[i].first != k) i = (i + 1) & m;
    return slots[i];
  }
  T* find(u64 k) {
    auto& s = slot(k);
    return s.first ? &s.second : nullptr;
  }
  T& put(u64 k, T v) {
    if (++used * 3 > slots.size() * 2) {
      auto old = std::move(slots);
      slots.assign(old.size() * 2, {});
      for (auto& s : old)
        if (s.first) slot(s.first) = s;
    }
    auto& s = slot(k);
    s = {k, v};
    return s.second;
  }
};

u64 spread(u64 mask, u64 seed) {  // edges reachable from seed without passing the ground
  for (u64 todo = seed; todo;) {
    int e = first(todo);
    todo &= todo - 1;
    u64 more = ((U[e] ? at[U[e]] : 0) | (V[e] ? at[V[e]] : 0)) & mask & ~seed;
    seed |= more;
    todo |= more;
  }
  return seed;
}
Table<int64_t> plainMemo;
Num plain(u64 mask) {
  Num sum = 0;
  while (mask & at[0]) {
    u64 part = spread(mask, bit(first(mask & at[0])));
    mask &= ~part;
    if (auto* v = plainMemo.find(part)) {
      sum += Num(*v) << 4;
      continue;
    }
    ++nodes;
    Num lo = -INF, hi = INF;
    for (u64 m = part; m; m &= m - 1) {
      Num x = plain(part ^ (m & -m));
      if (blue & m & -m)
        lo = std::max(lo, x);
      else
        hi = std::min(hi, x);
    }
    Num v = simplest(lo, hi);
    plainMemo.put(part, int64_t(v >> 4));
    sum += v;
  }
  return sum;
}

using Loads = std::array<Num, 40>;  // the value hanging from each vertex
struct Block {
  u64 edges, vertices;  // the root is not among the vertices
  int root;
};
struct Split {  // blocks, children before parents
  u64 mask;
  int order[40] = {}, clock = 0, count = 0;
  u64 pendingEdges = 0, pendingVertices = 0;
  Block blocks[64];
  Split(u64 m, int root) : mask(m) { visit(root); }
  int visit(int u) {
    int low = order[u] = ++clock;
    for (u64 m; (m = at[u] & mask);) {
      int e = first(m), w = U[e] ^ V[e] ^ u;
      mask ^= bit(e);
      if (w == u) {
        blocks[count++] = {bit(e), 0, u};
        continue;
      }
      if (order[w]) {
        pendingEdges |= bit(e);
        low = std::min(low, order[w]);
        continue;
      }
      u64 es = pendingEdges, vs = pendingVertices;
      pendingEdges |= bit(e);
      pendingVertices |= bit(w);
      int l = visit(w);
      low = std::min(low, l);
      if (l >= order[u]) {
        blocks[count++] = {pendingEdges ^ es, pendingVertices ^ vs, u};
        pendingEdges = es;
        pendingVertices = vs;
      }
    }
    return low;
  }
};
u64 keyOf(const Block& b, const Loads& p) {
  u64 k = mix(mix(b.edges) + b.root);
  for (u64 m = b.vertices; m; m &= m - 1)
    if (Num x = p[first(m)]) k += mix(mix(u64(x >> 4)) + first(m) + 1);
  return k | 1;
}
bool windowed;
Num blockValue(const Block&, Loads&);
Num hang(const Block& b, Loads& p) {
  if (b.edges & (b.edges - 1)) return blockValue(b, p);
  return onEdge(blue & b.edges, b.vertices ? p[first(b.vertices)] : 0);
}
Num valueOf(u64 mask, int root, Loads p) {
  Split s(mask, root);
  p[root] = 0;
  for (int i = 0; i < s.count; ++i) p[s.blocks[i].root] += hang(s.blocks[i], p);
  return p[root];
}
struct Bounds {
  Num lo, hi;
};
Table<Bounds> bounds;
Table<int64_t> exact;

// Whether sign * value >= t.
bool atLeast(const Block& b, Loads& p, int sign, Num t);
bool restAtLeast(u64 mask, int root, Loads p, int sign, Num t) {
  Split s(mask, root);
  p[root] = 0;
  int big = -1, size = 4;
  for (int i = 0; i < s.count; ++i) {
    int n = __builtin_popcountll(s.blocks[i].edges);
    if (s.blocks[i].root == root && n > size) big = i, size = n;
  }
  for (int i = 0; i < s.count; ++i)
    if (i != big) p[s.blocks[i].root] += hang(s.blocks[i], p);
  return big < 0 ? sign * p[root] >= t : atLeast(s.blocks[big], p, sign, t - sign * p[root]);
}
u64 safeEdges(const Block& b, u64 mine, u64& reached) {  // joined to the root in their own colour
  u64 got = 0;
  reached = bit(b.root);
  for (u64 todo = at[b.root] & mine; todo; todo &= ~got) {
    int e = first(todo);
    got |= bit(e);
    reached |= bit(U[e]) | bit(V[e]);
    todo |= (at[U[e]] | at[V[e]]) & mine;
  }
  return got;
}
Num floorBound(const Block& b, const Loads& p, int sign) {  // own safe edges against all of the other's
  u64 mine = b.edges & (sign > 0 ? blue : ~blue), reached;
  Num x = (__builtin_popcountll(safeEdges(b, mine, reached)) - __builtin_popcountll(b.edges & ~mine)) * ONE;
  for (u64 m = b.vertices; m; m &= m - 1) {
    Num q = sign * p[first(m)];
    if (q < 0)
      x += q & ~(ONE - 1);
    else if (reached & m & -m)
      x += q & ~(ONE - 1);
  }
  return x;
}
Bounds& boundsOf(u64 key, const Block& b, const Loads& p) {
  if (auto* e = bounds.find(key)) return *e;
  return bounds.put(key, {floorBound(b, p, 1), -floorBound(b, p, -1)});
}
bool atLeast(const Block& b, Loads& p, int sign, Num t) {
  u64 key = keyOf(b, p);
  Bounds k = boundsOf(key, b, p);
  if ((sign > 0 ? k.lo : -k.hi) >= t) return true;
  if ((sign > 0 ? k.hi : -k.lo) < t) return false;
  ++nodes;
  bool holds = leftOption(t) == -INF || !atLeast(b, p, -sign, -leftOption(t));
  if (holds) {  // the other player looks for a move to at most t
    u64 theirs = b.edges & (sign > 0 ? ~blue : blue), reached, r2, safe = safeEdges(b, theirs, reached);
    safeEdges(b, b.edges ^ theirs, r2);
    std::pair<double, int> moves[100];
    int n = 0;
    for (u64 m = theirs; m; m &= m - 1) {  // exposed edges first, then those that hold up the other's
      int e = first(m);
      u64 r3;
      double lost = __builtin_popcountll(safe) - __builtin_popcountll(safeEdges(b, theirs ^ bit(e), r3));
      double props = 0;
      for (int v : {U[e], V[e]})
        if (!(r2 & bit(v))) {
          int own = __builtin_popcountll(at[v] & theirs), other = __builtin_popcountll(at[v] & b.edges & ~theirs);
          props += (other + double(sign * p[v]) / double(ONE)) / own;
        }
      moves[n++] = {lost - 0.1 * props, e};
    }
    for (u64 m = b.vertices; m; m &= m - 1) {
      int v = first(m);
      Num q = -sign * p[v], o = leftOption(q);
      if (o != -INF) moves[n++] = {double(q - o) / double(ONE) - (reached & bit(v) ? 0.05 : 1.05), 64 + v};
    }
    std::sort(moves, moves + n);
    for (int i = 0; i < n && holds; ++i) {
      int m = moves[i].second;
      if (m < 64) {
        holds = !restAtLeast(b.edges ^ bit(m), b.root, p, -sign, -t);
        continue;
      }
      Num was = p[m - 64];
      p[m - 64] = sign > 0 ? rightOption(was) : leftOption(was);
      holds = !atLeast(b, p, -sign, -t);
      p[m - 64] = was;
    }
  }
  Bounds& e = *bounds.find(key);
  if (sign > 0) {
    if (holds)
      e.lo = std::max(e.lo, t);
    else
      e.hi = std::min(e.hi, t - 1);
  } else {
    if (holds)
      e.hi = std::min(e.hi, -t);
    else
      e.lo = std::max(e.lo, -t + 1);
  }
  return holds;
}
Num blockValue(const Block& b, Loads& p) {
  u64 key = keyOf(b, p);
  if (windowed && __builtin_popcountll(b.edges) > 4)
    for (;;) {
      Bounds k = boundsOf(key, b, p);
      if (k.lo == k.hi) return k.lo;
      Num mid = (k.lo + k.hi) / 2 & ~(ONE - 1), t = k.hi - k.lo > 2 * ONE ? mid : simplest(k.lo - 1, k.hi + 1);
      if (atLeast(b, p, 1, t)) atLeast(b, p, -1, -t);
    }
  if (auto* v = exact.find(key)) return Num(*v) << 4;
  ++nodes;
  Num lo = -INF, hi = INF;
  for (u64 m = b.edges; m; m &= m - 1) {
    Num x = valueOf(b.edges ^ (m & -m), b.root, p);
    if (blue & m & -m)
      lo = std::max(lo, x);
    else
      hi = std::min(hi, x);
  }
  for (u64 m = b.vertices; m; m &= m - 1) {
    Num& q = p[first(m)];
    Num was = q;
    q = leftOption(was);
    if (q != -INF) lo = std::max(lo, blockValue(b, p));
    q = rightOption(was);
    if (q != INF) hi = std::min(hi, blockValue(b, p));
    q = was;
  }
  Num v = simplest(lo, hi);
  exact.put(key, int64_t(v >> 4));
  return v;
}

int main(int argc, char** argv) {
  std::string mode = argc > 1 ? argv[1] : "plain";
  auto vertex = [](const char* name) { return name[0] == 'v' ? std::stoi(name + 1) : 0; };
  for (std::string line; std::getline(std::cin, line);) {
    char from[16], to[16], colour;
    if (std::sscanf(line.c_str(), " %15s -%c- %15s", from, &colour, to) != 3) continue;
    int u = vertex(from), v = vertex(to);
    if (edges == 56 || u > 39 || v > 39) return std::fputs("too large\n", stderr), 2;
    U[edges] = u;
    V[edges] = v;
    at[u] |= bit(edges);
    at[v] |= bit(edges);
    if (colour == 'B') blue |= bit(edges);
    ++edges;
  }
  windowed = mode == "window";
  auto start = std::chrono::steady_clock::now();
  Num x = mode == "plain" ? plain(bit(edges) - 1) : valueOf(bit(edges) - 1, 0, {});
  int k = SHIFT;
  while (k && !(x & 1)) x >>= 1, --k;
  std::printf(k ? "%lld/%lld" : "%lld", (long long)x, 1LL << k);
  std::printf("\t%.3f s\t%llu nodes\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
              (unsigned long long)nodes);
}
