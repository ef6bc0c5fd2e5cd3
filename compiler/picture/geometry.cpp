#include "picture/geometry.hpp"

#include <algorithm>

namespace hb {

Box Segment::box() const {
  return {{std::min(from.x, to.x), std::min(from.y, to.y)}, {std::max(from.x, to.x), std::max(from.y, to.y)}};
}

double distance(Point point, const Segment& segment) {
  const Point along = segment.to - segment.from;
  const double square = dot(along, along);
  const double t = square < 1e-18 ? 0 : std::clamp(dot(point - segment.from, along) / square, 0.0, 1.0);
  return norm(point - between(segment.from, segment.to, t));
}

double distance(Point point, const Box& box) {
  return norm(point - Point{std::clamp(point.x, box.low.x, box.high.x), std::clamp(point.y, box.low.y, box.high.y)});
}

double distance(const Segment& segment, const Box& box) {
  const Segment rising{box.low, box.high};
  const Segment falling{{box.low.x, box.high.y}, {box.high.x, box.low.y}};
  if (crosses(segment, rising) || crosses(segment, falling)) return 0;
  return std::min({distance(segment.from, box), distance(segment.to, box), distance(rising.from, segment),
                   distance(rising.to, segment), distance(falling.from, segment), distance(falling.to, segment)});
}

bool crosses(const Segment& a, const Segment& b) {
  const auto splits = [](const Segment& line, const Segment& ends) {
    const Point along = line.to - line.from;
    return cross(along, ends.from - line.from) * cross(along, ends.to - line.from) < -1e-18;
  };
  return splits(a, b) && splits(b, a);
}

Curve Curve::bowed(Point from, Point to, double bow) {
  const double length = std::max(norm(to - from), 1e-9);
  const Point aside = left_of(unit(to - from)) * (bow * 4 / 3);
  // A circle's control points move out towards its ends as it deepens, and reach them at a half circle.
  const double inset = std::max(1 - 4 * bow * bow / (length * length), -0.3) / 3;
  return {{from, between(from, to, inset) + aside, between(to, from, inset) + aside, to}};
}

Curve Curve::petal(Point base, Point reach, double spread) {
  const Point far = base + reach * (4.0 / 3);
  const Point aside = left_of(reach) * (std::tan(spread) * 4 / 3);
  return {{base, far + aside, far - aside, base}};
}

Point Curve::at(double t) const {
  const double s = 1 - t;
  return points[0] * (s * s * s) + points[1] * (3 * s * s * t) + points[2] * (3 * s * t * t) + points[3] * (t * t * t);
}

Point Curve::tangent(double t) const {
  const double s = 1 - t;
  return unit((points[1] - points[0]) * (s * s) + (points[2] - points[1]) * (2 * s * t) +
              (points[3] - points[2]) * (t * t));
}

bool Curve::is_straight() const {
  const Point chord = to() - from();
  const double slack = 1e-7 * dot(chord, chord);
  return std::abs(cross(chord, points[1] - from())) < slack && std::abs(cross(chord, points[2] - from())) < slack;
}

Box Curve::box() const {
  Box box;
  trace([&](const Segment& piece) { box.include(piece.box()); });
  return box;
}

}  // namespace hb
