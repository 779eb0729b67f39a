// The code of the four node types in ../ai/game.nodes.json.
#pragma once

#include <optional>

#include "espalier/espalier.h"
#include "field.h"

/// A blow that a Strike has handed to the game, which lets it fall.
struct WindUp {
  espalier::Ticket ticket;
  double began = 0, seconds = 0, range = 0, damage = 0;
};

/// What the nodes work on. No save holds the wind-ups, since a load starts each Strike again.
struct Fight {
  Field field;
  std::array<std::optional<WindUp>, Field::count> wind_ups;
};

inline std::size_t body_of(espalier::Entity entity) { return static_cast<std::size_t>(entity); }
inline espalier::Entity entity_of(std::size_t body) { return static_cast<espalier::Entity>(body); }

/// The fight must outlive every world that runs this code.
espalier::Code code_for(Fight& fight);
