#include "jit/frontend/hierarchy.h"

#include <algorithm>

#include "jit/frontend/type_tests.h"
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

// The shapes below an analysed prototype are given their ancestries in advance, so that a guard
// need not ask whether there is one. If that has ever failed here, it asks.
bool require_descendant(Builder& builder, Node* value, Object* root) {
  Writer& writer = builder.writer;
  auto [depth, assumption] = watch_depth(builder.runtime, root);
  if (assumption == nullptr) return false;
  bool is_copied =
      depth <= Shape::copied_ancestor_count && builder.may_guess(Guess::CopiedAncestry);
  if (!is_copied && !builder.may_guess(Guess::NoProxies)) return false;
  builder.compilation.assume(assumption);
  Guess guess = is_copied ? Guess::CopiedAncestry : Guess::OneImplementation;
  value = writer.tagged(value);
  writer.require(writer.has_tag(value, Tag::Cell), DeoptReason::NotDescendant, guess);
  Node* is_descendant = nullptr;
  if (is_copied) {
    Node* ancestor = writer.load(writer.add(Op::ShapeOf, {value}), field::copied_ancestor(depth));
    is_descendant = writer.compare(Comparison::Equal, ancestor, writer.reference(root));
  } else {
    is_descendant = test_inherits_from(builder, value, root);
  }
  writer.require(is_descendant, DeoptReason::NotDescendant, guess);
  return true;
}

// The kinds of entry in a method table. The low bits of an entry, under a mask, say which it is.
enum class EntryKind : uint8_t { InObject, OutOfLine, Inherited, InHolder, Missing };
struct EntryPattern {
  EntryKind kind;
  int32_t mask;
  int32_t bits;
};
constexpr EntryPattern load_patterns[] = {{EntryKind::InObject, 3, 1},
                                          {EntryKind::OutOfLine, 3, 3},
                                          {EntryKind::Inherited, 7, 0},
                                          {EntryKind::InHolder, 7, MethodTable::in_holder},
                                          {EntryKind::Missing, -1, MethodTable::missing}};
constexpr EntryPattern store_patterns[] = {{EntryKind::InObject, 7, 1},
                                           {EntryKind::OutOfLine, 7, 3}};

Node* load_from_holder(Writer& writer, Node* entry, PropertyKey key) {
  auto field_of_lookup = [&](int32_t offset, MemoryType type) {
    offset -= MethodTable::in_holder;
    return writer.load(entry, {offset, type, AbstractHeap::Immutable, MemoryAccess::BaseIsRef},
                       Type::Object);
  };
  Node* holder = field_of_lookup(Lookup::holder_offset(), MemoryType::Tagged);
  Node* location = field_of_lookup(Cell::header_word_offset, MemoryType::Int32);
  auto [base, index] = locate_slot(writer, holder, location);
  return writer.load(base, field::property(key, {}), Type::Value, index);
}

// Null for a store.
Node* access_by_entry(Writer& writer, const PropertyAccess& property, Node* entry, EntryKind kind) {
  if (kind == EntryKind::Missing) return writer.undefined();
  if (kind == EntryKind::Inherited) return writer.decompress(entry, Type::Cell & Type::Value);
  if (kind == EntryKind::InHolder) return load_from_holder(writer, entry, property.key);
  Node* holder = writer.tagged(property.base);
  if (kind == EntryKind::OutOfLine) holder = writer.load(holder, field::slots);
  Node* index = writer.add(Op::Uint32ShiftRight, {entry, writer.int32(4)});
  MemoryAccess slot = field::property(property.key, {});
  if (property.value == nullptr) return writer.load(holder, slot, Type::Value, index);
  writer.store(holder, slot, property.value, index);
  return nullptr;
}

std::vector<Callable*> constant_methods(std::span<const AccessRecord> records,
                                        const Runtime& runtime) {
  std::vector<Callable*> methods;
  for (const AccessRecord& record : records) {
    if (record.action != Action::LoadInherited || methods.size() == max_likely_targets) continue;
    const Lookup* lookup = record.lookup.get(&runtime);
    auto* method =
        lookup->state() == BindingState::Constant ? lookup->value().as_if<Callable>() : nullptr;
    if (method != nullptr && std::ranges::count(methods, method) == 0) methods.push_back(method);
  }
  return methods;
}

}  // namespace

// The holder is tried first, since it admits the most receivers. If some other branch below it
// overrides the key, the receivers' nearest common prototype may still do.
bool try_one_implementation(Builder& builder, const PropertyAccess& property,
                            std::span<const AccessRecord> records) {
  if (!builder.has(Feature::HierarchyAnalysis) || !builder.may_guess(Guess::OneImplementation))
    return false;
  Runtime& runtime = builder.runtime;
  Object* holder = nullptr;
  Object* common = records[0].shape.get(&runtime)->prototype();
  for (const AccessRecord& record : records) {
    if (!record.is_inherited()) return false;
    Object* found_in = record.lookup.get(&runtime)->holder();
    Shape* shape = record.shape.get(&runtime);
    if ((holder != nullptr && holder != found_in) || !has_prototype(shape, found_in)) return false;
    holder = found_in;
    while (!has_prototype(shape, common)) common = common->shape()->prototype();
  }

  for (Object* root : {holder, common}) {
    // The root of all objects always has exotic ones below it.
    if (root->shape()->prototype() == nullptr) continue;
    Assumption* not_overridden = watch_not_overridden(runtime, root, property.key);
    if (not_overridden == nullptr) continue;
    if (!require_descendant(builder, property.base, root)) return false;
    builder.compilation.assume(not_overridden);
    access_through(builder, property, watch_lookup(runtime, root, property.key));
    return true;
  }
  return false;
}

bool try_common_field(Builder& builder, const PropertyAccess& property,
                      std::span<const AccessRecord> records) {
  Writer& writer = builder.writer;
  SlotLocation location = records[0].location();
  uint32_t slot = (location.offset() - sizeof(Object)) / sizeof(Value);
  // A definition would also have to know that the field is enumerable and configurable.
  if (!builder.has(Feature::InheritedFields) || !builder.may_guess(Guess::CommonField) ||
      property.access == Access::Define || !location.is_in_object() ||
      slot >= Shape::leading_key_count) {
    return false;
  }
  for (const AccessRecord& record : records) {
    if (record.action != Action::LoadOwn && record.action != Action::StoreOwn) return false;
    if (record.shape.get(&builder.runtime)->leading_key(slot) != CellRef<Cell>(property.key.name()))
      return false;
  }
  Node* base = writer.tagged(property.base);
  writer.require(writer.has_tag(base, Tag::Cell), DeoptReason::WrongShape, Guess::CommonField);
  Node* key = writer.load(writer.add(Op::ShapeOf, {base}), field::leading_key(slot));
  writer.require(writer.compare(Comparison::Equal, key, writer.reference(property.key.name())),
                 DeoptReason::WrongShape, Guess::CommonField);
  // A shape that the site has not seen may still know the field's type.
  Label is_typed;
  if (property.value != nullptr) {
    Node* typed_slots = writer.load(writer.add(Op::ShapeOf, {base}), field::typed_slots);
    writer.forbid(writer.add(Op::Int32AnyBits, {typed_slots, writer.int32(1 << slot)}),
                  DeoptReason::WrongShape, builder.guess_or(Guess::UntypedField, is_typed));
  }
  lower_action(builder, property, records[0], {});
  writer.bind(is_typed);
  return true;
}

bool try_method_table(Builder& builder, const PropertyAccess& property, const Sample& sample,
                      Label& generic) {
  Writer& writer = builder.writer;
  Runtime& runtime = builder.runtime;
  bool is_load = property.access == Access::Get;
  if (!builder.has(Feature::MethodTables) || !(is_load || property.access == Access::Set))
    return false;

  // Only the kinds that have been seen get code.
  uint32_t selector = selector_for(runtime, property.key);
  std::vector<int32_t> entries;
  for (const AccessRecord& record : sample.records) {
    entries.push_back(
        static_cast<int32_t>(fill_method_table(runtime, record.shape.get(&runtime), selector)));
  }
  std::vector<EntryPattern> seen;
  for (EntryPattern pattern :
       is_load ? std::span<const EntryPattern>(load_patterns) : store_patterns) {
    auto matches = [&](int32_t entry) { return (entry & pattern.mask) == pattern.bits; };
    if (std::erase_if(entries, matches) != 0) seen.push_back(pattern);
  }
  // Comparing shapes can do what the table cannot, such as inline a getter.
  if (seen.empty() || (!entries.empty() && !sample.is_megamorphic)) return false;

  bool is_complete = sample.is_complete && entries.empty();
  Otherwise otherwise = is_complete ? builder.guess_or(Guess::TableEntryKinds, generic) : generic;
  builder.compilation.keep(property.key.name());
  Node* base = writer.tagged(property.base);
  writer.require(writer.has_tag(base, Tag::Cell), DeoptReason::WrongShape, otherwise);
  Node* entry = writer.add(Op::TableEntry, {base}, selector);
  for (const EntryPattern& pattern : seen) {
    Label next;
    Node* low_bits = writer.add(Op::Int32And, {entry, writer.int32(pattern.mask)});
    writer.require(writer.compare(Comparison::Equal, low_bits, writer.int32(pattern.bits)),
                   DeoptReason::WrongShape, &pattern == &seen.back() ? otherwise : next);
    Node* value = access_by_entry(writer, property, entry, pattern.kind);
    if (pattern.kind == EntryKind::Inherited)
      builder.knowledge(value).likely_targets = constant_methods(sample.records, runtime);
    builder.produce(value);
    writer.bind(next);
  }
  return true;
}

}  // namespace hunch::internal::jit
