#include "jit/frontend/conversions.h"

#include "interpreter/generic_ops.h"
#include "runtime/realm.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::jit {

namespace {

double oddball_to_number(Value value) {
  return value.is_undefined() ? __builtin_nan("") : value.is_true();
}

// An instruction that converts its one operand.
class Conversion {
 public:
  explicit Conversion(Builder& builder)
      : value(builder.operand(1)),
        seen(builder.slot<TypeSlot>().bits),
        builder_(builder),
        speculates_(builder.try_speculating(seen != 0)) {}

  // Whether it may be guessed that the operand is one of these.
  bool expects(uint16_t types) const { return speculates_ && only(seen, types); }

  // Produces the value if it passes the test; otherwise carries on, unless that has never happened.
  void keep_if(Node* test, uint16_t passing) {
    Label other;
    builder_.writer.require(test, DeoptReason::WrongType,
                            expects(passing) ? Otherwise(Guess::Feedback) : other);
    builder_.produce(value);
    builder_.writer.bind(other);
  }

  void call(const Helper& helper, Type type) {
    builder_.produce_call(helper, {builder_.writer.tagged(value)}, type);
  }

  Node* const value;
  const uint16_t seen;

 private:
  Builder& builder_;
  const bool speculates_;
};

constexpr auto primitives = static_cast<uint16_t>(~TypeSlot::Object);

}  // namespace

void build_to_number(Builder& builder) {
  Writer& writer = builder.writer;
  Conversion conversion(builder);
  Node* value = conversion.value;
  if (conversion.expects(TypeSlot::numbers | TypeSlot::oddballs)) {
    if (value->type().is(Type::Number)) return builder.produce(value);
    if (conversion.seen == TypeSlot::Int32)
      return builder.produce(writer.expect_int32(value, Guess::Feedback));
    if (value->representation == Representation::Boolean || conversion.seen == TypeSlot::Boolean) {
      writer.require(writer.has_tag(value, Tag::Boolean), DeoptReason::WrongType, Guess::Feedback);
      return builder.produce(writer.add(Op::BooleanToInt32, {writer.truthy(value)}));
    }
  }
  if (builder.instruction().op() == Bytecode::ToNumeric && conversion.expects(TypeSlot::bigints))
    return conversion.keep_if(writer.has_kind(value, CellKind::BigInt), TypeSlot::bigints);
  conversion.keep_if(writer.has_tag(value, Tag::Number), TypeSlot::numbers);
  if (builder.instruction().op() == Bytecode::ToNumber) {
    return conversion.call(HELPER(generic::to_number, may_run_script), Type::Number);
  }
  conversion.call(HELPER(to_numeric, may_run_script), Type::Number | Type::BigInt);
}

void build_to_string(Builder& builder) {
  Writer& writer = builder.writer;
  Conversion conversion(builder);
  conversion.keep_if(writer.has_kind(conversion.value, CellKind::String), TypeSlot::strings);
  bool is_primitive = conversion.expects(primitives);
  if (is_primitive)
    writer.forbid(writer.has_kind(conversion.value, object_kinds), DeoptReason::WrongType,
                  Guess::Feedback);
  conversion.call(HELPER(to_string_slowly, is_primitive ? may_throw : may_run_script),
                  Type::String);
}

void build_to_property_key(Builder& builder) {
  Writer& writer = builder.writer;
  Conversion conversion(builder);
  conversion.keep_if(writer.negate(writer.has_kind(conversion.value, object_kinds)), primitives);
  conversion.call(HELPER(generic::to_property_key, may_run_script), Type::Value);
}

void build_to_this(Builder& builder) {
  Writer& writer = builder.writer;
  Conversion conversion(builder);
  conversion.keep_if(writer.has_kind(conversion.value, object_kinds), TypeSlot::Object);
  Position is_primitive = writer.branch(writer.has_tag(conversion.value, Tag::Nullish));
  builder.produce(writer.constant(builder.code->realm->global()));
  writer.position = is_primitive;
  if (conversion.expects(TypeSlot::Object | TypeSlot::nullish)) {
    return writer.give_up(DeoptReason::WrongType, Guess::Feedback);
  }
  conversion.call(HELPER(generic::to_this, may_throw), Type::Object);
}

void build_type_of(Builder& builder) {
  Node* name = builder.writer.call_helper(HELPER(internal::type_of, computes),
                                          {builder.tagged_operand(1)}, Type::String);
  builder.knowledge(name).type_name_of = builder.operand(1);
  builder.produce(name);
}

Node* to_float64(Writer& writer, Node* value, uint16_t seen, Guess guess) {
  if (value->representation == Representation::Boolean)
    value = writer.add(Op::BooleanToInt32, {value});
  if ((seen & TypeSlot::oddballs) == 0 || value->type().is(Type::Number))
    return writer.expect_number(value, guess);
  Label done;
  writer.forbid(writer.has_tag(value, Tag::Cell), DeoptReason::WrongType, guess);
  Position is_oddball = writer.branch(writer.has_tag(value, Tag::Number));
  writer.jump(done, writer.add(Op::UnboxFloat64, {value}));
  writer.position = is_oddball;
  writer.mark_cold();
  writer.jump(done, writer.call_helper(HELPER(oddball_to_number, computes), {value}));
  Node* number = writer.bind(done);
  return writer.is_reachable() ? number : writer.float64(0);
}

Node* truncate(Writer& writer, Node* value, uint16_t seen, Guess guess) {
  if (value->representation == Representation::Tagged) {
    if (only(seen, TypeSlot::Int32 | TypeSlot::Overflow)) return writer.expect_int32(value, guess);
    if (only(seen, TypeSlot::numbers)) {
      writer.require(writer.has_tag(value, Tag::Number), DeoptReason::WrongType, guess);
      return writer.add(Op::TruncateNumber, {value});
    }
  }
  return writer.add(Op::TruncateFloat64, {to_float64(writer, value, seen, guess)});
}

Node* expect_index(Writer& writer, Node* key, bool may_be_double, Guess guess) {
  if (key->representation == Representation::Float64 ||
      (may_be_double && key->representation == Representation::Tagged)) {
    return writer.add_checked(Op::Float64ToInt32Checked, guess, {writer.expect_number(key, guess)},
                              NegativeZero::Ignore);
  }
  writer.require(writer.has_tag(key, Tag::Int32), DeoptReason::WrongKey, guess);
  return writer.add(Op::UnboxInt32, {writer.tagged(key)});
}

}  // namespace hunch::internal::jit
