// Built-in functions that are expanded in place. A call site has no feedback about its arguments,
// so each expansion guesses the usual ones, and a site that proves it wrong gets a real call.
#include "builtins/tuning/tuning.h"
#include "jit/build/builder.h"
#include "jit/ir/fields.h"
#include "runtime/functions/native_function.h"

namespace hunch::internal::jit {

namespace {

bool has_proxy_among_prototypes(Object* object) {
  while (object != nullptr && !proxy_kinds.contains(object->kind()))
    object = object->shape()->prototype();
  return object != nullptr;
}

Node* make_opaque(Writer& writer, Node* value) {
  Node* node = writer.make(Op::Opaque, {&value, 1});
  node->representation = value->representation;
  bool is_tagged = value->representation == Representation::Tagged;
  node->type = is_tagged ? Type(Type::Value) : type_of(value->representation);
  return node;
}

}  // namespace

bool Builder::try_intrinsic(const CallOperands& site, NativeFunction* function) {
  auto [owner, name] = function->origin();
  if (owner == Intrinsic::ArrayConstructor && name.empty()) return try_array_constructor(site);
  if (site.new_target != nullptr) return false;
  if (function->entry == builtins::blackhole && !site.arguments.empty()) {
    writer_.add(Op::Blackhole, {site.arguments[0]});
    return produce(writer_.undefined()), true;
  }
  if (function->entry == builtins::opaque && !site.arguments.empty()) {
    return produce(writer_.add(make_opaque(writer_, site.arguments[0]))), true;
  }
  if (owner == Intrinsic::Math) return try_math(site, name);
  if (owner == Intrinsic::StringPrototype) return try_string_method(site, name);
  if (owner == Intrinsic::ArrayPrototype) return try_array_method(site, name);
  if (owner == Intrinsic::DataViewPrototype) return try_data_view_method(site, name);
  if (owner == Intrinsic::MapPrototype) return try_collection_method(site, CellKind::Map, name);
  if (owner == Intrinsic::SetPrototype) return try_collection_method(site, CellKind::Set, name);
  if (failures() > 0) return false;

  Node* first = argument(site, 0);
  if (owner == Intrinsic::TypedArrayPrototype && name == "length") {
    writer_.guard(writer_.has_kind(site.this_value, typed_array_kinds), DeoptReason::WrongType);
    produce(storage_of(writer_.tagged(site.this_value)).length);
  } else if (owner == Intrinsic::StringConstructor && name == "fromCharCode" &&
             site.arguments.size() == 1) {
    Node* unit =
        writer_.add(Op::Int32And, {truncate(first, TypeSlot::Double), writer_.int32(0xffff)});
    produce(writer_.add(Op::FromCharCode, {unit}));
  } else if (owner == Intrinsic::ArrayConstructor && name == "isArray") {
    Position is_other = writer_.branch(writer_.has_kind(first, CellKind::Array));
    produce(writer_.boolean(true));
    writer_.position = is_other;
    writer_.guard(writer_.has_kind(first, proxy_kinds), DeoptReason::WrongType, false);
    produce(writer_.boolean(false));
  } else if (owner == Intrinsic::ObjectConstructor && name == "getPrototypeOf") {
    writer_.guard(writer_.has_kind(first, object_kinds), DeoptReason::WrongType);
    writer_.guard(writer_.has_kind(first, proxy_kinds), DeoptReason::WrongType, false);
    produce(load_prototype(first));
  } else if (owner == Intrinsic::ObjectPrototype && name == "isPrototypeOf") {
    auto* prototype = constant_as<Object>(site.this_value);
    if (prototype == nullptr || !has(Feature::TypeTests) || has_proxy_among_prototypes(prototype))
      return false;
    Node* result = test_inherits_from(first, prototype);
    if (result == nullptr) return false;
    produce(result);
  } else if ((owner == Intrinsic::Global || owner == Intrinsic::NumberConstructor) &&
             name == "isNaN") {
    Node* number = writer_.expect_number(first);
    produce(writer_.negate(writer_.compare(Comparison::Equal, number, number)));
  } else if ((owner == Intrinsic::Global || owner == Intrinsic::NumberConstructor) &&
             name == "isFinite") {
    Node* size = writer_.add(Op::Float64Absolute, {writer_.expect_number(first)});
    produce(writer_.compare(Comparison::Less, size, writer_.float64(__builtin_inf())));
  } else if (owner == Intrinsic::NumberConstructor &&
             (name == "isInteger" || name == "isSafeInteger")) {
    Node* number = writer_.expect_number(writer_.expect_int32(first));
    produce(writer_.compare(Comparison::Equal,
                            writer_.add(Op::Float64Round, {number}, Rounding::Down), number));
  } else {
    return false;
  }
  return true;
}

bool Builder::try_array_constructor(const CallOperands& site) {
  constexpr int32_t max_inline_length = 16;
  if (site.new_target != nullptr && site.new_target != site.callee) return false;
  if (site.arguments.size() != 1) {
    produce_array(site.arguments);
    return true;
  }
  Node* length = site.arguments[0];
  if (!length->is_constant() || length->representation != Representation::Int32 ||
      length->int32() < 0 || length->int32() > max_inline_length) {
    return false;
  }
  produce_array(std::vector(length->int32(), writer_.hole()));
  return true;
}

bool Builder::try_string_method(const CallOperands& site, std::string_view name) {
  bool wants_code_point = name == "codePointAt" && failures() == 0;
  bool gives_code = name == "charCodeAt" || wants_code_point;
  if ((!gives_code && name != "charAt") || failures() > 1) return false;
  Node* string = writer_.tagged(site.this_value);
  writer_.guard(writer_.has_kind(string, CellKind::String), DeoptReason::WrongType);
  Node* index = site.arguments.empty() ? writer_.int32(0)
                                       : expect_index(site.arguments[0], failures() > 0, nullptr);
  Label outside;
  require(writer_.compare(Comparison::Below, index, string_length(string)),
          DeoptReason::OutOfBounds, failures() > 0 ? &outside : nullptr);
  Node* unit = writer_.add(Op::CharCodeAt, {string, index});
  if (wants_code_point) {
    Node* high_bits = writer_.add(Op::Int32And, {unit, writer_.int32(0xfc00)});
    writer_.guard(writer_.compare(Comparison::Equal, high_bits, writer_.int32(0xd800)),
                  DeoptReason::WrongType, false);
  }
  produce(gives_code ? unit : writer_.add(Op::FromCharCode, {unit}));
  writer_.bind(outside);
  writer_.mark_cold();
  produce(gives_code ? writer_.float64(__builtin_nan(""))
                     : writer_.constant(runtime_.names.empty.name()));
  return true;
}

Node* Builder::element_at(const CallOperands& site) {
  Node* array = writer_.tagged(site.this_value);
  writer_.guard(writer_.has_kind(array, CellKind::Array), DeoptReason::WrongType);
  Node* index = expect_index(argument(site, 0), false, nullptr);
  Node* length = array_length(array);
  Node* from_end = writer_.add(Op::Int32Add, {index, length});
  index =
      writer_.select(writer_.compare(Comparison::Less, index, writer_.int32(0)), from_end, index);
  writer_.guard(writer_.compare(Comparison::Below, index, length), DeoptReason::OutOfBounds);
  Node* value = writer_.load(writer_.load(array, field::elements), field::element(),
                             Type::Value | Type::Hole, index);
  writer_.guard(writer_.same(value, writer_.hole()), DeoptReason::Hole, false);
  return value;
}

bool Builder::try_array_method(const CallOperands& site, std::string_view name) {
  if (name == "at" && failures() == 0) return produce(element_at(site)), true;
  bool is_push = name == "push" && site.arguments.size() == 1;
  if ((!is_push && name != "pop") || failures() > 1) return false;
  // Computing the argument may have run script since the method was looked up.
  Node* array = writer_.tagged(site.this_value);
  Shape* shape = writer_.known_shape(array);
  if (shape == nullptr && failures() == 0) shape = code_->realm->array_shape;
  if (shape == nullptr || shape->object_kind() != CellKind::Array ||
      !assume_no_inherited_elements(shape))
    return false;
  guard_shapes(array, {&shape, 1}, nullptr);
  writer_.guard(writer_.has_any_flag(array, Object::FrozenElements | Object::SealedElements |
                                                Object::GuardedElements),
                DeoptReason::UnusualElements, false);
  Node* elements = writer_.load(array, field::elements);
  Node* length = writer_.load(elements, field::elements_length);
  if (is_push) {
    append_dense(array, length, site.arguments[0], nullptr);
    produce(writer_.add(Op::Int32Add, {length, writer_.int32(1)}));
    return true;
  }

  Position has_elements =
      writer_.branch(writer_.compare(Comparison::Equal, length, writer_.int32(0)));
  produce(writer_.undefined());
  writer_.position = has_elements;
  Node* last = writer_.add(Op::Int32Subtract, {length, writer_.int32(1)});
  Node* value = writer_.load(elements, field::element(), Type::Value | Type::Hole, last);
  writer_.guard(writer_.same(value, writer_.hole()), DeoptReason::Hole, false);
  writer_.store(elements, field::element(), writer_.hole(), last);
  writer_.store(elements, field::elements_length, last);
  produce(value);
  return true;
}

}  // namespace hunch::internal::jit
