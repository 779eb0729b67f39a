#pragma once

#include "canvas.h"
#include "squad.h"

inline constexpr int window_width = 1152, window_height = 800;

/// `notice` says how the latest save or load went.
void draw(const Canvas& canvas, const Squad& squad, std::string_view notice);
