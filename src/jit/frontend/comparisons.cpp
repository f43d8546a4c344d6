#include "jit/frontend/comparisons.h"

#include <algorithm>

#include "jit/frontend/conversions.h"
#include "jit/frontend/elements.h"
#include "runtime/values/operators.h"

namespace hunch::internal::jit {

namespace {

constexpr Guess as_seen = Guess::Feedback;

struct Operands {
  Node* left;
  Node* right;
  uint16_t seen;

  bool are_int32() const {
    return seen == TypeSlot::Int32 && left->representation != Representation::Float64 &&
           right->representation != Representation::Float64;
  }
  // Left first.
  template <typename Function>
  Operands converted(Function convert) const {
    return {convert(left), convert(right), seen};
  }
};

Operands operands_of(Builder& builder) {
  size_t first = builder.instruction().has_output() ? 1 : 0;
  return {builder.operand(first), builder.operand(first + 1), builder.slot<TypeSlot>().bits};
}

Operands as_int32s(Writer& writer, Operands operands) {
  return operands.converted([&](Node* value) { return writer.expect_int32(value, as_seen); });
}

Operands as_doubles(Writer& writer, Operands operands) {
  return operands.converted(
      [&](Node* value) { return to_float64(writer, value, operands.seen, as_seen); });
}

int32_t compare_strings(String* left, String* right) { return left->compare(right); }

// Null unless the value is known to be a string of one code unit.
Node* sole_code_unit(Writer& writer, Node* value) {
  if (value->op == Op::FromCharCode) return value->inputs[0];
  auto* constant = constant_as<String>(value);
  return constant != nullptr && constant->length() == 1 ? writer.int32(constant->at(0)) : nullptr;
}

std::optional<Operands> as_code_units(Writer& writer, Operands operands) {
  Operands units = operands.converted([&](Node* value) { return sole_code_unit(writer, value); });
  return units.left != nullptr && units.right != nullptr ? std::optional(units) : std::nullopt;
}

// Below zero if the left string comes first. What is compared with a character is usually one too.
Node* order_of_strings(Writer& writer, Operands strings) {
  Label done;
  if (sole_code_unit(writer, strings.left) || sole_code_unit(writer, strings.right)) {
    Label is_longer;
    Operands units = strings.converted([&](Node* string) {
      if (Node* unit = sole_code_unit(writer, string)) return unit;
      writer.jump_unless(
          writer.compare(Comparison::Equal, string_length(writer, string), writer.int32(1)),
          is_longer);
      return writer.add(Op::CharCodeAt, {string, writer.int32(0)});
    });
    writer.jump(done, writer.add(Op::Int32Subtract, {units.left, units.right}));
    writer.bind(is_longer);
  }
  writer.jump(done, writer.call_helper(HELPER(compare_strings, flattens_strings),
                                       {strings.left, strings.right}));
  Node* order = writer.bind(done);
  return writer.is_reachable() ? order : writer.int32(0);
}

// Numbers that are ordered as the operands are, if there are any.
std::optional<Operands> ordered_numbers(Writer& writer, Operands operands) {
  if (std::optional<Operands> units = as_code_units(writer, operands)) return units;
  if (operands.are_int32()) return as_int32s(writer, operands);
  if (only(operands.seen, TypeSlot::numbers | TypeSlot::oddballs))
    return as_doubles(writer, operands);
  if (!only(operands.seen, TypeSlot::strings)) return std::nullopt;
  operands = operands.converted(
      [&](Node* value) { return writer.require_kind(value, CellKind::String, as_seen); });
  return Operands{order_of_strings(writer, operands), writer.int32(0)};
}

// The same for equality.
std::optional<Operands> equal_numbers(Writer& writer, Operands operands, bool is_strict) {
  if (std::optional<Operands> units = as_code_units(writer, operands)) return units;
  if (operands.are_int32()) return as_int32s(writer, operands);
  if (only(operands.seen, TypeSlot::numbers)) {
    return operands.converted([&](Node* value) { return writer.expect_number(value, as_seen); });
  }
  if (is_strict || !only(operands.seen, TypeSlot::numbers | TypeSlot::Boolean)) return std::nullopt;
  for (Node* value : {operands.left, operands.right}) {
    writer.forbid(writer.has_tag(value, Tag::Nullish), DeoptReason::WrongType, as_seen);
  }
  return as_doubles(writer, operands);
}

// For loose equality: answers for null and undefined, and guards that the rest have these kinds.
void settle_unless_both_are(Builder& builder, KindRange kinds, Operands operands) {
  Writer& writer = builder.writer;
  auto [left, right, seen] = operands;
  for (auto [value, other] : {std::pair(left, right), std::pair(right, left)}) {
    if ((seen & TypeSlot::nullish) != 0) {
      Position is_present = writer.branch(writer.has_tag(value, Tag::Nullish));
      builder.produce(writer.has_tag(other, Tag::Nullish));
      writer.position = is_present;
    }
    writer.require_kind(value, kinds, as_seen);
  }
}

bool try_equality_by_identity(Builder& builder, Operands operands, bool is_strict) {
  Writer& writer = builder.writer;
  auto [left, right, seen] = operands;
  if (is_strict && seen == TypeSlot::Object) {
    if (!right->type().is(Type::Object)) writer.require_kind(left, object_kinds, as_seen);
  } else if (seen == TypeSlot::String) {
    for (Node* value : {left, right}) {
      value = writer.require_kind(value, CellKind::String, as_seen);
      auto* constant = constant_as<String>(value);
      if (constant != nullptr && constant->is_atom()) continue;
      writer.require(writer.has_any_flag(value, String::Atom), DeoptReason::WrongType, as_seen);
    }
  } else if (!is_strict && only(seen, TypeSlot::Object | TypeSlot::nullish)) {
    settle_unless_both_are(builder, object_kinds, operands);
  } else {
    return false;
  }
  builder.produce(writer.same(left, right));
  return true;
}

// For a `typeof` that is compared later, as in a switch.
bool try_type_name_test(Builder& builder, Operands operands) {
  Node* value = builder.knowledge(operands.left).type_name_of;
  auto* name = constant_as<String>(operands.right);
  if (value == nullptr || name == nullptr || !name->is_atom()) return false;
  const auto* found = std::ranges::find(bytecode::type_names, name->to_utf16());
  if (found == std::end(bytecode::type_names)) return false;
  build_type_of_test(builder, value, static_cast<bytecode::TypeName>(found - bytecode::type_names));
  return true;
}

}  // namespace

void build_relation(Builder& builder, Bytecode relation) {
  Writer& writer = builder.writer;
  Operands operands = operands_of(builder);
  std::optional<Operands> numbers;
  if (builder.try_speculating(operands.seen != 0)) numbers = ordered_numbers(writer, operands);
  if (!numbers) {
    Helper helper = relation == Bytecode::Less        ? HELPER(less, may_run_script)
                    : relation == Bytecode::LessEqual ? HELPER(less_equal, may_run_script)
                    : relation == Bytecode::Greater   ? HELPER(greater, may_run_script)
                                                      : HELPER(greater_equal, may_run_script);
    return builder.produce_call(
        helper, {writer.tagged(operands.left), writer.tagged(operands.right)}, Type::Boolean);
  }
  if (relation == Bytecode::Greater || relation == Bytecode::GreaterEqual)
    std::swap(numbers->left, numbers->right);
  bool excludes_equal = relation == Bytecode::Less || relation == Bytecode::Greater;
  builder.produce(writer.compare(excludes_equal ? Comparison::Less : Comparison::LessEqual,
                                 numbers->left, numbers->right));
}

void build_equality(Builder& builder, bool is_strict) {
  Writer& writer = builder.writer;
  Operands operands = operands_of(builder);
  if (builder.try_speculating(operands.seen != 0)) {
    if (try_type_name_test(builder, operands)) return;
    if (std::optional<Operands> numbers = equal_numbers(writer, operands, is_strict)) {
      return builder.produce(writer.compare(Comparison::Equal, numbers->left, numbers->right));
    }
    if (try_equality_by_identity(builder, operands, is_strict)) return;
    if (!is_strict && only(operands.seen, TypeSlot::strings | TypeSlot::nullish)) {
      settle_unless_both_are(builder, CellKind::String, operands);
      is_strict = true;
    }
  }
  Node* left = writer.tagged(operands.left);
  Node* right = writer.tagged(operands.right);
  if (is_strict) return builder.produce(writer.add(Op::StrictEqual, {left, right}));
  builder.produce_call(HELPER(loosely_equal, may_run_script), {left, right}, Type::Boolean);
}

void build_truthiness(Builder& builder, bool is_negated) {
  Writer& writer = builder.writer;
  Node* value = builder.operand(is_negated ? 1 : 0);
  uint16_t seen = builder.slot<TypeSlot>().bits;
  if (builder.try_speculating(seen != 0) && value->representation == Representation::Tagged) {
    if (seen == TypeSlot::Int32) {
      value = writer.expect_int32(value, as_seen);
    } else if (only(seen, TypeSlot::numbers)) {
      value = writer.expect_number(value, as_seen);
    } else if (seen == TypeSlot::Boolean) {
      writer.require(writer.has_tag(value, Tag::Boolean), DeoptReason::WrongType, as_seen);
      value = writer.add(Op::UnboxBoolean, {value});
    } else if (only(seen, TypeSlot::Object | TypeSlot::nullish)) {
      // Asking for the kind here spares the accesses that usually follow a test of their own.
      Position is_present = writer.branch(writer.has_tag(value, Tag::Nullish));
      builder.produce(writer.boolean(is_negated));
      writer.position = is_present;
      writer.require_kind(value, object_kinds, as_seen);
      value = writer.boolean(true);
    }
  }
  Node* truth = writer.truthy(value);
  builder.produce(is_negated ? writer.negate(truth) : truth);
}

void build_type_of_test(Builder& builder, Node* value, bytecode::TypeName name) {
  Writer& writer = builder.writer;
  switch (name) {
    using enum bytecode::TypeName;
    case Undefined:
      return builder.produce(writer.same(value, writer.undefined()));
    case Boolean:
      return builder.produce(writer.has_tag(value, Tag::Boolean));
    case Number:
      return builder.produce(writer.has_tag(value, Tag::Number));
    case BigInt:
      return builder.produce(writer.has_kind(value, CellKind::BigInt));
    case String:
      return builder.produce(writer.has_kind(value, CellKind::String));
    case Symbol:
      return builder.produce(writer.has_kind(value, CellKind::Symbol));
    case Function:
      return builder.produce(writer.has_kind(value, callable_kinds));
    case Object:
      Position is_other =
          writer.branch(writer.has_kind(value, {CellKind::Object, CellKind::Proxy}));
      builder.produce(writer.boolean(true));
      writer.position = is_other;
      return builder.produce(writer.same(value, writer.constant(Value::null())));
  }
}

}  // namespace hunch::internal::jit
