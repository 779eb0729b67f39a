#include "engine/save/format.h"
#include "pack/cbor.h"

namespace espalier::detail {
namespace {

Value if_true(bool flag) { return flag ? Value(true) : Value(); }
Value if_any(Value items) { return items.size() > 0 ? std::move(items) : Value(); }

/// A list that holds equal items once.
class SavedTable {
public:
  std::size_t place_of(Value item) {
    Buffer bytes;
    encode(item, bytes);
    const auto [found, is_new] = places_.emplace(std::move(bytes), items.size());
    if (is_new) items.add(std::move(item));
    return found->second;
  }

  Value items = Value::list();

private:
  Map<Buffer, std::size_t> places_;
};

class SaveWriter {
public:
  Value agent(Run& run) {
    const Record& record = *run.record;
    const Extras& extras = record.seen_extras();
    Value keys = Value::list();
    Value changed = Value::list();
    for (const Slot* key : saved_keys(run)) {
      keys.add(run.is_set(*key) ? Value::list({key_place(*key), run.read(*key)})
                                : Value::list({key_place(*key)}));
      if (run.is_marked(*key)) changed.add(key_place(*key));
    }
    Value cleared = Value::list();
    for (const Slot* key : extras.cleared) cleared.add(key_place(*key));
    instances_.clear();
    add_instance(run);
    Value instances = Value::list();
    for (Instance& it : instances_) {
      instances.add(Value::map()
                        .put("tree", it.tree)
                        .put("running", if_any(std::move(it.running)))
                        .put("observers", if_any(std::move(it.observers)))
                        .put("lasting", if_any(std::move(it.lasting))));
    }
    Value entered = Value::list();
    for (const Template* inner : extras.entered) entered.add(tree_place(*inner, extras.presets));

    const double last_turn = last_turn_of(run.engine, record);
    Value saved = Value::map();
    saved.put("id", record.id)
        .put("entity", record.entity)
        .put("clock", record.clock)
        .put("random", record.random);
    if (extras.squad) saved.put("squad", extras.squad->name);
    saved.put("stopped", if_true(record.stage() == Stopped))
        .put("paused", if_true(record.is(Paused)));
    if (extras.interval > 0) saved.put("interval", extras.interval);
    if (last_turn != run.engine.time) saved.put("lastTurn", last_turn);
    saved.put("keys", std::move(keys))
        .put("changed", if_any(std::move(changed)))
        .put("cleared", if_any(std::move(cleared)));
    saved.put("instances", std::move(instances)).put("entered", if_any(std::move(entered)));
    return saved;
  }

  SavedTable trees, declarations;

private:
  struct Instance {
    std::size_t tree = 0;
    Value running = Value::map(), observers = Value::map(), lasting = Value::map();
  };

  /// With those that a tree names, and nothing has given a type.
  static Vector<const Slot*> saved_keys(const Run& run) {
    Vector<const Slot*> all = keys_held(run);
    for (const Slot* slot : run.tree->table().slots) {
      if (run.tag_of(*slot) != 0 && !run.typed(*slot)) all.push_back(slot);
    }
    return all;
  }

  std::size_t key_place(const Slot& key) {
    const auto [known, is_new] = key_places_.try_emplace(&key);
    if (!is_new) return known->second;
    Value saved = Value::map().put("name", key.name);
    if (key.role != KeyRole::Key) saved.put("role", name_of(key.role));
    key.write(saved);
    saved.put("squad", if_true(key.is_squad))
        .put("private", if_true(key.is_private))
        .put("made", if_true(key.own_block != nullptr));
    return known->second = declarations.place_of(std::move(saved));
  }

  std::size_t tree_place(const Template& tree, const Vector<String>& presets) {
    const auto [known, is_new] = tree_places_.try_emplace({&tree, presets});
    if (!is_new) return known->second;
    Value saved =
        Value::map().put("path", tree.path).put("hash", tree.hash).put("shape", tree.shape);
    if (tree.caller) {
      saved.put("above", tree_place(*tree.caller->owner, presets))
          .put("caller", addresses_.of(*tree.caller));
    } else {
      Value names = Value::list();
      for (const String& name : presets) names.add(name);
      saved.put("presets", if_any(std::move(names)));
    }
    Value starts = Value::map();
    for (const auto& [name, start] : starts_of(tree, presets)) starts.put(name, start);
    Value tests = Value::map();
    for (const Owned<Node>& node : tree.nodes) {
      if (!node->test_hash.empty()) tests.put(addresses_.of(*node), node->test_hash);
    }
    return known->second = trees.place_of(
               saved.put("starts", std::move(starts)).put("tests", std::move(tests)));
  }

  void add_instance(Run& run) {
    const std::size_t instance = instances_.size();
    instances_.emplace_back().tree = tree_place(*run.tree, run.record->seen_extras().presets);
    if (is_top_running(run)) {
      add_observers(run, instance, run.tree->top());
      add_running(run, instance, run.tree->top());
    }
    for (const Owned<Node>& node : run.tree->nodes) {
      Value kept = Value::map();
      if (node->is_condition()) write_fields(run, *node, kept);
      if (node->remembers_last && run.at<std::uint32_t>(node->last_at) != 0)
        kept.put("last", run.at<std::uint32_t>(node->last_at) - 1);
      if (kept.size() > 0) instances_[instance].lasting.put(addresses_.of(*node), std::move(kept));
    }
  }

  void add_observers(const Run& run, std::size_t instance, const Node& top) {
    const auto flag_at = [&](std::uint32_t at) {
      return if_true(at != nowhere && run.at(at) != 0);
    };
    for (const Node* node : top.observers) {
      const bool is_retest = includes(run.record->seen_extras().retests, node);
      instances_[instance].observers.put(addresses_.of(*node),
                                         if_any(Value::map()
                                                    .put("passed", flag_at(node->answer_at))
                                                    .put("waits", flag_at(node->wait_at))
                                                    .put("retest", if_true(is_retest))));
    }
  }

  void add_running(Run& run, std::size_t instance, const Node& node) {
    if (!node.is_condition())
      instances_[instance].running.put(addresses_.of(node), state_of(run, node));
    for (const Node* service : node.services)
      instances_[instance].running.put(addresses_.of(*service), state_of(run, *service));
    for (const Node* child : node.children) add_observers(run, instance, *child);
    within_nested(run, node, [&](const Node& /*top*/) { add_instance(run); });
    each_running_child(run, node, [&](const Node& child) { add_running(run, instance, child); });
  }

  static Value state_of(const Run& run, const Node& node) {
    Value saved = Value::map();
    if (node.current_at != nowhere && run.current(node) != 0) saved.put("child", run.current(node));
    Value bound = Value::map();
    for (const Owned<Binding>& binding : node.bindings)
      bound.put(binding->name, run.at<double>(binding->at));
    saved.put("bound", if_any(std::move(bound)));
    if (node.is_service()) saved.put("next", run.at<double>(node.next_run_at));
    // A service with a deviation has drawn its own length.
    const Number* length = length_of(node);
    if (length && !length->binding && run.amount(node.deviation) <= 0)
      saved.put("seconds", length->constant);
    const bool enters_again =
        node.is_latent || (!node.is_service() && (run.at(node.flag_at) & EntersAgain) != 0);
    if (!enters_again) write_fields(run, node, saved);
    return saved;
  }

  Addresses addresses_;
  Vector<Instance> instances_;
  Map<const Slot*, std::size_t> key_places_;
  Map<std::pair<const Template*, Vector<String>>, std::size_t> tree_places_;
};

}  // namespace

Result<Buffer> write_save(Engine& engine) {
  SaveWriter writer;
  Value agents = Value::list();
  for (const int id : engine.roster.ids()) {
    Run run(engine, engine.roster.find(id));
    agents.add(writer.agent(run));
  }
  Value free = Value::list();
  for (const int id : engine.roster.free_ids()) free.add(id);
  Value save = Value::map();
  save.put("format", "espalier-save")
      .put("version", 1)
      .put("seed", engine.seed)
      .put("steps", engine.steps)
      .put("time", engine.time)
      .put("turn", engine.turn);
  save.put("trees", std::move(writer.trees.items))
      .put("keys", std::move(writer.declarations.items));
  save.put("agents", std::move(agents)).put("free", std::move(free));
  Buffer bytes = seal(std::move(save));
  if (bytes.size() > max_file_bytes)
    return Problem{"too-large", "The save would pass the limit of 256 MB."};
  return bytes;
}

}  // namespace espalier::detail
