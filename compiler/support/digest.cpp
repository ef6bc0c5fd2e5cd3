#include "support/digest.hpp"

#include <sodium.h>

#include <stdexcept>

namespace hb {

Digest Digest::of(std::string_view content) {
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw std::runtime_error("libsodium could not start");
  Digest digest;
  crypto_generichash_blake2b(reinterpret_cast<unsigned char*>(digest.words.data()), sizeof digest.words,
                             reinterpret_cast<const unsigned char*>(content.data()), content.size(), nullptr, 0);
  return digest;
}

}  // namespace hb
