#include "pack/verify-data.h"

#include <cmath>

namespace espalier::detail {
namespace {

/// Finds the way to a value, such as `.trees[2].keys`. Only a fault pays for it.
bool find_path(const Value& from, const Value* wanted, String& path) {
  if (&from == wanted) return true;
  for (std::size_t i = 0; i < from.size(); i++) {
    if (!find_path(from.at(i), wanted, path)) continue;
    path = from.is(Value::Kind::Map) ? join({".", from.name_at(i), path})
                                     : join({"[", digits(i), "]", path});
    return true;
  }
  return false;
}

}  // namespace

void Verdict::refuse(Text sentence, bool lacks) {
  if (!is_sound()) return;
  fault = sentence;
  is_newer = lacks;
}

void Verdict::require_version(std::size_t latest) {
  const std::uint64_t version = Data(*this)["version"].whole(std::uint64_t{1} << 32);
  if (version <= latest) return;
  refuse(join({"It is of version ", digits(version), ", and this runtime reads up to ",
               digits(latest), "."}),
         true);
}

bool Data::must(bool holds, Text wanted) const {
  if (holds || !is_sound()) return holds;
  String path;
  find_path(verdict_->root, exists() ? value_ : map_, path);
  if (!exists()) path += join({".", name_});
  verdict_->refuse(join({path.empty() ? Text("It") : Text(path).substr(path[0] == '.' ? 1 : 0),
                         " must be ", wanted, "."}));
  return false;
}

Data Data::operator[](Text name) const {
  must(value_->is(Value::Kind::Map), "a map");
  Data member = *this;
  member.value_ = &(*value_)[name];
  member.map_ = value_;
  member.name_ = name;
  return member;
}

Vector<Data> Data::list(std::size_t most) const {
  must(value_->is(Value::Kind::List), "a list");
  if (value_->size() > most) must(false, join({"no longer than the limit of ", digits(most)}));
  Vector<Data> items(is_sound() ? value_->size() : 0, *this);
  for (std::size_t i = 0; i < items.size(); i++) items[i].value_ = &value_->at(i);
  return items;
}

Text Data::text() const {
  return must(value_->is(Value::Kind::Text), "text") ? value_->text() : Text();
}

double Data::any_number() const {
  return must(value_->is(Value::Kind::Number), "a number") ? value_->number() : 0;
}

double Data::number() const {
  return must(std::isfinite(any_number()), "a finite number") ? value_->number() : 0;
}

bool Data::boolean() const {
  return must(value_->is(Value::Kind::Bool), "true or false") && value_->is_true();
}

std::uint64_t Data::whole(std::uint64_t length) const {
  const double given = any_number();
  if (given >= 0 && given < static_cast<double>(length) && given == std::trunc(given)) {
    return static_cast<std::uint64_t>(given);
  }
  must(false, join({"a whole number below ", digits(length)}));
  return 0;
}

void Data::lack(Text noun) const {
  verdict_->refuse(join({"It needs the ", noun, " \"", text(), "\", which this runtime lacks."}),
                   true);
}

}  // namespace espalier::detail
