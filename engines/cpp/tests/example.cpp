// The manual's example, which is built from the library's two files. Usage: example PACK
#include <cstdio>
#include <fstream>
#include <iterator>

#include "espalier/espalier.h"

using namespace espalier;

// One object serves all agents, so what differs between them is a Var or a key.
struct Reload : Task {
  explicit Reload(Params& params) : rounds(params.number("rounds")), loaded(params.var("loaded")) {}

  Status tick(Call& call) override {
    call.set("ammo", ++call.var(loaded));
    return call.var(loaded) < call.number(rounds) ? Status::Running : Status::Success;
  }

  Number rounds;
  Var loaded;
};

Problem play(Bytes file) {
  Result<Pack> pack = Pack::open(file, Code().add<Reload>("Reload"));
  if (!pack) return pack.problem;
  World world(*pack);
  Result<Agent> soldier = world.spawn("trees/soldier.bt.json");
  if (!soldier) return soldier.problem;
  soldier->set("armed", true);
  for (int frame = 0; frame < 60; frame++) world.step(1.0 / 60);
  std::printf("%g\n", soldier->get_number("ammo"));
  return {};
}

int main(int count, char** args) {
  std::ifstream file(args[count - 1], std::ios::binary);
  const Problem problem = play(std::string(std::istreambuf_iterator<char>(file), {}));
  std::fputs(problem.message.c_str(), stderr);
  return problem ? 1 : 0;
}
