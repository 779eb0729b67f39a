// Files of CBOR, by which the repository's scripts hand work to these programs.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "espalier/espalier.h"
#include "pack/cbor.h"

namespace tools {

[[noreturn]] inline void quit(espalier::Text why) {
  std::fprintf(stderr, "%.*s\n", static_cast<int>(why.size()), why.data());
  std::exit(1);
}

template <class T> T must(espalier::Result<T> result) {
  if (!result) quit(result.problem.message);
  return std::move(*result);
}

inline espalier::String read_file(const char* path) {
  std::FILE* file = std::fopen(path, "rb");
  if (!file) quit(espalier::String(path) + " cannot be read.");
  espalier::String bytes;
  char part[65536];
  while (const std::size_t count = std::fread(part, 1, sizeof part, file))
    bytes.append(part, count);
  std::fclose(file);
  return bytes;
}

inline espalier::Value read_cbor(const char* path) {
  espalier::Value data;
  const espalier::String fault = espalier::detail::decode(read_file(path), data);
  if (!fault.empty()) quit(fault);
  return data;
}

inline void write_cbor(const char* path, const espalier::Value& data) {
  espalier::detail::Buffer bytes;
  espalier::detail::encode(data, bytes);
  std::FILE* file = std::fopen(path, "wb");
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() ||
      std::fclose(file) != 0) {
    quit(espalier::String(path) + " cannot be written.");
  }
}

}  // namespace tools
