// A linked tree, which all of its agents share, and the nodes that it is made of.
#pragma once

#include "engine/key-table.h"
#include "espalier/code.h"
#include "expression/program.h"

namespace espalier::detail {

struct Edition;
struct Template;

/// A parameter that is read from a key, and held to a range.
struct Binding {
  String name;
  const Slot* key = nullptr;
  double min = -forever, max = forever;
  bool is_whole = false;
  /// Where its value is kept from entry on. A condition has no such place, and reads anew.
  std::uint32_t at = nowhere;
};

/// One use of a tree's file: the top tree, or one call of a subtree.
struct Scope {
  /// The key that a name means here, if that is not the key of that name: a mapped or private one.
  const Slot* alias(Text name) const;

  Text tree;
  const NodeInfo* via = nullptr;
  const Scope* outer = nullptr;
  Map<Text, const Slot*> aliases;
};

/// Some of a node's bytes, under the name that docs/saves.md gives them. Each follows the one
/// before.
struct Field {
  enum class Form : std::uint8_t {
    Number,  ///< A double
    Count,   ///< A word that is 0 or more
    Child,   ///< A word with a child's number plus one, or 0 for none
    Flag,    ///< A byte
    Result,  ///< A byte with a `Status`
  };
  Text name;
  Form form;
  bool is_per_child = false;
};

/// A number of the game's own.
struct Variable {
  String name;
  double start;
};

/// Bits of `Node::contains`: what a walk for that purpose will find at the node or under it.
enum Contains : std::uint8_t {
  Observers = 1,
  Services = 2,
  Listeners = 4,
  Nesting = 8,
  Holders = 16
};

/// How a composite's children run. Those that run in turn share their bytes, so one must have
/// exited before the next is entered.
enum class Runs : std::uint8_t { InTurn, Overlapping, Together };

/// An operation's constructor says what it needs, and the linker fills in the rest. After that
/// nothing changes a node. Offsets count from the block of the instance in hand.
class Node : public NodeInfo {
public:
  Node() = default;
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  virtual ~Node() = default;

  /// Of a task, a composite or a decorator.
  virtual Status tick(Run& /*run*/) const { return Status::Failure; }
  /// Of a condition.
  virtual bool test(Run& /*run*/) const { return false; }
  /// Of a service.
  virtual void serve(Run& /*run*/) const {}
  virtual void enter(Run& /*run*/) const {}
  virtual void exit(Run& /*run*/, Ending /*ending*/) const {}
  /// Of a node that the step has skipped: its child has finished.
  virtual Status resume(Run& /*run*/, Status result) const { return result; }
  /// Of one that `polls_children`: whether its next tick would have the same refusals as its last,
  /// provided that no key has changed.
  virtual bool is_settled(Run& /*run*/) const { return true; }
  /// An observer has aborted the running child.
  virtual void restart(Run& run) const;
  /// The decorators of a child have let that child's own node in.
  virtual void child_entered(Run& /*run*/, std::uint32_t /*child*/) const {}
  /// Of one of the `Holders`, just after the clock advances: whether it holds itself and all above
  /// it.
  virtual bool decide_hold(Run& /*run*/) const { return false; }
  /// Of one of the `Listeners`.
  virtual void hear(Run& /*run*/, Text /*event*/) const {}
  /// The clock at which its timer is due, if it has one.
  virtual double due_at(Run& /*run*/) const { return -forever; }
  /// Of a latent task, in place of `exit`: a load is about to replace its world.
  virtual void drop(Run& /*run*/) const {}

  bool is_condition() const { return kind == NodeKind::Condition; }
  bool is_service() const { return kind == NodeKind::Service; }
  bool is_observer() const { return aborts_self || aborts_lower; }
  const Node& child(std::size_t place = 0) const { return *children[place]; }

  /// The game's code for a task that ticks, which the hot loop calls with nothing in between.
  Task* game_task = nullptr;
  const Template* owner = nullptr;
  const Scope* scope = nullptr;
  /// Empty for a type that the game supplies.
  Text operation;
  std::uint32_t index = 0;
  const Node* parent = nullptr;
  /// A decorator has exactly one.
  Vector<Node*> children;
  Vector<Node*> services;
  /// For a composite or a task: the composite that it is a child of, and its number there.
  const Node* composite = nullptr;
  std::uint32_t number = 0;

  Runs runs = Runs::InTurn;
  std::uint8_t contains = 0;
  /// While its child runs, a tick would only tick that child. So the step may go straight there,
  /// and call `resume` when the child has finished. `Run::wake_at` asks for a real tick.
  bool is_passive = false;
  bool polls_children = false;
  /// It has a `decide_hold` of its own.
  bool can_hold = false;
  /// It polls, but is as good as passive until a key changes: see settle.cpp.
  bool may_settle = false;
  /// It runs an instance of its own, and its state is a `Nested`.
  bool nests = false;
  /// It holds what no save can, and its state is a `Latent`.
  bool is_latent = false;

  /// Its state is zeroed on each entry, but a condition's lasts for the instance's life.
  std::size_t bytes = 0;
  std::uint32_t state_at = 0;
  /// Whether it has a lasting word for the child that last entered, plus one.
  bool remembers_last = false;
  std::uint32_t last_at = nowhere;
  /// What a save holds of its state: first the game's numbers, and then the fields.
  Vector<Variable> vars;
  Vector<Field> fields;
  /// The length of the timer that its state begins with, so that tuning can move it.
  const Number* duration = nullptr;

  /// A byte that is not zero while it runs, among its parent's. Children that run in turn share
  /// one, and a condition shares its child's, so it means something only under a running parent.
  std::uint32_t flag_at = 0;
  /// The bytes to zero on entry: its children's flags and answers, and its own and its services'
  /// state.
  std::uint32_t span_at = 0, span_end = 0;
  /// A composite's word for the number of its running child.
  std::uint32_t current_at = nowhere;
  /// The byte that says that it is held, if it can be. A condition shares its child's.
  std::uint32_t held_at = nowhere;
  Vector<Owned<Binding>> bindings;
  /// The cooldowns in its stack, which start when it exits.
  Vector<const Slot*> timers;
  /// On the top of a stack: the decorators down to the last condition, and those that observe.
  Vector<Node*> stack, observers;
  /// On a composite: the numbers of the children whose stacks have observers.
  Vector<std::uint32_t> observed_children;

  // A condition's settings.
  bool invert = false, continuous = false, aborts_self = false, aborts_lower = false,
       retrigger = false;
  /// It counts as passing wherever a stack is tested without being entered.
  bool is_entry_only = false;
  /// Its answer follows from `tested_keys` alone, and not from time, chance or the world.
  bool tests_keys_alone = false;
  /// If it refuses, its stack will refuse in just the same way until a polled key changes.
  bool refuses_steadily = false;
  Vector<const Slot*> tested_keys, reads;
  /// A cooldown's start time.
  const Slot* timer = nullptr;
  /// The pack's hash of an observer's arguments.
  Text test_hash;
  /// An observer's bytes among its composite's: its latest answer, and that it waits for a hold to
  /// end.
  std::uint32_t answer_at = nowhere, wait_at = nowhere;

  // A service's settings.
  Number interval, deviation;
  std::uint32_t next_run_at = 0;
};

struct PresetWrite {
  const Slot* key;
  /// Null where it multiplies.
  const Value* value;
  double times;
};

struct EventRule {
  struct Write {
    const Slot* key;
    Program expression;
    /// The key set that it comes from, if any.
    Text set;
  };
  struct Stamp {
    const Slot *timestamp, *clears;
  };
  Vector<Write> writes;
  Vector<Stamp> stamps;
};

/// What a top tree shares with all the dynamic subtrees under it. It only grows.
struct Family {
  KeyTable table;
  bool has_holders = false;
  Vector<Owned<Template>> nested;
  /// By caller and path: what has been linked there, or why that cannot run.
  Map<const Node*, Map<String, Result<const Template*>>> calls;
};

struct Template {
  KeyTable& table() const { return family->table; }
  const Node& top() const { return *nodes[0]; }
  bool is_empty() const { return nodes.empty(); }

  /// In pre-order: each stack of decorators, its node, that node's services, and then its children.
  Vector<Owned<Node>> nodes;
  Family* family = nullptr;
  /// The size of an instance.
  std::uint32_t block_bytes = 8;
  bool restarts = false;
  /// Whether any of its nodes has `may_settle`.
  bool polls = false;

  Edition* edition = nullptr;
  String path;
  /// Both are empty for what stands in for a tree that is gone.
  Text hash, shape;
  /// The keys that it declares or names, timestamps and cooldowns among them.
  Vector<Owned<Slot>> keys;
  Map<Text, Vector<PresetWrite>> presets;
  Map<Text, EventRule> events;
  /// For a dynamic subtree: the node that runs it.
  const Node* caller = nullptr;
  /// The nodes on its longest path, and the dynamic subtrees, counted from the top tree.
  std::size_t depth = 0, nesting = 0;

  Owned<Family> own_family;
  Vector<Owned<Scope>> scopes;
  /// The Subtree nodes that were spliced away.
  Vector<Owned<NodeInfo>> calls;
};

/// The tree at a normalised path as a Dynamic Subtree runs it. It is linked when it is first met.
Result<const Template*> nest(const Node& caller, Text path);

}  // namespace espalier::detail
