// A pack of trees, and a world of agents that run them. Nothing here takes a lock: keep a pack,
// and all worlds that use it, on one thread at a time.
#pragma once

#include "espalier/code.h"
#include "espalier/trace.h"

namespace espalier {

/// A node type that a pack needs, and for which the game has no code.
struct MissingCode {
  Text type;
  NodeKind kind;
};

/// A project's trees, checked and linked to the game's code. Copies share them.
class Pack {
public:
  /// Copies the bytes. It refuses those that are damaged or too new, and names types with no code.
  static Result<Pack> open(Bytes bytes, const Code& code = {});
  /// Another pack with this one's code.
  Result<Pack> reopen(Bytes bytes) const;

  /// The paths of the trees that an agent can be spawned on.
  Vector<Text> trees() const;
  Vector<Text> presets(Text tree) const;
  /// Empty unless the code has `allow_missing`.
  Vector<MissingCode> missing_code() const;

private:
  friend class detail::Engine;
  friend class World;
  Shared<detail::Edition> edition_;
};

/// What a world asks of its game, and tells it. An exception from here is a fault, as a node's is.
class Game {
public:
  Game() = default;
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  // These three must not change the world.
  /// False for an entity that is gone.
  virtual bool locate(Entity /*entity*/, Vec3& /*position*/) { return false; }
  /// Whether the line between two points is clear.
  virtual bool visible(const Vec3& /*from*/, const Vec3& /*to*/) { return false; }
  virtual void on_trace(const TraceEvent& /*event*/) {}

  virtual void on_signal(Agent /*sender*/, Text /*name*/) {}
  virtual void on_log(Agent /*agent*/, const NodeInfo* /*node*/, LogLevel /*level*/,
                      Text /*message*/) {}
  /// A node went wrong, or a call was refused. Left as it is, it prints each of the first hundred
  /// different ones to stderr.
  virtual void on_fault(Agent agent, const NodeInfo* node, Text message);

private:
  /// Their hashes.
  std::uint32_t printed_[100] = {};
  std::size_t printed_count_ = 0;
};

struct WorldOptions {
  /// Equal seeds and inputs give equal runs, in every runtime.
  std::uint32_t seed = 0;
  /// It must outlive the world.
  Game* game = nullptr;
};

/// The agents whose trees differ after a reload or a load. The others are in no list.
struct Changes {
  /// They carry on with the new numbers.
  Vector<int> tuned;
  /// They keep their keys, and start from the top.
  Vector<int> swapped;
  /// The pack lacks their tree. After a reload they go on as they were, and after a load do
  /// nothing.
  Vector<int> missing;
};

class World {
public:
  explicit World(const Pack& pack, const WorldOptions& options = {});
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  /// Despawns every agent, so running tasks are exited.
  ~World();

  /// With no entity, that is the agent's id. One that is spawned in a step starts with the next.
  Result<Agent> spawn(Text tree, Entity entity = Entity::None, const Vector<Text>& presets = {});
  /// Steps every agent. With a budget above 0, steps that many, each by the time since its last
  /// turn.
  void step(double dt, std::size_t budget = 0);
  /// Has a latent task end at its agent's next turn. False if that entry is over already.
  bool finish(Ticket ticket, Status result);

  Agent agent(int id) const { return {engine_.get(), id, nullptr}; }
  /// In the order in which they step.
  Vector<Agent> agents() const;
  /// How many steps are complete, and the seconds that they have covered.
  std::uint64_t steps() const;
  double time() const;
  const Pack& pack() const;
  /// As `Agent::trace`, for all agents and those that come later.
  void trace_all(bool on = true);

  // These three are for between steps. One that is refused changes nothing.
  /// Takes every agent over to another pack, tuned in place where that can be done.
  Result<Changes> reload(const Pack& pack);
  /// The whole world, as bytes that outlive the process and a patch, and load in any runtime.
  Result<Vector<std::uint8_t>> save() const;
  /// Replaces the whole world with a saved one, whose agents keep their ids.
  Result<Changes> load(Bytes save);

private:
  friend class Link;
  friend class Recorder;
  Owned<detail::Engine> engine_;
};

}  // namespace espalier
