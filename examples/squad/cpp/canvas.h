// Smooth shapes and small capitals, with nothing but SDL. Places and sizes are in pixels.
#pragma once

#include <SDL.h>

#include <string_view>
#include <vector>

#include "field.h"

inline constexpr double pi = 3.141592653589793;
inline Point towards(double angle) { return {std::cos(angle), std::sin(angle)}; }

class Canvas {
public:
  explicit Canvas(SDL_Renderer* renderer) : renderer_(renderer) {}

  void box(Point corner, Point size, SDL_Color colour) const;
  /// A regular one, with a corner at `angle`.
  void polygon(Point centre, double radius, int corners, double angle, SDL_Color colour) const;
  void disc(Point centre, double radius, SDL_Color colour) const {
    polygon(centre, radius, 32, 0, colour);
  }
  void line(Point from, Point to, double width, SDL_Color colour) const;
  void arc(Point centre, double radius, double from, double to, double width,
           SDL_Color colour) const;
  /// `at` is its top, and its left with `anchor` at 0, its middle at 0.5 or its right at 1.
  void text(Point at, std::string_view words, SDL_Color colour, double anchor = 0) const;

private:
  /// Joins each row of points to the next. To soften the edges the last row is clear, and unless it
  /// `is_solid` so is the first.
  void mesh(const std::vector<std::vector<Point>>& rows, SDL_Color colour, bool is_solid) const;

  SDL_Renderer* renderer_;
};
