#include "engine/roster.h"

namespace espalier::detail {

const Extras& Record::seen_extras() const {
  static const Extras none;
  return extras ? *extras : none;
}

Extras& Record::own_extras() {
  if (!extras) extras = make_owned<Extras>();
  return *extras;
}

Record* Roster::find(int id) const {
  if (slot_of(id) >= slots_) return nullptr;
  Record& record = at(slot_of(id));
  return record.id == id && record.stage() != Free ? &record : nullptr;
}

Record* Roster::add() {
  if (size_ == max_slots) return nullptr;
  size_++;
  if (first_free_ == 0) {
    if (slots_ % page_slots == 0) pages_.push_back(make_owned<Page>());
    at(slots_).id = static_cast<int>(slots_);
    return &at(slots_++);
  }
  Record& record = at(first_free_ - 1);
  first_free_ = record.random;
  record.id = static_cast<int>((static_cast<std::uint32_t>(record.id) + max_slots) % max_ids);
  return &record;
}

void Roster::remove(Record& record) {
  const int id = record.id;
  record = Record();
  record.id = id;
  const std::uint32_t link = slot_of(id) + 1;
  if (first_free_ == 0) first_free_ = link;
  else at(last_free_ - 1).random = link;
  last_free_ = link;
  size_--;
}

Vector<int> Roster::ids() const {
  Vector<int> all;
  for (std::uint32_t slot = 0; slot < slots_; slot++) {
    if (at(slot).stage() != Free) all.push_back(at(slot).id);
  }
  return all;
}

Vector<int> Roster::free_ids() const {
  Vector<int> all;
  for (std::uint32_t link = first_free_; link != 0; link = at(link - 1).random)
    all.push_back(at(link - 1).id);
  return all;
}

}  // namespace espalier::detail
