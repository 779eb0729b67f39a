// The work of `npm run bench:runtime` through the public API, and as a hand-written loop. It runs
// one round for each line that it is given, so that it can take turns with the JavaScript runtime.
// Usage: bench PACK
#include <array>
#include <cinttypes>
#include <cstring>
#include <ctime>

#include "files.h"

using namespace espalier;

namespace {

constexpr std::size_t agents = 10000, gates = 8;
constexpr Key keys[gates] = {"k0", "k1", "k2", "k3", "k4", "k5", "k6", "k7"};
using Counts = std::array<std::uint32_t, gates + 1>;

std::size_t live_bytes = 0, allocated_bytes = 0;

/// Each block begins with its size.
void* allocate_counted(std::size_t bytes, void* /*user*/) {
  auto* block = static_cast<std::max_align_t*>(std::malloc(sizeof(std::max_align_t) + bytes));
  std::memcpy(block, &bytes, sizeof bytes);
  live_bytes += bytes;
  allocated_bytes += bytes;
  return block + 1;
}

void release_counted(void* memory, void* /*user*/) {
  std::max_align_t* block = static_cast<std::max_align_t*>(memory) - 1;
  std::size_t bytes = 0;
  std::memcpy(&bytes, block, sizeof bytes);
  live_bytes -= bytes;
  std::free(block);
}

class Count final : public Task {
public:
  Count(Params& params, Counts* counts) : count_((*counts)[params.get<std::size_t>("leaf")]) {}

  Status tick(Call& /*call*/) override {
    count_++;
    return Status::Running;
  }

private:
  std::uint32_t& count_;
};

struct Trees {
  explicit Trees(Bytes pack)
      : world(tools::must(Pack::open(pack, Code().add<Count>("Count", &counts)))) {
    for (std::size_t i = 0; i < agents; i++) tools::must(world.spawn("main.bt.json"));
  }
  void write(std::size_t agent, std::size_t gate, bool value) const {
    world.agent(static_cast<int>(agent)).set(keys[gate], value);
  }
  void step() { world.step(1.0 / 60); }

  Counts counts{};
  World world;
};

/// The limit: no tree, and each agent remembers which leaf it is at.
struct PlainLoop {
  void write(std::size_t agent, std::size_t gate, bool value) {
    open[agent][gate] = value;
    leaf[agent] = 0;
    while (leaf[agent] < gates && !open[agent][leaf[agent]]) leaf[agent]++;
  }
  void step() {
    for (const std::uint8_t each : leaf) counts[each]++;
  }

  Counts counts{};
  std::array<std::array<bool, gates>, agents> open{};
  std::array<std::uint8_t, agents> leaf{};
};

/// The same writes as scripts/bench/runtime/workload.ts makes.
template <class Crowd> class Driver {
public:
  explicit Driver(Crowd& crowd) : crowd_(crowd) {
    for (std::size_t i = 0; i < agents * gates; i++)
      crowd.write(i / gates, i % gates, draw() < 0.3);
    for (int i = 0; i < 8; i++) frame();
    for (const std::uint32_t count : crowd.counts) std::printf("%" PRIu32 " ", count);
    std::printf("\n");
  }

  /// The processor's nanoseconds for an agent-step, over a round of 80 ms.
  double time_round() {
    const std::clock_t start = std::clock();
    const std::size_t before = frames;
    double seconds = 0;
    for (; seconds < 0.08; frames++) {
      frame();
      seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    return seconds * 1e9 / static_cast<double>((frames - before) * agents);
  }

  std::size_t frames = 0;

private:
  void frame() {
    for (int i = 0; i < 100; i++) {
      const auto agent = static_cast<std::size_t>(draw() * agents);
      const auto gate = static_cast<std::size_t>(draw() * gates);
      crowd_.write(agent, gate, draw() < 0.3);
    }
    crowd_.step();
  }

  double draw() {
    std::uint32_t x = state_ += 0x9e3779b9U;
    x = (x ^ x >> 16) * 0x21f0aaadU;
    x = (x ^ x >> 15) * 0x735a2d97U;
    return ((x ^ x >> 15) >> 2) / 1073741824.0;
  }

  Crowd& crowd_;
  std::uint32_t state_ = 1;
};

}  // namespace

int main(int count, char** args) {
  if (count != 2) tools::quit("Usage: bench PACK");
  set_allocator({allocate_counted, release_counted, nullptr});
  const Value pack = tools::read_cbor(args[1]);
  const std::size_t before = live_bytes;
  Trees trees(pack.text());
  Driver with_trees(trees);
  static PlainLoop loop;
  Driver by_hand(loop);
  const double bytes_per_agent = static_cast<double>(live_bytes - before) / agents;

  allocated_bytes = 0;
  while (std::fflush(stdout) == 0 && std::getchar() == '\n') {
    const double ns = with_trees.time_round();
    std::printf("%f %f %f %f\n", ns, by_hand.time_round(), bytes_per_agent,
                static_cast<double>(allocated_bytes) / static_cast<double>(with_trees.frames));
  }
}
