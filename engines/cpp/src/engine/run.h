// The agent in hand, as nodes see it.
#pragma once

#include <exception>

#include "engine/lists.h"
#include "engine/roster.h"
#include "espalier/trace.h"

namespace espalier::detail {

/// A timer is due this much early, so that summed steps of 0.1 reach 0.3.
inline constexpr double timer_slack = 1e-6;
inline constexpr std::uint32_t random_step = 0x9e3779b9U;
/// The first state of an agent's generator.
std::uint32_t seed_for(std::uint32_t world_seed, int agent);

/// Calls the game's code. In a build with exceptions, `blame` hears of one, and it gives false.
template <class Act, class Blame>
bool attempt(const Act& act, [[maybe_unused]] const Blame& blame) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    act();
    return true;
  } catch (const std::exception& thrown) {
    blame(thrown.what());
  } catch (...) {
    blame("something that is no std::exception");
  }
  return false;
#else
  act();
  return true;
#endif
}

/// A cursor on one agent, which lives on the stack. A node may call the world in turn, so there
/// may be several. As the outermost ends, it does what was put off until then.
class Run {
public:
  Run(Engine& world, Record* agent);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run();

  void move_to(Record& agent) {
    record = &agent;
    tree = agent.tree;
    block = agent.block;
    node = nullptr;
    is_traced = (agent.phase & (Traced | Watched)) != 0;
  }

  // The instance in hand.
  template <class T = std::uint8_t> T& at(std::uint32_t offset) const {
    return view<T>(block + offset);
  }
  template <class T = std::uint8_t> T& state(const Node& of) const { return at<T>(of.state_at); }
  /// The number of a composite's running child.
  std::uint32_t& current(const Node& composite) const {
    return at<std::uint32_t>(composite.current_at);
  }

  // Time, chance and the game: run.cpp.
  double clock() const { return record->clock; }
  double due_after(double seconds) const { return clock() + (seconds - timer_slack); }
  /// Makes the first step that reaches this clock a thorough one. A thorough step clears the alarm.
  void wake_at(double due) const {
    if (due < record->alarm) record->alarm = due;
  }
  void wake() const { record->alarm = -forever; }
  /// What the instruction `dt` gives.
  double elapsed() const;
  double random();
  double amount(const Number& number) const {
    if (!number.binding) return number.constant;
    return number.binding->at == nowhere ? bound_now(*number.binding)
                                         : at<double>(number.binding->at);
  }
  double bound_now(const Binding& binding) const;
  Operand locate(std::int32_t entity);
  /// The vector in a key, or the position of the entity in it.
  Operand place(const Slot& key);
  void send(Text name);
  void emit(Text signal);
  void log(Text message, LogLevel level);
  Status fail(Text because) const;
  /// Reports that the running node went wrong. It is for the caller to fail.
  void fault(Text message);
  /// As `attempt`, where an exception is a fault of `who`, or else of the running node.
  template <class Act> bool guard(const Act& act, Text who = {}) {
    return attempt(
        act, [&](Text what) { fault(join({who.empty() ? node->type : who, " threw: ", what})); });
  }
  Status tick_game_task(Task& task) {
    Status status = Status::Failure;
    guard([&] { status = task.tick(call); });
    return status;
  }
  /// Call these only when `is_traced`.
  void trace(TraceEvent& happening);
  void trace(TraceEvent::Kind kind, const Node& where, const Node* by = nullptr);

  // The blackboard: blackboard.cpp. An open key that the agent does not have as the slot's type
  // reads as zero, and takes no write.
  bool is_set(const Slot& key) const { return is_within(key) && (bits(key)[0] & key.bit) != 0; }
  /// Whether it has changed since the observers last looked.
  bool is_marked(const Slot& key) const { return is_within(key) && (bits(key)[1] & key.bit) != 0; }
  Operand fetch(const Slot& key) const;
  double number(const Slot& key) const { return fetch(key).axis[0]; }
  /// Missing if it is unset.
  Value read(const Slot& slot) const;
  void put(const Slot& key, const Operand& value);
  /// The value must fit the key's type.
  void write(const Slot& key, const Value& value);
  void unset(const Slot& slot);
  /// Sets a key, or with a missing value unsets it, as if it had always been so: nobody hears of
  /// it.
  void reset(const Slot& key, const Value& value);
  /// False if the list is full.
  bool add_item(const Slot& list, const Operand& value);
  /// Removes the first equal item. False if there is none.
  bool remove_item(const Slot& list, const Operand& value);
  /// Counts the key as changed.
  void touch(const Slot& key) const;
  /// Has the agent's next step start at the top, and find anew what the steps after it may skip.
  void stir() const;
  /// Frees what a key holds outside the blackboard.
  void release(const Slot& key) const;
  std::uint8_t* base_of(const Slot& key) const {
    return key.own_block ? key.own_block : record->board;
  }
  std::uint32_t* bits(const Slot& key) const {
    return &view<std::uint32_t>(base_of(key) + key.bits_at);
  }

  // Open and made keys: open-keys.cpp.
  /// 0 for an open key whose place this agent has never needed.
  std::uint8_t tag_of(const Slot& key) const {
    return key.tag_at < record->board_bytes ? record->board[key.tag_at] : 0;
  }
  /// The key as this agent has it. Null for an open key that it has not taken up.
  const Slot* typed(const Slot& key) const;
  /// As `typed`, taken up as `type` if it had not been. Null past the limit of forms.
  const Slot* take_up(const Slot& key, const Typed& type);
  /// Makes an open key that this agent has taken up one of its squad keys.
  void take_up_for_squad(const Slot& key) const;
  /// Undoes `take_up`.
  void drop(const Slot& key);
  /// Gives this agent an open key's place, growing its blackboard to hold that.
  void reach(const Slot& key) const;
  void resize_board(std::size_t bytes) const;
  /// The key that a name means to the running node, if this agent has one.
  const Slot* find(const Key& key) const;
  /// As `find`, making the key with this type if there is none. Null past a limit.
  const Slot* declare(const Key& key, const Typed& type);
  /// Unsets a key by name. A made one is forgotten once 64 others have been cleared after it.
  void clear(const Key& key);
  /// Moves the made key of this name, if there is one, to the place that a dynamic subtree has for
  /// it.
  void hand_over(const Slot& place);
  /// What it holds outside its block must have been released or handed over.
  void remove_made(const Slot& key);
  /// Copies a key's bytes, and that it is set or has changed, from another layout.
  void copy_key(const std::uint8_t* base, const Slot& old, const Slot& key) const;
  /// Tells a debugger of a key that comes, goes or takes a value with no `Write` event.
  void note_altered(const Slot& key);

  Engine& engine;
  Record* record = nullptr;
  /// The instance in hand: the agent's own, or a dynamic subtree's.
  const Template* tree = nullptr;
  std::uint8_t* block = nullptr;
  /// The node that was called last.
  const Node* node = nullptr;
  /// The time that this turn covers, and the clock before it if it is a thorough one.
  double dt = 0, earlier = not_a_number;
  /// This turn walks from the top, instead of resuming at the running task.
  bool is_thorough = false;
  bool is_traced = false;
  /// A game's task threw as it was entered, so the tick that follows fails.
  bool has_failed_entry = false;
  /// False while changes to squad keys are not to reach the other members.
  bool is_sharing = true;
  /// While a service evaluates: the clock at which it last ran.
  const double* last_run = nullptr;
  /// What the instruction `item` gives.
  const Operand* item = nullptr;
  /// The event whose writes are being made, if any.
  Text event;
  /// Goes with an abort whose reason is the host.
  Text host_reason;
  /// During the observers' look: those whose tests have been tuned since the last one, if any.
  const Vector<const Node*>* retests = nullptr;
  /// What the game's code is given.
  Call call;

private:
  bool is_within(const Slot& key) const {
    return !key.is_open() || key.tag_at < record->board_bytes;
  }
  bool agrees(const Slot& key) const;
  std::uint8_t* value_of(const Slot& key) const { return base_of(key) + key.value_at; }
  bool store(const Slot& key, const Operand& value) const;
  template <class Change> void change(const Slot& key, const Change& differs);
  void changed(const Slot& key);
  const Slot* place_for(const Key& key) const;
  void trace_write(const Slot& key, Value previous);
  void name_author(TraceEvent& happening) const;

  Run* outer_;
};

/// Puts another instance in hand, until it goes out of scope.
class Within {
public:
  Within(Run& run, const Template* tree, std::uint8_t* block)
      : run_(run), tree_(std::exchange(run.tree, tree)), block_(std::exchange(run.block, block)) {}
  Within(const Within&) = delete;
  Within& operator=(const Within&) = delete;
  ~Within() {
    run_.tree = tree_;
    run_.block = block_;
  }

private:
  Run& run_;
  const Template* tree_;
  std::uint8_t* block_;
};

}  // namespace espalier::detail
