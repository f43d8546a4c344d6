#include "jit/frontend/computed_keys.h"

#include "jit/frontend/enumeration.h"
#include "jit/frontend/properties.h"
#include "jit/ir/fields.h"
#include "runtime/watch/megamorphic_cache.h"

namespace hunch::internal::jit {
namespace {

// One search of the cache. Nothing in it may collect, so the entry cannot change while it is read.
class Search {
 public:
  Search(Builder& builder, const PropertyAccess& property, Label& miss)
      : builder_(builder),
        writer_(builder.writer),
        property_(property),
        base_(writer_.tagged(property.base)),
        table_(writer_.address(builder.runtime.service<MegamorphicCache>().entries())),
        miss_(miss) {}

  void find(Node* key) {
    for (Node* value : {base_, key}) writer_.jump_unless(writer_.has_tag(value, Tag::Cell), miss_);
    Node* shape = writer_.add(Op::ShapeOf, {base_});
    Node* question = apply(Op::Int32Add, writer_.add(Op::Compress, {key}),
                           static_cast<uint32_t>(property_.access));
    Node* mixed = writer_.add(
        Op::Int32Add, {apply(Op::Int32Multiply, shape, MegamorphicCache::shape_factor),
                       apply(Op::Int32Multiply, question, MegamorphicCache::question_factor)});
    Node* index = apply(Op::Uint32ShiftRight, mixed, 32 - MegamorphicCache::index_bits);
    entry_ = apply(Op::Int32Multiply, index, sizeof(Entry));
    require_equal(load(offsetof(AccessRecord, shape)), shape);
    require_equal(load(offsetof(Entry, question)), question);
    action_and_location_ = load(AccessRecord::action_offset);
  }

  // Carries on for any other action.
  void use_own() {
    Position is_other =
        writer_.branch(has(property_.value != nullptr ? Action::StoreOwn : Action::LoadOwn));
    if (is_test()) {
      builder_.produce(writer_.boolean(true));
    } else {
      access_slot(base_, apply(Op::Uint32ShiftRight, action_and_location_, 8));
    }
    writer_.position = is_other;
  }

  // Likewise.
  void use_inherited() {
    Node* lookup = writer_.decompress(load(offsetof(AccessRecord, lookup)), Type::Internal);
    MemoryAccess is_broken = {Cell::flags_offset, MemoryType::Uint8, AbstractHeap::Cache};
    require_equal(writer_.load(lookup, is_broken), writer_.int32(0));
    Position is_found = writer_.branch(has(Action::Missing));
    builder_.produce(is_test() ? writer_.boolean(false) : writer_.undefined());
    writer_.position = is_found;
    writer_.jump_unless(has(Action::LoadInherited), miss_);
    if (is_test()) return builder_.produce(writer_.boolean(true));
    access_slot(writer_.load(lookup, field::value(Lookup::holder_offset(), AbstractHeap::Immutable),
                             Type::Object),
                writer_.load(lookup, {Cell::header_word_offset, MemoryType::Int32,
                                      AbstractHeap::Immutable}));
  }

 private:
  using Entry = MegamorphicCache::Entry;

  bool is_test() const {
    return property_.access == Access::Has || property_.access == Access::HasOwn;
  }
  Node* apply(Op op, Node* value, uint32_t constant) {
    return writer_.add(op, {value, writer_.int32(static_cast<int32_t>(constant))});
  }
  Node* load(int32_t offset) {
    return writer_.load(table_,
                        {offset, MemoryType::Int32, AbstractHeap::Cache, MemoryAccess::ByteIndex},
                        {}, entry_);
  }
  Node* has(Action action) {
    return writer_.compare(Comparison::Equal, apply(Op::Int32And, action_and_location_, UINT8_MAX),
                           writer_.int32(static_cast<int32_t>(action)));
  }
  void require_equal(Node* left, Node* right) {
    writer_.jump_unless(writer_.compare(Comparison::Equal, left, right), miss_);
  }

  void access_slot(Node* object, Node* location) {
    constexpr MemoryAccess slot = field::value(0, AbstractHeap::AnyProperty);
    auto [holder, index] = locate_slot(writer_, object, location);
    if (property_.value == nullptr)
      return builder_.produce(writer_.load(holder, slot, Type::Value, index));
    writer_.store(holder, slot, property_.value, index);
    builder_.produce();
  }

  Builder& builder_;
  Writer& writer_;
  const PropertyAccess& property_;
  Node* const base_;
  Node* const table_;
  Label& miss_;
  Node* entry_ = nullptr;  // its offset in the table
  Node* action_and_location_ = nullptr;
};

// Empty unless it is a constant that is a name.
std::optional<PropertyKey> constant_name(const Node* key) {
  if (auto* symbol = constant_as<Symbol>(key)) return PropertyKey(symbol);
  auto* string = constant_as<String>(key);
  if (string == nullptr || !string->is_atom()) return std::nullopt;
  PropertyKey name = PropertyKey::from_string(string);
  return name.is_index() ? std::nullopt : std::optional(name);
}

}  // namespace

void access_by_computed_key(Builder& builder, PropertyAccess property, Node* key,
                            bool may_be_inherited) {
  Writer& writer = builder.writer;
  if (!builder.has(Feature::CachedKeys) || key->representation != Representation::Tagged) return;
  if (std::optional<PropertyKey> name = constant_name(key)) {
    property.key = *name;
    access_without_feedback(builder, property);
  } else if (property.access == Access::Get) {
    load_enumerated(builder, property.base, key);
  } else if (property.value == nullptr) {
    test_enumerated(builder, property.base, key);
  }
  if (!writer.is_reachable()) return;
  Label miss;
  Search search(builder, property, miss);
  search.find(key);
  search.use_own();
  if (may_be_inherited && property.value == nullptr) search.use_inherited();
  writer.jump(miss);
  writer.bind(miss);
}

}  // namespace hunch::internal::jit
