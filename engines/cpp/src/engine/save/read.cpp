#include "engine/save/read.h"

#include "linker/link.h"

namespace espalier::detail {
namespace {

using Outcome = FoundTree::Outcome;

/// Builds a saved world in an empty one, so that a refusal leaves the game's own as it was.
class SaveReader {
public:
  SaveReader(Engine& draft, const Data& save) : draft_(draft), save_(save) {}

  Result<Changes> read() {
    draft_.seed = static_cast<std::uint32_t>(save_["seed"].whole(std::uint64_t{1} << 32));
    draft_.steps = save_["steps"].whole(std::uint64_t{1} << 53);
    draft_.time = save_["time"].number();
    draft_.turn = static_cast<std::uint32_t>(save_["turn"].whole(max_slots + 1));
    const Vector<Data> agents = save_["agents"].list(max_slots);
    fill_roster(agents);
    declared_ = declared_keys(save_["keys"]);
    for (const Data& tree : save_["trees"].list()) {
      if (Problem problem = find_tree(tree)) return problem;
    }
    for (const Data& agent : agents) {
      if (save_.is_sound()) read_agent(agent);
    }
    if (!save_.is_sound()) return refusal();
    for (const Afterwards& each : afterwards_) conclude(each);
    return std::move(changes_);
  }

private:
  /// What reaches other members of a squad, and so waits until all are there.
  struct Afterwards {
    Record* record;
    /// Empty for an agent that starts over.
    Vector<const FoundTree*> tuned;
    Vector<SavedValue> values;
  };

  Problem refusal() const {
    const Verdict& verdict = save_.verdict();
    if (verdict.is_newer)
      return {"newer-save", join({"The save is too new. ", verdict.fault,
                                  " Load it with the version of the game that saved it."})};
    return {"damaged-save", join({"The save is damaged. ", verdict.fault,
                                  " Load an earlier one, and store saves as binary."})};
  }

  /// Gives every slot its id, and frees those that were free, in their order.
  void fill_roster(const Vector<Data>& agents) {
    Vector<Data> ids;
    ids.reserve(agents.size());
    for (const Data& agent : agents) ids.push_back(agent["id"]);
    for (const Data& id : save_["free"].list(max_slots - agents.size())) ids.push_back(id);
    Vector<bool> is_taken(ids.size());
    while (draft_.roster.size() < ids.size()) draft_.roster.add();
    for (std::size_t i = 0; i < ids.size(); i++) {
      const auto id = static_cast<int>(ids[i].whole(max_ids));
      const std::uint32_t slot = slot_of(id);
      if (!ids[i].must(slot < ids.size() && !is_taken[slot],
                       "the only one in its slot, with no slot left out"))
        return;
      is_taken[slot] = true;
      draft_.roster.at(slot).id = id;
      if (i >= agents.size()) draft_.roster.remove(draft_.roster.at(slot));
    }
  }

  const Template* nested_tree(const Data& saved) {
    const std::size_t place = saved["above"].index(trees_.size());
    if (!saved.is_sound() || !trees_[place].fits()) return nullptr;
    for (const Owned<Node>& node : trees_[place].tree->nodes) {
      if (node->nests && addresses_.of(*node) == saved["caller"].text())
        return nest(*node, saved["path"].text()).value;
    }
    saved["caller"].must(false, "the address of a Dynamic Subtree");
    return nullptr;
  }

  Problem find_tree(const Data& saved) {
    Edition& edition = *draft_.edition();
    const Text path = saved["path"].text();
    FoundTree found;
    found.is_nested = saved["above"].exists();
    if (found.is_nested) {
      found.tree = nested_tree(saved);
    } else if (edition.has(path)) {
      const Result<const Template*> linked = edition.tree(path);
      if (!linked) return linked.problem;
      found.tree = linked.value;
    } else {
      found.tree = &edition.empty_tree(path);
      found.outcome = Outcome::Missing;
    }
    const Text hash = saved["hash"].text();
    const Text shape = saved["shape"].text();
    if (found.tree && !shape.empty() && found.tree->shape == shape)
      found.outcome = found.tree->hash == hash ? Outcome::Same : Outcome::Tuned;
    for (const Data& name : saved["presets"].list_or_none())
      found.presets.emplace_back(name.text());
    if (found.outcome == Outcome::Tuned) find_tuning(saved, found);
    trees_.push_back(std::move(found));
    return {};
  }

  void find_tuning(const Data& saved, FoundTree& found) {
    const Value& starts = saved["starts"].value();
    saved["starts"].must(starts.is(Value::Kind::Map), "a map");
    Starts before;
    for (std::size_t i = 0; i < starts.size(); i++)
      before[String(starts.name_at(i))] = starts.at(i);
    found.starts = new_starts(*found.tree, found.presets, before);
    for (const Owned<Node>& node : found.tree->nodes) {
      if (node->is_observer() &&
          node->test_hash != saved["tests"][addresses_.of(*node)].text_or(""))
        found.retests.push_back(node.get());
    }
  }

  /// Null after a fault.
  const FoundTree* tree_at(const Data& place) const {
    const std::size_t index = place.index(trees_.size());
    return place.is_sound() ? &trees_[index] : nullptr;
  }

  void read_record(Record& record, const Data& agent) const {
    record.entity = static_cast<std::int32_t>(agent["entity"].whole(std::uint64_t{1} << 31));
    record.random = static_cast<std::uint32_t>(agent["random"].whole(std::uint64_t{1} << 32));
    record.clock = agent["clock"].number();
    const bool is_paused = agent["paused"].flag();
    const double interval = agent["interval"].number_or(0);
    const double last_turn = agent["lastTurn"].number_or(draft_.time);
    agent["interval"].must(interval >= 0, "0 or more");
    agent["lastTurn"].must(last_turn <= draft_.time, "no later than the world's time");
    // One that a budget has left behind is owed time, as after an interval.
    if (is_paused || interval > 0 || last_turn < draft_.time)
      set_pace(draft_, record, is_paused, interval);
    record.last_turn = last_turn;
  }

  void read_agent(const Data& agent) {
    Vector<SavedInstance> instances;
    for (const Data& instance : agent["instances"].list())
      instances.push_back({tree_at(instance["tree"]), instance});
    Vector<const FoundTree*> entered;
    for (const Data& place : agent["entered"].list_or_none()) entered.push_back(tree_at(place));
    Vector<SavedValue> values = values_of(agent, declared_);
    if (!agent.is_sound() ||
        !agent["instances"].must(!instances.empty() && !instances[0].found->is_nested,
                                 "a list that begins with the agent's own tree"))
      return;

    const FoundTree& own = *instances[0].found;
    Record& record = draft_.roster.at(slot_of(static_cast<int>(agent["id"].whole(max_ids))));
    read_record(record, agent);
    if (!own.presets.empty()) record.own_extras().presets = own.presets;
    Run run(draft_, &record);
    equip(run, *own.tree);

    Vector<const FoundTree*> tuned;
    const bool carries_on = std::all_of(instances.begin(), instances.end(),
                                        [](const SavedInstance& it) { return it.found->fits(); });
    if (carries_on) {
      read_keys(run, agent, declared_, values);
      read_instances(run, agent, instances, addresses_);
      if (agent["stopped"].flag()) record.set_stage(Stopped);
      if (own.outcome == Outcome::Tuned) tuned.push_back(&own);
      for (const FoundTree* inner : entered) {
        if (!inner->fits() ||
            !agent["entered"].must(inner->is_nested && inner->tree->family == own.tree->family,
                                   "dynamic subtrees of the agent's own tree"))
          continue;
        record.own_extras().entered.push_back(inner->tree);
        if (inner->outcome == Outcome::Tuned) tuned.push_back(inner);
      }
    } else {
      carry_keys(run, values);
    }
    if (agent["squad"].exists() && agent["squad"].must(!agent["squad"].text().empty(), "a name")) {
      join_squad(draft_, record, agent["squad"].text());
      count_holds(run, 1);
    }
    if (carries_on && tuned.empty()) return;
    (carries_on                        ? changes_.tuned
     : own.outcome == Outcome::Missing ? changes_.missing
                                       : changes_.swapped)
        .push_back(record.id);
    afterwards_.push_back({&record, std::move(tuned), std::move(values)});
  }

  void conclude(const Afterwards& agent) {
    Run run(draft_, agent.record);
    for (const FoundTree* found : agent.tuned) write_starts(run, found->starts);
    if (!agent.tuned.empty() || !agent.record->squad()) return;
    for (const auto& [declared, value] : agent.values) {
      if (declared->key.role == KeyRole::Token && value->exists()) touch_tag(run, declared->key);
    }
    adopt_keys(run);
  }

  Engine& draft_;
  Data save_;
  Addresses addresses_;
  Vector<DeclaredKey> declared_;
  Vector<FoundTree> trees_;
  Vector<Afterwards> afterwards_;
  Changes changes_;
};

}  // namespace

Result<Changes> load_save(Engine& engine, Bytes bytes) {
  Value data;
  Verdict verdict(data);
  verdict.fault = unseal(bytes, "save", data);
  verdict.require_version(1);
  const Owned<Engine> draft = make_owned<Engine>(engine.pack, WorldOptions());
  Result<Changes> changes = SaveReader(*draft, Data(verdict)).read();
  if (!changes) return changes;

  for (const int id : engine.roster.ids()) {
    Run run(engine, engine.roster.find(id));
    if (run.record) visit_running(run, [&](const Node& node) { node.drop(run); });
  }
  std::swap<State>(engine, *draft);
  for (const int id : engine.roster.ids()) engine.roster.find(id)->mark(Traced, engine.traces_all);
  engine.tell_hooks([](StepHook& it) { it.restored(); });
  return changes;
}

}  // namespace espalier::detail
