#include "solver/search/outline.hpp"

#include "position/blocks.hpp"

namespace hb::searching {
namespace {

constexpr std::size_t kMostKeptCuts = 128;

Links without_green(Links links) {
  std::erase_if(links, [](const Link& link) { return link.colour == Colour::Green; });
  return links;
}

std::size_t main_step(const BlockTree& blocks, std::uint32_t vertex_count) {
  std::vector<bool> on_trunk(vertex_count);
  on_trunk[kGround] = true;
  std::size_t largest = kNone;
  for (std::size_t block = blocks.size(); block-- > 0;) {
    if (!on_trunk[blocks.root(block)]) continue;
    if (blocks.is_bridge(block)) on_trunk[blocks.vertices(block)[0]] = true;
    if (blocks.edges(block).size() > (largest == kNone ? 1 : blocks.edges(largest).size())) largest = block;
  }
  return largest;
}

}  // namespace

Outline::Outline(Links block, std::uint32_t vertices, std::uint32_t number)
    : board(std::move(block), vertices),
      vertex_count(vertices),
      id(number),
      on_mountain(grounded_vertices(vertex_count, ends_of(without_green(links)))),
      plans_(links.size() + 2) {
  for (const Link& link : links) {
    colours |= ColourSet::of(link.colour);
    has_mountain = has_mountain || (link.colour != Colour::Green && link.touches_ground());
  }
}

Outline::~Outline() {
  for (const std::atomic<const Plan*>& plan : plans_) delete plan.load();
}

const Outline* Outlines::intern(Relabelled& block) {
  return outlines_.with_entries(block.links, [&](auto& entries) {
    std::unique_ptr<Outline>& outline = entries[block.links];
    if (!outline) outline = std::make_unique<Outline>(std::move(block.links), block.original.size(), count_++);
    return outline.get();
  });
}

Plan Outlines::plan(const Links& links, std::uint32_t vertex_count) {
  const BlockTree blocks(vertex_count, ends_of(links));
  Plan made;
  made.steps.reserve(blocks.size());
  made.vertices.reserve(vertex_count);
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    const std::span<const std::uint32_t> members = blocks.edges(block);
    const std::span<const Vertex> vertices = blocks.vertices(block);
    made.steps.push_back(
        {nullptr, links[members[0]].colour, blocks.root(block), static_cast<std::uint32_t>(vertices.size())});
    if (members.size() == 1) {
      made.vertices.insert(made.vertices.end(), vertices.begin(), vertices.end());
      continue;
    }
    Links chosen;
    chosen.reserve(members.size());
    for (const std::uint32_t member : members) chosen.push_back(links[member]);
    Relabelled relabelled = relabel(std::move(chosen), blocks.root(block));
    made.steps.back().outline = intern(relabelled);
    made.vertices.insert(made.vertices.end(), relabelled.original.begin() + 1, relabelled.original.end());
  }
  made.main_step = main_step(blocks, vertex_count);
  return made;
}

template <class MakeLinks>
const Plan& Outlines::kept_plan(const Outline& outline, std::size_t slot, MakeLinks make_links) {
  const Plan* kept = outline.plans_[slot].load(std::memory_order_acquire);
  if (kept != nullptr) return *kept;
  auto made = std::make_unique<const Plan>(plan(make_links(), outline.vertex_count));
  return outline.plans_[slot].compare_exchange_strong(kept, made.get()) ? *made.release() : *kept;
}

const Plan& Outlines::after_cut(const Outline& outline, std::size_t link, Plan& spare) {
  const auto others = [&] {
    Links links = outline.links;
    links.erase(links.begin() + static_cast<std::ptrdiff_t>(link));
    return links;
  };
  if (outline.links.size() <= kMostKeptCuts) return kept_plan(outline, link, others);
  return spare = plan(others(), outline.vertex_count);
}

const Plan& Outlines::mountain(const Outline& outline) {
  return kept_plan(outline, outline.links.size(), [&] { return without_green(outline.links); });
}

const Plan& Outlines::jungle(const Outline& outline) {
  return kept_plan(outline, outline.links.size() + 1, [&] {
    const auto shrunk = [&](Vertex vertex) { return outline.on_mountain[vertex] ? kGround : vertex; };
    Links links;
    for (const Link& link : outline.links) {
      if (link.colour != Colour::Green && outline.on_mountain[link.from]) continue;
      links.push_back({shrunk(link.from), shrunk(link.to), link.colour});
    }
    return links;
  });
}

}  // namespace hb::searching
