// Reading data that is not yet trusted. A wrong answer is noted in a verdict, and a harmless one
// is given in its place, so that a reader needs to look at the verdict only before it acts.
#pragma once

#include <iterator>

#include "words.h"

namespace espalier::detail {

/// The first fault that was found in some data.
struct Verdict {
  explicit Verdict(const Value& data) : root(data) {}
  bool is_sound() const { return fault.empty(); }
  void refuse(Text sentence, bool lacks = false);
  void require_version(std::size_t latest);

  const Value& root;
  /// A sentence.
  String fault;
  /// The data may be sound, but is from a later Espalier.
  bool is_newer = false;
  /// The data may be sound, but is not what the game's code asks for.
  bool blames_code = false;
};

/// A value inside a verdict's root, or a member that is missing there.
class Data {
public:
  explicit Data(Verdict& verdict) : Data(verdict, verdict.root) {}
  Data(Verdict& verdict, const Value& inside) : value_(&inside), verdict_(&verdict) {}

  const Value& value() const { return *value_; }
  Verdict& verdict() const { return *verdict_; }
  bool is_sound() const { return verdict_->is_sound(); }
  bool exists() const { return value_->exists(); }

  /// `wanted` completes "... must be". It gives `holds`.
  bool must(bool holds, Text wanted) const;
  /// A member of a map. `name` must outlive the answer.
  Data operator[](Text name) const;
  /// As `[]`, where the map itself may be missing.
  Data maybe(Text name) const { return exists() ? (*this)[name] : *this; }
  /// Empty once there is a fault, so that a reader soon comes to its end.
  Vector<Data> list(std::size_t most = SIZE_MAX) const;
  Vector<Data> list_or_none() const { return exists() ? list() : Vector<Data>(); }
  Text text() const;
  Text text_or(Text fallback) const { return exists() ? text() : fallback; }
  /// A finite one.
  double number() const;
  double number_or(double fallback) const { return exists() ? number() : fallback; }
  double any_number() const;
  bool boolean() const;
  /// False if it is missing.
  bool flag() const { return exists() && boolean(); }
  /// A whole number below `length`. After a fault it is 0, even if the length is.
  std::uint64_t whole(std::uint64_t length) const;
  std::size_t index(std::size_t length) const { return static_cast<std::size_t>(whole(length)); }

  /// The place of its text among some options, to which later versions may add.
  template <class Options> std::size_t known(const Options& options, Text noun) const {
    for (std::size_t i = 0; i < std::size(options); i++) {
      if (std::begin(options)[i] == text()) return i;
    }
    lack(noun);
    return 0;
  }
  /// Refuses its text as the name of something that this runtime does not have.
  void lack(Text noun) const;

private:
  const Value* value_;
  Verdict* verdict_;
  /// For a member that is missing: its map and its name.
  const Value* map_ = nullptr;
  Text name_;
};

}  // namespace espalier::detail
