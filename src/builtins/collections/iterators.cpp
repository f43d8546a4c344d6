// The iterators over maps and sets. They also serve `forEach` as cursors.
#include "builtins/array/array_like.h"
#include "builtins/collections/collections.h"
#include "builtins/collections/preview.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/iteration.h"
#include "runtime/long_work.h"

namespace hunch::internal::builtins {
namespace {

class CollectionIterator : public SteppedIterator {
 public:
  static constexpr KindRange kinds = {CellKind::MapIterator, CellKind::SetIterator};

  CollectionIterator(Shape* shape, const Methods* own_methods, Collection* collection,
                     IterationMode mode)
      : SteppedIterator(shape, own_methods), collection_(collection), mode_(mode) {
    using Layout = CollectionIteratorLayout;
    static_assert(offsetof(CollectionIterator, collection_) == Layout::collection &&
                  offsetof(CollectionIterator, cursor_) == Layout::cursor &&
                  offsetof(CollectionIterator, mode_) == Layout::mode);
  }

  // The hole at the end.
  Value next_key() {
    Value key = collection_ != nullptr ? cursor_.advance(collection_) : Value::hole();
    if (key.is_hole()) collection_ = nullptr;
    return key;
  }
  uint32_t collection_size() const { return collection_ != nullptr ? collection_->size() : 0; }
  Value current_value() const { return cursor_.value(collection_); }

  template <IterationMode mode>
  static Result<Value> advance(Runtime& runtime, SteppedIterator* iterator) {
    Value key = as<CollectionIterator>(iterator)->next_key();
    return mode == IterationMode::Values && !key.is_hole() ? value_of(iterator) : key;
  }
  static Value value_of(SteppedIterator* iterator) {
    return as<CollectionIterator>(iterator)->current_value();
  }

  template <IterationMode mode>
  static bool try_append_rest(SteppedIterator* iterator, Array* array) {
    auto* self = as<CollectionIterator>(iterator);
    if (self->collection_ == nullptr || self->collection_->size() == 0) return false;
    uint32_t start = array->length();
    uint32_t most = self->collection_->size();
    if (array->has_flags(Object::Sparse) || most > items_in_piece ||
        !array->try_resize(start + most)) {
      return false;
    }
    uint32_t count = self->cursor_.read_rest(self->collection_, mode == IterationMode::Values,
                                             array->elements()->data() + start);
    write_barrier(array->elements());
    array->try_resize(start + count);
    self->collection_ = nullptr;
    return true;
  }

  CollectionIterator* copy(Runtime& runtime) const {
    if (collection_ == nullptr) return nullptr;
    Shape* root = Shape::root(runtime, nullptr, kind(), sizeof(CollectionIterator));
    auto* twin = make_object<CollectionIterator>(runtime, root, methods, collection_, mode_);
    twin->cursor_ = cursor_;
    return twin;
  }

 private:
  Collection* collection_;  // null once it is exhausted
  Collection::Cursor cursor_;
  const IterationMode mode_;
};

template <CellKind kind>
Result<Value> next(Runtime& runtime, const Call& call) {
  CollectionIterator* iterator = TRY(this_collection<kind, CollectionIterator>(runtime, call));
  Value item = TRY(iterator->step(runtime));
  return create_iterator_result(runtime, or_undefined(item), item.is_hole());
}

template <CellKind kind>
Object* create_iterator(Runtime& runtime, Intrinsic prototype, Collection* collection,
                        IterationMode mode) {
  using enum IterationMode;
  static constexpr SteppedIterator::Methods methods[] = {
      {next<kind>, CollectionIterator::advance<Keys>, nullptr,
       CollectionIterator::try_append_rest<Keys>},
      {next<kind>, CollectionIterator::advance<Values>, nullptr,
       CollectionIterator::try_append_rest<Values>},
      {next<kind>, CollectionIterator::advance<Entries>, CollectionIterator::value_of}};
  if (kind == CellKind::SetIterator && mode == Values) mode = Keys;
  Shape* shape =
      Shape::root(runtime, intrinsic(runtime, prototype), kind, sizeof(CollectionIterator));
  return make_object<CollectionIterator>(runtime, shape, &methods[static_cast<size_t>(mode)],
                                         collection, mode);
}

Result<Value> create_cursor(Runtime& runtime, Value collection, CellKind kind, const char* name) {
  if (!collection.has_kind(kind)) {
    return throw_type_error(runtime,
                            "Method {}.prototype.forEach called on incompatible receiver {}", name,
                            describe(collection));
  }
  return create_collection_iterator(runtime, collection.as<Collection>(), IterationMode::Keys);
}

constexpr PropertySpec map_iterator_properties[] = {
    method("next", 0, next<CellKind::MapIterator>).known_as(BuiltinId::MapIteratorNext),
    to_string_tag("Map Iterator"),
};

constexpr PropertySpec set_iterator_properties[] = {
    method("next", 0, next<CellKind::SetIterator>).known_as(BuiltinId::SetIteratorNext),
    to_string_tag("Set Iterator"),
};

}  // namespace

Object* create_collection_iterator(Runtime& runtime, Collection* collection, IterationMode mode) {
  if (collection->kind() == CellKind::Map) {
    return create_iterator<CellKind::MapIterator>(runtime, Intrinsic::MapIteratorPrototype,
                                                  collection, mode);
  }
  return create_iterator<CellKind::SetIterator>(runtime, Intrinsic::SetIteratorPrototype,
                                                collection, mode);
}

uint32_t iterated_collection_size(Object* iterator) {
  return as<CollectionIterator>(iterator)->collection_size();
}

Value next_collection_key(Object* iterator) { return as<CollectionIterator>(iterator)->next_key(); }

Result<Array*> preview_collection_iterator(Runtime& runtime, Object* iterator) {
  Array* items = Array::create(runtime);
  CollectionIterator* twin = as<CollectionIterator>(iterator)->copy(runtime);
  while (twin != nullptr) {
    Value item = TRY(twin->step(runtime));
    if (item.is_hole()) break;
    TRY(items->append(runtime, item));
  }
  return items;
}

Result<Value> helper_map_cursor(Runtime& runtime, const Call& call) {
  return create_cursor(runtime, call[0], CellKind::Map, "Map");
}

Result<Value> helper_set_cursor(Runtime& runtime, const Call& call) {
  return create_cursor(runtime, call[0], CellKind::Set, "Set");
}

Result<Value> helper_next_key(Runtime& runtime, const Call& call) {
  Value key = call[0].as<CollectionIterator>()->next_key();
  return key.is_hole() ? call[0] : key;
}

Result<Value> helper_current_value(Runtime& runtime, const Call& call) {
  return call[0].as<CollectionIterator>()->current_value();
}

constinit const BuiltinObject map_iterator_prototype = {
    .inherits_from = Intrinsic::IteratorPrototype, .properties = map_iterator_properties};
constinit const BuiltinObject set_iterator_prototype = {
    .inherits_from = Intrinsic::IteratorPrototype, .properties = set_iterator_properties};

}  // namespace hunch::internal::builtins
