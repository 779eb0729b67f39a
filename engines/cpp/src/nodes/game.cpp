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
    run.has_failed_entry = !run.guard([&] { code().enter(run.call); });
  }
  Status tick(Run& run) const override {
    return std::exchange(run.has_failed_entry, false) ? Status::Failure
                                                      : run.tick_game_task(code());
  }
  void exit(Run& run, Ending ending) const override {
    run.guard([&] { code().exit(run.call, ending); });
  }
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
    if (!run.guard([&] { code().start(run.call, {run.record->id, run.engine.tickets}); }))
      latent_of(run, *this) = {0, Status::Failure};
  }
  Status tick(Run& run) const override {
    const Latent entry = latent_of(run, *this);
    if (entry.serial == 0 || entry.result == Status::Running) return entry.result;
    const bool is_sound = run.guard([&] { code().finished(run.call, entry.result); });
    return is_sound ? entry.result : Status::Failure;
  }
  void exit(Run& run, Ending /*ending*/) const override { drop(run); }

  void drop(Run& run) const override {
    const Latent entry = std::exchange(latent_of(run, *this), {});
    if (entry.serial != 0 && entry.result == Status::Running)
      run.guard([&] { code().cancel({run.record->id, entry.serial}); }, type);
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
    // If it throws it refuses, whether or not it is inverted.
    bool answer = invert;
    run.guard([&] { answer = code().test(run.call); });
    return answer;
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
    run.guard([&] { code().enter(run.call); });
  }
  void serve(Run& run) const override {
    const double elapsed = run.clock() - std::exchange(after_vars<double>(run), run.clock());
    run.guard([&] { code().run(run.call, elapsed); });
  }
  void exit(Run& run, Ending ending) const override {
    run.guard([&] { code().exit(run.call, ending); });
  }
};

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
