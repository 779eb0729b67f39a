#include "engine/world.h"

namespace espalier::detail {
namespace {

std::uint64_t controller_entry(std::int32_t entity, int agent) {
  return static_cast<std::uint64_t>(entity) << 32 | slot_of(agent);
}

Record* first_controller(Engine& engine, std::int32_t entity) {
  auto& all = engine.controllers;
  if (!std::exchange(engine.has_controllers, true)) {
    for (const int id : engine.roster.ids())
      all.push_back(controller_entry(engine.roster.find(id)->entity, id));
    std::sort(all.begin(), all.end());
  }
  const auto found = std::lower_bound(all.begin(), all.end(), controller_entry(entity, 0));
  if (found == all.end()) return nullptr;
  Record& record = engine.roster.at(static_cast<std::uint32_t>(*found));
  return record.entity == entity ? &record : nullptr;
}

}  // namespace

void note_controller(Engine& engine, const Record& record, bool is_coming) {
  if (!engine.has_controllers) return;
  auto& all = engine.controllers;
  const std::uint64_t entry = controller_entry(record.entity, record.id);
  const auto place = std::lower_bound(all.begin(), all.end(), entry);
  if (is_coming) all.insert(place, entry);
  else all.erase(place);
}

Operand fetch_key_of(Engine& engine, std::int32_t entity, const Slot& key) {
  Record* record = first_controller(engine, entity);
  if (!record || key.is_private) return Operand::zero(key.type);
  const Run other(engine, record);
  const Slot* theirs = other.find(key.key());
  return theirs && !theirs->is_private && same_type(*theirs, key) ? other.fetch(*theirs)
                                                                  : Operand::zero(key.type);
}

}  // namespace espalier::detail
