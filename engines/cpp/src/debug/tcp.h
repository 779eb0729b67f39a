#pragma once

#include "espalier/link.h"

#if ESPALIER_LINK

namespace espalier::detail {

/// A connection to a port of this computer. Null with ESPALIER_SOCKETS at 0.
Owned<Connection> make_tcp(std::uint16_t port);

}  // namespace espalier::detail

#endif
