// A world with its insides.
#pragma once

#include <algorithm>

#include "engine/walk.h"
#include "espalier/world.h"

namespace espalier::detail {

template <class Items, class Item> bool includes(const Items& items, const Item& item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

inline const Value& missing_value() {
  static const Value missing;
  return missing;
}

/// What a debugger's feed hears of a world. None of these may change it.
class Watcher {
public:
  Watcher() = default;
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  virtual ~Watcher() = default;

  // Of the agents that are marked `Watched`.
  virtual void happened(Run& run, const TraceEvent& event) = 0;
  /// The key is coming or going, or takes a value, with no `Write`. It may not have done so yet.
  virtual void key_altered(Run& run, const Slot& key) = 0;

  // Of every agent.
  virtual void output(Run& run, LogLevel level, Text message) = 0;
  virtual void spawned(Run& run) = 0;
  /// It has another template. After a tune in place, what was running still is.
  virtual void swapped(Run& run) = 0;
  virtual void changed_squad(Run& run) = 0;
  /// Its pause or its interval is another.
  virtual void changed_pace(const Record& record) = 0;
  /// Its tree and its keys are gone already.
  virtual void despawned(Run& run) = 0;
  /// Whether it needs this agent's events.
  virtual bool wants(const Record& record) const = 0;
};

/// How a link or a recorder takes part in a game's own calls. All of these come between steps.
class StepHook {
public:
  StepHook() = default;
  StepHook(const StepHook&) = delete;
  StepHook& operator=(const StepHook&) = delete;
  virtual ~StepHook() = default;

  /// With false from any hook, the step does nothing.
  virtual bool may_step(double dt) = 0;
  virtual void stepped() = 0;
  virtual bool is_held() const = 0;
  /// A save has replaced the whole world.
  virtual void restored() = 0;
  /// The world is being destroyed.
  virtual void leave_world() = 0;
};

/// All that a load replaces.
struct State {
  Pools pools;
  Roster roster;
  Map<String, Squad> squads;
  /// Each agent's entity and slot, in order. It is filled at the first `keyOf`, so most worlds
  /// never pay for it.
  Vector<std::uint64_t> controllers;
  bool has_controllers = false;
  /// Earlier packs, on whose trees agents still run.
  Vector<Shared<Edition>> retired;
  std::uint32_t seed = 0;
  std::uint64_t steps = 0;
  double time = 0;
  /// The slot with which a budgeted step begins.
  std::uint32_t turn = 0;
  /// Whether a budget has left some agents behind the world's time.
  bool is_lagging = false;
};

/// A change to an agent that waits until no node is being called.
struct Deferred {
  enum class Kind : std::uint8_t { Activate, Abort, Swap, SetSquad, Pause, SetInterval, Despawn };
  Deferred(Kind what, double amount = 0) : kind(what), number(amount) {}
  Kind kind;
  double number;
  int agent = -1;
  const Template* tree = nullptr;
  String squad;
};

class Engine : public State {
public:
  Engine(Pack trees, const WorldOptions& options);

  /// The seam for a debugger. Without the link there is no watcher, and no code for one.
  template <class Tell> void tell_watchers([[maybe_unused]] const Tell& tell) const {
#if ESPALIER_LINK
    for (Watcher* watcher : watchers) tell(*watcher);
#endif
  }
  template <class Tell> void tell_hooks([[maybe_unused]] const Tell& tell) const {
#if ESPALIER_LINK
    for (StepHook* hook : hooks) tell(*hook);
#endif
  }

  const Shared<Edition>& edition() const { return pack.edition_; }
  /// A problem if a node or a listener is being called.
  Problem require_idle(Text what) const;
  /// Reports a call that cannot be carried out. It gives whether there was none to report.
  bool allows(const Problem& problem);
  /// Tells the game of a fault. One that its handler makes in turn is only printed.
  void report(const Agent& agent, const NodeInfo* node, Text message);
  void defer(const Record& record, Deferred change);
  void do_deferred();

  Pack pack;
  Game plain_game;
  Game& game;
  Vector<Watcher*> watchers;
  Vector<StepHook*> hooks;
  bool traces_all = false;
  bool is_reporting = false;
  std::uint64_t tickets = 0;
  /// Stands in for a variable that its node has not declared.
  double stray_var = 0;

  Run* innermost = nullptr;
  Vector<Deferred> deferred;
  /// During a step: the cursor that goes from agent to agent, the step's seconds, and the time
  /// before it.
  const Run* stepper = nullptr;
  double dt = 0, before = 0;

  // Kept from one use to the next, so that a step need not allocate.
  /// The changed bits that this turn's observers look at, by pair.
  Vector<std::uint32_t> changes;
  /// The key sets whose writes the event in hand has made already.
  Vector<Text> sets_applied;
  /// What a traced task gave to `fail`, until its exit is traced.
  String because;
  String path;
};

Problem require_seconds(Text name, double seconds);

// api.cpp
/// Of an agent that exists. The Godot add-on carries keys between worlds with it.
Engine& engine_of(const Agent& agent);

// agent.cpp
/// A key as an agent had it, apart from any blackboard. A missing value is unset.
struct KeptKey {
  Slot key;
  Value value;
};
/// Gives an agent that has none a template, an instance of it, and a blackboard at its starting
/// values.
void equip(Run& run, const Template& tree);
/// Carries an earlier template's keys over. One whose type no longer fits keeps its starting value.
void keep_keys(Run& run, const Vector<KeptKey>& kept);
void abort_agent(Run& run, Text reason);
void swap_tree(Run& run, const Template& tree);
void despawn_agent(Run& run);
/// Every key, timestamp, cooldown and tag that the agent has, set or not: the fixed ones, and then
/// the others by name.
Vector<const Slot*> keys_held(const Run& run);
/// The key of this name on the agent's blackboard, whatever a subtree calls it.
const Slot* held_key(const Run& run, const Key& key, KeyRole role);

// key-of.cpp
/// What the key of this name and type holds for the first agent that controls an entity, or else
/// its zero.
Operand fetch_key_of(Engine& engine, std::int32_t entity, const Slot& key);
void note_controller(Engine& engine, const Record& record, bool is_coming);

// step.cpp
void step_crowd(Run& run, double dt, std::size_t budget);
/// One turn of `run.dt` seconds.
void step_agent(Run& run, Record& record);
/// The world's time at the agent's last turn.
double last_turn_of(const Engine& engine, const Record& record);
void set_pace(const Engine& engine, Record& record, bool paused, double interval);
/// As `set_pace`, for the game's own calls, which often repeat what holds already.
void change_pace(const Engine& engine, Record& record, bool paused, double interval);

// squads.cpp
/// Makes a change to one of the agent's squad keys for the other members too.
void share_key(Run& run, const Slot& key);
/// Gives one of the agent's squad keys the squad's value, if another member has that key.
void adopt_key(Run& run, const Slot& key);
void adopt_keys(Run& run);
/// These two change only who is a member.
void join_squad(Engine& engine, Record& record, Text name);
void leave_squad(Engine& engine, Record& record);
/// Moves the agent to a squad, or with no name out of its own, with its keys and its holds.
void change_squad(Run& run, Text name);
/// Adds the agent's holds to its squad's counts, or takes them off, and tells nobody.
void count_holds(Run& run, int change);
/// Counts the tag of this name as changed for the agent and its whole squad.
void touch_tag(Run& run, const Slot& tag);
/// A Token is entered (1) or exited (-1).
void change_hold(Run& run, const Slot& tag, int change);
int other_holders(const Run& run, const Slot& tag);
/// Their ids, for a debugger.
Value holders_of(Run& run, const Slot& tag);

// starts.cpp
/// By name: what a new agent has in each key that is set.
using Starts = Map<String, Value>;
Starts starts_of(const Template& tree, const Vector<String>& presets);
/// A key that starts otherwise in a new version of its tree.
struct NewStart {
  const Slot* key;
  Value before, now;
};
Vector<NewStart> new_starts(const Template& tree, const Vector<String>& presets,
                            const Starts& before);
/// Writes its new starting value to each key that still holds its old one.
void write_starts(Run& run, const Vector<NewStart>& starts);

// reload.cpp, save/write.cpp and save/read.cpp
Result<Changes> reload_world(Engine& engine, const Pack& pack, const Shared<Edition>& edition);
Result<Vector<std::uint8_t>> write_save(Engine& engine);
Result<Changes> load_save(Engine& engine, Bytes bytes);

}  // namespace espalier::detail
