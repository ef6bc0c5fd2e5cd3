#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "picture/geometry.hpp"
#include "picture/layout/skeleton.hpp"
#include "support/budget.hpp"

namespace hb {

/// A block with cycles, as a simple graph of its own. Its first nodes hold it up: its feet, or else its one root.
struct Mesh {
  Mesh(const Skeleton& skeleton, std::size_t block);

  std::vector<Node> nodes;  ///< The skeleton's, in the order in which they were written.
  std::uint32_t feet = 0;
  std::vector<Ends> links;
  std::vector<std::vector<std::uint32_t>> neighbours;

  std::uint32_t size() const { return static_cast<std::uint32_t>(nodes.size()); }
  std::uint32_t supports() const { return feet == 0 ? 1 : feet; }
  /// How many links lead to each node from the nearest of the nodes `first` to `last`.
  std::vector<std::uint32_t> hops_from(std::uint32_t first, std::uint32_t last) const;
};

/// A place for each node of a mesh. Feet are at y = 0, and a root at the origin.
using Places = std::vector<Point>;

/// The best of the arrangements below, or a regular figure where the mesh is one.
Places arrange_mesh(const Mesh& mesh, Budget& budget);

/// In rows, by distance from the supports.
Places arrange_in_layers(const Mesh& mesh, Budget& budget);
/// So that distances on the page are like those in the mesh. Attempt 0 changes little when the mesh does; each later
/// one starts from a different scatter.
Places arrange_by_distance(const Mesh& mesh, unsigned attempt, Budget& budget);
/// The same, but with the feet in source order and each node drawn towards the height of its layer.
Places arrange_over_feet(const Mesh& mesh, Budget& budget);
/// With a shortest cycle as the outline and every other node amid its neighbours, which draws a polyhedron with no
/// crossing. None unless each node has three neighbours or more.
std::optional<Places> arrange_inside_a_cycle(const Mesh& mesh, Budget& budget);
/// As furniture: a row of upright legs with the rest above them. None unless there are several legs, all equally long.
std::optional<Places> arrange_on_legs(const Mesh& mesh, Budget& budget);
/// Puts each foot as nearly under its leg as the other feet allow.
void plant_feet(const Mesh& mesh, Places& places);

/// Crossings count about 1 each; crowding and uneven links add to it.
double untidiness(const Mesh& mesh, const Places& places);
/// Moves nodes one at a time while that lowers the untidiness, for a bounded number of steps.
/// If there is a `floor`, nodes at or below it stay, and the others stay above it.
void untangle(const Mesh& mesh, Places& places, Budget& budget, std::optional<double> floor = {});

}  // namespace hb
