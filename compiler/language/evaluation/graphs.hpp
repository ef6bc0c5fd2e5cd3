#pragma once

#include "language/evaluation/interpreter.hpp"

namespace hb {

Position build_graph(Interpreter& interpreter, const syntax::Node& graph, const Scope& scope);

}  // namespace hb
