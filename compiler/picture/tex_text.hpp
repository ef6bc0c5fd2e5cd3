#pragma once

#include <string>
#include <string_view>

namespace hb {

/// Text that pdflatex can set with no package. What it has no letter for becomes a question mark.
std::string tex_text(std::string_view text);

}  // namespace hb
