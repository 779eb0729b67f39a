// The whole game but for its window: the field, the raiders' trees, saves, and the link.
#pragma once

#include <memory>
#include <string>

#include "nodes.h"

inline constexpr std::array<espalier::Text, Field::count> names = {
    "Player", "Brute 1", "Brute 2", "Skirmisher 1", "Skirmisher 2", "Skirmisher 3"};
constexpr bool is_brute(std::size_t body) { return body == 1 || body == 2; }

/// What a raider's tree is up to.
struct Mind {
  espalier::Text task;
  bool has_token = false, is_angry = false;
  int spears = 0;
};

class Squad final : public espalier::Game {
public:
  static constexpr double dt = 1.0 / 60;

  /// Call it once, with a baked pack. A debug build then dials the app on this port.
  espalier::Problem start(espalier::Bytes pack, std::uint16_t port);
  /// While the debugger holds the AI, the field stands still too.
  void step(const Controls& controls);
  /// Lets the link work in a frame with no step.
  void poll();
  std::string save() const;
  /// One that is refused changes nothing.
  espalier::Problem load(espalier::Text saved);

  const Fight& fight() const { return fight_; }
  Mind mind_of(std::size_t body) const;
  bool is_linked() const;
  bool is_held() const;

private:
  bool locate(espalier::Entity entity, espalier::Vec3& position) override;
  void hit_raiders();
  void land_blows();

  Fight fight_;
  std::unique_ptr<espalier::World> world_;
  /// By body. An agent keeps its id in a save, so these outlast a load.
  std::array<espalier::Agent, Field::count> agents_;

#if ESPALIER_LINK
  struct Names final : espalier::DebugInfo {
    espalier::String name_of(espalier::Entity entity, int /*agent*/) override {
      return espalier::String(body_of(entity) < Field::count ? names[body_of(entity)] : "");
    }
    espalier::Vector<espalier::Entity> bystanders() override { return {entity_of(Field::player)}; }
  } names_;
  std::unique_ptr<espalier::Link> link_;
#endif
};
