#include "pack/cbor.h"

#include <cmath>
#include <cstring>

#include "words.h"

namespace espalier::detail {
namespace {

/// The top three bits of an item's first byte.
enum class Major : std::uint8_t { Whole, Negative, Bytes, Text, List, Map };
constexpr std::uint8_t cbor_false = 0xf4, cbor_true = 0xf5, cbor_null = 0xf6, cbor_double = 0xfb;
constexpr int max_nesting = 600;

/// How many bytes the first character has, or 0 if it is not UTF-8.
std::size_t character_length(Text text) {
  const auto first = static_cast<std::uint8_t>(text[0]);
  if (first < 0x80) return 1;
  const std::size_t length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
  if (first < 0xc2 || first > 0xf4 || length > text.size()) return 0;
  std::uint32_t point = first & (0x7fU >> length);
  for (std::size_t i = 1; i < length; i++) {
    const auto next = static_cast<std::uint8_t>(text[i]);
    if ((next & 0xc0) != 0x80) return 0;
    point = point << 6 | (next & 0x3fU);
  }
  const std::uint32_t least = length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80;
  return point < least || point > 0x10ffff || (point >= 0xd800 && point < 0xe000) ? 0 : length;
}

std::size_t sound_length(Text text) {
  std::size_t at = 0;
  while (at < text.size()) {
    const std::size_t length = character_length(text.substr(at));
    if (length == 0) break;
    at += length;
  }
  return at;
}

void write_high_first(std::uint64_t number, int bytes, Buffer& out) {
  for (int i = bytes - 1; i >= 0; i--) out.push_back(static_cast<std::uint8_t>(number >> (8 * i)));
}

void write_head(Major major, std::uint64_t size, Buffer& out) {
  const unsigned width = size < 0x100 ? 0 : size < 0x10000 ? 1 : 2;
  out.push_back(static_cast<std::uint8_t>(static_cast<unsigned>(major) << 5 |
                                          (size < 24 ? size : 24 + width)));
  if (size >= 24) write_high_first(size, 1 << width, out);
}

void write_string(Major major, Text text, Buffer& out) {
  write_head(major, text.size(), out);
  out.insert(out.end(), text.begin(), text.end());
}

/// A game's text may hold any bytes. Those that are not UTF-8 become U+FFFD, so that it can be
/// read.
void write_text(Text text, Buffer& out) {
  if (sound_length(text) == text.size()) return write_string(Major::Text, text, out);
  String mended;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    mended += length == 0 ? Text("\xef\xbf\xbd") : text.substr(0, length);
    text.remove_prefix(length == 0 ? 1 : length);
  }
  write_string(Major::Text, mended, out);
}

void write_number(double number, Buffer& out) {
  if (number == std::trunc(number) && number >= -2147483648.0 && number <= 4294967295.0) {
    if (number < 0)
      return write_head(Major::Negative, static_cast<std::uint64_t>(-1 - number), out);
    if (!std::signbit(number))
      return write_head(Major::Whole, static_cast<std::uint64_t>(number), out);
  }
  // A NaN that was worked out may have any sign.
  std::uint64_t bits = 0x7ff8000000000000U;
  if (!std::isnan(number)) std::memcpy(&bits, &number, sizeof bits);
  out.push_back(cbor_double);
  write_high_first(bits, 8, out);
}

Text as_text(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data), bytes.size}; }

class Decoder {
public:
  explicit Decoder(Bytes bytes) : bytes_(as_text(bytes)) {}

  String read_all(Value& out) {
    out = item(0);
    if (end_ < bytes_.size()) refuse("the data should have ended");
    return fault_;
  }

private:
  Value refuse(Text what) {
    if (fault_.empty()) fault_ = join({"At byte ", digits(end_), " ", what, "."});
    return {};
  }

  Text take(std::size_t count) {
    if (count > bytes_.size() - end_) refuse("the data ends too soon");
    if (!fault_.empty()) return {};
    end_ += count;
    return bytes_.substr(end_ - count, count);
  }

  std::uint64_t whole(std::size_t count) {
    std::uint64_t number = 0;
    for (const char byte : take(count)) number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
  }

  Value item(int depth) {
    if (depth > max_nesting) return refuse("the data nests deeper than the limit of 600");
    const std::uint64_t first = whole(1);
    if (first == cbor_null) return nullptr;
    if (first == cbor_false || first == cbor_true) return first == cbor_true;
    if (first == cbor_double) {
      const std::uint64_t bits = whole(8);
      double number = 0;
      std::memcpy(&number, &bits, sizeof number);
      return number;
    }
    const auto major = static_cast<Major>(first >> 5);
    auto size = static_cast<std::size_t>(first & 31);
    if (major > Major::Map || size > 26)
      return refuse("there is a kind of item that is not in use");
    if (size >= 24) size = static_cast<std::size_t>(whole(std::size_t{1} << (size - 24)));
    if (major == Major::Whole) return size;
    if (major == Major::Negative) return -1 - static_cast<double>(size);
    if (major == Major::Bytes) return Value::bytes(take(size));
    if (major != Major::Text) return items(major, size, depth + 1);
    const Text text = take(size);
    return sound_length(text) == text.size() ? Value(text)
                                             : refuse("there is text that is not UTF-8");
  }

  /// Grown item by item, so that a false length takes no more memory than the data has.
  Value items(Major major, std::size_t size, int depth) {
    Value all = major == Major::List ? Value::list() : Value::map();
    for (std::size_t i = 0; i < size && fault_.empty(); i++) {
      Value next = item(depth);
      if (major == Major::List) all.add(std::move(next));
      else if (next.is(Value::Kind::Text)) all.put(next.text(), item(depth));
      else refuse("a map has a key that is not text");
    }
    return all;
  }

  Text bytes_;
  std::size_t end_ = 0;
  String fault_;
};

/// What the last four bytes of a file should be.
Buffer checksum_of(Bytes file) {
  Buffer sum;
  write_high_first(hash_of(as_text(file).substr(0, file.size - 4)), 4, sum);
  return sum;
}

}  // namespace

void encode(const Value& value, Buffer& out) {
  switch (value.kind()) {
    case Value::Kind::Missing:
    case Value::Kind::Null: return out.push_back(cbor_null);
    case Value::Kind::Bool: return out.push_back(value.is_true() ? cbor_true : cbor_false);
    case Value::Kind::Number: return write_number(value.number(), out);
    case Value::Kind::Text: return write_text(value.text(), out);
    case Value::Kind::Bytes: return write_string(Major::Bytes, value.text(), out);
    case Value::Kind::List:
    case Value::Kind::Map: break;
  }
  const bool is_map = value.is(Value::Kind::Map);
  write_head(is_map ? Major::Map : Major::List, value.size(), out);
  for (std::size_t i = 0; i < value.size(); i++) {
    if (is_map) write_text(value.name_at(i), out);
    encode(value.at(i), out);
  }
}

String decode(Bytes bytes, Value& out) { return Decoder(bytes).read_all(out); }

Buffer seal(Value members) {
  Buffer file;
  encode(members.put("checksum", Value::bytes(Text("0000"))), file);
  std::memcpy(&file[file.size() - 4], checksum_of(file).data(), 4);
  return file;
}

String unseal(Bytes bytes, Text noun, Value& out) {
  if (bytes.size > max_file_bytes) return "It is larger than the limit of 256 MB.";
  Buffer start;
  encode(Value::map().put("format", join({"espalier-", noun})), start);
  // The first byte counts the members.
  if (bytes.size < start.size() || std::memcmp(bytes.data + 1, &start[1], start.size() - 1) != 0) {
    return join({"It does not begin as a ", noun, " does."});
  }
  if (std::memcmp(bytes.data + bytes.size - 4, checksum_of(bytes).data(), 4) != 0) {
    return "Its checksum is wrong: it was cut short, or changed as if it were text.";
  }
  String fault = decode(bytes, out);
  return fault.empty() && !out["checksum"].is(Value::Kind::Bytes) ? "It has no checksum." : fault;
}

}  // namespace espalier::detail
