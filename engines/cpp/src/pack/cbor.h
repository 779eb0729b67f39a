// The part of CBOR that packs, saves and the feed use, and the sealed files that are made of it.
#pragma once

#include "espalier/value.h"

namespace espalier::detail {

using Buffer = Vector<std::uint8_t>;

/// Of a pack or a save.
inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

/// Appends to `out`. An item of a list that is missing becomes null.
void encode(const Value& value, Buffer& out);
/// Reads exactly one item. It gives a sentence that says what is wrong, or an empty one.
String decode(Bytes bytes, Value& out);

/// Encodes a map whose first member is its format, with a checksum as its last.
Buffer seal(Value members);
/// As `decode`, for a file that `seal` has made. `noun` is "pack" or "save".
String unseal(Bytes bytes, Text noun, Value& out);

}  // namespace espalier::detail
