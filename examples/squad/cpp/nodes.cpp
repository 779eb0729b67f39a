#include "nodes.h"

#include <algorithm>

#include "ai.h"

using namespace espalier;

namespace {

/// One object serves all raiders at one node of the tree.
template <class Kind, class Parameters> struct Node : Kind {
  Node(Params& given, Fight* shared) : params(given), fight(*shared), field(shared->field) {}
  const Parameters params;
  Fight& fight;
  Field& field;
};

struct FindEnemy final : Node<Service, ai::params::FindEnemy> {
  using Node::Node;

  void run(Call& call, double /*elapsed*/) override {
    constexpr double sight = 12;
    if (field.distance(body_of(call.entity()), Field::player) > sight) call.clear(params.into);
    else call.set(params.into, entity_of(Field::player));
  }
};

struct Approach final : Node<Task, ai::params::Approach> {
  using Node::Node;

  Status tick(Call& call) override {
    const std::size_t target = body_of(call.get(params.target));
    if (target >= Field::count) return call.fail("it had nobody to approach");
    Point& at = field.bodies[body_of(call.entity())].at;
    const Point way = field.bodies[target].at - at;
    const double left = length(way) - call.number(params.within);
    const double stride = call.number(params.speed) * call.dt();
    at = at + direction(way) * std::clamp(left, 0.0, stride);
    return left > stride || params.follow ? Status::Running : Status::Success;
  }
};

/// `Squad::land_blows` finishes it.
struct Strike final : Node<LatentTask, ai::params::Strike> {
  using Node::Node;

  void start(Call& call, Ticket ticket) override {
    fight.wind_ups[body_of(call.entity())] = {ticket, field.time, call.number(params.seconds),
                                              call.number(params.range),
                                              call.number(params.damage)};
  }

  void finished(Call& call, Status result) override {
    if (result == Status::Failure) call.fail("its target was out of range");
  }

  void cancel(Ticket ticket) override {
    for (std::optional<WindUp>& blow : fight.wind_ups) {
      if (blow && blow->ticket.serial == ticket.serial) blow.reset();
    }
  }
};

struct Unshielded final : Node<Condition, ai::params::Unshielded> {
  using Node::Node;

  bool test(Call& call) override {
    return body_of(call.get(params.target)) != Field::player || !field.is_shielded;
  }
};

}  // namespace

Code code_for(Fight& fight) {
  return Code()
      .add<FindEnemy>(ai::nodes::find_enemy, &fight)
      .add<Approach>(ai::nodes::approach, &fight)
      .add<Strike>(ai::nodes::strike, &fight)
      .add<Unshielded>(ai::nodes::unshielded, &fight);
}
