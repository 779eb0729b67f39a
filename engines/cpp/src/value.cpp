#include "espalier/value.h"

namespace espalier {

Value Value::bytes(Bytes bytes) {
  Value value(Text(reinterpret_cast<const char*>(bytes.data), bytes.size));
  value.kind_ = Kind::Bytes;
  return value;
}

Value Value::list(std::initializer_list<Value> items) {
  Value value;
  value.kind_ = Kind::List;
  value.items_ = items;
  return value;
}

Value Value::map() {
  Value value;
  value.kind_ = Kind::Map;
  return value;
}

const Value& Value::at(std::size_t index) const {
  static const Value missing;
  return index < items_.size() ? items_[index] : missing;
}

const Value& Value::operator[](Text name) const {
  // Of two members with one name the later counts, as in the JavaScript runtime.
  for (std::size_t i = names_.size(); i-- > 0;) {
    if (names_[i] == name) return items_[i];
  }
  return at(items_.size());
}

Text Value::name_at(std::size_t index) const {
  return index < names_.size() ? Text(names_[index]) : Text();
}

Value& Value::add(Value item) {
  if (kind_ == Kind::List) items_.push_back(std::move(item));
  return *this;
}

Value& Value::put(Text name, Value member) {
  if (kind_ != Kind::Map || !member.exists()) return *this;
  names_.emplace_back(name);
  items_.push_back(std::move(member));
  return *this;
}

bool Value::operator==(const Value& other) const {
  return kind_ == other.kind_ && number_ == other.number_ && text_ == other.text_ &&
         items_ == other.items_ && names_ == other.names_;
}

}  // namespace espalier
