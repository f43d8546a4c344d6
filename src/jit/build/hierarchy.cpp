// Accesses whose cost does not depend on how many shapes they meet.
#include <algorithm>

#include "jit/build/builder.h"
#include "jit/ir/fields.h"
#include "runtime/watch/method_table.h"

namespace hunch::internal::jit {

namespace {

// Each costs a comparison or two on the way to the others.
constexpr size_t max_likely_targets = 16;

bool has_prototype(const Shape* shape, const Object* prototype) {
  Object* ancestor = shape->prototype();
  while (ancestor != nullptr && ancestor != prototype) ancestor = ancestor->shape()->prototype();
  return ancestor != nullptr;
}

}  // namespace

// Class hierarchy analysis. If nothing below a prototype owns the key, then whatever inherits from
// the prototype finds what it finds. The holder is tried first, since it admits the most receivers;
// if some other branch below it overrides the key, the receivers' nearest common prototype may
// still do.
bool Builder::try_one_implementation(const PropertyAccess& property,
                                     std::span<const AccessRecord> records) {
  if (!has(Feature::HierarchyAnalysis)) return false;
  Object* holder = nullptr;
  Object* common = records[0].shape.get(&runtime_)->prototype();
  for (const AccessRecord& record : records) {
    if (record.action != Action::LoadInherited && record.action != Action::CallInheritedAccessor)
      return false;
    Object* found_in = record.lookup.get(&runtime_)->holder();
    Shape* shape = record.shape.get(&runtime_);
    if ((holder != nullptr && holder != found_in) || !has_prototype(shape, found_in)) return false;
    holder = found_in;
    while (!has_prototype(shape, common)) common = common->shape()->prototype();
  }

  for (Object* root : {holder, common}) {
    // The root of all objects always has exotic ones below it.
    if (root->shape()->prototype() == nullptr) continue;
    Assumption* not_overridden = watch_not_overridden(runtime_, root, property.key);
    if (not_overridden == nullptr) continue;
    Node* is_descendant = test_is_analysed_descendant(property.base, root);
    if (is_descendant == nullptr) return false;
    compilation_.assume(not_overridden);
    writer_.guard(is_descendant, DeoptReason::NotDescendant);
    access_through(property, watch_lookup(runtime_, root, property.key));
    return true;
  }
  return false;
}

// The shapes below an analysed prototype are given their ancestries in advance, so that a guard
// need not ask whether there is one. If that has ever failed here, it asks.
Node* Builder::test_is_analysed_descendant(Node* value, Object* root) {
  writer_.guard(writer_.has_tag(value, Tag::Cell), DeoptReason::NotDescendant);
  value = writer_.tagged(value);
  auto [depth, assumption] = watch_depth(runtime_, root);
  if (failures() > 0 || depth > Shape::copied_ancestor_count || !compilation_.assume(assumption)) {
    return test_inherits_from(value, root);
  }
  Node* ancestor = writer_.load(writer_.add(Op::ShapeOf, {value}), field::copied_ancestor(depth));
  return writer_.compare(Comparison::Equal, ancestor, writer_.reference(root));
}

// Subclasses usually keep an inherited field in the same slot. Ancestry cannot vouch for it, since
// an object may be half built, so this asks the shape which key it has there.
bool Builder::try_common_field(const PropertyAccess& property,
                               std::span<const AccessRecord> records) {
  SlotLocation location = records[0].location();
  uint32_t slot = (location.offset() - sizeof(Object)) / sizeof(Value);
  // A definition would also have to know that the field is enumerable and configurable.
  if (!has(Feature::InheritedFields) || property.access == Access::Define ||
      !location.is_in_object() || slot >= Shape::leading_key_count) {
    return false;
  }
  for (const AccessRecord& record : records) {
    if (record.action != Action::LoadOwn && record.action != Action::StoreOwn) return false;
    if (record.shape.get(&runtime_)->leading_key(slot) != CellRef<Cell>(property.key.name()))
      return false;
  }
  writer_.guard(writer_.has_tag(property.base, Tag::Cell), DeoptReason::WrongShape);
  Node* key = writer_.load(writer_.add(Op::ShapeOf, {writer_.tagged(property.base)}),
                           field::leading_key(slot));
  writer_.guard(writer_.compare(Comparison::Equal, key, writer_.reference(property.key.name())),
                DeoptReason::WrongShape);
  lower_action(property, records[0]);
  return true;
}

bool Builder::try_method_table(const PropertyAccess& property,
                               std::span<const AccessRecord> records, Label& generic,
                               bool is_complete, bool is_megamorphic) {
  bool is_load = property.access == Access::Get;
  if (!has(Feature::MethodTables) || !(is_load || property.access == Access::Set)) return false;

  // The low bits of an entry, under a mask, say which kind it is. Only those seen get code.
  enum Kind : uint8_t { InObject, OutOfLine, Inherited, InHolder, Missing, KindCount };
  struct Pattern {
    int32_t mask;
    int32_t bits;
  };
  const Pattern patterns[] = {{is_load ? 3 : 7, 1},
                              {is_load ? 3 : 7, 3},
                              {7, 0},
                              {7, MethodTable::in_holder},
                              {-1, MethodTable::missing}};
  bool is_seen[KindCount] = {};
  std::vector<Callable*> targets;
  uint32_t selector = selector_for(runtime_, property.key);
  for (const AccessRecord& record : records) {
    auto entry =
        static_cast<int32_t>(fill_method_table(runtime_, record.shape.get(&runtime_), selector));
    auto kind =
        std::ranges::find_if(patterns, [&](Pattern p) { return (entry & p.mask) == p.bits; }) -
        patterns;
    if (kind == KindCount || (!is_load && kind >= Inherited)) {
      // Comparing shapes can do what the table cannot, such as inline a getter.
      if (!is_megamorphic) return false;
      is_complete = false;
      continue;
    }
    is_seen[kind] = true;
    auto* target =
        kind == Inherited ? record.lookup.get(&runtime_)->value().as_if<Callable>() : nullptr;
    if (target != nullptr && targets.size() < max_likely_targets &&
        std::ranges::count(targets, target) == 0) {
      targets.push_back(target);
    }
  }
  auto remaining = std::ranges::count(is_seen, true);
  if (remaining == 0) return false;

  Label* fallback = is_complete && failures() == 0 ? nullptr : &generic;
  compilation_.keep(property.key.name());
  Node* base = writer_.tagged(property.base);
  require(writer_.has_tag(base, Tag::Cell), DeoptReason::WrongShape, fallback);
  Node* entry = writer_.add(Op::TableEntry, {base}, selector);
  for (int kind = 0; kind < KindCount; kind++) {
    if (!is_seen[kind]) continue;
    Label next;
    Node* low_bits = writer_.add(Op::Int32And, {entry, writer_.int32(patterns[kind].mask)});
    require(writer_.compare(Comparison::Equal, low_bits, writer_.int32(patterns[kind].bits)),
            DeoptReason::WrongShape, --remaining > 0 ? &next : fallback);
    if (kind == Missing) {
      produce(writer_.undefined());
    } else if (kind == Inherited) {
      Node* value = writer_.add(Op::Decompress, {entry});
      knowledge(value).likely_targets = targets;
      produce(value);
    } else if (kind == InHolder) {
      produce(load_from_holder(entry, property.key));
    } else {
      Node* holder = kind == InObject ? base : writer_.load(base, field::slots);
      Node* index = writer_.add(Op::Uint32ShiftRight, {entry, writer_.int32(4)});
      MemoryAccess slot = field::property(property.key, {});
      if (!is_load) writer_.store(holder, slot, property.value, index);
      produce(is_load ? writer_.load(holder, slot, Type::Value, index) : nullptr);
    }
    writer_.bind(next);
  }
  return true;
}

Node* Builder::load_from_holder(Node* entry, PropertyKey key) {
  auto field_of_lookup = [&](int32_t offset, MemoryType type) {
    offset -= MethodTable::in_holder;
    return writer_.load(entry, {offset, type, AbstractHeap::Immutable, MemoryAccess::BaseIsRef},
                        Type::Object);
  };
  Node* holder = field_of_lookup(Lookup::holder_offset(), MemoryType::Tagged);
  Node* location = field_of_lookup(Cell::header_word_offset, MemoryType::Int32);
  Node* slots = writer_.load(holder, field::slots);
  Node* is_out_of_line = writer_.add(Op::Int32AnyBits, {location, writer_.int32(1)});
  Node* base = writer_.select(is_out_of_line, slots, holder);
  Node* index = writer_.add(Op::Uint32ShiftRight, {location, writer_.int32(3)});
  return writer_.load(base, field::property(key, {}), Type::Value, index);
}

}  // namespace hunch::internal::jit
