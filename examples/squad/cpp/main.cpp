// The window and the keys. Usage: squad [PORT], where PORT is the one on which the app listens.
#define SDL_MAIN_HANDLED
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "draw.h"

namespace {

/// The pack and the save lie beside the program.
std::string path_of(const char* name) {
  char* folder = SDL_GetBasePath();
  std::string path = std::string(folder ? folder : "") + name;
  SDL_free(folder);
  return path;
}

std::string read_file(const char* name) {
  std::ifstream file(path_of(name), std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

int fail(const char* what, const char* why) {
  std::fprintf(stderr, "%s: %s\n", what, why);
  return 1;
}

const char* save(const Squad& squad) {
  std::ofstream file(path_of("squad.save"), std::ios::binary);
  return file << squad.save() << std::flush ? "Saved" : "Could not save";
}

const char* load(Squad& squad) {
  const espalier::Problem problem = squad.load(read_file("squad.save"));
  if (!problem) return "Loaded";
  fail("squad.save", problem.message.c_str());
  return "Could not load";
}

void read_held_keys(Controls& controls) {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  const auto held = [&](int key, int other) { return keys[key] || keys[other] ? 1.0 : 0.0; };
  controls.walk = {
      held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
      held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - held(SDL_SCANCODE_UP, SDL_SCANCODE_W)};
  controls.shield = held(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT) > 0;
}

void play(Squad& squad, SDL_Renderer* renderer) {
  Controls controls;
  const char* notice = "";
  Uint64 noticed_at = 0;
  double owed = 0;
  for (Uint64 before = SDL_GetTicks64();;) {
    const Uint64 now = SDL_GetTicks64();
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_QUIT) return;
      if (event.type != SDL_KEYDOWN || event.key.repeat) continue;
      const SDL_Keycode key = event.key.keysym.sym;
      if (key == SDLK_ESCAPE) return;
      if (key == SDLK_SPACE) controls.hit = true;
      if (key != SDLK_F5 && key != SDLK_F9) continue;
      notice = key == SDLK_F5 ? save(squad) : load(squad);
      noticed_at = now;
    }
    read_held_keys(controls);

    // Steps are of one length, however fast the display is.
    owed = std::min(owed + static_cast<double>(now - before) / 1000, 0.25);
    before = now;
    while (owed >= Squad::dt) {
      owed -= Squad::dt;
      squad.step(controls);
      controls.hit = false;
    }
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    draw(Canvas(renderer), squad, now - noticed_at < 2000 ? notice : "");
    SDL_RenderPresent(renderer);
    // Not every display waits for its frame.
    if (const Uint64 spent = SDL_GetTicks64() - now; spent < 15)
      SDL_Delay(static_cast<Uint32>(15 - spent));
  }
}

}  // namespace

int main(int count, char** args) {
  const long port = count > 1 ? std::strtol(args[1], nullptr, 10) : 7439;
  if (port < 1 || port > 65535) return fail("That is no port", args[1]);
  Squad squad;
  if (const auto problem = squad.start(read_file("squad.pack"), static_cast<std::uint16_t>(port)))
    return fail("squad.pack", problem.message.c_str());

  SDL_SetMainReady();
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(window_width, window_height, SDL_WINDOW_RESIZABLE, &window,
                                  &renderer) != 0)
    return fail("No window could be opened", SDL_GetError());
  SDL_SetWindowTitle(window, "Squad");
  SDL_RenderSetLogicalSize(renderer, window_width, window_height);
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
  play(squad, renderer);
  SDL_Quit();
}
