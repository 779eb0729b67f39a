#include "draw.h"

#include <algorithm>

namespace {

constexpr double metre = window_width / Field::size.x, bar = 40, body = Field::radius * metre;
constexpr SDL_Color panel{18, 22, 27, 255}, ground{31, 40, 43, 255}, grid{37, 48, 51, 255},
    bright{232, 237, 240, 255}, dim{146, 160, 166, 255}, green{47, 179, 128, 255},
    red{217, 96, 76, 255}, amber{217, 160, 60, 255}, gold{255, 224, 102, 255},
    blue{120, 190, 255, 255};

SDL_Color faded(SDL_Color colour, double share) {
  colour.a = static_cast<Uint8>(255 * std::clamp(share, 0.0, 1.0));
  return colour;
}

Point on_screen(Point at) { return at * metre + Point{window_width, window_height} * 0.5; }

SDL_Color tint(const Field& field, std::size_t who, SDL_Color own) {
  return field.time - field.bodies[who].hurt_at < 0.12 ? bright : own;
}

void draw_spear(const Canvas& canvas, Point tip, double angle, double long_by) {
  canvas.line(tip - towards(angle) * long_by, tip, 1.5, dim);
  canvas.polygon(tip, 4.5, 3, angle, bright);
}

/// A swing fills its reach. A spear is drawn back, and flies for the last quarter of its time.
void draw_wind_up(const Canvas& canvas, const WindUp& blow, double time, Point from, Point to) {
  const double done = blow.seconds > 0 ? std::min((time - blow.began) / blow.seconds, 1.0) : 1;
  const double angle = std::atan2(to.y - from.y, to.x - from.x);
  if (blow.range <= 2 * Field::reach) {
    const double reach = blow.range * metre;
    canvas.arc(from, reach, angle - 0.7, angle + 0.7, 1, faded(red, 0.9));
    canvas.arc(from, reach * done / 2, angle - 0.7, angle + 0.7, reach * done, faded(red, 0.35));
    return;
  }
  canvas.line(from, to, 1, faded(amber, 0.3 + 0.4 * done));
  const Point hand = from + towards(angle) * (2.8 * body - 16 * done);
  draw_spear(canvas, hand + (to - hand) * std::max(4 * done - 3, 0.0), angle, 34);
}

void draw_raider(const Canvas& canvas, const Squad& squad, std::size_t who) {
  const Field& field = squad.fight().field;
  const Mind mind = squad.mind_of(who);
  const Point at = on_screen(field.bodies[who].at);
  const Point way = on_screen(field.bodies[Field::player].at) - at;
  const double facing = std::atan2(way.y, way.x);
  if (mind.has_token) canvas.arc(at, body + 11, 0, 2 * pi, 2, gold);
  if (is_brute(who)) canvas.polygon(at, body + 4, 4, facing + pi / 4, tint(field, who, red));
  else canvas.polygon(at, body + 6, 3, facing, tint(field, who, amber));
  // Its number, as the debugger has it.
  const std::string_view name = names[who];
  canvas.text(at - Point{0, 7}, name.substr(name.size() - 1), panel, 0.5);
}

void draw_roster(const Canvas& canvas, const Squad& squad) {
  constexpr double row = 24;
  canvas.box({12, bar + 12}, {430, 5 * row + 14}, faded(panel, 0.7));
  for (std::size_t who = 1; who < Field::count; who++) {
    const Mind mind = squad.mind_of(who);
    const double top = bar + row * static_cast<double>(who);
    canvas.text({24, top}, names[who], is_brute(who) ? red : amber);
    canvas.text({186, top}, mind.task, mind.has_token ? gold : dim);
    for (int i = 0; i < std::min(mind.spears, 5); i++)
      draw_spear(canvas, {380 + 11.0 * i, top + 3}, -pi / 2, 12);
  }
}

void draw_player(const Canvas& canvas, const Field& field) {
  const Point at = on_screen(field.bodies[Field::player].at);
  const double swing = (field.time - field.swung_at) / 0.25;
  if (swing < 1) canvas.disc(at, Field::reach * metre, faded(bright, 0.25 * (1 - swing)));
  canvas.disc(at, body, tint(field, Field::player, green));
  if (field.is_shielded) canvas.arc(at, body + 6, 0, 2 * pi, 4, blue);
}

void draw_bars(const Canvas& canvas, const Squad& squad, std::string_view notice) {
  canvas.box({0, 0}, {window_width, bar}, panel);
  canvas.text({16, 13}, "Health", dim);
  canvas.box({100, 13}, {160, 14}, grid);
  canvas.box({100, 13}, {160 * squad.fight().field.health / Field::full_health, 14}, green);
  const bool is_angry = squad.mind_of(1).is_angry;
  canvas.text({300, 13}, is_angry ? "Squad: angry" : "Squad: calm", is_angry ? red : dim);
  canvas.arc({500, 20}, 8, 0, 2 * pi, 2, gold);
  canvas.text({520, 13}, "Holds a token", dim);
  const Point right{window_width - 16, 13};
  if (squad.is_held()) canvas.text(right, "Held by the debugger", gold, 1);
  else if (squad.is_linked()) canvas.text(right, "Linked to Espalier", green, 1);
  else if (ESPALIER_LINK) canvas.text(right, "Not linked", dim, 1);

  canvas.box({0, window_height - bar}, {window_width, bar}, panel);
  const std::string_view keys = "Arrows: walk   Space: hit   Shift: shield   F5: save   F9: load";
  canvas.text({16, window_height - bar + 13}, keys, dim);
  canvas.text({window_width - 16, window_height - bar + 13}, notice, bright, 1);
}

}  // namespace

void draw(const Canvas& canvas, const Squad& squad, std::string_view notice) {
  const auto& [field, wind_ups] = squad.fight();
  canvas.box({0, 0}, {window_width, window_height}, ground);
  for (int metres = 2; metres < Field::size.x; metres += 2) {
    canvas.box({metres * metre, 0}, {1, window_height}, grid);
    canvas.box({0, bar + metres * metre}, {window_width, 1}, grid);
  }
  const Point player = on_screen(field.bodies[Field::player].at);
  for (std::size_t who = 1; who < Field::count; who++) {
    if (const std::optional<WindUp>& blow = wind_ups[who])
      draw_wind_up(canvas, *blow, field.time, on_screen(field.bodies[who].at), player);
  }
  draw_roster(canvas, squad);
  draw_player(canvas, field);
  for (std::size_t who = 1; who < Field::count; who++) draw_raider(canvas, squad, who);
  draw_bars(canvas, squad, notice);
}
