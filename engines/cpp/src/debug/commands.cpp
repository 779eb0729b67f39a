// The debugger's commands, questions and edits.
#include "debug/feed.h"

#if ESPALIER_LINK

namespace espalier::detail {
namespace {

int agent_in(const Data& number) {
  return clamp_to_int(static_cast<double>(number.whole(std::uint64_t{1} << 32)));
}

Vector<int> agents_in(const Data& command) {
  Vector<int> agents;
  for (const Data& agent : command["agents"].list(10000)) agents.push_back(agent_in(agent));
  return agents;
}

/// Makes a running task give this answer at its next tick. False if the agent is not running it.
bool force_result(Run& run, const Node* task, bool succeeds) {
  if (!task || task->kind != NodeKind::Task) return false;
  const String address = task->address();
  bool is_found = false;
  visit_running(run, [&](const Node& node) {
    if (node.kind != NodeKind::Task || node.address() != address) return;
    std::uint8_t& flag = run.at(node.flag_at);
    flag = static_cast<std::uint8_t>((flag & EntersAgain) | IsRunning |
                                     (succeeds ? MustSucceed : MustFail));
    run.wake();
    is_found = true;
  });
  return is_found;
}

}  // namespace

void Feed::obey(const Data& command) {
  const Text type = command["type"].text();
  if (!command.is_sound()) return;
  if (teller.is_started() == (type == "start"))
    return teller.tell(
        message("refused").put("reason", "A feed takes one \"start\" command, before any other."));

  if (type == "start") {
    const std::uint64_t version = command["version"].whole(std::uint64_t{1} << 32);
    if (version != 1) {
      command.verdict().refuse(
          join({"The game speaks version 1 of the feed, and the editor version ", digits(version),
                ". Update ", version > 1 ? "the game's runtime." : "the editor."}));
    }
    for (const Data& hash : command["has"].list()) teller.known.emplace_back(hash.text());
    if (command.is_sound()) start();
  } else if (type == "watch" || type == "survey") {
    const Vector<int> agents = agents_in(command);
    if (command.is_sound()) (type == "watch" ? watch(agents) : survey(agents));
  } else if (type == "pause" || type == "resume") {
    hold(type == "pause");
  } else if (type == "step") {
    if (!is_held_) hold(true);
    steps_owed_++;
  } else if (type == "breakpoints") {
    set_breakpoints(command);
  } else if (type == "ask") {
    answer(command);
  } else if (type == "load") {
    load(command);
  } else if (command["type"].must(type == "set" || type == "send" || type == "force",
                                  "that of a command")) {
    edit(command);
  }
}

void Feed::answer(const Data& command) {
  const Text question = command["for"].text();
  Value items = Value::list();
  if (question == "tasks") {
    for (const int agent : agents_in(command)) {
      Run run(engine_, engine_.roster.find(agent));
      if (!run.record) continue;
      Value tasks = Value::list();
      visit_running(run, [&](const Node& node) {
        if (node.kind == NodeKind::Task) tasks.add(teller.number_of(&node));
      });
      items.add(Value::list({agent, tasks}));
    }
    teller.tell(message("tasks").put("tasks", items));
  } else if (question == "bystanders") {
    for (const Entity entity : teller.info.bystanders()) {
      if (entity <= Entity::None || items.size() == 100) continue;
      items.add(static_cast<std::int32_t>(entity));
      teller.mention(Typed::plain(KeyType::Entity), static_cast<std::int32_t>(entity));
    }
    teller.tell(message("bystanders").put("entities", items));
  } else if (command["for"].must(question == "memory", "one of tasks, bystanders, memory")) {
    tell_memory();
  }
}

void Feed::tell_memory() {
  Map<std::size_t, std::pair<const Template*, std::size_t>> users;
  for (const int id : engine_.roster.ids()) {
    const Template* tree = engine_.roster.find(id)->tree;
    users.try_emplace(teller.number_of(*tree), tree, 0).first->second.second++;
  }
  Value trees = Value::list();
  for (const auto& [number, use] : users) {
    const Template& tree = *use.first;
    Value entry = Value::map()
                      .put("tree", number)
                      .put("agents", use.second)
                      .put("templateBytes", tree.nodes.size() * sizeof(Node));
    trees.add(entry.put("instanceBytes", Pools::size_class(tree.block_bytes))
                  .put("blackboardBytes", Pools::size_class(tree.table().fixed_bytes)));
  }
  Value pools = Value::list();
  for (const Pools::Pool& pool : engine_.pools.all()) {
    if (pool.block_bytes > 0)
      pools.add(Value::map()
                    .put("blockBytes", pool.block_bytes)
                    .put("used", pool.used)
                    .put("capacity", pool.used + pool.free));
  }
  teller.tell(message("memory").put("trees", trees).put("pools", pools));
}

void Feed::load(const Data& command) {
  const Data bytes = command["bytes"];
  if (!bytes.must(bytes.value().is(Value::Kind::Bytes), "bytes")) return;
  flush_hosts_own();
  const Result<Pack> pack = world_->pack().reopen(bytes.value().text());
  const Result<Changes> changes = pack ? world_->reload(pack.value) : pack.problem;
  flush("hand");
  Value loaded = message("loaded")
                     .put("tuned", changes.value.tuned.size())
                     .put("swapped", changes.value.swapped.size());
  teller.tell(loaded.put("refusal", if_given(changes.problem.message)));
}

void Feed::edit(const Data& command) {
  const Text type = command["type"].text();
  const int agent = agent_in(command["agent"]);
  const Text name = command[type == "set" ? "key" : type == "send" ? "event" : "result"].text();
  const Node* task = type == "force" ? teller.node_at(command["node"].index(UINT32_MAX)) : nullptr;
  command["result"].must(type != "force" || name == "success" || name == "failure",
                         "one of success, failure");
  command["all"].flag();
  if (!command.is_sound()) return;

  flush_hosts_own();
  String refusal;
  if (Record* record = engine_.roster.find(agent)) {
    Run run(engine_, record);
    if (type == "send") run.send(name);
    else if (type == "set") refusal = set_key(run, command);
    else if (!force_result(run, task, name == "success"))
      refusal = "That agent is not running that task.";
  } else {
    refusal =
        join({"There is no agent ", digits(static_cast<std::uint64_t>(agent)), " in this world."});
  }
  flush("hand");
  if (!refusal.empty()) teller.tell(message("refused").put("reason", refusal));
}

/// Gives the reason, where it changes nothing.
String Feed::set_key(Run& run, const Data& command) {
  const Key name = command["key"].text();
  const Value& value = command["value"].value();
  const Slot* key = run.find(name);
  if (!key && is_typed(type_of(value))) key = run.declare(name, Typed::plain(type_of(value)));
  if (value.exists() && !(key && key->fits(value)))
    return join({"Key \"", name.name, "\" does not take that value."});
  if (!key) return {};
  const Typed type = *key;
  for (const int id : command["all"].flag() ? engine_.roster.ids() : Vector<int>{run.record->id}) {
    Run each(engine_, engine_.roster.find(id));
    const Slot* theirs = each.find(name);
    if (!theirs || !same_type(*theirs, type)) continue;
    if (value.exists()) each.write(*theirs, value);
    else each.clear(name);
  }
  return {};
}

}  // namespace espalier::detail

#endif
