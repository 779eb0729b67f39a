#include <chrono>

#include "debug/feed.h"
#include "debug/tcp.h"

#if ESPALIER_LINK

namespace espalier {
namespace detail {

/// What a link and a recorder share: a feed that comes and goes, in a world that may go first.
class FeedHost : public StepHook {
public:
  FeedHost(Engine& engine, Text name, DebugInfo* info)
      : engine_(&engine), name_(name), info_(info ? *info : no_info_) {
    engine.hooks.push_back(this);
  }

  ~FeedHost() override {
    if (!engine_) return;
    auto& all = engine_->hooks;
    all.erase(std::remove(all.begin(), all.end(), this), all.end());
  }

  void leave_world() final {
    closed();
    engine_ = nullptr;
  }

protected:
  /// Tells what is left to tell, and ends the feed for good.
  virtual void closed() = 0;
  void report(Text what) const { engine_->report({}, nullptr, what); }

  Engine* engine_;
  String name_;
  DebugInfo no_info_;
  DebugInfo& info_;
  Owned<Feed> feed_;
};

}  // namespace detail

double Connection::now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class Link::Caller final : public detail::FeedHost {
public:
  Caller(World& world, const LinkOptions& options)
      : FeedHost(*world.engine_, options.name, options.info),
        world_(world),
        own_line_(options.connection ? nullptr : detail::make_tcp(options.port)),
        line_(options.connection ? options.connection : own_line_.get()),
        past_(options.past),
        wait_(options.wait),
        patience_(options.wait) {
    if (line_) renew_feed();
    else report("A link needs a Connection, since ESPALIER_SOCKETS is 0.");
  }
  ~Caller() override { closed(); }

  bool is_connected() const { return feed_ && feed_->teller.is_started(); }
  bool is_held() const override {
    return (patience_ > 0 && waits_until_ < detail::forever) || (feed_ && feed_->is_held());
  }

  bool may_step(double dt) override {
    if (!feed_) return true;
    dt_ = dt;
    poll();
    if (patience_ > 0) {
      waits_until_ = std::min(waits_until_, line_->now() + patience_);
      if (is_connected() && !std::exchange(has_said_waiting_, true))
        feed_->teller.tell(detail::message("waiting"));
      if (line_->now() >= waits_until_) patience_ = 0;
    }
    if (patience_ <= 0 && feed_->may_step()) return true;
    tell_hosts_own();
    return false;
  }

  void stepped() override { tell(&detail::Feed::stepped); }

  void idle() {
    if (!feed_ || engine_->innermost) return;
    poll();
    tell_hosts_own();
  }

  /// A host that goes back in time opens a new feed.
  void restored() override {
    if (!feed_) return;
    if (is_connected()) {
      patience_ = wait_;
      waits_until_ = detail::forever;
      next_dial_ = -detail::forever;
    }
    hang_up(0);
  }

  void closed() override {
    if (!feed_) return;
    tell_hosts_own();
    feed_.reset();
    line_->close();
    patience_ = 0;
  }

private:
  /// Past this many unsent bytes of steps, the editor has fallen behind.
  static constexpr std::size_t most_unsent = 1 << 20;

  std::size_t unsent() const { return feed_->teller.frames.size(); }

  /// Sends what the game's own doings have added to the feed.
  void tell(void (detail::Feed::*news)()) {
    if (!feed_) return;
    const std::size_t before = unsent();
    ((*feed_).*news)();
    backlog_ += unsent() - before;
    write();
  }
  void tell_hosts_own() { tell(&detail::Feed::flush_hosts_own); }

  void renew_feed() { feed_ = make_owned<detail::Feed>(*engine_, &world_, info_, past_); }

  void poll() {
    if (!is_open_ && line_->state() == Connection::State::Closed && line_->now() >= next_dial_) {
      next_dial_ = line_->now() + (patience_ > 0 ? 0.2 : 1);
      line_->dial();
    }
    if (!is_open_ && line_->state() == Connection::State::Open) {
      is_open_ = true;
      feed_->say_hello(name_, dt_);
    }
    // An editor that has hung up may have said why.
    if (is_open_ && !feed_->is_dropping()) read();
    write();
    if (is_open_ && line_->state() == Connection::State::Closed) hang_up(0);
  }

  void read() {
    std::uint8_t part[4096];
    while (heard_.size() < detail::max_message_bytes + 4) {
      const std::size_t count = line_->receive(part, sizeof part);
      if (count == 0) break;
      heard_.insert(heard_.end(), part, part + count);
    }
    std::size_t at = 0;
    while (is_open_ && heard_.size() - at >= 4) {
      std::size_t size = 0;
      for (std::size_t i = 0; i < 4; i++) size = size << 8 | heard_[at + i];
      if (size > detail::max_message_bytes) return refuse("It is past the limit of 32 MB.");
      if (heard_.size() - at - 4 < size) break;
      take({heard_.data() + at + 4, size});
      at += 4 + size;
    }
    if (is_open_) heard_.erase(heard_.begin(), heard_.begin() + static_cast<std::ptrdiff_t>(at));
  }

  void take(Bytes frame) {
    Value data;
    detail::Verdict verdict(data);
    verdict.fault = detail::decode(frame, data);
    const detail::Data command(verdict);
    const Text type = command["type"].text();
    if (type == "bye")
      return give_up(detail::join({"The editor has hung up. ", command["reason"].text()}));
    if (type == "ready") patience_ = 0;
    else feed_->obey(command);
    if (!verdict.is_sound()) return refuse(verdict.fault);
    commands_++;
  }

  void write() {
    detail::Buffer& frames = feed_->teller.frames;
    std::size_t sent = 0;
    while (sent < frames.size()) {
      const std::size_t count = line_->send({frames.data() + sent, frames.size() - sent});
      if (count == 0) break;
      sent += count;
    }
    frames.erase(frames.begin(), frames.begin() + static_cast<std::ptrdiff_t>(sent));
    backlog_ = std::min(backlog_, frames.size());
    if (!feed_->teller.fault.empty()) say_bye(std::exchange(feed_->teller.fault, {}));
    else if (feed_->is_dropping() && frames.empty()) feed_->recover();
    else if (!feed_->is_dropping() && backlog_ > most_unsent) feed_->drop();
  }

  void refuse(Text why) {
    say_bye(detail::join({"Message ", detail::digits(commands_ + 1), " is refused. ", why}));
  }

  void say_bye(const String& reason) {
    feed_->teller.tell(detail::message("bye").put("reason", reason));
    line_->send(feed_->teller.frames);
    give_up(reason);
  }

  void give_up(const String& why) {
    hang_up(10);
    if (std::exchange(last_fault_, why) != why) report(why);
  }

  /// It dials again no sooner than after `rest` seconds.
  void hang_up(double rest) {
    renew_feed();
    line_->close();
    heard_.clear();
    backlog_ = commands_ = 0;
    is_open_ = has_said_waiting_ = false;
    next_dial_ = std::max(next_dial_, line_->now() + rest);
  }

  World& world_;
  Owned<Connection> own_line_;
  Connection* line_;
  detail::Buffer heard_;
  /// The unsent bytes that steps have made, as against answers to commands.
  std::size_t backlog_ = 0;
  std::size_t commands_ = 0;
  double dt_ = 0, next_dial_ = -detail::forever;
  std::size_t past_;
  double wait_;
  /// How long the coming step is to wait for an editor. It is 0 once that is over.
  double patience_;
  double waits_until_ = detail::forever;
  bool is_open_ = false, has_said_waiting_ = false;
  String last_fault_;
};

Link::Link(World& world, const LinkOptions& options)
    : caller_(make_owned<Caller>(world, options)) {}
Link::~Link() = default;
bool Link::is_connected() const { return caller_->is_connected(); }
bool Link::is_held() const { return caller_->is_held(); }
void Link::poll() { caller_->idle(); }

/// A feed with nobody at the other end.
class Recorder::Writer final : public detail::FeedHost {
public:
  Writer(World& world, RecordingSink& sink, Text name, DebugInfo* info)
      : FeedHost(*world.engine_, name, info), sink_(sink) {
    restored();
  }
  ~Writer() override { closed(); }

  bool is_held() const override { return false; }

  bool may_step(double /*dt*/) override {
    // The step before never ran, since a debugger holds the AI.
    if (std::exchange(is_in_step_, true) && feed_) feed_->flush_hosts_own();
    store();
    return true;
  }

  void stepped() override {
    is_in_step_ = false;
    if (!feed_) return;
    feed_->stepped();
    if (engine_->steps % 600 == 1) feed_->tell_memory();
    store();
  }

  /// Begins another part.
  void restored() override {
    feed_.reset();
    if (written_ > detail::max_file_bytes) return;
    feed_ = make_owned<detail::Feed>(*engine_, nullptr, info_, 0U);
    feed_->say_hello(name_, engine_->dt);
    feed_->start();
    store();
  }

  void closed() override {
    if (feed_) feed_->flush_hosts_own();
    store();
    feed_.reset();
  }

private:
  void store() {
    if (!feed_) return;
    detail::Teller& teller = feed_->teller;
    written_ += teller.frames.size();
    if (written_ > detail::max_file_bytes) teller.fault = "It has reached the limit of 256 MB.";
    if (!teller.fault.empty()) {
      const String why = "The recording has stopped. " + teller.fault;
      feed_.reset();
      return report(why);
    }
    if (!teller.frames.empty()) sink_.write(teller.frames);
    teller.frames.clear();
  }

  RecordingSink& sink_;
  std::size_t written_ = 0;
  bool is_in_step_ = false;
};

Recorder::Recorder(World& world, RecordingSink& sink, Text name, DebugInfo* info)
    : writer_(make_owned<Writer>(world, sink, name, info)) {}
Recorder::~Recorder() = default;

}  // namespace espalier

#endif
