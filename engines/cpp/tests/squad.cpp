// The example game with no window, for tests. Usage: squad PACK PORT
// It obeys one word a line (step, hit, poll, save or load), and answers each with a line of JSON.
#include "squad.h"

#include <iostream>

#include "../tools/files.h"

int main(int count, char** args) {
  if (count != 3) tools::quit("Usage: squad PACK PORT");
  Squad squad;
  const auto port = static_cast<std::uint16_t>(std::strtol(args[2], nullptr, 10));
  if (const auto problem = squad.start(tools::read_file(args[1]), port))
    tools::quit(problem.message);
  std::string saved;
  for (std::string word; std::cin >> word;) {
    if (word == "save") saved = squad.save();
    else if (word == "poll") squad.poll();
    else if (word != "load") squad.step({{}, false, word == "hit"});
    else if (const auto problem = squad.load(saved)) tools::quit(problem.message);

    const auto& [field, wind_ups] = squad.fight();
    std::cout << std::boolalpha << R"({"time":)" << field.time << R"(,"health":)" << field.health
              << R"(,"held":)" << squad.is_held() << R"(,"raiders":[)";
    for (std::size_t body = 1; body < Field::count; body++) {
      const Mind mind = squad.mind_of(body);
      std::cout << (body > 1 ? "," : "") << R"({"task":")" << mind.task << R"(","token":)"
                << mind.has_token << R"(,"angry":)" << mind.is_angry << R"(,"spears":)"
                << mind.spears << R"(,"windUp":)" << wind_ups[body].value_or(WindUp()).seconds
                << '}';
    }
    std::cout << "]}\n" << std::flush;
  }
}
