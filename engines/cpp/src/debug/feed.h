// A world's half of the debugger: it tells what happens, and obeys commands. docs/feed.md is the
// specification.
#pragma once

#include "engine/world.h"
#include "espalier/link.h"
#include "linker/link.h"

#if ESPALIER_LINK

namespace espalier::detail {

inline constexpr std::size_t max_message_bytes = std::size_t{32} << 20, max_rows = 10000;

inline Value message(Text type) { return Value::map().put("type", type); }

/// The frames that wait to be sent, and the numbers and names that the debugger has been told.
class Teller {
public:
  Teller(Engine& world, DebugInfo& game) : engine(world), info(game) {}

  void tell(const Value& told);
  /// Tells of the trees and names that pasts have met so far. Until then those are only noted.
  void start();
  bool is_started() const { return is_started_; }
  /// These tell of a tree when it is first met.
  std::size_t number_of(const Template& tree) { return numbered(tree).tree; }
  /// Null for none.
  Value number_of(const NodeInfo* node);
  const Node* node_at(std::size_t number) const {
    return number < nodes_.size() ? nodes_[number] : nullptr;
  }
  /// Tells the names of the entities in a key's value, unless the debugger has them.
  void mention(const Typed& key, const Value& value);
  String agent_name(int agent, std::int32_t entity, Text tree) const;

  Engine& engine;
  DebugInfo& info;
  Buffer frames;
  /// Why the feed cannot go on, if it cannot.
  String fault;
  /// The hashes of the trees that the debugger had already.
  Vector<String> known;
  Map<std::int32_t, String> names;

private:
  struct Numbered {
    std::size_t tree, first_node;
  };
  const Numbered& numbered(const Template& tree);
  void tell_tree(const Template& tree);
  void tell_pack(const Template& tree);
  void tell_name(std::int32_t entity, Text name);

  Map<const Template*, Numbered> trees_;
  Vector<const Template*> in_order_;
  Vector<const Node*> nodes_;
  /// Kept, since their nodes have numbers.
  Vector<Shared<Edition>> editions_;
  const Edition* last_pack_ = nullptr;
  bool is_started_ = false;
};

/// Turns what one agent does, and what it holds, into rows.
class AgentRows {
public:
  AgentRows(Teller& teller, Vector<Value>& rows) : teller_(teller), rows_(rows) {}

  /// A surveyed agent that is not watched has fewer rows.
  void event(Run& run, const TraceEvent& event, bool is_watched);
  void note_altered(const Slot& key);
  /// Tells of its altered keys as they were just before the event `next`, or are now.
  void altered_keys(const Run& run, const TraceEvent* next = nullptr);
  void forget_altered() { altered_.clear(); }
  bool has_altered() const { return !altered_.empty(); }
  /// These two need the agent's own instance in hand.
  void keyframe(Run& run, bool is_watched);
  /// What a watched agent's events leave unsaid: its timers, and that it has stopped.
  void catch_up(Run& run);
  /// Tells its clock, unless that has kept pace with the world's time.
  void clock(const Run& run);

  /// Whether it has had an event, or a key altered, since it was last caught up.
  bool has_acted = false;
  std::ptrdiff_t rows_until_keyframe = 0;

private:
  Value event_row(const TraceEvent& event);
  Value key_state(const Slot& key, const Value& value);
  Map<double, double> timers_of(Run& run);

  Teller& teller_;
  Vector<Value>& rows_;
  Vector<std::pair<String, KeyRole>> altered_;
  /// What has been told: when each node's timer is due, and how far its clock was ahead of the
  /// world's time.
  Map<double, double> timers_;
  double lead_ = not_a_number;
  bool is_stopped_ = false;
};

/// The latest rows of an agent that nobody may be watching. It has two stretches, each from a
/// keyframe: when the later has `size` events, the earlier goes.
class Past {
public:
  Past(Teller& teller, std::size_t size) : out(teller, rows), size_(size) {}
  /// Files the rows since the last call under the step that the world stands at.
  void close(Engine& engine, int agent, Text between);
  Value steps() const;

  Vector<Value> rows;
  AgentRows out;
  /// The step after which it was despawned, if it was.
  std::uint64_t gone_at = UINT64_MAX;

private:
  void add_step(const Engine& engine, Text between);

  Vector<Value> earlier_, latest_;
  std::size_t size_, events_ = 0;
};

/// Tells, as an event happens, whether a breakpoint asks to stop at it.
class Breakpoints {
public:
  explicit Breakpoints(Teller& teller) : teller_(teller) {}
  bool any() const { return !all_.empty(); }
  /// Replaces them all, unless the command has a fault.
  void set(const Data& command);
  /// Whether an agent could hit any. The events of the others need not even be made.
  bool concern(const Record& record) const;
  /// The id of the first that this event hits, or a missing value.
  Value test(Run& run, const TraceEvent& event);

private:
  /// A condition's code for one set of types. Its slots are stand-ins, which take an agent's own
  /// places.
  struct Form {
    Vector<Owned<Slot>> keys;
    Program expression;
  };
  struct Breakpoint {
    const Value* data = nullptr;
    Vector<Form> forms;
    Vector<Value> asked_for;
    const Value& operator[](Text name) const { return (*data)[name]; }
  };

  static Form read_form(const Data& condition, const Data& form);
  bool is_for(const Breakpoint& it, const Record& record) const;
  bool applies(Breakpoint& it, Run& run, const Node* node);

  Teller& teller_;
  Owned<Value> command_;
  Vector<Breakpoint> all_;
};

/// The host makes one for each connection, perhaps long before it opens, and for each step calls
/// `may_step` and `stepped`. It calls `obey` between steps.
class Feed final : public Watcher {
public:
  /// With no world to edit, it is a recording, which follows agents by itself.
  Feed(Engine& engine, World* world, DebugInfo& info, std::size_t past);
  /// Leaves the world as if it had never been watched.
  ~Feed() override;

  void say_hello(Text name, double dt);
  bool is_held() const { return is_held_; }
  bool is_dropping() const { return is_dropping_; }
  bool may_step();
  void stepped() { flush({}); }
  /// Tells of what the game has done since the last message, which must not be taken for what a
  /// command does next.
  void flush_hosts_own();
  /// A command of the wrong form leaves a fault in its verdict. One that cannot be carried out is
  /// answered.
  void obey(const Data& command);
  void start();
  void tell_memory();
  /// For a debugger that has fallen behind: tells nothing and holds nothing until `recover`.
  void drop();
  void recover();

  void happened(Run& run, const TraceEvent& event) override;
  void key_altered(Run& run, const Slot& key) override;
  void output(Run& run, LogLevel level, Text text) override;
  void spawned(Run& run) override;
  void swapped(Run& run) override;
  void changed_squad(Run& run) override;
  void changed_pace(const Record& record) override;
  void despawned(Run& run) override;
  bool wants(const Record& record) const override;

  Teller teller;

private:
  /// An agent that is watched or surveyed. One that is watched may not exist, or not have been told
  /// yet.
  struct Followed {
    Followed(Teller& teller, Vector<Value>& rows) : out(teller, rows) {}
    bool has_rows() const { return is_told || is_surveyed; }
    AgentRows out;
    bool is_watched = false, is_told = false, is_surveyed = false;
  };
  /// A game learns an agent's id only when `spawn` has returned, so it is asked for the name later.
  struct Unnamed {
    std::size_t row;
    Text tree;
  };

  // feed.cpp
  Followed& follow(int agent);
  Followed* followed(int agent);
  Past* past_of(int agent);
  void tell_spawn(const Run& run);
  void begin(Run& run);
  void keep_past(Run& run);
  void choose_pasts();
  void close_pasts(Text between);
  bool is_telling() const { return teller.is_started() && !is_dropping_; }
  bool misses(int agent);
  void choose_agents();
  void watch(const Vector<int>& agents);
  void survey(const Vector<int>& agents);
  void hold(bool is_held);
  void flush(Text between);
  void send(Text between, bool even_if_empty);

  // commands.cpp
  void answer(const Data& command);
  void set_breakpoints(const Data& command);
  void load(const Data& command);
  void edit(const Data& command);
  String set_key(Run& run, const Data& command);

  Engine& engine_;
  World* world_;
  Vector<Value> rows_;
  Vector<Unnamed> unnamed_;
  Map<int, Followed> followed_;
  Map<int, Past> pasts_;
  /// Above 0, every agent has a past of this size.
  std::size_t past_size_;
  Breakpoints breakpoints_;
  /// While there are breakpoints: each agent's events since the last message, and the hits among
  /// them.
  Map<int, std::size_t> counts_;
  Vector<Value> hits_;
  /// While steps are dropped: the agents that have come, gone or changed, and whether the debugger
  /// knows each.
  Map<int, bool> missed_;
  bool is_held_ = false, is_dropping_ = false;
  std::size_t steps_owed_ = 0;
};

/// An empty text is a member that is not given.
inline Value if_given(Text text) { return text.empty() ? Value() : Value(text); }

}  // namespace espalier::detail

#endif
