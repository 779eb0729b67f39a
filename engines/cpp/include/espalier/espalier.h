// Espalier's runtime for C++17: it loads a pack of behaviour trees, and steps agents on them.
#pragma once

#include "espalier/link.h"
#include "espalier/world.h"
