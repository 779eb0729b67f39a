// The parts of loading a save.
#pragma once

#include "engine/save/format.h"

namespace espalier::detail {

/// One of a save's trees, as the game has it now.
struct FoundTree {
  enum class Outcome : std::uint8_t { Same, Tuned, Swapped, Missing };
  bool fits() const { return outcome <= Outcome::Tuned; }

  /// Null for a dynamic subtree that can no longer run where it did.
  const Template* tree = nullptr;
  Outcome outcome = Outcome::Swapped;
  bool is_nested = false;
  Vector<String> presets;
  /// If it is tuned: the keys that start otherwise, and the observers that test otherwise.
  Vector<NewStart> starts;
  Vector<const Node*> retests;
};

struct SavedInstance {
  const FoundTree* found;
  Data data;
};

/// A key as a save declares it. It has no place on any blackboard.
struct DeclaredKey {
  Slot key;
  bool is_made;
};

/// An agent's key, with a value that fits or is missing.
struct SavedValue {
  const DeclaredKey* declared;
  const Value* value;
};

Vector<DeclaredKey> declared_keys(const Data& saved);
Vector<SavedValue> values_of(const Data& agent, const Vector<DeclaredKey>& declared);
/// For an agent that starts over. Its Tokens are not running, so their counts go.
void carry_keys(Run& run, const Vector<SavedValue>& values);
/// For an agent that carries on: gives it its keys just as they were.
void read_keys(Run& run, const Data& agent, const Vector<DeclaredKey>& declared,
               const Vector<SavedValue>& values);
/// Fills the instances of the agent in hand, whose keys are in place. It goes down from the top, so
/// that nodes can only be left running as the engine itself might have left them.
void read_instances(Run& run, const Data& agent, const Vector<SavedInstance>& instances,
                    Addresses& addresses);

}  // namespace espalier::detail
