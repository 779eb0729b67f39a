// A game with exceptions, which is built from the library's two files. Each of its calls throws in
// turn, and it prints what became of that. Usage: throwing PACK
#include <cstdio>
#include <fstream>
#include <iterator>

#include "espalier/espalier.h"

#ifdef __cpp_exceptions

#include <stdexcept>

using namespace espalier;

namespace {

Text thrower;

void reach(const char* name) {
  if (thrower == name) throw std::runtime_error(name);
}

void print(Text text) { std::printf("%s;", String(text).c_str()); }

struct Reload final : Task {
  explicit Reload(Params& /*params*/) {}
  void enter(Call& /*call*/) override { reach("enter"); }
  Status tick(Call& call) override {
    if (call.clock() == 1) return Status::Running;
    reach("tick");
    call.emit("Done");
    return Status::Success;
  }
  void exit(Call& /*call*/, Ending ending) override {
    print(name_of(ending));
    reach("exit");
  }
};

struct Armed final : Condition {
  explicit Armed(Params& /*params*/) {}
  bool test(Call& /*call*/) override {
    reach("test");
    return true;
  }
};

struct Listen final : Service {
  explicit Listen(Params& /*params*/) {}
  void run(Call& /*call*/, double /*elapsed*/) override { reach("run"); }
};

struct Printer final : Game {
  void on_signal(Agent /*sender*/, Text /*name*/) override { reach("signal"); }
  void on_fault(Agent /*agent*/, const NodeInfo* /*node*/, Text message) override {
    print(message);
  }
};

}  // namespace

int main(int count, char** args) {
  std::ifstream file(args[count - 1], std::ios::binary);
  const Code code = Code().add<Reload>("Reload").add<Armed>("Armed").add<Listen>("Listen");
  const Result<Pack> pack = Pack::open(std::string(std::istreambuf_iterator<char>(file), {}), code);
  for (const Text name : {"enter", "tick", "exit", "test", "run", "signal"}) {
    thrower = name;
    Printer printer;
    World world(*pack, {1, &printer});
    if (!world.spawn("main.bt.json")) return 1;
    for (int i = 0; i < 2; i++) world.step(1);
    std::puts("");
  }
}

#endif
