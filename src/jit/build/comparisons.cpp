// Relations, equality, truthiness and `typeof` tests.
#include "jit/build/builder.h"
#include "jit/ir/fields.h"
#include "runtime/values/operators.h"

namespace hunch::internal::jit {

namespace {

constexpr uint16_t numbers = TypeSlot::Int32 | TypeSlot::Double | TypeSlot::Overflow;
constexpr uint16_t nullish = TypeSlot::Undefined | TypeSlot::Null;
constexpr uint16_t strings = TypeSlot::String | TypeSlot::NonAtom;

int32_t compare_strings(String* left, String* right) { return left->compare(right); }

}  // namespace

void Builder::build_relation(Bytecode relation) {
  size_t first = instruction_.has_output() ? 1 : 0;
  Node* left = operand(first);
  Node* right = operand(first + 1);
  uint16_t seen = slot<TypeSlot>().bits;
  bool speculates = may_speculate(seen != 0);
  bool has_double = left->representation == Representation::Float64 ||
                    right->representation == Representation::Float64;
  if (speculates && seen == TypeSlot::Int32 && !has_double) {
    left = writer_.expect_int32(left);
    right = writer_.expect_int32(right);
  } else if (speculates && only(seen, numbers | nullish | TypeSlot::Boolean)) {
    left = to_float64(left, seen);
    right = to_float64(right, seen);
  } else if (speculates && only(seen, strings)) {
    writer_.guard(writer_.has_kind(left, CellKind::String), DeoptReason::WrongType);
    writer_.guard(writer_.has_kind(right, CellKind::String), DeoptReason::WrongType);
    left = writer_.call_helper(HELPER(compare_strings, flattens_strings), {left, right});
    right = writer_.int32(0);
  } else {
    Helper helper = relation == Bytecode::Less        ? HELPER(less, may_run_script)
                    : relation == Bytecode::LessEqual ? HELPER(less_equal, may_run_script)
                    : relation == Bytecode::Greater   ? HELPER(greater, may_run_script)
                                                      : HELPER(greater_equal, may_run_script);
    return produce_call(helper, {writer_.tagged(left), writer_.tagged(right)}, Type::Boolean);
  }
  if (relation == Bytecode::Greater || relation == Bytecode::GreaterEqual) std::swap(left, right);
  bool is_strict = relation == Bytecode::Less || relation == Bytecode::Greater;
  produce(writer_.compare(is_strict ? Comparison::Less : Comparison::LessEqual, left, right));
}

void Builder::build_equality(bool is_strict) {
  size_t first = instruction_.has_output() ? 1 : 0;
  Node* left = operand(first);
  Node* right = operand(first + 1);
  uint16_t seen = slot<TypeSlot>().bits;
  if (may_speculate(seen != 0)) {
    if (try_type_name_test(left, right)) return;
    if (seen == TypeSlot::Int32 && left->representation != Representation::Float64 &&
        right->representation != Representation::Float64) {
      left = writer_.expect_int32(left);
      return produce(writer_.compare(Comparison::Equal, left, writer_.expect_int32(right)));
    }
    if (only(seen, numbers)) {
      left = writer_.expect_number(left);
      return produce(writer_.compare(Comparison::Equal, left, writer_.expect_number(right)));
    }
    if (!is_strict && only(seen, numbers | TypeSlot::Boolean)) {
      for (Node* value : {left, right}) {
        writer_.guard(writer_.has_tag(value, Tag::Nullish), DeoptReason::WrongType, false);
      }
      left = to_float64(left, seen);
      return produce(writer_.compare(Comparison::Equal, left, to_float64(right, seen)));
    }
    if (try_equality_by_identity(left, right, seen, is_strict)) return;
    if (!is_strict && only(seen, strings | nullish)) {
      settle_unless_both_are(CellKind::String, left, right, seen);
      is_strict = true;
    }
  }
  left = writer_.tagged(left);
  right = writer_.tagged(right);
  if (is_strict) return produce(writer_.add(Op::StrictEqual, {left, right}));
  produce_call(HELPER(loosely_equal, may_run_script), {left, right}, Type::Boolean);
}

void Builder::settle_unless_both_are(KindRange kinds, Node* left, Node* right, uint16_t seen) {
  for (auto [value, other] : {std::pair(left, right), std::pair(right, left)}) {
    if ((seen & nullish) != 0) {
      Position is_present = writer_.branch(writer_.has_tag(value, Tag::Nullish));
      produce(writer_.has_tag(other, Tag::Nullish));
      writer_.position = is_present;
    }
    writer_.guard(writer_.has_kind(value, kinds), DeoptReason::WrongType);
  }
}

bool Builder::try_equality_by_identity(Node* left, Node* right, uint16_t seen, bool is_strict) {
  auto guard_kind = [&](Node* value, KindRange kinds) {
    writer_.guard(writer_.has_kind(value, kinds), DeoptReason::WrongType);
  };
  if (is_strict && seen == TypeSlot::Object) {
    if (!right->type.is(Type::Object)) guard_kind(left, object_kinds);
  } else if (seen == TypeSlot::String) {
    for (Node* value : {left, right}) {
      guard_kind(value, CellKind::String);
      auto* constant = constant_as<String>(value);
      if (constant != nullptr && constant->is_atom()) continue;
      writer_.guard(writer_.has_any_flag(writer_.tagged(value), String::Atom),
                    DeoptReason::WrongType);
    }
  } else if (!is_strict && only(seen, TypeSlot::Object | nullish)) {
    settle_unless_both_are(object_kinds, left, right, seen);
  } else {
    return false;
  }
  produce(writer_.same(left, right));
  return true;
}

void Builder::build_truthiness(bool negated) {
  Node* value = operand(negated ? 1 : 0);
  uint16_t seen = slot<TypeSlot>().bits;
  if (may_speculate(seen != 0) && value->representation == Representation::Tagged) {
    if (seen == TypeSlot::Int32) {
      value = writer_.expect_int32(value);
    } else if (seen == TypeSlot::Boolean) {
      writer_.guard(writer_.has_tag(value, Tag::Boolean), DeoptReason::WrongType);
      value = writer_.add(Op::UnboxBoolean, {value});
    } else if (only(seen, TypeSlot::Object | nullish)) {
      // Asking for the kind here spares the accesses that usually follow a test of their own.
      Position is_present = writer_.branch(writer_.has_tag(value, Tag::Nullish));
      produce(writer_.boolean(negated));
      writer_.position = is_present;
      writer_.guard(writer_.has_kind(value, object_kinds), DeoptReason::WrongType);
      value = writer_.boolean(true);
    }
  }
  Node* truth = writer_.truthy(value);
  produce(negated ? writer_.negate(truth) : truth);
}

// For a `typeof` that is compared later, as in a switch.
bool Builder::try_type_name_test(Node* name, Node* other) {
  Node* value = knowledge(name).type_name_of;
  const Names& names = runtime_.names;
  // In the order of `TypeName`.
  const PropertyKey keys[] = {names.undefined, names.boolean, names.number,   names.bigint,
                              names.string,    names.symbol,  names.function, names.object};
  auto found =
      std::ranges::find_if(keys, [&](PropertyKey key) { return other->is_constant(key.name()); });
  if (value == nullptr || found == std::end(keys)) return false;
  build_type_of_test(value, static_cast<bytecode::TypeName>(found - keys));
  return true;
}

void Builder::build_type_of_test(Node* value, bytecode::TypeName name) {
  switch (name) {
    using enum bytecode::TypeName;
    case Undefined:
      return produce(writer_.same(value, writer_.undefined()));
    case Boolean:
      return produce(writer_.has_tag(value, Tag::Boolean));
    case Number:
      return produce(writer_.has_tag(value, Tag::Number));
    case BigInt:
      return produce(writer_.has_kind(value, CellKind::BigInt));
    case String:
      return produce(writer_.has_kind(value, CellKind::String));
    case Symbol:
      return produce(writer_.has_kind(value, CellKind::Symbol));
    case Function:
      return produce(writer_.has_kind(value, callable_kinds));
    case Object:
      Position is_other =
          writer_.branch(writer_.has_kind(value, {CellKind::Object, CellKind::Proxy}));
      produce(writer_.boolean(true));
      writer_.position = is_other;
      return produce(writer_.same(value, writer_.constant(Value::null())));
  }
}

}  // namespace hunch::internal::jit
