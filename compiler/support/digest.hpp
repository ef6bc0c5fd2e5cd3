#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string_view>
#include <utility>

namespace hb {

/// A BLAKE2b-256 hash. No two contents are known to share one, so it serves as a content's identity.
struct Digest {
  std::array<std::uint64_t, 4> words{};

  static Digest of(std::string_view content);
  std::string_view bytes() const { return {reinterpret_cast<const char*>(words.data()), sizeof words}; }

  friend auto operator<=>(const Digest&, const Digest&) = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const Digest& digest) {
    return Hash::combine(std::move(hash), digest.words[0]);
  }
};

}  // namespace hb
