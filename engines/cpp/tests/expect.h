// What the test programs share. Each is given a file of packs, and writes its failures to another.
#pragma once

#include "../tools/files.h"

namespace tests {

inline espalier::Value given;
inline espalier::Value failures = espalier::Value::list();

inline void expect(bool holds, espalier::Text test, espalier::Text what) {
  if (!holds) failures.add(espalier::String(test) + ": " + espalier::String(what));
}

}  // namespace tests

#define EXPECT(...) tests::expect(static_cast<bool>(__VA_ARGS__), __func__, #__VA_ARGS__)
