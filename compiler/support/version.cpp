#include "support/version.hpp"

namespace hb {

std::string_view version() { return HBUSH_VERSION; }

}  // namespace hb
