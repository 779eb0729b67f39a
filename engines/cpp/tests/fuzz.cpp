// A libFuzzer target for the readers of packs, saves and commands. An input is two bytes of length,
// high byte first, a pack of that length, and then a save, another pack or the editor's frames.
// Checksums are put right, so that changes get past them, and whatever is accepted is run.
#include <algorithm>
#include <cstdlib>
#include <random>

#include "espalier/espalier.h"
#include "pack/cbor.h"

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

struct Part {
  Text name;
  const Value* value;
};

void list_parts(const Value& whole, Text name, Vector<Part>& parts) {
  parts.push_back({name, &whole});
  for (std::size_t i = 0; i < whole.size(); i++) {
    list_parts(whole.at(i), whole.is(Value::Kind::Map) ? whole.name_at(i) : name, parts);
  }
}

Value replaced(const Value& whole, const Value* old, const Value& with) {
  if (&whole == old) return with;
  if (whole.size() == 0) return whole;
  Value copy = whole.is(Value::Kind::Map) ? Value::map() : Value::list();
  for (std::size_t i = 0; i < whole.size(); i++) {
    Value item = replaced(whole.at(i), old, with);
    if (whole.is(Value::Kind::Map)) copy.put(whole.name_at(i), std::move(item));
    else if (item.exists()) copy.add(std::move(item));
  }
  return copy;
}

/// Changes one value of some CBOR, mostly to one that stands under the same name elsewhere.
bool change_a_value(String& file, std::minstd_rand& dice) {
  Value data;
  if (!detail::decode(file, data).empty()) return false;
  Vector<Part> parts;
  list_parts(data, {}, parts);
  const Part& target = parts[dice() % parts.size()];
  const double numbers[] = {-1, 0, 1, 2, 3, 0.5, 1e9, 1e300};
  Value with = dice() % 4 == 0 ? Value() : Value(numbers[dice() % std::size(numbers)]);
  for (int tries = 0; tries < 40; tries++) {
    const Part& other = parts[dice() % parts.size()];
    if (other.name == target.name && other.value->kind() == target.value->kind() &&
        *other.value != *target.value)
      with = *other.value;
  }
  if (dice() % 8 == 0) with = Value(*target.value).add(target.value->at(0));
  detail::Buffer bytes;
  detail::encode(replaced(data, target.value, with), bytes);
  file.assign(bytes.begin(), bytes.end());
  return true;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

/// Most changes to bytes only break the CBOR, so three in four are made to a value instead.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  std::minstd_rand dice(seed);
  if (size < 2 || dice() % 4 == 0) return LLVMFuzzerMutate(data, size, room);
  const String input(data + 2, data + size);
  String first = input.substr(0, std::size_t{data[0]} << 8 | data[1]);
  String second = input.substr(first.size());
  const bool is_changed = change_a_value(dice() % 2 == 0 ? first : second, dice);
  if (!is_changed || 2 + first.size() + second.size() > room)
    return LLVMFuzzerMutate(data, size, room);
  data[0] = static_cast<std::uint8_t>(first.size() >> 8);
  data[1] = static_cast<std::uint8_t>(first.size());
  return static_cast<std::size_t>(
      std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), data + 2)) -
      data);
}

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
