// Stores elements, and decides between dense and sparse storage.
#include "runtime/objects/indexed_properties.h"

#include <algorithm>

#include "base/simd.h"
#include "runtime/objects/sparse_elements.h"
#include "runtime/objects/thin_elements.h"
#include "runtime/watch/changes.h"

namespace hunch::internal {
namespace {

// Below these indexes elements are dense however few there are.
constexpr uint32_t always_dense_in_array = 128;
constexpr uint32_t always_dense_in_object = 48;
// Below this one they are, if `ThinElements` allows it.
constexpr uint32_t dense_on_trust = 4096;
// Dense elements go sparse with fewer than one in 16 present, and return with one in 8. Both are
// tested only when the storage is full, so the moves take amortized constant time.
constexpr uint64_t thinnest_dense = ThinElements::ratio;
constexpr uint64_t thickest_sparse = 8;
// The longest run of holes that is made in the hope that it will be filled.
constexpr uint32_t max_dense_holes = 1u << 25;

}  // namespace

SparseElements* IndexedProperties::sparse() const { return as<SparseElements>(dense()); }

uint32_t IndexedProperties::length() const {
  return is_sparse() ? sparse()->length() : dense()->length();
}

Attributes IndexedProperties::dense_attributes() const {
  if (object_->has_flags(Object::FrozenElements)) return Enumerable;
  return object_->has_flags(Object::SealedElements) ? Enumerable | Writable : DefaultAttributes;
}

OwnProperty IndexedProperties::find(uint32_t index) const {
  if (is_sparse()) {
    const SparseElements::Entry& entry = sparse()->find(index);
    return entry.is_empty() ? OwnProperty()
                            : OwnProperty::without_slot(entry.value, entry.attributes);
  }
  Value value = object_->dense_element(index);
  return value.is_hole() ? OwnProperty() : OwnProperty::without_slot(value, dense_attributes());
}

Result<void> IndexedProperties::list(KeyList& keys, uint32_t first, uint32_t end) const {
  if (is_sparse()) {
    std::vector<uint32_t> indexes;
    TRY(sparse()->list_in_order(runtime_, indexes));
    for (uint32_t index : indexes) {
      TRY(runtime_.poll());
      if (index >= first && index < end) TRY(keys.append(PropertyKey::from_index(index)));
    }
    return {};
  }
  for (uint32_t index = first; index < std::min(end, length()); index++) {
    TRY(runtime_.poll());
    if (!dense()->at(index).is_hole()) TRY(keys.append(PropertyKey::from_index(index)));
  }
  return {};
}

uint32_t IndexedProperties::count_dense() const {
  Value* values = dense()->data();
  return dense()->length() - std::count(values, values + dense()->length(), Value::hole());
}

// It looks no further than it must, which without holes is a sixteenth of the way.
bool IndexedProperties::is_dense_enough_for(uint32_t length) const {
  const Value* next = dense()->data();
  const Value* end = next + dense()->length();
  uint64_t count = 0;
  while (count * thinnest_dense < length && next != end) count += !next++->is_hole();
  return count * thinnest_dense >= length;
}

bool IndexedProperties::is_worth_growing_to(uint32_t index) const {
  if (index >= Elements::max_capacity) return false;
  bool is_array = object_->kind() == CellKind::Array;
  if (index < (is_array ? always_dense_in_array : always_dense_in_object)) return true;
  // Any other object may be a queue that deletes as fast as it appends.
  if (is_array && index == dense()->length()) return true;
  return is_dense_enough_for(index);
}

uint32_t IndexedProperties::capacity_for(uint32_t index) const {
  uint32_t capacity = dense()->capacity();
  // Nothing says that more will follow a leap.
  if (index > 2 * capacity + 4) return std::min(index + 4, Elements::max_capacity);
  return std::min(index + (index < 64 ? index + 4 : index / 2), Elements::max_capacity);
}

bool IndexedProperties::try_grow_on_trust(uint32_t index) {
  if (index >= dense_on_trust) return false;
  ThinElements::Allowance& allowance = runtime_.service<ThinElements>().allowance_for(object_);
  uint32_t capacity = capacity_for(index);
  if (!allowance.has_room_for(capacity) || !try_reallocate(capacity, index + 1)) return false;
  allowance.add(dense());
  return true;
}

bool IndexedProperties::try_grow_to(uint32_t index) {
  if (!is_worth_growing_to(index)) return try_grow_on_trust(index);
  return try_reallocate(capacity_for(index), index + 1);
}

bool IndexedProperties::try_reallocate(uint32_t capacity, uint32_t coming_length) {
  Elements* previous = dense();
  Elements* moved = Elements::try_create(runtime_, coming_length, capacity);
  if (moved == nullptr) return false;
  moved->set_length(previous->length());
  copy_values({previous->data(), previous->length()}, moved->data());
  object_->set_elements(moved);
  return true;
}

void IndexedProperties::extend_dense(uint32_t length) {
  Elements* elements = dense();
  simd::fill(elements->data() + elements->length(), length - elements->length(), Value::hole());
  elements->set_length(length);
}

void IndexedProperties::truncate_dense(uint32_t length) {
  if (length == dense()->length()) return;
  simd::fill(dense()->data() + length, dense()->length() - length, Value::hole());
  dense()->set_length(length);
  if (dense()->capacity() > 256 && length < dense()->capacity() / 8)
    try_reallocate(length * 2 + 16, length);
}

bool IndexedProperties::try_put_dense(uint32_t index, Value value) {
  if (index >= dense()->capacity() && !try_grow_to(index)) return false;
  if (index > dense()->length()) extend_dense(index);
  if (index == dense()->length()) dense()->set_length(index + 1);
  dense()->set(index, value);
  return true;
}

bool IndexedProperties::try_resize_dense(uint32_t length) {
  uint32_t old_length = dense()->length();
  if (length <= old_length) {
    truncate_dense(length);
    return true;
  }
  if (length > dense()->capacity()) {
    if (length > Elements::max_capacity || length - old_length > max_dense_holes) return false;
    uint32_t capacity = std::max(length, old_length + old_length / 2);
    if (!try_reallocate(std::clamp(capacity, 2u, Elements::max_capacity), length)) return false;
  }
  extend_dense(length);
  return true;
}

bool IndexedProperties::try_copy_all(Object* source) {
  if (object_->has_flags(Object::GuardedElements) || length() != 0 ||
      source->has_flags(Object::Sparse)) {
    return false;
  }
  uint32_t length = source->elements()->length();
  if (length >= always_dense_in_object && !IndexedProperties(source).is_dense_enough_for(length))
    return false;
  Elements* copy = Elements::try_create(runtime_, length, length);
  if (copy == nullptr) return false;
  std::copy_n(source->elements()->data(), length, copy->data());
  object_->set_elements(copy);
  return true;
}

void IndexedProperties::set_sparse(SparseElements* elements) {
  object_->set_elements(static_cast<Elements*>(static_cast<Cell*>(elements)));
  object_->flags_ &= ~(Object::FrozenElements | Object::SealedElements);
  object_->flags_ |= Object::Sparse | Object::GuardedElements;
}

Result<void> IndexedProperties::become_sparse() {
  TRY(runtime_.poll_for_stop());  // that may be why there was no dense storage to be had
  SparseElements* elements = TRY(SparseElements::create(runtime_, count_dense(), length()));
  for (uint32_t index = 0; index < length(); index++) {
    TRY(runtime_.poll_for_stop());
    Value value = dense()->at(index);
    if (!value.is_hole()) elements->put(index, value, dense_attributes());
  }
  set_sparse(elements);
  return {};
}

bool IndexedProperties::try_become_dense() {
  SparseElements* previous = sparse();
  uint32_t length = previous->length();
  if (length > Elements::max_capacity || length > previous->count() * thickest_sparse) return false;
  for (const SparseElements::Entry& entry : previous->entries()) {
    if (!entry.is_empty() && entry.attributes != DefaultAttributes) return false;
  }
  Elements* elements = Elements::try_create(runtime_, length, length);
  if (elements == nullptr) return false;
  std::fill_n(elements->data(), length, Value::hole());
  for (const SparseElements::Entry& entry : previous->entries()) {
    if (!entry.is_empty()) elements->data()[entry.index] = entry.value;
  }
  object_->set_elements(elements);

  Shape* shape = object_->shape();
  bool stays_guarded = exotic_kinds.contains(object_->kind()) || shape->is_watched() ||
                       !shape->is_extensible() || object_->has_flags(Object::ReadOnlyLength);
  object_->flags_ &= ~(Object::Sparse | (stays_guarded ? 0 : Object::GuardedElements));
  return true;
}

// Goes dense, or else moves to a table of the right size.
Result<void> IndexedProperties::reorganize_sparse() {
  if (try_become_dense()) return {};
  SparseElements* resized = TRY(SparseElements::create(runtime_, sparse()->count(), length()));
  for (const SparseElements::Entry& entry : sparse()->entries()) {
    TRY(runtime_.poll_for_stop());
    if (!entry.is_empty()) resized->put(entry.index, entry.value, entry.attributes);
  }
  set_sparse(resized);
  return {};
}

Result<void> IndexedProperties::put(uint32_t index, Value value, Attributes attributes) {
  if (object_->shape()->is_watched()) note_element_added(object_);
  if (is_sparse() && sparse()->is_full()) TRY(reorganize_sparse());
  if (!is_sparse()) {
    if (attributes == dense_attributes() && try_put_dense(index, value)) return {};
    TRY(become_sparse());
  }
  sparse()->put(index, value, attributes);
  return {};
}

Result<void> IndexedProperties::remove(uint32_t index) {
  if (is_sparse()) {
    sparse()->remove(index);
    return sparse()->is_mostly_empty() ? reorganize_sparse() : Result<void>();
  }
  dense()->set(index, Value::hole());
  if (index + 1 == length() && object_->kind() != CellKind::Array) dense()->set_length(index);
  return {};
}

Result<uint32_t> IndexedProperties::truncate_sparse(uint32_t length) {
  SparseElements* elements = sparse();
  auto try_delete = [&](uint32_t index) {
    const SparseElements::Entry& entry = elements->find(index);
    if (entry.is_empty()) return true;
    if (!(entry.attributes & Configurable)) return false;
    elements->remove(index);
    return true;
  };
  uint32_t reached = elements->length();
  if (reached - length <= elements->capacity()) {
    while (reached > length && try_delete(reached - 1)) reached--;
  } else {
    std::vector<uint32_t> indexes;
    TRY(elements->list_in_order(runtime_, indexes));
    while (!indexes.empty() && indexes.back() >= length && try_delete(indexes.back())) {
      indexes.pop_back();
    }
    reached = indexes.empty() ? length : std::max(length, indexes.back() + 1);
  }
  elements->set_length(reached);
  if (reached == 0 || elements->is_mostly_empty()) TRY(reorganize_sparse());
  return reached;
}

Result<uint32_t> IndexedProperties::set_length(uint32_t length) {
  if (length > this->length()) {
    if (object_->shape()->is_watched()) note_element_added(object_);
    if (!is_sparse() && !try_resize_dense(length)) TRY(become_sparse());
    if (is_sparse()) sparse()->set_length(length);
    return length;
  }
  if (is_sparse()) return truncate_sparse(length);
  if (object_->has_flags(Object::SealedElements)) {
    uint32_t reached = dense()->length();
    while (reached > length && dense()->at(reached - 1).is_hole()) reached--;
    length = reached;
  }
  truncate_dense(length);
  return length;
}

void IndexedProperties::make_length_read_only() {
  object_->flags_ |= Object::ReadOnlyLength | Object::GuardedElements;
}

void IndexedProperties::remove_attributes(Attributes removed) {
  if ((removed & Writable) && object_->kind() == CellKind::Array) make_length_read_only();
  if (!is_sparse()) {
    if (removed & Configurable) object_->flags_ |= Object::SealedElements;
    if (removed & Writable) object_->flags_ |= Object::FrozenElements;
    return;
  }
  for (SparseElements::Entry& entry : sparse()->entries()) {
    entry.attributes = without(entry.attributes, removed);
  }
}

bool may_have_elements(const Object* object) {
  if (object->has_flags(Object::Sparse) || object->elements()->length() != 0) return true;
  if (!exotic_kinds.contains(object->kind())) return false;
  // String.prototype is exotic, but has no characters.
  return object->kind() != CellKind::StringObject ||
         static_cast<const PrimitiveObject*>(object)->primitive.as_string()->length() != 0;
}

[[gnu::flatten]] bool Object::try_add_dense_element(uint32_t index, Value value) {
  HUNCH_ASSERT(!has_flags(GuardedElements));
  return IndexedProperties(this).try_put_dense(index, value);
}

bool Object::try_reserve_elements(uint32_t length) {
  HUNCH_ASSERT(!has_flags(GuardedElements) && length > elements()->capacity());
  return IndexedProperties(this).try_grow_to(length - 1);
}

bool Object::search_prototypes_for_elements() const {
  for (Object* next = shape()->prototype(); next != nullptr; next = next->shape()->prototype()) {
    if (may_have_elements(next)) return true;
  }
  uint32_t epoch = Runtime::of(this).elements_epoch;
  if (epoch != Runtime::last_elements_epoch) shape()->set_epoch_without_elements(epoch);
  return false;
}

}  // namespace hunch::internal
