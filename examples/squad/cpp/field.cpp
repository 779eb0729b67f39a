#include "field.h"

#include <algorithm>

void Field::step(const Controls& controls, double dt) {
  time += dt;
  is_shielded = controls.shield;
  is_steered = is_steered || controls.shield || controls.hit || length(controls.walk) > 0;
  if (controls.hit) swung_at = time;
  const Point stroll = Point{std::cos(time * 0.2), std::cos(time * 0.4) * 0.8} * 1.2;
  const Point velocity = is_steered ? direction(controls.walk) * (is_shielded ? 2 : 5) : stroll;
  bodies[player].at = bodies[player].at + velocity * dt;

  for (std::size_t i = 0; i < count; i++) {
    Point& at = bodies[i].at;
    for (std::size_t other = 0; other < count && i != player; other++) {
      const double overlap = (other == player ? 2 : 4) * radius - distance(i, other);
      if (other != i && overlap > 0) at = at + direction(at - bodies[other].at) * (overlap / 4);
    }
    at = {std::clamp(at.x, radius - size.x / 2, size.x / 2 - radius),
          std::clamp(at.y, radius - size.y / 2, size.y / 2 - radius)};
  }
}

void Field::hurt_player(double damage) {
  if (is_shielded) return;
  bodies[player].hurt_at = time;
  health -= damage;
  if (health > 0) return;
  bodies[player].at = {};
  health = full_health;
}
