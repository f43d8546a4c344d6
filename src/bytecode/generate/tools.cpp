// What every topic of the generator uses: failing, constants, calls to the runtime and positions.
#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

bool FunctionGenerator::can_descend() {
  if (limits_.is_stack_exhausted()) fail(Outcome::TooDeep);
  if (limits_.should_stop()) fail(Outcome::Interrupted);
  return outcome_ == Outcome::Done;
}

void FunctionGenerator::fail(Outcome outcome) {
  if (outcome_ == Outcome::Done) outcome_ = outcome;
}

Input FunctionGenerator::constant(Constant::Kind kind, std::u16string_view text) {
  return Input::constant(constants_.add({kind, 0, text}));
}

Input FunctionGenerator::number(double value) {
  return Input::constant(constants_.add({Constant::Kind::Number, value, {}}));
}

Input FunctionGenerator::key_constant(const syntax::Name* name) {
  return name->is_array_index() ? number(name->array_index) : string(name->text());
}

const Constant* FunctionGenerator::constant_of(Input input) const {
  return input.is_constant() ? &constants_[input.constant_index()] : nullptr;
}

bool FunctionGenerator::is_constant(Input input, Constant::Kind kind) const {
  return input.is_constant() && constant_of(input)->kind == kind;
}

void FunctionGenerator::call_runtime(Register out, RuntimeFunction function, Inputs arguments) {
  emit(Op::CallRuntime, {out, function}, arguments);
}

void FunctionGenerator::call_runtime(RuntimeFunction function, Inputs arguments) {
  call_runtime(next_free().reg, function, arguments);
}

Register FunctionGenerator::runtime_result(RuntimeFunction function, Inputs arguments) {
  Register result = writer_.new_register();
  call_runtime(result, function, arguments);
  return result;
}

void FunctionGenerator::throw_error(RuntimeFunction function, std::u16string_view message,
                                    const syntax::Name* detail) {
  HUNCH_ASSERT(effect_of(function) == RuntimeEffect::Throws);
  Register unused = next_free().reg;
  if (detail == nullptr) {
    call_runtime(unused, function, {string(message)});
  } else {
    call_runtime(unused, function, {string(message), string(detail->text())});
  }
  emit(Op::Throw, {unused});
}

void FunctionGenerator::require_object(Input value, std::u16string_view message) {
  Label is_object = writer_.new_label();
  emit(Op::JumpIfObject, {value, true, is_object});
  throw_error(RuntimeFunction::ThrowTypeError, message);
  writer_.bind(is_object);
}

void FunctionGenerator::locate(uint32_t position, const syntax::Node* subject) {
  if (subject == nullptr) return writer_.set_position(position);
  writer_.set_position(position, subject->start, subject->end);
}

}  // namespace hunch::internal::bytecode
