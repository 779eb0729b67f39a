// A game for the link's tests: one agent, which steps by a tenth of a second.
// Usage: game PACK PORT
#include <chrono>
#include <thread>

#include "../tools/files.h"

using namespace espalier;

int main(int count, char** args) {
  if (count != 3) tools::quit("Usage: game PACK PORT");
  World world(tools::must(Pack::open(tools::read_cbor(args[1]).text())));
  tools::must(world.spawn("main.bt.json"));
  LinkOptions options;
  options.name = "Native";
  options.port = static_cast<std::uint16_t>(std::atoi(args[2]));
  options.wait = 600;
  const Link link(world, options);
  // It ends by itself once the editor has come and gone.
  for (bool was_connected = false; link.is_connected() || !was_connected;) {
    was_connected = link.is_connected();
    world.step(0.1);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}
