// What a world keeps of each agent.
#pragma once

#include "engine/template.h"

namespace espalier::detail {

// An id is a slot and the count of that slot's earlier agents, so that a stale id finds nobody.
inline constexpr std::uint32_t max_slots = 1U << 20, max_ids = 1U << 30;
constexpr std::uint32_t slot_of(int id) { return static_cast<std::uint32_t>(id) & (max_slots - 1); }

/// Values of `Record::phase`. An agent that is just `Active` can take the hot loop.
enum Phase : std::uint8_t {
  Free = 0,
  /// Spawned during this step, so not part of it.
  Newborn = 1,
  Active = 2,
  Stopped = 3,
  /// The bits that hold one of the above. Those below are added to it.
  Stage = 3,
  Paused = 4,
  /// It is paused, has an interval, or is owed time from either.
  Paced = 8,
  /// Its events go to the game, and to a debugger.
  Traced = 16,
  Watched = 32,
};

struct Record;

/// It exists for as long as it has a member.
struct Squad {
  Text name;
  /// In the order in which they step.
  Vector<Record*> members;
  /// How many members hold each tag.
  Map<String, int> holders;
};

/// What only some agents have.
struct Extras {
  Squad* squad = nullptr;
  double interval = 0;
  Vector<String> presets;
  /// The dynamic subtrees that it has entered, whose keys outlast them, earliest first.
  Vector<const Template*> entered;
  /// Until its next turn: the observers whose tests have been tuned.
  Vector<const Node*> retests;
  /// The keys that the game has made on it, which its trees do not name.
  Map<Text, Owned<Slot>> made;
  /// Those that have been cleared, oldest first. One may have been set again since.
  Vector<const Slot*> cleared;
};

struct Record {
  Record() : phase(Free), board_bytes(0) {}
  unsigned stage() const { return phase & Stage; }
  bool is(Phase flag) const { return (phase & flag) != 0; }
  void set_stage(Phase stage) {
    phase = static_cast<std::uint8_t>((phase & ~unsigned{Stage}) | stage);
  }
  void mark(Phase flag, bool on) {
    phase = static_cast<std::uint8_t>(on ? phase | flag : phase & ~unsigned{flag});
  }
  Squad* squad() const { return extras ? extras->squad : nullptr; }
  double interval() const { return extras ? extras->interval : 0; }
  /// Its extras, to read and to change.
  const Extras& seen_extras() const;
  Extras& own_extras();

  double clock = 0;
  /// When something other than the running task next needs a look. Minus infinity is at once.
  double alarm = 0;
  const Template* tree = nullptr;
  std::uint8_t* block = nullptr;
  std::uint32_t phase : 8;
  std::uint32_t board_bytes : 24;
  int id = 0;
  std::uint8_t* board = nullptr;
  std::int32_t entity = 0;
  /// The state of its generator. In a free record, the next free slot plus one.
  std::uint32_t random = 0;
  /// The world's time at its last turn. Kept only while it is paced, or a budget makes agents lag.
  double last_turn = 0;
  Owned<Extras> extras;
};

/// The agents' records, in pages, so that none ever moves. Freed slots are used again, oldest
/// first.
class Roster {
public:
  static constexpr std::uint32_t page_slots = 256;

  std::uint32_t slots() const { return slots_; }
  std::uint32_t size() const { return size_; }
  Record& at(std::uint32_t slot) const {
    return pages_[slot / page_slots]->records[slot % page_slots];
  }
  Record* find(int id) const;
  /// A fresh record with its id. Null past the limit.
  Record* add();
  void remove(Record& record);
  Vector<int> ids() const;
  /// The last id of each free slot, in the order in which they will be used again.
  Vector<int> free_ids() const;

private:
  struct Page {
    Record records[page_slots];
  };
  Vector<Owned<Page>> pages_;
  std::uint32_t slots_ = 0, size_ = 0;
  /// Slots plus one.
  std::uint32_t first_free_ = 0, last_free_ = 0;
};

}  // namespace espalier::detail
