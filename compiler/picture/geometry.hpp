#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace hb {

inline constexpr double kHalfTurn = std::numbers::pi;
inline constexpr double kFarAway = std::numeric_limits<double>::infinity();

/// y points up.
struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
  friend bool operator==(const Point&, const Point&) = default;
};

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double norm(Point a) { return std::sqrt(dot(a, a)); }
inline Point between(Point a, Point b, double t) { return a + (b - a) * t; }
inline Point left_of(Point a) { return {-a.y, a.x}; }
/// Straight up, if `a` has no length.
inline Point unit(Point a) { return norm(a) < 1e-12 ? Point{0, 1} : a * (1 / norm(a)); }

/// Bearings are angles clockwise from straight up.
inline Point heading(double bearing) { return {std::sin(bearing), std::cos(bearing)}; }
inline double bearing_of(Point a) { return std::atan2(a.x, a.y); }
/// Turns and scales `a` as it takes to bring (0, 1) to `up`.
inline Point turned(Point a, Point up) { return {a.x * up.y + a.y * up.x, a.y * up.y - a.x * up.x}; }

struct Box {
  Point low{kFarAway, kFarAway};
  Point high{-kFarAway, -kFarAway};

  static Box around(Point centre, Point half) { return {centre - half, centre + half}; }
  void include(Point point) { include(Box{point, point}); }
  void include(const Box& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
  Box grown(double margin) const { return {low - Point{margin, margin}, high + Point{margin, margin}}; }
  bool meets(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }
  double width() const { return high.x - low.x; }
  double height() const { return high.y - low.y; }
  Point centre() const { return between(low, high, 0.5); }
};

struct Segment {
  Point from;
  Point to;

  Box box() const;
};

double distance(Point point, const Segment& segment);
double distance(Point point, const Box& box);
double distance(const Segment& segment, const Box& box);
/// Whether each passes through the inside of the other.
bool crosses(const Segment& a, const Segment& b);

/// A cubic Bézier curve.
struct Curve {
  std::array<Point, 4> points;

  /// Nearly an arc of a circle, whose middle lies `bow` to the left of the straight way.
  static Curve bowed(Point from, Point to, double bow);
  /// A loop from `base` out to `base + reach`, whose sides leave at `spread` radians from its axis.
  static Curve petal(Point base, Point reach, double spread);

  Point from() const { return points[0]; }
  Point to() const { return points[3]; }
  Point at(double t) const;
  Point tangent(double t) const;
  bool is_straight() const;
  Box box() const;

  /// Calls `visit` with straight pieces that follow the curve closely.
  template <class Visit>
  void trace(Visit&& visit) const {
    const int pieces = is_straight() ? 1 : 10;
    Point last = from();
    for (int piece = 1; piece <= pieces; ++piece) {
      const Point next = piece == pieces ? to() : at(static_cast<double>(piece) / pieces);
      visit(Segment{last, next});
      last = next;
    }
  }
};

}  // namespace hb
