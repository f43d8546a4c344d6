// Keyed accesses: to dense elements, to the characters of strings, and to a name that never varies.
#include <bit>

#include "interpreter/generic_ops.h"
#include "jit/build/builder.h"
#include "jit/ir/fields.h"
#include "runtime/realm.h"

namespace hunch::internal::jit {

namespace {

constexpr uint32_t dense_bits = KeyedSlot::DenseElement | KeyedSlot::MissingElement;
constexpr uint32_t name_bits = KeyedSlot::OneName | KeyedSlot::ManyNames | KeyedSlot::NonAtomName;
constexpr uint32_t typed_array_bits = ~(KeyedSlot::FirstTypedArray - 1);
constexpr uint32_t unlowered_typed_array_bits = KeyedSlot::bit_for(CellKind::Float16Array) |
                                                KeyedSlot::bit_for(CellKind::BigInt64Array) |
                                                KeyedSlot::bit_for(CellKind::BigUint64Array);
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
  }
  HUNCH_UNREACHABLE();
}

}  // namespace

void Builder::build_keyed_access(Access access) {
  bool is_load = instruction_.has_output();
  Node* base = operand(access == Access::Has ? 2 : is_load ? 1 : 0);
  Node* key = operand(access == Access::Has || !is_load ? 1 : 2);
  PropertyAccess property = {
      .access = access, .base = base, .receiver = base, .value = is_load ? nullptr : operand(2)};
  const KeyedSlot& feedback = slot<KeyedSlot>();
  Label generic;
  if (may_speculate(feedback.bits != 0)) {
    Cell* name = feedback.name.get(&runtime_);
    if (feedback.bits == KeyedSlot::OneName && name != nullptr) {
      property.key = PropertyKey::from_name(name);
      writer_.guard(writer_.same(key, writer_.constant(name)), DeoptReason::WrongKey);
      if (try_property_access(property, feedback.names, generic)) writer_.bind(generic);
    } else if (auto* symbol = constant_as<Symbol>(key)) {
      // Each evaluation of a class has private names of its own, but shares this feedback.
      property.key = symbol;
      try_access_without_feedback(property);
    } else if (try_element_access(property, key, feedback, generic)) {
      writer_.bind(generic);
    }
  }
  if (!writer_.is_reachable()) return;
  std::vector<Node*> inputs = {code_argument(), slot_argument(), writer_.tagged(base),
                               writer_.tagged(key)};
  if (!is_load) inputs.push_back(tagged_operand(2));
  produce_call(generic_keyed_access(access), inputs,
               access == Access::Has ? Type::Boolean : Type::Value);
}

Node* Builder::expect_index(Node* key, bool may_be_double, Label* fallback) {
  if (key->representation == Representation::Float64 ||
      (may_be_double && fallback == nullptr && key->representation == Representation::Tagged)) {
    return writer_.add(Op::Float64ToInt32Checked, {writer_.expect_number(key)},
                       NegativeZero::Ignore);
  }
  require(writer_.has_tag(key, Tag::Int32), DeoptReason::WrongKey, fallback);
  return writer_.add(Op::UnboxInt32, {writer_.tagged(key)});
}

bool Builder::try_element_access(const PropertyAccess& property, Node* key,
                                 const KeyedSlot& feedback, Label& generic) {
  uint32_t seen = feedback.bits;
  bool has_dense = (seen & dense_bits) != 0;
  bool has_string = (seen & KeyedSlot::StringElement) != 0 && property.access == Access::Get;
  uint32_t typed = seen & typed_array_bits & ~unlowered_typed_array_bits;
  if ((property.access != Access::Get && property.access != Access::Set) ||
      (seen & KeyedSlot::StoredNonNumber) != 0) {
    typed = 0;
  }
  int remaining = has_dense + has_string + std::popcount(typed);
  if (remaining == 0 || (key->representation == Representation::Float64 && failures() >= 2))
    return false;

  bool is_complete =
      (seen & (name_bits | KeyedSlot::Other)) == 0 && (seen & typed_array_bits) == typed;
  Label* fallback = is_complete && failures() < 3 ? nullptr : &generic;
  Node* base = writer_.tagged(property.base);
  Node* index = expect_index(key, (seen & KeyedSlot::DoubleIndex) != 0, fallback);
  auto build_case = [&](KindRange kinds, auto build) {
    Label next;
    require(writer_.has_kind(base, kinds), DeoptReason::WrongType,
            --remaining > 0 ? &next : fallback);
    if (writer_.is_reachable()) build();
    writer_.bind(next);
  };
  for (; typed != 0; typed &= typed - 1) {
    auto kind = CellKind(static_cast<int>(typed_array_kinds.first) +
                         std::countr_zero(typed / KeyedSlot::FirstTypedArray));
    build_case(kind, [&] { access_typed_array(base, kind, index, property.value, seen); });
  }
  if (has_string) {
    build_case(CellKind::String,
               [&] { read_string(base, index, (seen & KeyedSlot::OutOfBounds) != 0, fallback); });
  }
  if (has_dense) {
    build_case(object_kinds, [&] {
      if (property.value == nullptr) return read_dense(property, index, feedback, fallback);
      write_dense(property, index, feedback, fallback);
    });
  }
  return true;
}

bool Builder::assume_no_inherited_elements(Shape* shape) {
  if (!object_kinds.contains(shape->object_kind()) || exotic_kinds.contains(shape->object_kind()))
    return false;
  return shape->prototype() == nullptr ||
         compilation_.assume(watch_no_elements(runtime_, shape->prototype()));
}

bool Builder::require_no_inherited_elements(Node* object, const KeyedSlot& feedback,
                                            Label* fallback) {
  std::vector<Shape*> shapes;
  if (Shape* known = writer_.known_shape(object)) {
    if (assume_no_inherited_elements(known)) return true;
  } else if (feedback.names.record_count() <= max_shapes_for_missing_elements) {
    for (uint32_t i = 0; i < feedback.names.record_count(); i++) {
      Shape* shape = feedback.names.record(i).shape.get(&runtime_);
      if (shape != nullptr && assume_no_inherited_elements(shape)) shapes.push_back(shape);
    }
  }
  if (shapes.empty()) {
    // Objects that are used as tables come in many shapes, and nearly all inherit from the same
    // one.
    Object* usual = intrinsic(runtime_, Intrinsic::ObjectPrototype);
    if (!compilation_.assume(watch_no_elements(runtime_, usual))) return false;
    Node* prototype = writer_.load(writer_.add(Op::ShapeOf, {object}), field::shape_prototype);
    require(writer_.compare(Comparison::Equal, prototype, writer_.reference(usual)),
            DeoptReason::WrongShape, fallback);
    require(writer_.has_kind(object, exotic_kinds), DeoptReason::WrongShape, fallback, false);
    return true;
  }
  guard_shapes(object, shapes, fallback);
  return true;
}

void Builder::read_dense(const PropertyAccess& property, Node* index, const KeyedSlot& feedback,
                         Label* fallback) {
  bool is_test = property.access == Access::Has;
  Node* base = writer_.tagged(property.base);
  Label missing;
  Label* on_miss = (feedback.bits & KeyedSlot::MissingElement) != 0 ? &missing : fallback;
  Node* elements = writer_.load(base, field::elements);
  Node* length = writer_.load(elements, field::elements_length);
  require(writer_.compare(Comparison::Below, index, length), DeoptReason::OutOfBounds, on_miss);
  Node* value = writer_.load(elements, field::element(), Type::Value | Type::Hole, index);
  require(writer_.same(value, writer_.hole()), DeoptReason::Hole, on_miss, false);
  produce(is_test ? writer_.boolean(true) : value);

  writer_.bind(missing);
  if (!writer_.is_reachable()) return;
  if (!require_no_inherited_elements(base, feedback, fallback))
    return give_up(DeoptReason::WrongShape, fallback);
  require(writer_.has_any_flag(base, Object::Sparse), DeoptReason::UnusualElements, fallback,
          false);
  require(writer_.compare(Comparison::Less, index, writer_.int32(0)), DeoptReason::OutOfBounds,
          fallback, false);
  produce(is_test ? writer_.boolean(false) : writer_.undefined());
}

void Builder::write_dense(const PropertyAccess& property, Node* index, const KeyedSlot& feedback,
                          Label* fallback) {
  Node* base = writer_.tagged(property.base);
  bool is_definition = property.access == Access::Define;
  bool may_add = (feedback.bits & KeyedSlot::MissingElement) != 0;
  uint8_t forbidden = Object::FrozenElements;
  if (may_add || is_definition) forbidden |= Object::SealedElements | Object::GuardedElements;
  require(writer_.has_any_flag(base, forbidden), DeoptReason::UnusualElements, fallback, false);
  if (may_add && !is_definition && !require_no_inherited_elements(base, feedback, fallback)) {
    return give_up(DeoptReason::WrongShape, fallback);
  }

  Label outside;
  Node* elements = writer_.load(base, field::elements);
  Node* length = writer_.load(elements, field::elements_length);
  require(writer_.compare(Comparison::Below, index, length), DeoptReason::OutOfBounds,
          may_add ? &outside : fallback);
  if (!may_add && !is_definition) {
    Node* old = writer_.load(elements, field::element(), Type::Value | Type::Hole, index);
    require(writer_.same(old, writer_.hole()), DeoptReason::Hole, fallback, false);
  }
  writer_.store(elements, field::element(), property.value, index);
  produce();

  writer_.bind(outside);
  if (!writer_.is_reachable()) return;
  append_dense(base, index, property.value, fallback);
  produce();
}

void Builder::append_dense(Node* base, Node* index, Node* value, Label* fallback) {
  Label slow;
  Label done;
  value = writer_.tagged(value);
  Node* elements = writer_.load(base, field::elements);
  Node* length = writer_.load(elements, field::elements_length);
  Node* capacity = writer_.load(elements, field::elements_capacity);
  writer_.jump_unless(writer_.compare(Comparison::Equal, index, length), slow);
  Position has_room = writer_.branch(writer_.compare(Comparison::Below, index, capacity), false);
  writer_.jump_unless(writer_.compare(Comparison::Equal, index, writer_.int32(0)), slow);
  writer_.store(base, field::elements, allocate_elements({&value, 1}, first_capacity));
  writer_.jump(done);
  writer_.position = has_room;
  writer_.store(elements, field::element(), value, index);
  writer_.store(elements, field::elements_length,
                writer_.add(Op::Int32Add, {index, writer_.int32(1)}));
  writer_.jump(done);

  writer_.bind(slow);
  writer_.mark_cold();
  require(writer_.compare(Comparison::Less, index, writer_.int32(0)), DeoptReason::OutOfBounds,
          fallback, false);
  // The instruction may be restarted only if this fails, so a guard would not do.
  HeapSet touched = set_of(AbstractHeap::ElementsPointer) | set_of(AbstractHeap::ElementsLength) |
                    set_of(AbstractHeap::Element);
  Effects effects = {MayCollect | Required, touched, touched};
  writer_.jump_if(writer_.call_helper(HELPER(add_dense_element, effects), {base, index, value}),
                  done);
  give_up(DeoptReason::UnusualElements, fallback);
  writer_.bind(done);
}

void Builder::read_string(Node* string, Node* index, bool may_miss, Label* fallback) {
  Label outside;
  may_miss = may_miss && compilation_.assume(watch_no_elements(
                             runtime_, intrinsic(runtime_, Intrinsic::StringPrototype)));
  require(writer_.compare(Comparison::Below, index, string_length(string)),
          DeoptReason::OutOfBounds, may_miss ? &outside : fallback);
  produce(writer_.add(Op::FromCharCode, {writer_.add(Op::CharCodeAt, {string, index})}));
  writer_.bind(outside);
  require(writer_.compare(Comparison::Less, index, writer_.int32(0)), DeoptReason::OutOfBounds,
          fallback, false);
  produce(writer_.undefined());
}

Node* Builder::array_length(Node* array) {
  array = writer_.tagged(array);
  writer_.guard(writer_.has_any_flag(array, Object::Sparse), DeoptReason::UnusualElements, false);
  return writer_.load(writer_.load(array, field::elements), field::elements_length);
}

Node* Builder::string_length(Node* string) {
  if (auto* constant = constant_as<String>(string))
    return writer_.int32(static_cast<int32_t>(constant->length()));
  return writer_.load(writer_.tagged(string), field::string_length);
}

}  // namespace hunch::internal::jit
