#include "inspect/explain/sizes.h"

#include "builtins/collections/preview.h"
#include "runtime/objects/array.h"
#include "runtime/objects/collection.h"
#include "runtime/objects/sparse_elements.h"
#include "runtime/objects/typed_array.h"
#include "runtime/values/bigint.h"

namespace hunch::internal::inspect {

namespace {

constexpr size_t most_values_read = 256;

// The budget is how many values it may read.
double count_values(Value value, size_t budget) {
  if (!value.is_object()) return 1;
  double size = size_of(value).amount;
  Object* object = value.as_object();
  bool is_array = is<Array>(object);
  if (budget < 2 || !(is_array || object->kind() == CellKind::Object)) return 1 + size;

  std::span<const PropertyEntry> properties;
  if (!is_array) properties = object->shape()->properties();
  size_t count = is_array ? object->elements()->length() : properties.size();
  // The fields of a record differ, and the items of a list are alike.
  size_t taken = std::min({count, budget / 2, size_t{is_array || count > 32 ? 4u : 32u}});
  if (taken == 0) return 1 + size;
  double sum = 0;
  for (size_t i = 0; i < taken; i++) {
    size_t index = i * count / taken;
    Value item;
    if (is_array) {
      item = object->dense_element(index);
    } else if (!properties[index].is_deleted() &&
               (properties[index].attributes & IsAccessor) == 0) {
      item = object->slot(properties[index].location);
    }
    sum += count_values(item, (budget - 1) / taken);
  }
  return 1 + size * sum / static_cast<double>(taken);
}

Size make_size(Unit unit, size_t amount) { return {unit, static_cast<double>(amount)}; }

}  // namespace

Size size_of(Value value) {
  if (value.is_string()) return make_size(Unit::Characters, value.as_string()->length());
  if (auto* number = value.as_if<BigInt>()) return make_size(Unit::Bits, number->bit_length());
  if (auto* array = value.as_if<Array>()) return make_size(Unit::Items, array->length());
  if (auto* array = value.as_if<TypedArray>()) return make_size(Unit::Items, array->length());
  if (auto* table = value.as_if<Collection>()) return make_size(Unit::Entries, table->size());
  if (value.has_kind(CellKind::MapIterator) || value.has_kind(CellKind::SetIterator)) {
    return make_size(Unit::Entries, builtins::iterated_collection_size(value.as_object()));
  }
  if (auto* iterator = value.as_if<ArrayIterator>()) return size_of(iterator->target);
  if (!value.has_kind(CellKind::Object)) return {};
  Object* object = value.as_object();
  return make_size(Unit::Keys, object->shape()->property_count() + object->elements()->length());
}

bool is_mostly_holes(Value value) {
  auto* array = value.as_if<Array>();
  return array != nullptr && array->has_flags(Object::Sparse) &&
         as<SparseElements>(array->elements())->count() < array->length() / 10;
}

Size deep_size_of(Value value) {
  if (!value.is_object() || size_of(value).unit == Unit::None) return size_of(value);
  Heap::DeferCollection defer(Heap::of(value.as_cell()));
  return {Unit::Values, count_values(value, most_values_read)};
}

}  // namespace hunch::internal::inspect
