// Headers from `espalier types`, for the projects in scripts/cpp/projects.ts.
// Usage: typed PACKS FAILURES
#include <cassert>
#include <cerrno>

#include "expect.h"
#include "projects.h"

using namespace espalier;
using namespace game::odd;
using tests::given;
using tools::must;

namespace {

struct Shoot final : Task {
  explicit Shoot(Params& node) : own(node) {}

  Status tick(Call& call) override {
    call.set(own.at, Entity{static_cast<int>(call.number(own.rounds))});
    EXPECT(own.fire_mode == given["ODD"].text() && own.then == trees::main);
    EXPECT(own.mood == Mood::Angry && own.moods == Vector<Mood>{Mood::Angry, Mood::Calm});
    EXPECT(own.route.size() == 1 && own.route[0].y == 2);
    EXPECT(!own.offset && own.aim && own.aim->z == 3 && !own.shoot);
    EXPECT(own.class_ == "class" && own.errno_ == "errno" && own.u4f53_u529b == "体力");
    return Status::Running;
  }

  params::Shoot own;
};

void odd_names_reach_their_keys_events_and_parameters() {
  World world(must(Pack::open(given["odd"].text(), Code().add<Shoot>(nodes::shoot))));
  Agent agent = must(world.spawn(trees::main, Entity::None, {presets::class_, presets::n2nd}));
  world.step(1);
  EXPECT(agent.get(keys::a_entity) == Entity{1});
  EXPECT(agent.get(keys::null) == 1 && agent.get(keys::u4f53_u529b) == 20);
  EXPECT(keys::it_s_error_e_u65e5.name == given["ODD"].text());
  EXPECT(agent.get(keys::it_s_error_e_u65e5) == 22);
  EXPECT(signals::it_s_error_e_u65e5 == given["ODD"].text());
  agent.send(events::it_s_error_e_u65e5);
  EXPECT(agent.get(keys::mood) == Mood::Angry);
  static_assert(std::is_same_v<decltype(keys::class_), const Key>, "It has two types.");

  Agent other = must(world.spawn(trees::new_));
  EXPECT(other.get(keys::mood) == Mood::Angry);
  EXPECT(other.set(keys::mood, Mood::Calm) && other.get_text("mood") == "Calm");
}

void each_type_of_key_gives_back_what_it_took() {
  World world(must(Pack::open(given["odd"].text(), Code().add<Shoot>(nodes::shoot))));
  Agent agent = must(world.spawn(trees::main));
  const auto keeps = [&](auto key, const decltype(agent.get(key))& value) {
    return agent.set(key, value) && agent.get(key) == value;
  };
  EXPECT(keeps(keys::a_bool, true) && keeps(keys::a_int, -3) && keeps(keys::a_float, 0.1F));
  EXPECT(keeps(keys::a_double, 0.1) && keeps(keys::a_entity, Entity::None));
  EXPECT(keeps(keys::a_string, "text") && keeps(keys::a_tree, trees::new_));
  EXPECT(keeps(keys::mood, Mood::Error) && agent.get_text("mood") == "ERROR");
  EXPECT(keeps(keys::mood_list, {Mood::Class, Mood::Eof}) && keeps(keys::int_list, {1, 2}));
  EXPECT(keeps(keys::string_list, {"a", ""}) && keeps(keys::bool_list, {true, false}));
  EXPECT(keeps(keys::entity_list, {Entity{2}, Entity::None}));
  EXPECT(agent.set(keys::a_vec2, {1, 2}) && agent.get(keys::a_vec2).y == 2);
  EXPECT(agent.set(keys::a_vec3, {1, 2, 3}) && agent.get(keys::a_vec3).z == 3);
  EXPECT(agent.set(keys::vec3_list, {{1, 2, 3}}) && agent.get(keys::vec3_list)[0].z == 3);
  EXPECT(agent.set(keys::a_string, "literal") && agent.set(keys::a_float, 2));
#ifdef WRONG_TYPES
  agent.set(keys::a_int, "three");
  agent.set(keys::a_bool, "true");
  agent.set(keys::a_entity, 3);
  agent.set(keys::mood, Keys::Keys);
#endif
}

/// Reads a node's parameters, which refuses the pack if one is missing or of another type.
struct Reader final : Code::Maker {
  Reader(Code::Plays kind, int* counter) : Maker(kind), count(counter) {}
  Owned<NodeCode> make(Params& node) const override {
#define READ(Type) \
  if (node.node().type == #Type) static_cast<void>(depot::params::Type(node)), ++*count;
    DEPOT_PARAMS(READ)
    struct Idle final : Task {
      Status tick(Call& /*call*/) override { return Status::Running; }
    };
    struct Never final : Condition {
      bool test(Call& /*call*/) override { return false; }
    };
    struct Quiet final : Service {
      void run(Call& /*call*/, double /*elapsed*/) override {}
    };
    if (plays == Code::Plays::Task) return make_owned<Idle>();
    return plays == Code::Plays::Condition ? Owned<NodeCode>(make_owned<Never>())
                                           : make_owned<Quiet>();
  }
  int* count;
};

void every_node_of_the_sample_fits_its_struct() {
  const Pack bare = must(Pack::open(given["depot"].text(), Code().allow_missing()));
  Code code;
  int count = 0;
  for (const auto& [type, kind] : bare.missing_code()) {
    const Code::Plays plays = kind == NodeKind::Task        ? Code::Plays::Task
                              : kind == NodeKind::Condition ? Code::Plays::Condition
                                                            : Code::Plays::Service;
    code.add_maker(type, share<Reader>(plays, &count));
  }
  must(Pack::open(given["depot"].text(), code));
  EXPECT(count > 20);
}

}  // namespace

int main(int count, char** args) {
  if (count != 3) tools::quit("Usage: typed PACKS FAILURES");
  given = tools::read_cbor(args[1]);
  odd_names_reach_their_keys_events_and_parameters();
  each_type_of_key_gives_back_what_it_took();
  every_node_of_the_sample_fits_its_struct();
  tools::write_cbor(args[2], tests::failures);
}
