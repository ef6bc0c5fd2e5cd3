#pragma once

#include <functional>

#include "lsp/protocol/transport.hpp"

namespace hb::lsp {

/// Serves one client until it says `exit` or its input ends. `on_exit` gets the protocol's exit status as soon as all
/// has been sent, so that a program can end without waiting for its threads to stop and its memory to be freed.
void serve(Transport& transport, const std::function<void(int status)>& on_exit);

}  // namespace hb::lsp
