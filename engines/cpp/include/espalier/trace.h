// What a traced agent did.
#pragma once

#include "espalier/value.h"

namespace espalier {

enum class AbortReason : std::uint8_t {
  /// The observer `by` fired on its own branch, or took over from a later one.
  Self,
  LowerPriority,
  /// The condition `by` stopped passing.
  Continuous,
  /// The composite, decorator or dynamic subtree `by` followed its own rule.
  Rule,
  /// The game aborted, despawned, swapped or reloaded the agent.
  Host,
};
Text name_of(AbortReason reason);

/// A child of a Utility Selector, or an item of a list.
struct Scored {
  struct Factor {
    double input, output;
  };
  double score = 0, weight = 0;
  Vector<Factor> factors;
  bool out = false;
  const NodeInfo* refused_by = nullptr;
};

/// Each kind fills in the members that it names. Text lasts only during the call.
struct TraceEvent {
  enum class Kind : std::uint8_t {
    Enter,       ///< `node`
    Exit,        ///< `node`, `ending`, and as `cause` a failed task's own reason
    Service,     ///< `node` is about to run
    Refuse,      ///< `node` did not pass, and so kept the observer `by`, if any, from taking over
    Abort,       ///< `node`, `reason`, `by`, `keys`, `tuned`, and as `cause` what the host did
    Transition,  ///< `node` made the state `name` pending, by a `trigger` with a `cause`
    Scores,      ///< `node`, `scores`, `running`, `best`
    Hold,        ///< `node`, `holding`
    Wait,        ///< the observer `node` saw `keys` change, and waits for a hold to end
    Token,       ///< `node` did not pass, since the agents in `value` hold the tag `name`
    Write,       ///< `name`, `role`, `value`, `previous`, `by`, `by_agent`, and as `cause` an event
    Event,       ///< `name`, `by`, `by_agent`
    Signal,      ///< `name`, `node`
    Log,         ///< `node`, `level`, and the message as `cause`
    Error,       ///< `node`, and the message as `cause`
    Draw,        ///< `value`, the generator's draw times 2^30
  };

  explicit TraceEvent(Kind what, const NodeInfo* where = nullptr) : kind(what), node(where) {}

  Kind kind;
  const NodeInfo* node;
  const NodeInfo* by = nullptr;
  int agent = -1, by_agent = -1;
  Ending ending = Ending::Aborted;
  AbortReason reason = AbortReason::Rule;
  KeyRole role = KeyRole::Key;
  LogLevel level = LogLevel::Error;
  bool holding = false, tuned = false;
  Text name, trigger, cause;
  Vector<Text> keys;
  /// Missing for a key that is unset.
  Value value, previous;
  Vector<Scored> scores;
  /// Places in `scores`, or -1.
  int running = -1, best = -1;
};
Text name_of(TraceEvent::Kind kind);

}  // namespace espalier
