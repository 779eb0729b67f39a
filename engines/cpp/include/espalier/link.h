// The link to the editor's debugger, and recordings. With ESPALIER_LINK at 0 none of this exists.
#pragma once

#include "espalier/world.h"

#if ESPALIER_LINK

// With 0 the library calls no socket API, and a link needs a `Connection` of the game's own.
#ifndef ESPALIER_SOCKETS
#define ESPALIER_SOCKETS 1
#endif

namespace espalier {

/// What a debugger asks of the game. None of it may change the world.
class DebugInfo {
public:
  DebugInfo() = default;
  DebugInfo(const DebugInfo&) = delete;
  DebugInfo& operator=(const DebugInfo&) = delete;
  virtual ~DebugInfo() = default;

  /// Of an agent or, where that is -1, of an entity in a key. With none, an agent goes by its tree
  /// and id.
  virtual String name_of(Entity /*entity*/, int /*agent*/) { return {}; }
  /// A few entities that run no tree, such as the player, which the debugger offers as a key's
  /// value.
  virtual Vector<Entity> bystanders() { return {}; }
  /// Chooses, as each is spawned, the agents whose events are recorded. At most 200 are at a time.
  virtual bool records(Entity /*entity*/, int /*agent*/) { return true; }
};

/// A stream of bytes to the editor. No call may block.
class Connection {
public:
  enum class State : std::uint8_t { Closed, Dialling, Open };

  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  virtual void dial() = 0;
  virtual void close() = 0;
  virtual State state() = 0;
  /// These give how many bytes went or came, which may be none.
  virtual std::size_t send(Bytes bytes) = 0;
  virtual std::size_t receive(std::uint8_t* into, std::size_t room) = 0;
  /// Seconds of real time, from any start.
  virtual double now();
};

struct LinkOptions {
  /// Tells two games apart.
  Text name = "Game";
  /// The one on which the editor listens, on this computer.
  std::uint16_t port = 7439;
  /// For up to this many seconds the first step waits for an editor, so that a breakpoint can hit
  /// on it. While an editor is linked, so does the first step after a load.
  double wait = 0;
  /// These two are optional, and must outlive the link. A connection takes the place of TCP.
  DebugInfo* info = nullptr;
  Connection* connection = nullptr;
  /// Every agent keeps this many of its latest events, editor or none, so that one picked after it
  /// misbehaved has a past. That costs as much as tracing does. Try 200.
  std::size_t past = 0;
};

/// Dials the editor, again and again, from `World::step`. Make and destroy it between steps.
class Link {
public:
  explicit Link(World& world, const LinkOptions& options = {});
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  bool is_connected() const;
  /// While this is true `World::step` does nothing, and a game may want to freeze the rest as well.
  bool is_held() const;
  /// For a game that goes some frames without stepping, as in a menu.
  void poll();

private:
  class Caller;
  Owned<Caller> caller_;
};

/// Takes a recording's bytes as they are made. Store them in a file whose name ends in
/// `.espalier-recording`.
class RecordingSink {
public:
  RecordingSink() = default;
  RecordingSink(const RecordingSink&) = delete;
  RecordingSink& operator=(const RecordingSink&) = delete;
  virtual ~RecordingSink() = default;
  virtual void write(Bytes bytes) = 0;
};

/// Records a world with no editor present, until it is destroyed or has written the 256 MB that
/// the editor opens. Make and destroy it between steps. The sink and the info must outlive it.
class Recorder {
public:
  Recorder(World& world, RecordingSink& sink, Text name = "Game", DebugInfo* info = nullptr);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

private:
  class Writer;
  Owned<Writer> writer_;
};

}  // namespace espalier

#endif
