// Plays the jobs of `npm run conform`, through the public API. docs/conformance.md gives the rows.
// Usage: conform JOBS RESULTS
#include <cmath>

#include "files.h"

using namespace espalier;

namespace {

Value address_of(const NodeInfo* node) { return node ? Value(node->address()) : Value(nullptr); }

Value spelt(const Value& value) {
  if (value.is(Value::Kind::List)) {
    Value items = Value::list();
    for (const Value& item : value) items.add(spelt(item));
    return items;
  }
  const double number = value.number();
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  return number == 0 && std::signbit(number) ? Value("-0") : value;
}

/// Missing for an event that the whole trace leaves out.
Value row_of(const TraceEvent& it) {
  using Kind = TraceEvent::Kind;
  const Text kind = name_of(it.kind);
  const Value node = address_of(it.node);
  Value items = Value::list();
  switch (it.kind) {
    case Kind::Enter:
    case Kind::Service: return Value::list({kind, node, name_of(it.node->kind), it.node->id});
    case Kind::Exit:
      return Value::list({name_of(it.ending), node, name_of(it.node->kind), it.node->id});
    case Kind::Refuse: return Value::list({kind, node, address_of(it.by)});
    case Kind::Abort:
      for (const Text key : it.keys) items.add(key);
      return Value::list({kind, node, name_of(it.reason), address_of(it.by), items});
    case Kind::Transition: return Value::list({kind, node, it.name, it.trigger});
    case Kind::Scores:
      for (const Scored& child : it.scores) items.add(spelt(child.score));
      return it.node->kind == NodeKind::Composite ? Value::list({kind, node, items}) : Value();
    case Kind::Hold: return Value::list({it.holding ? "hold" : "release", node});
    case Kind::Wait:
    case Kind::Error: return Value::list({kind, node});
    case Kind::Write:
      if (!it.value.exists()) return Value::list({"unset", name_of(it.role), it.name});
      return Value::list({kind, name_of(it.role), it.name, spelt(it.value)});
    case Kind::Event:
    case Kind::Signal: return Value::list({kind, it.name});
    case Kind::Log: return Value::list({kind, it.cause});
    case Kind::Draw: return Value::list({kind, it.value});
    case Kind::Token: break;
  }
  return {};
}

class Tracer final : public Game {
public:
  explicit Tracer(bool names_agents) : names_agents_(names_agents) {}

  void on_trace(const TraceEvent& event) override {
    const Value row = row_of(event);
    if (!row.exists()) return;
    Value whole = names_agents_ ? Value::list({event.agent}) : Value::list();
    for (const Value& item : row) whole.add(item);
    rows_.add(std::move(whole));
  }

  // A dynamic subtree that cannot run fails its task, which the trace shows.
  void on_fault(Agent /*agent*/, const NodeInfo* /*node*/, Text /*message*/) override {}

  Value take_rows() { return std::exchange(rows_, Value::list()); }

private:
  bool names_agents_;
  Value rows_ = Value::list();
};

void spawn_all(World& world, const Value& job) {
  Vector<Text> presets;
  for (const Value& name : job["presets"]) presets.push_back(name.text());
  const int count = job["agents"].exists() ? static_cast<int>(job["agents"].number()) : 1;
  for (int i = 0; i < count; i++)
    tools::must(world.spawn(job["tree"].text(), Entity::None, presets));
  if (!job["agents"].exists()) return;
  for (Agent agent : world.agents()) agent.set_squad("squad");
}

void apply(World& world, const Value& input) {
  Agent agent = world.agent(static_cast<int>(input["agent"].number()));
  const Value& set = input["set"];
  for (std::size_t i = 0; i < set.size(); i++) {
    if (!agent.set(set.name_at(i), set.at(i)))
      tools::quit(String(set.name_at(i)) + " does not take its input.");
  }
  if (!input["send"].text().empty()) agent.send(input["send"].text());
  if (input["pause"].exists()) agent.pause(input["pause"].is_true());
  if (input["interval"].exists()) agent.set_interval(input["interval"].number());
  if (input["stepAlone"].exists()) agent.step(input["stepAlone"].number());
}

struct Recording final : RecordingSink {
  void write(Bytes bytes) override { all.append(bytes.data, bytes.data + bytes.size); }
  String all;
};

Value play(const Value& job) {
  Tracer tracer(job["agents"].exists());
  World world(tools::must(Pack::open(job["pack"].text())),
              {static_cast<std::uint32_t>(job["seed"].number()), &tracer});
  if (job["load"].exists()) tools::must(world.load(job["load"].text()));
  else spawn_all(world, job);

  Recording recording;
  Owned<Recorder> recorder =
      job["records"].is_true() ? make_owned<Recorder>(world, recording) : nullptr;
  Value trace = Value::list();
  const Value& reload = job["reload"];
  while (static_cast<double>(world.steps()) < job["steps"].number()) {
    const auto step = static_cast<double>(world.steps());
    const bool is_traced = step >= job["traceFrom"].number();
    world.trace_all(is_traced);
    if (reload.exists() && reload["step"].number() == step)
      tools::must(world.reload(tools::must(Pack::open(reload["pack"].text()))));
    for (const Value& input : job["inputs"]) {
      if (input["step"].number() == step) apply(world, input);
    }
    world.step(job["dt"].number());
    if (is_traced) trace.add(tracer.take_rows());
  }
  Value played = Value::map();
  if (job["saves"].is_true()) played.put("save", Value::bytes(tools::must(world.save())));
  world.trace_all();
  for (Agent agent : world.agents()) agent.despawn();
  recorder.reset();
  if (!recording.all.empty()) played.put("recording", Value::bytes(recording.all));
  return played.put("trace", std::move(trace.add(tracer.take_rows())));
}

}  // namespace

int main(int count, char** args) {
  if (count != 3) tools::quit("Usage: conform JOBS RESULTS");
  Value results = Value::list();
  for (const Value& job : tools::read_cbor(args[1])) results.add(play(job));
  tools::write_cbor(args[2], results);
}
