// The game apart from its AI: a player and five raiders on open ground, in metres and seconds.
#pragma once

#include <array>
#include <cmath>

struct Point {
  double x = 0, y = 0;
};
inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, double times) { return {a.x * times, a.y * times}; }
inline double length(Point a) { return std::hypot(a.x, a.y); }
inline Point direction(Point a) { return length(a) > 0 ? a * (1 / length(a)) : Point(); }

struct Controls {
  Point walk;
  bool shield = false, hit = false;
};

struct Body {
  Point at;
  /// When it was last hit.
  double hurt_at = -1;
};

/// Plain numbers, so that a save can copy it whole.
struct Field {
  static constexpr Point size{32, 20};
  static constexpr double radius = 0.45, reach = 2, full_health = 100;
  /// Body 0 is the player, and the rest are raiders. A body's place is its entity.
  static constexpr std::size_t player = 0, count = 6;

  /// Moves the player, and keeps the bodies apart.
  void step(const Controls& controls, double dt);
  void hurt_player(double damage);
  double distance(std::size_t a, std::size_t b) const {
    return length(bodies[a].at - bodies[b].at);
  }

  std::array<Body, count> bodies{{{{0, 0}}, {{-8, -4}}, {{8, 4}}, {{-7, 5}}, {{7, -5}}, {{0, -8}}}};
  double time = 0, health = full_health, swung_at = -1;
  /// The player walks by itself until it is first steered.
  bool is_steered = false, is_shielded = false;
};
