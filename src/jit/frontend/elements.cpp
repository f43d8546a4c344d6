#include "jit/frontend/elements.h"

#include "interpreter/generic_ops.h"
#include "jit/frontend/allocation.h"
#include "jit/frontend/computed_keys.h"
#include "jit/frontend/constant_tables.h"
#include "jit/frontend/conversions.h"
#include "jit/frontend/properties.h"
#include "jit/frontend/typed_arrays.h"
#include "jit/ir/fields.h"
#include "runtime/realm.h"

namespace hunch::internal::jit {

namespace {

constexpr uint32_t dense_bits = KeyedSlot::DenseElement | KeyedSlot::MissingElement;
constexpr uint32_t name_bits = KeyedSlot::OneName | KeyedSlot::ManyNames | KeyedSlot::NonAtomName;
constexpr size_t first_capacity = 4;
constexpr size_t max_shapes_for_missing_elements = 6;

bool add_dense_element(Object* object, uint32_t index, Value value) {
  return object->try_add_dense_element(index, value);
}

Helper generic_keyed_access(Access access) {
  switch (access) {
    case Access::Get:
      return HELPER(generic::get_keyed, may_run_script);
    case Access::Set:
      return HELPER(generic::set_keyed, may_run_script);
    case Access::Define:
      return HELPER(generic::define_keyed, may_run_script);
    case Access::Has:
      return HELPER(generic::has_property, may_run_script);
    case Access::GetPrivate:
      return HELPER(generic::get_private, may_run_script);
    case Access::SetPrivate:
      return HELPER(generic::set_private, may_run_script);
    case Access::DefinePrivate:
      return HELPER(generic::define_private, may_run_script);
    case Access::HasOwn:
      break;
  }
  HUNCH_UNREACHABLE();
}

void forbid_negative(Writer& writer, Node* index, Otherwise otherwise) {
  writer.forbid(writer.compare(Comparison::Less, index, writer.int32(0)), DeoptReason::OutOfBounds,
                otherwise);
}

// An access by index, with a case for each kind of receiver that the site has seen.
class ElementAccess {
 public:
  ElementAccess(Builder& builder, const PropertyAccess& property, const KeyedSlot& feedback)
      : builder_(builder), writer_(builder.writer), property_(property), feedback_(feedback) {}

  // Carries on with the paths that need the generic form.
  void build(Node* key) {
    bool is_complete = find_receivers() && !saw(name_bits | KeyedSlot::Other);
    bool is_double = key->representation == Representation::Float64;
    bool may_guess_whole = builder_.may_guess(Guess::WholeIndex);
    if (receivers_.empty() || (is_double && !may_guess_whole)) return;
    if (is_complete && (may_guess_whole || !saw(KeyedSlot::DoubleIndex))) {
      otherwise_ = builder_.guess_or(Guess::KnownElements, generic_);
    }

    base_ = writer_.tagged(property_.base);
    if (is_double || (saw(KeyedSlot::DoubleIndex) && otherwise_.label == nullptr)) {
      index_ = expect_index(writer_, key, true, Guess::WholeIndex);
    } else {
      writer_.require(writer_.has_tag(key, Tag::Int32), DeoptReason::WrongKey, otherwise_);
      index_ = writer_.add(Op::UnboxInt32, {writer_.tagged(key)});
    }
    for (const KindRange& kinds : receivers_) {
      Label next;
      writer_.require_kind(base_, kinds, &kinds == &receivers_.back() ? otherwise_ : next);
      if (writer_.is_reachable()) build_case(kinds.first);
      writer_.bind(next);
    }
    writer_.bind(generic_);
  }

 private:
  bool saw(uint32_t bits) const { return (feedback_.bits & bits) != 0; }

  // False if it had to leave out a kind of typed array.
  bool find_receivers() {
    bool suits_typed_arrays =
        (property_.access == Access::Get || property_.access == Access::Set) &&
        !saw(KeyedSlot::StoredNonNumber);
    bool has_all = true;
    for (CellKind kind = typed_array_kinds.first; typed_array_kinds.contains(kind);
         kind = CellKind(int(kind) + 1)) {
      if (!saw(KeyedSlot::bit_for(kind))) continue;
      if (suits_typed_arrays && is_accessed_in_place(builder_, kind)) {
        receivers_.emplace_back(kind);
      } else {
        has_all = false;
      }
    }
    if (saw(KeyedSlot::StringElement) && property_.access == Access::Get)
      receivers_.emplace_back(CellKind::String);
    if (saw(dense_bits)) receivers_.push_back(object_kinds);
    return has_all;
  }

  void build_case(CellKind kind) {
    if (typed_array_kinds.contains(kind))
      return access_typed_array(builder_, base_, kind, index_, property_.value, feedback_.bits);
    if (kind == CellKind::String) return read_string();
    return property_.value == nullptr ? read_dense() : write_dense();
  }

  void require_no_inherited_elements() {
    Shape* known = writer_.known_shape(base_);
    if (known != nullptr && assume_no_inherited_elements(builder_, known)) return;
    ShapeList shapes;
    if (known == nullptr && feedback_.names.record_count() <= max_shapes_for_missing_elements)
      shapes = feedback_.names.shapes();
    std::erase_if(shapes,
                  [&](Shape* shape) { return !assume_no_inherited_elements(builder_, shape); });
    if (!shapes.empty()) return require_shapes(writer_, base_, shapes, otherwise_);

    // Objects that are used as tables come in many shapes, and nearly all inherit from the same
    // one.
    Object* usual = intrinsic(builder_.runtime, Intrinsic::ObjectPrototype);
    if (!builder_.compilation.assume(watch_no_elements(builder_.runtime, usual))) {
      return writer_.give_up(DeoptReason::WrongShape, otherwise_);
    }
    Node* prototype = writer_.load(writer_.add(Op::ShapeOf, {base_}), field::shape_prototype);
    writer_.require(writer_.compare(Comparison::Equal, prototype, writer_.reference(usual)),
                    DeoptReason::WrongShape, otherwise_);
    writer_.forbid(writer_.has_kind(base_, exotic_kinds), DeoptReason::WrongShape, otherwise_);
  }

  void read_dense() {
    bool is_test = property_.access == Access::Has;
    Label missing;
    Otherwise if_missing = saw(KeyedSlot::MissingElement) ? missing : otherwise_;
    std::optional<std::span<const Value>> table = find_table(writer_, base_);
    Node* elements = table ? nullptr : writer_.load(base_, field::elements);
    Node* length = table ? array_length(writer_, base_, otherwise_)
                         : writer_.load(elements, field::elements_length);
    writer_.require(writer_.compare(Comparison::Below, index_, length), DeoptReason::OutOfBounds,
                    if_missing);
    Node* value = table ? load_from_table(writer_, *table, index_)
                        : load_present_element(writer_, elements, index_, if_missing);
    builder_.produce(is_test ? writer_.boolean(true) : value);

    writer_.bind(missing);
    if (!writer_.is_reachable()) return;
    require_no_inherited_elements();
    writer_.forbid(writer_.has_any_flag(base_, Object::Sparse), DeoptReason::UnusualElements,
                   otherwise_);
    forbid_negative(writer_, index_, otherwise_);
    builder_.produce(is_test ? writer_.boolean(false) : writer_.undefined());
  }

  void write_dense() {
    bool is_definition = property_.access == Access::Define;
    bool may_add = saw(KeyedSlot::MissingElement);
    uint8_t forbidden = Object::FrozenElements;
    if (may_add || is_definition) forbidden |= Object::SealedElements | Object::GuardedElements;
    writer_.forbid(writer_.has_any_flag(base_, forbidden), DeoptReason::UnusualElements,
                   otherwise_);
    if (may_add && !is_definition) require_no_inherited_elements();

    Label outside;
    Node* elements = writer_.load(base_, field::elements);
    Node* length = writer_.load(elements, field::elements_length);
    writer_.require(writer_.compare(Comparison::Below, index_, length), DeoptReason::OutOfBounds,
                    may_add ? outside : otherwise_);
    if (!may_add && !is_definition) load_present_element(writer_, elements, index_, otherwise_);
    writer_.store(elements, field::element(), property_.value, index_);
    builder_.produce();

    writer_.bind(outside);
    if (!writer_.is_reachable()) return;
    append_dense(writer_, base_, index_, property_.value, otherwise_);
    builder_.produce();
  }

  void read_string() {
    Runtime& runtime = builder_.runtime;
    Label outside;
    bool may_miss = saw(KeyedSlot::OutOfBounds) &&
                    builder_.compilation.assume(
                        watch_no_elements(runtime, intrinsic(runtime, Intrinsic::StringPrototype)));
    writer_.require(writer_.compare(Comparison::Below, index_, string_length(writer_, base_)),
                    DeoptReason::OutOfBounds, may_miss ? outside : otherwise_);
    builder_.produce(writer_.add(Op::FromCharCode, {writer_.add(Op::CharCodeAt, {base_, index_})}));
    writer_.bind(outside);
    forbid_negative(writer_, index_, otherwise_);
    builder_.produce(writer_.undefined());
  }

  Builder& builder_;
  Writer& writer_;
  const PropertyAccess& property_;
  const KeyedSlot& feedback_;
  std::vector<KindRange> receivers_;
  Label generic_;
  Otherwise otherwise_ = generic_;
  Node* base_ = nullptr;
  Node* index_ = nullptr;
};

}  // namespace

void build_keyed_access(Builder& builder, Access access) {
  Writer& writer = builder.writer;
  bool is_load = builder.instruction().has_output();
  Node* base = builder.operand(access == Access::Has ? 2 : is_load ? 1 : 0);
  Node* key = builder.operand(access == Access::Has || !is_load ? 1 : 2);
  PropertyAccess property = {.access = access,
                             .base = base,
                             .receiver = base,
                             .value = is_load ? nullptr : builder.operand(2)};
  const KeyedSlot& feedback = builder.slot<KeyedSlot>();
  if (builder.try_speculating(feedback.bits != 0)) {
    Cell* name = feedback.name.get(&builder.runtime);
    if (feedback.bits == KeyedSlot::OneName && name != nullptr) {
      property.key = PropertyKey::from_name(name);
      writer.require(writer.same(key, writer.constant(name)), DeoptReason::WrongKey,
                     Guess::Feedback);
      access_by_feedback(builder, property, feedback.names);
    } else if (auto* symbol = constant_as<Symbol>(key)) {
      // Each evaluation of a class has private names of its own, but shares this feedback.
      property.key = symbol;
      access_without_feedback(builder, property);
    } else {
      ElementAccess(builder, property, feedback).build(key);
      if ((feedback.bits & KeyedSlot::SharedShape) != 0 && writer.is_reachable() &&
          (access == Access::Get || access == Access::Set || access == Access::Has)) {
        access_by_computed_key(builder, property, key,
                               (feedback.bits & KeyedSlot::NameWasNotOwn) != 0);
        constexpr uint32_t missed =
            KeyedSlot::PrivateShape | KeyedSlot::NonAtomName | KeyedSlot::Other;
        if ((feedback.bits & missed) == 0 && access != Access::Set) writer.mark_cold();
      }
    }
  }
  if (!writer.is_reachable()) return;
  std::vector<Node*> inputs = {builder.code_argument(), builder.slot_argument(),
                               writer.tagged(base), writer.tagged(key)};
  if (!is_load) inputs.push_back(builder.tagged_operand(2));
  builder.produce_call(generic_keyed_access(access), inputs,
                       access == Access::Has ? Type::Boolean : Type::Value);
}

bool assume_no_inherited_elements(Builder& builder, Shape* shape) {
  if (shape->is_primitive() || exotic_kinds.contains(shape->object_kind())) return false;
  return shape->prototype() == nullptr ||
         builder.compilation.assume(watch_no_elements(builder.runtime, shape->prototype()));
}

void append_dense(Writer& writer, Node* object, Node* index, Node* value, Otherwise otherwise) {
  Label slow;
  Label done;
  value = writer.tagged(value);
  Node* elements = writer.load(object, field::elements);
  Node* length = writer.load(elements, field::elements_length);
  Node* capacity = writer.load(elements, field::elements_capacity);
  writer.jump_unless(writer.compare(Comparison::Equal, index, length), slow);
  Position has_room = writer.branch(writer.compare(Comparison::Below, index, capacity), false);
  writer.jump_unless(writer.compare(Comparison::Equal, index, writer.int32(0)), slow);
  writer.store(object, field::elements, allocate_elements(writer, {&value, 1}, first_capacity));
  writer.jump(done);
  writer.position = has_room;
  writer.store(elements, field::element(), value, index);
  writer.store(elements, field::elements_length,
               writer.add(Op::Int32Add, {index, writer.int32(1)}));
  writer.jump(done);

  writer.bind(slow);
  writer.mark_cold();
  forbid_negative(writer, index, otherwise);
  // The instruction may be restarted only if this fails, so a guard would not do.
  Effects effects = {MayCollect | Required, element_heaps, element_heaps};
  writer.jump_if(writer.call_helper(HELPER(add_dense_element, effects), {object, index, value}),
                 done);
  writer.give_up(DeoptReason::UnusualElements, otherwise);
  writer.bind(done);
}

Node* load_present_element(Writer& writer, Node* elements, Node* index, Otherwise if_hole) {
  Node* value = writer.load(elements, field::element(), Type::Value | Type::Hole, index);
  writer.forbid(writer.is_hole(value), DeoptReason::Hole, if_hole);
  return value;
}

Node* array_length(Writer& writer, Node* array, Otherwise otherwise) {
  if (auto table = find_table(writer, array))
    return writer.int32(static_cast<int32_t>(table->size()));
  array = writer.tagged(array);
  writer.forbid(writer.has_any_flag(array, Object::Sparse), DeoptReason::UnusualElements,
                otherwise);
  return writer.load(writer.load(array, field::elements), field::elements_length);
}

Node* string_length(Writer& writer, Node* string) {
  if (auto* constant = constant_as<String>(string))
    return writer.int32(static_cast<int32_t>(constant->length()));
  return writer.load(writer.tagged(string), field::string_length);
}

}  // namespace hunch::internal::jit
