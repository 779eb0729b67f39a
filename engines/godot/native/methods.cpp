// The methods of `EspalierCore`. Those of an agent take its id first. Those that a node's script
// can call take that node's place next, which is -1 when the game itself calls.
#include <algorithm>

#include "debugging.h"

namespace espalier::godot {
namespace {

Agent agent_in(Core& core, Args args) { return core.world->agent(args[0].whole()); }

/// Null if that node is not running.
template <class Act> Variant as_node(Core& core, Args args, Act act) {
  Variant result;
  core.scripts->act_as(agent_in(core, args), args[1].whole(),
                       [&](Call& call) { result = act(call); });
  return result;
}

template <class Act> Variant as_node_or_game(Core& core, Args args, Act act) {
  if (args[1].whole() >= 0) return as_node(core, args, act);
  Agent agent = agent_in(core, args);
  return act(agent);
}

Variant changes_or_problem(Result<Changes> result) {
  return result ? changes_variant(*result) : result.problem.message;
}

Variant describe(Core& /*core*/, Args args) { return describe_pack(args[0].bytes()); }

Variant open(Core& core, Args args) {
  core.keys.pixels = args[4].number();
  const auto seed = static_cast<std::uint32_t>(static_cast<std::int64_t>(args[3].number()));
  return core.open(args[0].object_id(), args[1].bytes(), args[2], seed);
}

Variant step(Core& core, Args args) {
  core.world->step(args[0].number(), static_cast<std::size_t>(std::max(args[1].whole(), 0)));
  return {};
}

Variant steps(Core& core, Args /*args*/) { return static_cast<double>(core.world->steps()); }

Variant reload(Core& core, Args args) {
  Result<Pack> pack = Pack::open(args[0].bytes(), core.scripts->code_for(args[1]));
  return pack ? changes_or_problem(core.world->reload(*pack)) : pack.problem.message;
}

Variant save(Core& core, Args /*args*/) {
  Result<Vector<std::uint8_t>> saved = core.world->save();
  return saved ? Variant::of_bytes(*saved) : saved.problem.message;
}

Variant entities(Core& core, Args /*args*/) {
  return Variant::array().add(core.keys.entities.living()).add(core.keys.entities.count());
}

Variant load(Core& core, Args args) {
  // A recorder asks for names during the load.
  Entities before = std::exchange(core.keys.entities, Entities(args[1], args[2].whole()));
  Result<Changes> loaded = core.world->load(args[0].bytes());
  if (!loaded) core.keys.entities = std::move(before);
  return changes_or_problem(std::move(loaded));
}

Variant end_scripts(Core& core, Args /*args*/) {
  core.scripts->end_all();
  return {};
}

Variant agents(Core& core, Args /*args*/) {
  Variant ids = Variant::array();
  for (const Agent& agent : core.world->agents()) ids.add(agent.id());
  return ids;
}

Variant spawn(Core& core, Args args) {
  Vector<String> names;
  for (int i = 0, size = args[2].size(); i < size; i++) names.push_back(args[2].at(i).text());
  Result<Agent> agent = core.world->spawn(args[0].text(), core.keys.entities.number(args[1]),
                                          {names.begin(), names.end()});
  return agent ? Variant(agent->id()) : agent.problem.message;
}

Variant despawn(Core& core, Args args) {
  agent_in(core, args).despawn();
  core.scripts->end_agent(args[0].whole());
  return {};
}

Variant take(Core& core, Args args) { return take_along(core.keys, agent_in(core, args)); }

Variant bring(Core& core, Args args) {
  bring_back(core.keys, agent_in(core, args), args[1]);
  return {};
}

Variant abort(Core& core, Args args) {
  agent_in(core, args).abort();
  return {};
}

Variant swap_tree(Core& core, Args args) {
  const Problem problem = agent_in(core, args).swap(args[1].text());
  return problem ? problem.message : Variant();
}

Variant step_agent(Core& core, Args args) {
  agent_in(core, args).step(args[1].number());
  return {};
}

Variant set_squad(Core& core, Args args) {
  agent_in(core, args).set_squad(args[1].text());
  return {};
}

Variant pause(Core& core, Args args) {
  agent_in(core, args).pause(args[1].is_true());
  return {};
}

Variant set_interval(Core& core, Args args) {
  agent_in(core, args).set_interval(args[1].number());
  return {};
}

Variant trace(Core& core, Args args) {
  agent_in(core, args).trace(args[1].is_true());
  return {};
}

Variant settings(Core& core, Args args) {
  const Agent agent = agent_in(core, args);
  Variant all = Variant::dictionary();
  all.put("tree", agent.tree()).put("squad", agent.squad());
  return all.put("paused", agent.is_paused()).put("interval", agent.interval());
}

Variant clock(Core& core, Args args) { return agent_in(core, args).clock(); }

Variant running_nodes(Core& core, Args args) {
  Variant nodes = Variant::array();
  for (const NodeInfo* node : agent_in(core, args).running()) nodes.add(node_variant(node));
  return nodes;
}

Variant key_names(Core& core, Args args) {
  Variant names = Variant::array();
  for (const KeyInfo& key : agent_in(core, args).keys()) names.add(key.name);
  return names;
}

Variant get_key(Core& core, Args args) {
  return as_node_or_game(core, args, [&](Agent& it) { return core.keys.get(it, args[2].text()); });
}

Variant set_key(Core& core, Args args) {
  return as_node_or_game(
      core, args, [&](Agent& it) { return Variant(core.keys.set(it, args[2].text(), args[3])); });
}

Variant is_key_set(Core& core, Args args) {
  return as_node_or_game(core, args, [&](Agent& it) { return Variant(it.is_set(args[2].text())); });
}

Variant clear_key(Core& core, Args args) {
  return as_node_or_game(core, args, [&](Agent& it) {
    it.clear(args[2].text());
    return Variant();
  });
}

Variant send(Core& core, Args args) {
  return as_node_or_game(core, args, [&](Agent& it) {
    it.send(args[2].text());
    return Variant();
  });
}

Variant emit(Core& core, Args args) {
  return as_node(core, args, [&](Call& call) {
    call.emit(args[2].text());
    return Variant();
  });
}

Variant log(Core& core, Args args) {
  const int level = std::clamp(args[3].whole(), 0, static_cast<int>(LogLevel::Critical));
  return as_node(core, args, [&](Call& call) {
    call.log(args[2].text(), static_cast<LogLevel>(level));
    return Variant();
  });
}

Variant fault(Core& core, Args args) {
  return as_node(core, args, [&](Call& call) {
    call.fault(args[2].text());
    return Variant();
  });
}

Variant random(Core& core, Args args) {
  return as_node(core, args, [](Call& call) { return Variant(call.random()); });
}

#if ESPALIER_LINK

Variant dial(Core& core, Args args) {
  core.when_idle([&core, name = args[0].text(), port = args[1].whole(), wait = args[2].number(),
                  past = args[3].whole()] { core.debugging->dial(name, port, wait, past); });
  return {};
}

/// Gives whether it is connected and whether it is held.
Variant link_state(Core& core, Args /*args*/) {
  const std::optional<Link>& link = core.debugging->link;
  return Variant::array().add(link && link->is_connected()).add(link && link->is_held());
}

Variant poll(Core& core, Args /*args*/) {
  if (std::optional<Link>& link = core.debugging->link) link->poll();
  return {};
}

Variant record(Core& core, Args args) {
  core.when_idle(
      [&core, name = args[0].text(), file = args[1]] { core.debugging->record(name, file); });
  return {};
}

#endif

}  // namespace

const Vector<Method>& methods() {
  static const Vector<Method> all = {
      {"describe", 1, describe},
      {"open", 5, open},
      {"step", 2, step},
      {"steps", 0, steps},
      {"reload", 2, reload},
      {"save", 0, save},
      {"entities", 0, entities},
      {"load", 3, load},
      {"end_scripts", 0, end_scripts},
      {"agents", 0, agents},
      {"spawn", 3, spawn},
      {"despawn", 1, despawn},
      {"take_along", 1, take},
      {"bring_back", 2, bring},
      {"abort", 1, abort},
      {"swap_tree", 2, swap_tree},
      {"step_agent", 2, step_agent},
      {"set_squad", 2, set_squad},
      {"pause", 2, pause},
      {"set_interval", 2, set_interval},
      {"trace", 2, trace},
      {"settings", 1, settings},
      {"clock", 1, clock},
      {"running_nodes", 1, running_nodes},
      {"key_names", 1, key_names},
      {"get_key", 3, get_key},
      {"set_key", 4, set_key},
      {"is_key_set", 3, is_key_set},
      {"clear_key", 3, clear_key},
      {"send", 3, send},
      {"emit", 3, emit},
      {"log", 4, log},
      {"fault", 3, fault},
      {"random", 2, random},
#if ESPALIER_LINK
      {"dial", 4, dial},
      {"link_state", 0, link_state},
      {"poll", 0, poll},
      {"record", 2, record},
#endif
  };
  return all;
}

}  // namespace espalier::godot
