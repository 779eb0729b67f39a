// A libFuzzer target for the readers of packs, saves and commands. An input is two bytes of length,
// high byte first, a pack of that length, and then a save, another pack or the editor's frames.
// Checksums are put right, so that changes get past them, and whatever is accepted is run.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "espalier/espalier.h"

using namespace espalier;

namespace {

String sealed(Text bytes) {
  String file(bytes);
  if (file.size() < 4) return file;
  const std::uint32_t sum = hash_of(bytes.substr(0, bytes.size() - 4));
  for (std::size_t i = 0; i < 4; i++) file[file.size() - 1 - i] = static_cast<char>(sum >> (8 * i));
  return file;
}

struct QuietGame final : Game {
  void on_fault(Agent /*agent*/, const NodeInfo* /*node*/, Text /*message*/) override {}
};

/// An editor that says the same whatever it is told.
struct Script final : Connection {
  void dial() override {}
  void close() override {}
  State state() override { return State::Open; }
  std::size_t send(Bytes bytes) override { return bytes.size; }
  std::size_t receive(std::uint8_t* into, std::size_t room) override {
    const std::size_t count = std::min(room, rest.size());
    std::copy_n(rest.data(), count, into);
    rest.remove_prefix(count);
    return count;
  }
  double now() override { return 0; }
  Text rest;
};

void run(World& world) {
  for (int i = 0; i < 6; i++) world.step(0.3);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const Text input(reinterpret_cast<const char*>(data + 2), size - 2);
  const Text first = input.substr(0, std::size_t{data[0]} << 8 | data[1]);
  const Text second = input.substr(first.size());
  Result<Pack> pack = Pack::open(sealed(first));
  if (!pack) return 0;

  QuietGame game;
  Script editor;
  editor.rest = second;
  World world(*pack, {1, &game});
  for (const Text tree : pack->trees()) {
    for (int i = 0; i < 2; i++)
      world.spawn(tree, Entity::None, pack->presets(tree))->set_squad("squad");
  }
  run(world);
  {
    LinkOptions options;
    options.connection = &editor;
    const Link link(world, options);
    run(world);
  }
  if (Result<Pack> next = Pack::open(sealed(second)); next && world.reload(*next)) run(world);
  if (world.load(sealed(second))) run(world);
  if (auto save = world.save(); save && world.load(*save)) run(world);
  return 0;
}
