// A libFuzzer target for the readers of packs, saves and messages, which scripts/cpp/fuzz.ts runs.
// FUZZ_READER names the reader, and FUZZ_PACKS a file of sound packs. An input is a byte that picks
// one of those, and then a pack, a save or a list of messages. Checksums and frames are put right,
// so that changes get past them, and whatever is accepted is run.
#include <algorithm>
#include <cmath>
#include <random>
#include <string>

#include "../tools/files.h"

using namespace espalier;

namespace {

/// One item of some CBOR, by its places there. A map's member begins with its name.
struct Item {
  Text name;
  std::size_t member, start, end, parent;
};

/// Goes through CBOR without decoding it, which under the sanitizers takes longer than a run does.
class Items {
public:
  explicit Items(Text bytes) : bytes_(bytes) {
    if (!scan({}, 0, 0, 0) || at_ != bytes.size()) all.clear();
  }
  Text text_of(const Item& item) const { return bytes_.substr(item.start, item.end - item.start); }

  std::vector<Item> all;

private:
  bool scan(Text name, std::size_t member, std::size_t parent, int depth) {
    const std::size_t start = at_;
    if (at_ >= bytes_.size() || depth > 100) return false;
    const auto head = static_cast<std::uint8_t>(bytes_[at_++]);
    std::size_t size = head & 31U;
    if (size > 27) return false;
    if (size >= 24) {
      const Text digits = bytes_.substr(at_, std::size_t{1} << (size - 24));
      size = 0;
      for (const char byte : digits) size = size << 8 | static_cast<std::uint8_t>(byte);
      at_ += digits.size();
    }
    const int major = head >> 5;
    if (major == 2 || major == 3) at_ += std::min(size, bytes_.size() - at_);
    for (std::size_t i = 0; (major == 4 || major == 5) && i < size; i++) {
      const std::size_t from = at_;
      if (major == 5 && !scan({}, from, start, depth + 1)) return false;
      if (major == 5) all.pop_back();
      if (!scan(major == 5 ? bytes_.substr(from, at_ - from) : name, from, start, depth + 1))
        return false;
    }
    all.push_back({name, member, start, at_, parent});
    return true;
  }

  Text bytes_;
  std::size_t at_ = 0;
};

/// Removes or repeats one item, or gives it an odd value or one of the same name in `other`.
std::string changed(Text bytes, Text other, unsigned seed) {
  std::minstd_rand dice(seed);
  const Items ours(bytes);
  const Items theirs(other);
  std::string made(bytes);
  if (ours.all.empty() || theirs.all.empty()) return made;
  const Item& item = ours.all[dice() % ours.all.size()];
  const int siblings = bytes[item.parent] & 31;
  if (dice() % 5 == 0 && item.start > 0 && siblings < 23) {
    const bool repeats = dice() % 2 == 0;
    made[item.parent] = static_cast<char>(made[item.parent] + (repeats ? 1 : -1));
    const Text member = bytes.substr(item.member, item.end - item.member);
    return repeats ? made.insert(item.end, member) : made.erase(item.member, member.size());
  }
  const Value odd[] = {-1, 0, 1, 2, 3, 0.5, 1e9, 1e300, NAN, true, nullptr, "", Value::list()};
  detail::Buffer encoded;
  detail::encode(odd[dice() % std::size(odd)], encoded);
  Text with(reinterpret_cast<const char*>(encoded.data()), encoded.size());
  for (std::size_t tries = dice() % 4 == 0 ? 0 : theirs.all.size(); tries > 0; tries--) {
    const Item& like = theirs.all[dice() % theirs.all.size()];
    if (like.name != item.name || theirs.text_of(like) == ours.text_of(item)) continue;
    with = theirs.text_of(like);
    if ((with[0] ^ bytes[item.start]) >> 5 == 0) break;
  }
  return made.replace(item.start, item.end - item.start, with);
}

void add_word(std::string& bytes, std::size_t word) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(word >> shift);
}

std::string sealed(Text bytes) {
  std::string file(bytes.substr(0, bytes.size() - std::min<std::size_t>(bytes.size(), 4)));
  add_word(file, detail::hash_of(file));
  return file;
}

/// What is no list is sent as it is.
std::string framed(Text messages) {
  const Items items(messages);
  std::string frames(items.all.empty() ? messages : Text());
  for (const Item& item : items.all) {
    if (item.parent != 0 || item.start == 0) continue;
    add_word(frames, item.end - item.start);
    frames += items.text_of(item);
  }
  return frames;
}

struct QuietGame final : Game {
  void on_fault(Agent /*agent*/, const NodeInfo* /*node*/, Text /*message*/) override {}
};

/// An editor that says the same whatever it is told, and lets the game step in between.
struct Script final : Connection {
  void dial() override {}
  void close() override { rest = {}; }
  State state() override { return State::Open; }
  std::size_t send(Bytes bytes) override { return bytes.size; }
  std::size_t receive(std::uint8_t* into, std::size_t room) override {
    const std::size_t count = std::min({room, rest.size(), allowed});
    std::copy_n(rest.data(), count, into);
    rest.remove_prefix(count);
    allowed -= count;
    return count;
  }
  double now() override { return 0; }
  Text rest;
  std::size_t allowed = 0;
};

void run(World& world) {
  for (int i = 0; i < 4; i++) world.step(0.3);
}

void populate(World& world) {
  for (const Text tree : world.pack().trees()) {
    for (int i = 0; i < 2; i++)
      world.spawn(tree, Entity::None, world.pack().presets(tree))->set_squad("squad");
  }
}

const char* setting(const char* name) {
  const char* value = std::getenv(name);
  if (!value) tools::quit("Run this with npm run fuzz:cpp.");
  return value;
}

/// Each is opened anew now and then, since it keeps the names that saves have brought.
const Pack& sound_pack(std::size_t number) {
  static const Value files = tools::read_cbor(setting("FUZZ_PACKS"));
  static std::vector<std::pair<Pack, std::size_t>> opened(files.size());
  auto& [pack, uses] = opened[number % files.size()];
  if (uses++ % 200 == 0) pack = tools::must(Pack::open(files.at(number % files.size()).text()));
  return pack;
}

Text after_first(const std::uint8_t* data, std::size_t size) {
  return size == 0 ? Text() : Text(reinterpret_cast<const char*>(data + 1), size - 1);
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* other, std::size_t other_size,
                                                 std::uint8_t* out, std::size_t room,
                                                 unsigned seed) {
  const std::string made = changed(after_first(data, size), after_first(other, other_size), seed);
  if (made == after_first(data, size) || made.size() >= room) return 0;
  out[0] = data[0];
  std::copy(made.begin(), made.end(), out + 1);
  return made.size() + 1;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

/// Most changes to bytes only break the CBOR, so three in four are made to an item instead.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  const std::size_t made =
      seed % 4 == 0 ? 0 : LLVMFuzzerCustomCrossOver(data, size, data, size, data, room, seed);
  return made > 0 ? made : LLVMFuzzerMutate(data, size, room);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Text reader = setting("FUZZ_READER");
  if (size == 0) return 0;
  const Text input = after_first(data, size);
  QuietGame game;
  World world(sound_pack(data[0]), {1, &game});
  if (reader == "packs") {
    const Result<Pack> pack = Pack::open(sealed(input));
    if (!pack) return 0;
    // Agents that are under way are taken over to it, and others start on it.
    populate(world);
    world.step(0.3);
    if (world.reload(*pack)) populate(world);
    run(world);
  } else if (reader == "saves") {
    if (!world.load(sealed(input))) return 0;
    run(world);
    if (const auto save = world.save(); save && world.load(*save)) world.step(0.3);
  } else {
    populate(world);
    const std::string frames = framed(input);
    Script editor;
    editor.rest = frames;
    LinkOptions options;
    options.connection = &editor;
    options.past = std::size_t{data[0] % 2U} * 10;
    const Link link(world, options);
    for (int i = 0; i < 4; i++) {
      editor.allowed = frames.size() / 3 + 1;
      world.step(0.3);
    }
  }
  return 0;
}
