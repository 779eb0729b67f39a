// The link and the recorder of a world, which only the debug library has.
#pragma once

#include <algorithm>
#include <optional>

#include "core.h"

#if ESPALIER_LINK

namespace espalier::godot {

class Debugging final : public DebugInfo, public RecordingSink {
public:
  explicit Debugging(Core& core) : core_(core) {}
  ~Debugging() override {
    link.reset();
    recorder_.reset();
  }

  void dial(Text name, int port, double wait, int past) {
    LinkOptions options;
    options.name = name;
    options.port = static_cast<std::uint16_t>(port);
    options.wait = wait;
    options.past = static_cast<std::size_t>(std::max(past, 0));
    options.info = this;
    link.emplace(*core_.world, options);
  }

  /// Into a `FileAccess`. Null ends the recording.
  void record(Text name, const Variant& file) {
    recorder_.reset();
    file_ = file;
    if (file.is_true()) recorder_.emplace(*core_.world, *this, name, this);
  }

  String name_of(Entity entity, int /*agent*/) override {
    const Variant name = core_.keys.entities.object(entity).call("get_name");
    return name.is_true() ? name.text() : String();
  }

  Vector<Entity> bystanders() override {
    const Variant nodes = core_.host().call("_bystanders");
    Vector<Entity> all;
    for (int i = 0, size = nodes.size(); i < size; i++)
      all.push_back(core_.keys.entities.number(nodes.at(i)));
    return all;
  }

  /// At once, so that a recording outlasts a crash.
  void write(Bytes bytes) override {
    file_.call("store_buffer", Variant::of_bytes(bytes));
    file_.call("flush");
  }

  std::optional<Link> link;

private:
  Core& core_;
  Variant file_;
  std::optional<Recorder> recorder_;
};

}  // namespace espalier::godot

#endif
