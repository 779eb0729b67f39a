// The game's code as nodes. The state of each begins with the game's own numbers.
#include "nodes/operations.h"

namespace espalier {
namespace detail {
namespace {

template <class Played> class GameNode : public Node {
protected:
  GameNode(const Site& site, Owned<NodeCode> made, std::size_t more_bytes)
      : owned_(std::move(made)) {
    bytes = 8 * site.vars.size() + more_bytes;
  }

  Played& code() const { return static_cast<Played&>(*owned_); }
  template <class T> T& after_vars(const Run& run) const {
    return view<T>(&run.state(*this) + 8 * vars.size());
  }

  void reset_vars(const Run& run) const {
    for (std::uint32_t i = 0; i < vars.size(); i++)
      run.at<double>(state_at + 8 * i) = vars[i].start;
  }

private:
  Owned<NodeCode> owned_;
};

class GameTask final : public GameNode<Task> {
public:
  GameTask(const Site& site, Owned<NodeCode> made) : GameNode(site, std::move(made), 0) {
    game_task = &code();
  }

  void enter(Run& run) const override {
    reset_vars(run);
    code().enter(run.call);
  }
  Status tick(Run& run) const override { return code().tick(run.call); }
  void exit(Run& run, Ending ending) const override { code().exit(run.call, ending); }
};

class GameLatentTask final : public GameNode<LatentTask> {
public:
  GameLatentTask(const Site& site, Owned<NodeCode> made)
      : GameNode(site, std::move(made), sizeof(Latent)) {
    is_latent = true;
  }

  void enter(Run& run) const override {
    reset_vars(run);
    latent_of(run, *this) = {++run.engine.tickets, Status::Running};
    code().start(run.call, {run.record->id, run.engine.tickets});
  }
  Status tick(Run& run) const override { return latent_of(run, *this).result; }
  void exit(Run& run, Ending /*ending*/) const override { drop(run); }

  void drop(Run& run) const override {
    const Latent entry = std::exchange(latent_of(run, *this), {});
    if (entry.serial != 0 && entry.result == Status::Running)
      code().cancel({run.record->id, entry.serial});
  }
};

/// After its numbers, if it has any, comes a byte that says that they have had their starting
/// values.
class GameCondition final : public GameNode<Condition> {
public:
  GameCondition(const Site& site, Owned<NodeCode> made)
      : GameNode(site, std::move(made), site.vars.empty() ? 0 : 1) {}

  bool test(Run& run) const override {
    if (!vars.empty() && std::exchange(after_vars<std::uint8_t>(run), std::uint8_t{1}) == 0)
      reset_vars(run);
    return code().test(run.call);
  }
};

/// After its numbers comes the clock of its last run.
class GameService final : public GameNode<Service> {
public:
  GameService(const Site& site, Owned<NodeCode> made) : GameNode(site, std::move(made), 8) {
    fields = {{"ran", Field::Form::Number}};
  }

  void enter(Run& run) const override {
    reset_vars(run);
    after_vars<double>(run) = run.clock();
    code().enter(run.call);
  }
  void serve(Run& run) const override {
    code().run(run.call, run.clock() - std::exchange(after_vars<double>(run), run.clock()));
  }
  void exit(Run& run, Ending ending) const override { code().exit(run.call, ending); }
};

/// The name by which the game's code knows a key that a parameter names.
Key key_in(Site& site, const Data& arg) {
  return arg["name"].text_or(site.keys.at(arg["key"]).name);
}

}  // namespace

Owned<Node> make_game_node(Site& site, const Code::Maker& maker) {
  Params params(site);
  Owned<NodeCode> made = maker.make(params);
  if (!site.packed["type"].must(made != nullptr, "one that the game's maker can make"))
    return make_owned<Node>();
  switch (maker.plays) {
    case Code::Plays::Task: return make_owned<GameTask>(site, std::move(made));
    case Code::Plays::LatentTask: return make_owned<GameLatentTask>(site, std::move(made));
    case Code::Plays::Condition: return make_owned<GameCondition>(site, std::move(made));
    case Code::Plays::Service: break;
  }
  return make_owned<GameService>(site, std::move(made));
}

}  // namespace detail

const NodeInfo& Params::node() const { return site_.info; }
bool Params::has(Text name) const { return site_.has(name); }
Number Params::number(Text name) {
  return site_.number(name, {-detail::forever, detail::forever, false});
}
bool Params::flag(Text name) { return site_[name].boolean(); }
Text Params::text(Text name) { return site_[name].text(); }
Key Params::key(Text name) { return detail::key_in(site_, site_[name]); }
const Value& Params::value(Text name) { return site_[name].value(); }

Vec3 Params::vector(Text name) {
  const Vector<detail::Data> axes = site_[name].list(3);
  if (!site_[name].must(axes.size() >= 2, "a vector")) return {};
  return {axes[0].number(), axes[1].number(), axes.size() == 3 ? axes[2].number() : 0};
}

Vector<Key> Params::keys(Text name) {
  Vector<Key> all;
  for (const detail::Data& arg : site_[name].list()) all.push_back(detail::key_in(site_, arg));
  return all;
}

Var Params::var(Text name, double start) {
  site_.vars.push_back({String(name), start});
  return {site_.vars.size() - 1};
}

void Params::observe(Text key) {
  const detail::Slot* alias = site_.scope->alias(key);
  site_.observe(alias ? *alias : site_.keys.named(key));
}

Code& Code::add_maker(Text type, Shared<const Maker> maker) {
  makers_[String(type)] = std::move(maker);
  return *this;
}

Code& Code::advise(Text on_missing) {
  advice_ = on_missing;
  return *this;
}

Code& Code::allow_missing() {
  allows_missing_ = true;
  return *this;
}

}  // namespace espalier
