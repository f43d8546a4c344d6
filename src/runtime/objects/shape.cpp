// Root shapes, transitions, and finding a key in a shape.
#include "runtime/objects/shape.h"

#include <algorithm>

#include "runtime/events.h"
#include "runtime/objects/indexed_properties.h"
#include "runtime/objects/own_properties.h"
#include "runtime/objects/property_table.h"
#include "runtime/objects/weak_cells.h"
#include "runtime/watch/changes.h"
#include "runtime/watch/watch.h"
#include "runtime/watch/watch_state.h"

namespace hunch::internal {
namespace {

// A shape with no more keys than this is searched through its parents, and needs no table.
constexpr uint32_t max_keys_without_table = 8;

// The parts of a root shape's key other than its prototype.
uint32_t detail_of(Shape::Layout layout, uint8_t flags) {
  return layout.class_size << 16 | uint32_t{flags != 0} << 15 | layout.inline_slots << 8 |
         static_cast<uint32_t>(layout.kind);
}

// Most objects that C++ makes begin with a search for their root shape, so the latest answers are
// kept until the next collection.
class RootShapes final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::Shapes;
  explicit RootShapes(Runtime& runtime) : runtime_(runtime) {}

  [[gnu::always_inline]] Shape* find(Object* prototype, Shape::Layout layout, uint8_t flags) {
    uint32_t detail = detail_of(layout, flags);
    uint64_t key = uint64_t{CellRef<Object>(prototype).bits()} << 32 | detail;
    Recent& recent = recent_[key * 0x9e37'79b9'7f4a'7c15 >> (64 - recent_bits)];
    if (HUNCH_UNLIKELY(recent.key != key)) recent = {key, find_or_create(prototype, layout, flags)};
    return recent.shape;
  }

  void trace_roots(Tracer& tracer) override { tracer.visit(null_prototype_); }
  void drop_dead_roots(Tracer& tracer) override { recent_ = {}; }

 private:
  static constexpr int recent_bits = 6;
  struct Recent {
    uint64_t key;  // never zero, since a class has a size
    Shape* shape;
  };

  [[gnu::noinline]] Shape* find_or_create(Object* prototype, Shape::Layout layout, uint8_t flags) {
    if (prototype == nullptr && null_prototype_ == nullptr)
      null_prototype_ = make<WatchState>(runtime_);
    WatchState* state =
        prototype != nullptr ? ensure_watch_state(runtime_, prototype) : null_prototype_;
    WeakTable::Key key = {{}, detail_of(layout, flags)};
    if (auto* shape = WeakTable::find<Shape>(state->roots, key)) return shape;
    Shape* shape = Shape::create(runtime_, prototype, layout, flags);
    state->roots.set(state, WeakTable::put(runtime_, state->roots, key, shape));
    return shape;
  }

  Runtime& runtime_;
  WatchState* null_prototype_ =
      nullptr;  // keeps the roots without one, as a prototype keeps its own
  std::array<Recent, 1 << recent_bits> recent_ = {};
};

}  // namespace

Shape::Shape(Object* prototype, Layout layout, uint8_t flags)
    : Cell(CellKind::Shape, Tracing::Client, 0, flags),
      prototype_(prototype),
      class_size_(layout.class_size),
      inline_slots_(layout.inline_slots),
      object_kind_(layout.kind) {
  static_assert(offsetof(Shape, prototype_) == prototype_offset);
  static_assert(offsetof(Shape, ancestry_) == ancestry_offset);
  static_assert(offsetof(Shape, method_table_) == method_table_offset);
  static_assert(offsetof(Shape, leading_keys_) == leading_keys_offset);
  static_assert(offsetof(Shape, copied_ancestors_) == copied_ancestors_offset);
  static_assert(offsetof(Shape, typed_slots_) == typed_slots_offset);
  HUNCH_ASSERT(layout.class_size <= UINT16_MAX && layout.inline_slots <= max_inline_slots);
}

Shape* Shape::root(Runtime& runtime, Object* prototype, CellKind kind, uint32_t class_size,
                   uint32_t inline_slots) {
  Layout layout = {kind, class_size, std::min(inline_slots, max_inline_slots)};
  return runtime.service<RootShapes>().find(prototype, layout, 0);
}

Shape* Shape::lazy_root(Runtime& runtime, Object* prototype, CellKind kind, uint32_t class_size) {
  return runtime.service<RootShapes>().find(prototype, {kind, class_size, 0}, HasLazyProperties);
}

Shape* Shape::create(Runtime& runtime, Object* prototype, Layout layout, uint8_t flags) {
  if (prototype == nullptr) return make<Shape>(runtime, prototype, layout, flags);
  WatchState* state = ensure_watch_state(runtime, prototype);
  if (may_have_elements(prototype)) runtime.start_elements_epoch();
  auto* shape = make<Shape>(runtime, prototype, layout, flags);
  state->heirs.set(state, WeakList::append(runtime, state->heirs, shape));
  if (!shape->is_private()) notify(runtime.observer, &Observer::on_shared_shape_created, shape);
  note_shape_arrived(shape);
  return shape;
}

Shape* Shape::for_instances(Runtime& runtime, Object* prototype, uint32_t inline_slots) {
  Shape* shape = create(runtime, prototype, {CellKind::Object, sizeof(Object), inline_slots});
  shape->typed_slots_ = UINT32_MAX;
  return shape;
}

Shape* Shape::for_generators(Runtime& runtime, Object* prototype, Layout layout,
                             FunctionCode* code) {
  Shape* shape = create(runtime, prototype, layout);
  shape->generator_code_ = reinterpret_cast<Cell*>(code);
  write_barrier(shape);
  return shape;
}

Shape* Shape::for_primitive(Runtime& runtime, CellKind kind) {
  return create(runtime, nullptr, {kind, 0, 0}, NotExtensible);
}

Cell* Shape::last_key() const {
  return header_word_ != 0 ? reinterpret_cast<Cell*>(heap_base_of(this) + header_word_) : nullptr;
}

Shape* Shape::transition(CellRef<Cell> key, Attributes attributes) const {
  Cell* transitions = transitions_.get(this);
  if (transitions == nullptr) return nullptr;
  if (auto* only = as_if<Shape>(transitions)) {
    return only->header_word_ == key.bits() && only->last_attributes_ == attributes ? only
                                                                                    : nullptr;
  }
  return WeakTable::find<Shape>(static_cast<WeakTable*>(transitions), {key, attributes});
}

Shape* Shape::add_transition(CellRef<Cell> key, Attributes attributes) {
  Runtime& runtime = Runtime::of(this);
  // The collector must not take the key, nor the transition that moves into a table.
  Heap::DeferCollection defer(runtime.heap);
  auto* child = make<Shape>(runtime, prototype(), layout(), flags_ & NotExtensible);
  child->header_word_ = key.bits();
  child->last_attributes_ = attributes;
  child->parent_ = this;
  child->share_ancestry_of(this);
  child->property_count_ = property_count_;
  child->typed_slots_ = typed_slots_;
  child->has_irregular_key_ = has_irregular_key_;
  child->has_fixed_key_ = has_fixed_key_ || !key || (attributes & Configurable) == 0;
  std::ranges::copy(leading_keys_, child->leading_keys_);

  Cell* transitions = transitions_.get(this);
  if (transitions == nullptr) {
    transitions_ = child;
  } else {
    if (auto* only = as_if<Shape>(transitions)) {
      transitions =
          WeakTable::put(runtime, nullptr, {only->last_key(), only->last_attributes_}, only);
    }
    transitions_ =
        WeakTable::put(runtime, static_cast<WeakTable*>(transitions), {key, attributes}, child);
  }
  write_barrier(this);
  notify(runtime.observer, &Observer::on_shared_shape_created, child);
  note_left();
  return child;
}

Shape* Shape::find_transition(PropertyKey key, Attributes attributes) const {
  return transition(key.name(), attributes);
}

Shape* Shape::with_property(PropertyKey key, Attributes attributes) {
  HUNCH_ASSERT(!is_private() && !has_lazy_properties() && !key.is_index());
  if (Shape* known = find_transition(key, attributes)) return known;
  Shape* child = add_transition(key.name(), attributes);
  uint32_t slot = child->property_count_++;
  if ((attributes & (Enumerable | IsAccessor)) != Enumerable || !is<String>(key.name()))
    child->has_irregular_key_ = true;
  bool is_plain = object_kind_ == CellKind::Object && class_size_ == sizeof(Object);
  if (is_plain && slot < leading_key_count && slot < inline_slots_ && (attributes & Writable)) {
    child->leading_keys_[slot] = key.name();
  }
  if (slot < max_typed_fields && may_have_typed_fields()) {
    if (attributes == DefaultAttributes) {
      child->field_type_ = FieldType::Unset;
    } else {
      child->typed_slots_ &= ~(1u << slot);
    }
  }
  note_key_arrived(child, key);
  return child;
}

// The shape of an object that is not extensible, and whose properties have lost these attributes.
Shape* Shape::restricted(Attributes removed) {
  if (Shape* known = transition({}, removed)) return known;
  PropertyTable* table = nullptr;
  if (removed != NoAttributes) {
    table = PropertyTable::create(Runtime::of(this), properties(), property_count_);
    for (PropertyEntry& entry : table->entries()) {
      if (!entry.key().is_private()) entry.attributes = without(entry.attributes, removed);
    }
  }
  Shape* child = add_transition({}, removed);
  child->flags_ |= NotExtensible;
  if (removed & Writable) std::ranges::fill(child->leading_keys_, CellRef<Cell>());
  child->table_ = table;
  write_barrier(child);
  return child;
}

void Shape::note_left() {
  flags_ |= WasLeft;
  if (Assumption* stability = stability_.get(this)) {
    stability_ = {};
    stability->break_because("an object left the shape");
  }
}

uint32_t Shape::out_of_line_capacity() const {
  if (property_count_ <= inline_slots_) return 0;
  return out_of_line_capacity_for(property_count_ - inline_slots_);
}

// Extends the nearest ancestor's table if no other descendant has, so that building an object one
// key at a time takes linear time and memory.
PropertyTable* Shape::ensure_table() {
  if (table_) return table_.get(this);
  Shape* base = this;
  ShapeList path;
  for (; !base->table_ && base->parent_; base = base->parent_.get(this)) path.push_back(base);

  PropertyTable* table = base->table_.get(this);
  uint32_t inherited = base->property_count_;
  if (table == nullptr || table->size() != inherited || table->capacity() < property_count_) {
    auto entries =
        table != nullptr ? table->entries().first(inherited) : std::span<PropertyEntry>();
    table = PropertyTable::create(Runtime::of(this), entries, property_count_);
  }
  for (; !path.empty(); path.pop_back()) {
    Shape* shape = path.back();
    if (Cell* key = shape->last_key()) {
      table->append({key, location_of_slot(table->size()), shape->last_attributes_});
    }
  }
  table_ = table;
  write_barrier(this);
  return table;
}

PropertyInfo Shape::find(PropertyKey key) {
  HUNCH_ASSERT(!key.is_index());
  if (property_count_ == 0) return {};
  if (property_count_ > max_keys_without_table && !table_) ensure_table();

  Shape* shape = this;
  for (; !shape->table_; shape = shape->parent_.get(this)) {
    if (shape->property_count_ == 0) return {};
    if (shape->header_word_ == CellRef<Cell>(key.name()).bits()) {
      return {location_of_slot(shape->property_count_ - 1), shape->last_attributes_, true};
    }
  }
  PropertyTable* table = shape->table_.get(this);
  const PropertyEntry* entry = table->find(key.name());
  if (entry == nullptr) return {};
  if (!is_private() && entry >= table->entries().data() + shape->property_count_) return {};

  PropertyInfo info = {entry->location, entry->attributes, true};
  if (is_watched()) {
    info.state = (entry->attributes & IsAccessor) ? BindingState::Constant : entry->history.state();
  }
  return info;
}

bool Shape::may_have_lazily(PropertyKey key) const {
  if (!has_lazy_properties() || key.is_index()) return false;
  if (has_lazy_table()) return true;
  const Names& names = Runtime::of(this).names;
  return key == names.length || key == names.name || key == names.prototype;
}

bool Shape::answers_itself(PropertyKey key) const {
  if (object_kind_ != CellKind::Array && !exotic_kinds.contains(object_kind_)) return false;
  if (key.is_index()) return object_kind_ != CellKind::Array;
  switch (object_kind_) {
    case CellKind::Array:
    case CellKind::StringObject:
      return key == Runtime::of(this).names.length;
    case CellKind::MappedArguments:
      return false;
    case CellKind::ModuleNamespace:
    case CellKind::Proxy:
    case CellKind::CallableProxy:
      return !key.is_own_only();
    default:
      return is_numeric_key(key);
  }
}

std::span<const PropertyEntry> Shape::properties() {
  if (property_count_ == 0) return {};
  std::span<PropertyEntry> entries = ensure_table()->entries();
  return is_private() ? entries : entries.first(property_count_);
}

ValueArray* Shape::list_enumerable_names() {
  auto is_listed = [](const PropertyEntry& entry) {
    return !entry.is_deleted() && (entry.attributes & Enumerable) && is<String>(entry.name);
  };
  std::span<const PropertyEntry> entries = properties();
  ValueArray* names =
      ValueArray::create(Runtime::of(this), std::ranges::count_if(entries, is_listed));
  Value* next = names->data();
  for (const PropertyEntry& entry : entries) {
    if (is_listed(entry)) *next++ = entry.name;
  }
  enumerable_names_ = names;
  write_barrier(this);
  return names;
}

void Shape::list_transitions(ShapeList& shapes) const {
  Cell* transitions = transitions_.get(this);
  if (transitions != nullptr && is<Shape>(transitions)) {
    shapes.push_back(as<Shape>(transitions));
    return;
  }
  for (const auto& entry : WeakTable::entries(static_cast<WeakTable*>(transitions))) {
    if (entry.cell) shapes.push_back(as<Shape>(entry.cell.get(this)));
  }
}

void Shape::trim_inline_slots(uint32_t spare) {
  ShapeList tree = {this};
  uint32_t most_used = 0;
  for (size_t i = 0; i < tree.size(); i++) {
    most_used = std::max(most_used, tree[i]->property_count_);
    if (most_used + spare >= inline_slots_) return;
    tree[i]->list_transitions(tree);
  }
  for (Shape* shape : tree) shape->inline_slots_ = most_used + spare;
}

void Shape::trace(Tracer& tracer) {
  tracer.visit(last_key());
  tracer.visit(prototype_);
  tracer.visit(ancestry_);
  tracer.visit(method_table_);
  tracer.visit(parent_);
  tracer.visit(table_);
  tracer.visit(enumerable_names_);
  tracer.visit(stability_);
  tracer.visit(generator_code_);
  tracer.visit(watch_state_);
  tracer.visit(field_assumption_);
  if (field_shape_ && tracer.is_full_collection()) {
    tracer.visit_weakly(this, field_shape());
  } else {
    tracer.visit(field_shape_);
  }
  if (transitions_ && tracer.is_full_collection() && is<Shape>(transitions_.get(this))) {
    tracer.visit_weakly(this, transitions_.get(this));
  } else {
    tracer.visit(transitions_);
  }
}

void Shape::drop_dead_references(Tracer& tracer) {
  if (transitions_ && !tracer.is_marked(transitions_.get(this))) transitions_ = {};
  // Code that relies on that shape refers to it, and so is discarded with it.
  if (field_shape_ && !tracer.is_marked(field_shape())) {
    field_shape_ = {};
    field_type_ = FieldType::Cell;
  }
}

}  // namespace hunch::internal
