// What the conformance suite cannot reach: the game's own nodes, and the rest of the public API.
// scripts/cpp/library.test.ts bakes the packs. Usage: api PACKS FAILURES
#include <algorithm>
#include <array>

#include "expect.h"

using namespace espalier;
using tests::failures;
using tests::given;
using tools::must;

namespace {

std::size_t allocations = 0, live_blocks = 0;

bool has(Text whole, Text part) { return whole.find(part) != Text::npos; }

/// Notes all that it hears in one line.
struct Diary final : Game {
  void note(Text what) { (line += what) += ';'; }
  String take() { return std::exchange(line, {}); }
  void on_fault(Agent /*agent*/, const NodeInfo* /*node*/, Text message) override { note(message); }
  void on_signal(Agent sender, Text name) override {
    note(name);
    if (name == "Quit") sender.despawn();
    if (name == "Step") world->step(1);
    if (name == "Spawn") must(world->spawn("main.bt.json"));
  }
  bool locate(Entity entity, Vec3& position) override {
    position = {3.0 * static_cast<int>(entity), 0, 0};
    return entity != Entity{9};
  }

  String line;
  World* world = nullptr;
  Vector<Ticket> tickets;
};

struct Reload final : Task {
  Reload(Params& params, Diary* game)
      : rounds(params.number("rounds")),
        into(params.key("into")),
        loaded(params.var("loaded", 10)),
        diary(*game) {}
  void enter(Call& /*call*/) override { diary.note("enter"); }
  Status tick(Call& call) override {
    call.set(into, ++call.var(loaded));
    return call.var(loaded) < 10 + call.number(rounds) ? Status::Running : Status::Success;
  }
  void exit(Call& /*call*/, Ending ending) override { diary.note(name_of(ending)); }
  Number rounds;
  Key into;
  Var loaded;
  Diary& diary;
};

struct Plan final : LatentTask {
  Plan(Params& /*params*/, Diary* game) : diary(*game) {}
  void start(Call& /*call*/, Ticket ticket) override { diary.tickets.push_back(ticket); }
  void finished(Call& /*call*/, Status result) override {
    diary.note(result == Status::Success ? "planned" : "no plan");
  }
  void cancel(Ticket /*ticket*/) override { diary.note("cancel"); }
  Diary& diary;
};

struct Armed final : Condition {
  explicit Armed(Params& params) : tests(params.var("tests")) { params.observe("armed"); }
  bool test(Call& call) override {
    call.set("tests", ++call.var(tests));
    return call.get_bool("armed");
  }
  Var tests;
};

struct Listen final : Service {
  explicit Listen(Params& /*params*/) {}
  void run(Call& call, double elapsed) override { call.set("elapsed", elapsed); }
};

Code code_for(Diary& diary) {
  return Code()
      .add<Reload>("Reload", &diary)
      .add<Plan>("Plan", &diary)
      .add<Armed>("Armed")
      .add<Listen>("Listen");
}

/// One agent on a pack's main tree.
struct Scene {
  explicit Scene(Text name)
      : world(open(name), {1, &diary}), agent(must(world.spawn("main.bt.json"))) {
    diary.world = &world;
  }
  Pack open(Text name) { return must(Pack::open(given[name].text(), code_for(diary))); }
  void steps(int count) {
    for (int i = 0; i < count; i++) world.step(0.25);
  }
  Text task() const { return agent.running().empty() ? "" : agent.running().back()->id; }

  Diary diary;
  World world;
  Agent agent;
};

void loading_names_the_types_with_no_code() {
  const Problem problem =
      Pack::open(given["soldier"].text(), Code().add<Listen>("Listen").add<Listen>("Armed"))
          .problem;
  EXPECT(problem.code == "no-code");
  EXPECT(has(problem.message, "the condition \"Armed\", the task \"Reload\"."));
  const Pack pack = must(Pack::open(given["soldier"].text(), Code().allow_missing()));
  EXPECT(pack.missing_code().size() == 3);
  EXPECT(World(pack).spawn("main.bt.json").problem.code == "no-code");
}

void a_bad_pack_is_refused_by_name() {
  const auto refusal = [](Text name) { return Pack::open(given[name].text()).problem.message; };
  EXPECT(has(refusal("cutShort"), "checksum is wrong"));
  EXPECT(has(refusal("newer"), "too new. It is of version 2"));
  EXPECT(has(refusal("unknownOperation"), "the operation \"Teleport\""));
  EXPECT(has(refusal("strayKey"), "trees[0].root.args.key.key must be a whole number below 1"));
  EXPECT(has(refusal("falseList"), "code[1] must be given a list where it takes one"));
  World unopened(*Pack::open(given["cutShort"].text()));
  EXPECT(has(unopened.spawn("main.bt.json").problem.message, "never opened"));
  EXPECT(has(unopened.load(given["soldierSave"].text()).problem.message, "never opened"));
}

/// An enum from a header that is older than the pack.
enum class Mood : std::uint8_t { Calm };
constexpr std::array<Text, 1> options_of(Mood /*any*/) { return {"Calm"}; }

/// Its constructor is given, and it uses a variable that it has not declared.
struct Careless final : Task {
  Careless(Params& params, void (*ask)(Params&)) { ask(params); }
  Status tick(Call& call) override {
    call.var(Var()) = 1;
    return Status::Running;
  }
};

void code_that_does_not_fit_its_node_is_named() {
  const auto refuses = [](Text words, void (*ask)(Params&)) {
    const Code code = Code().allow_missing().add<Careless>("Reload", ask);
    const Problem problem = Pack::open(given["soldier"].text(), code).problem;
    return problem.code == "node-code" && has(problem.message, words) &&
           has(problem.message, "Reload \"reload\" in main.bt.json. ");
  };
  EXPECT(refuses("\"sped\", which the node lacks", [](Params& it) { it.number("sped"); }));
  EXPECT(refuses("\"sped\", which the node lacks", [](Params& it) { it.value("sped"); }));
  EXPECT(refuses("\"rounds\" as bool, which", [](Params& it) { it.flag("rounds"); }));
  EXPECT(refuses("as list of number", [](Params& it) { it.get<Vector<int>>("rounds"); }));
  EXPECT(refuses("Key \"ammo\" is int, but the game's code uses it as vec2",
                 [](Params& it) { it.get<TypedKey<Vec2>>("into"); }));
  EXPECT(refuses("the variable \"a\" twice", [](Params& it) {
    it.var("a");
    it.var("a");
  }));

  Diary diary;
  const Code code = Code().add<Careless>("Plan", [](Params& /*it*/) {});
  World world(must(Pack::open(given["planner"].text(), code)), {1, &diary});
  must(world.spawn("main.bt.json"));
  world.step(1);
  EXPECT(has(diary.take(), "The node has not declared this variable."));
}

void a_read_as_another_type_is_a_fault() {
  Scene it("busy");
  Agent agent = it.agent;
  agent.set("spot", Vec2{1, 2});
  agent.set("mood", "Angry");
  const auto faults = [&](bool is_zero, Text words) {
    return has(it.diary.take(), words) && is_zero;
  };
  EXPECT(faults(agent.get_number("spot") == 0, "is vec2, but the game's code uses it as number"));
  EXPECT(faults(!agent.get_bool("rounds"), "as bool"));
  EXPECT(faults(agent.get_text("far").empty(), "as string"));
  EXPECT(faults(agent.get_entity("far") == Entity::None, "as entity"));
  EXPECT(faults(agent.get_vector("foe").x == 0, "is entity"));
  EXPECT(faults(agent.get(TypedKey<Vec3>("spot")).x == 0, "as vec3"));
  EXPECT(faults(agent.get(TypedKey<Vector<int>>("words")).empty(), "as list of number"));
  EXPECT(faults(agent.get(TypedKey<Mood>("mood")) == Mood::Calm, "\"Angry\", which the game's"));
  EXPECT(faults(!agent.set("foe", Entity{-5}), "does not take this entity"));
  EXPECT(agent.get_number("mood") == 1 && !agent.get_bool("missing") && it.diary.take().empty());
}

void the_games_nodes_enter_tick_and_exit() {
  Scene it("soldier");
  it.steps(1);
  EXPECT(it.task() == "idle");
  it.agent.set("armed", true);
  it.steps(2);
  EXPECT(it.agent.get_number("ammo") == 12);
  EXPECT(it.agent.get_number("elapsed") == 0.5);
  EXPECT(it.agent.get_number("tests") == 3);
  it.steps(2);
  it.agent.abort();
  EXPECT(it.diary.take() == "enter;success;enter;aborted;");
  EXPECT(it.agent.get_number("ammo") == 11);
}

void a_save_holds_the_games_numbers_in_either_runtime() {
  Scene it("soldier");
  it.agent.set("armed", true);
  it.steps(2);
  const auto own = must(it.world.save());
  for (const Bytes save : {Bytes(own), Bytes(given["soldierSave"].text())}) {
    Scene later("soldier");
    EXPECT(must(later.world.load(save)).tuned.empty());
    later.steps(1);
    EXPECT(later.agent.get_number("ammo") == 13);
    EXPECT(later.diary.take() == "success;");
    later.steps(1);
    EXPECT(later.agent.get_number("tests") == 2);
  }
  EXPECT(it.world.load(given["soldier"].text()).problem.code == "damaged-save");
  EXPECT(it.agent.get_number("ammo") == 12);
}

void a_latent_task_ends_when_the_game_says_and_starts_again_after_a_load() {
  Scene it("planner");
  it.steps(2);
  const auto save = must(it.world.save());
  must(it.world.load(save));
  EXPECT(it.diary.take() == "cancel;");
  it.steps(1);
  EXPECT(it.diary.tickets.size() == 2);
  EXPECT(!it.world.finish(it.diary.tickets[0], Status::Success));
  EXPECT(it.world.finish(it.diary.tickets[1], Status::Success));
  EXPECT(it.diary.take().empty());
  it.steps(1);
  EXPECT(it.diary.take() == "planned;");
  EXPECT(it.task() == "idle");
  it.agent.abort();
  it.steps(1);
  it.agent.despawn();
  EXPECT(it.diary.take() == "cancel;");
}

void keys_take_their_own_types_and_refuse_others() {
  Scene it("busy");
  Agent agent = it.agent;
  EXPECT(agent.set("mood", "Angry") && agent.get_text("mood") == "Angry");
  EXPECT(agent.set("spot", Vec2{1, 2}) && agent.get_vector("spot").y == 2);
  EXPECT(agent.set("foe", Entity{4}) && agent.get_entity("foe") == Entity{4});
  EXPECT(agent.set("words", Value::list({"a", "b"})) && agent.get("words").at(1).text() == "b");
  EXPECT(agent.set("made", "text") && agent.keys().back().name == "made");
  EXPECT(!agent.set("mood", "Bored") && !agent.set("spot", 1));
  EXPECT(has(it.diary.take(), "Key \"spot\" (vec2) does not take this number."));
  it.steps(1);
  EXPECT(agent.get_number("far") == 12);
  agent.clear("foe");
  EXPECT(!agent.is_set("foe") && agent.get_entity("foe") == Entity::None);
  agent.despawn();
  EXPECT(!agent.exists() && !agent.set("made", "more"));
  EXPECT(must(it.world.spawn("main.bt.json")).id() == 1 << 20);
}

void changes_from_inside_a_step_wait_for_its_end() {
  Scene it("signals");
  it.steps(1);
  EXPECT(it.diary.take() ==
         "Quit;Step;World::step cannot be called from a node or a listener.;Spawn;");
  EXPECT(!it.agent.exists() && it.world.agents().size() == 1);
  EXPECT(it.world.agents()[0].clock() == 0);
}

void a_budget_gives_turns_with_the_time_that_is_owed() {
  Scene it("busy");
  const Agent second = must(it.world.spawn("main.bt.json"));
  it.world.step(1, 1);
  EXPECT(it.agent.clock() == 1 && second.clock() == 0);
  it.world.step(1, 1);
  EXPECT(it.agent.clock() == 1 && second.clock() == 2);
  it.world.step(1);
  EXPECT(it.agent.clock() == 3 && second.clock() == 3);
}

void a_reload_says_what_became_of_each_agent() {
  Scene it("soldierShort");
  it.agent.set("armed", true);
  it.steps(1);
  EXPECT(must(it.world.reload(it.open("soldierShort"))).tuned.empty());
  EXPECT(must(it.world.reload(it.open("soldierLong"))).tuned.size() == 1);
  it.steps(3);
  EXPECT(it.agent.get_number("ammo") == 14);
  EXPECT(must(it.world.reload(it.open("elsewhere"))).missing.size() == 1);
  it.steps(1);
  EXPECT(it.diary.take() == "enter;");
  EXPECT(must(it.world.reload(it.open("planner"))).swapped.size() == 1);
  EXPECT(it.diary.take() == "aborted;" && it.agent.get_number("ammo") == 15);
}

void steps_allocate_nothing_once_each_branch_has_run() {
  Scene it("busy");
  for (int i = 0; i < 3; i++) must(it.world.spawn("main.bt.json")).set_squad("all");
  it.steps(200);
  const std::size_t before = allocations;
  it.steps(200);
  EXPECT(allocations == before);
  EXPECT(it.agent.get_number("rounds") > 50);
}

/// An editor that starts a feed, watches agent 0, and reads only while it is told to.
struct SlowEditor final : Connection {
  void say(const Value& command) {
    detail::Buffer body;
    detail::encode(command, body);
    said.append({0, 0, 0, static_cast<char>(body.size())}).append(body.begin(), body.end());
  }
  void dial() override { is_open = true; }
  void close() override { is_open = false; }
  State state() override { return is_open ? State::Open : State::Closed; }
  std::size_t send(Bytes bytes) override {
    if (is_reading) heard.append(bytes.data, bytes.data + bytes.size);
    return is_reading ? bytes.size : 0;
  }
  std::size_t receive(std::uint8_t* into, std::size_t /*room*/) override {
    std::copy(said.begin(), said.end(), into);
    return std::exchange(said, {}).size();
  }
  double now() override { return time; }

  double time = 0;
  String said, heard;
  bool is_open = false, is_reading = true;
};

void a_link_drops_steps_for_a_slow_editor_and_refuses_a_bad_command() {
  Scene it("busy");
  SlowEditor editor;
  LinkOptions options;
  options.connection = &editor;
  const Link link(it.world, options);
  editor.say(Value::map().put("type", "start").put("version", 1).put("has", Value::list()));
  editor.say(Value::map().put("type", "watch").put("agents", Value::list({0})));
  it.steps(1);
  EXPECT(link.is_connected() && has(editor.heard, "keyframe"));
  editor.is_reading = false;
  for (char letter = 'a'; letter <= 'z'; letter++) {
    it.agent.set("note", String(100000, letter));
    it.steps(1);
  }
  editor.is_reading = true;
  it.steps(2);
  EXPECT(editor.heard.size() < 1500000 && has(editor.heard, "dropped"));
  EXPECT(editor.heard.rfind("keyframe") > editor.heard.rfind("dropped"));
  editor.say(Value::map().put("type", "pause"));
  editor.say(Value::map().put("type", "watch").put("agents", "all"));
  it.steps(1);
  EXPECT(!link.is_connected() && !link.is_held());
  EXPECT(it.diary.take() == "Message 4 is refused. agents must be a list.;");
}

void a_link_keeps_pasts_from_before_the_editor_came_and_waits_again_after_a_load() {
  for (const std::size_t past : {0U, 20U}) {
    Scene it("soldier");
    SlowEditor editor;
    LinkOptions options;
    options.connection = &editor;
    options.past = past;
    options.wait = 1;
    const Link link(it.world, options);
    it.steps(1);
    editor.time = 2;
    it.agent.set("armed", true);
    it.steps(201);
    editor.say(Value::map().put("type", "start").put("version", 1).put("has", Value::list()));
    editor.say(Value::map().put("type", "watch").put("agents", Value::list({0})));
    it.steps(1);
    EXPECT(has(editor.heard, "past") == (past > 0));
    EXPECT(has(editor.heard, "success") == (past > 0) && editor.heard.size() < 10000);
    must(it.world.load(must(it.world.save())));
    it.steps(1);
    EXPECT(link.is_held() && it.world.steps() == 202);
  }
}

}  // namespace

int main(int count, char** args) {
  if (count != 3) tools::quit("Usage: api PACKS FAILURES");
  const auto allocate = [](std::size_t bytes, void* /*user*/) {
    allocations++;
    live_blocks++;
    return std::malloc(bytes);
  };
  const auto release = [](void* memory, void* /*user*/) {
    live_blocks--;
    std::free(memory);
  };
  set_allocator({allocate, release, nullptr});
  given = tools::read_cbor(args[1]);
  const std::size_t blocks_before = live_blocks;

  loading_names_the_types_with_no_code();
  a_bad_pack_is_refused_by_name();
  code_that_does_not_fit_its_node_is_named();
  a_read_as_another_type_is_a_fault();
  the_games_nodes_enter_tick_and_exit();
  a_save_holds_the_games_numbers_in_either_runtime();
  a_latent_task_ends_when_the_game_says_and_starts_again_after_a_load();
  keys_take_their_own_types_and_refuse_others();
  changes_from_inside_a_step_wait_for_its_end();
  a_budget_gives_turns_with_the_time_that_is_owed();
  a_reload_says_what_became_of_each_agent();
  steps_allocate_nothing_once_each_branch_has_run();
  a_link_drops_steps_for_a_slow_editor_and_refuses_a_bad_command();
  a_link_keeps_pasts_from_before_the_editor_came_and_waits_again_after_a_load();

  EXPECT(failures.size() > 0 || live_blocks == blocks_before);
  tools::write_cbor(args[2], failures);
}
