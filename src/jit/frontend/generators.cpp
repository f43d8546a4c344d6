#include "jit/frontend/generators.h"

#include "bytecode/runtime_functions.h"
#include "jit/frontend/allocation.h"
#include "jit/frontend/calls.h"
#include "jit/ir/fields.h"
#include "runtime/language/async.h"

namespace hunch::internal::jit {
namespace {

using bytecode::GeneratorField;

constexpr MemoryAccess state_promise =
    field::value(offsetof(AsyncFunctionState, promise), AbstractHeap::Immutable);
constexpr MemoryAccess promise_result =
    field::value(Promise::result_offset(), AbstractHeap::InternalField);
constexpr MemoryAccess promise_state = {Promise::state_offset(), MemoryType::Uint8,
                                        AbstractHeap::InternalField};
// The low half of the pointer, which is zero only for null.
constexpr MemoryAccess promise_reactions = {Promise::newest_reaction_offset(), MemoryType::Int32,
                                            AbstractHeap::InternalField};

bool is_saved_by_generator(uint32_t index) {
  return index != bytecode::callee_register && index != bytecode::new_target_register;
}

void clear_values(Value array, int32_t start, int32_t end) {
  Value* values = array.as<ValueArray>()->data();
  std::fill(values + start, values + end, Value());
}

// A long run is one call, so that the graph does not grow as suspensions times registers.
void clear_saved_registers(Writer& writer, Node* saved, uint32_t start, uint32_t end) {
  constexpr uint32_t max_stores = 32;
  if (end - start > max_stores) {
    constexpr Effects effects = {Required, no_heaps, set_of(AbstractHeap::InternalField)};
    writer.call_helper(HELPER(clear_values, effects),
                       {saved, writer.int32(static_cast<int32_t>(start)),
                        writer.int32(static_cast<int32_t>(end))});
    return;
  }
  for (uint32_t index = start; index < end; index++)
    writer.store(saved, field::saved_register(index), writer.undefined());
}

// A call suspends once, so what its own `Resume` loaded is still there. A value may also come from
// the `Resume` of a caller, or of a call that was inlined.
bool is_still_saved(Builder& builder, Node* value, uint32_t index) {
  return builder.knowledge(value).saved_register == index &&
         value->origin.function == builder.writer.origin.function;
}

Node* running_generator(Builder& builder) { return builder.read(bytecode::new_target_register); }

void set_generator_state(Builder& builder, int32_t state) {
  builder.writer.store(running_generator(builder), field::generator_field(GeneratorField::State),
                       builder.writer.int32(state));
}

// Null if it is not known.
Shape* shape_of_new_generator(Builder& builder, Node* callee) {
  if (!builder.code->is_generator()) return AsyncFunctionState::usual_shape(builder.runtime);
  auto* function = constant_as<Function>(callee);
  if (function == nullptr) return nullptr;
  auto [shape, assumption] = watch_instance_shape(builder.runtime, function);
  return builder.compilation.assume(assumption) ? shape : nullptr;
}

Node* allocate_promise(Builder& builder) {
  Writer& writer = builder.writer;
  Node* promise = writer.allocate_object(Promise::usual_shape(builder.runtime));
  writer.initialize(promise, promise_result, writer.undefined());
  writer.initialize(promise, promise_reactions, writer.int32(0));
  return promise;
}

Result<Value> resolve_promise(Runtime& runtime, Promise* promise, Value value) {
  TRY(promise->resolve(runtime, value));
  return promise;
}

bool is_known_to_lack_then(Builder& builder, Node* value) {
  Runtime& runtime = builder.runtime;
  Shape* shape = builder.writer.known_shape(value);
  // A promise must not be resolved with itself, even if it has no `then`.
  if (shape == nullptr || shape->is_primitive() || shape->object_kind() == CellKind::Promise)
    return false;
  AccessRecord record =
      plan_access(runtime, builder.code->realm, shape, runtime.names.then, Access::Get);
  if (record.action != Action::Missing) return false;
  builder.compilation.assume(record.lookup.get(&runtime));
  return true;
}

// Null if it is not known.
FunctionCode* code_of_generator(Builder& builder, Node* generator) {
  Shape* shape = builder.has(Feature::Generators) ? builder.writer.known_shape(generator) : nullptr;
  return shape != nullptr ? shape->generator_code() : nullptr;
}

bool may_delegate(const bytecode::FunctionBytecode& function) {
  for (uint32_t at = 0; at < function.code.size(); at = function.at(at).next_offset()) {
    bytecode::Instruction instruction = function.at(at);
    if (instruction.op() == Bytecode::CallRuntime &&
        bytecode::RuntimeFunction(instruction.operand(1)) ==
            bytecode::RuntimeFunction::MarkDelegating) {
      return true;
    }
  }
  return false;
}

}  // namespace

// Saves the registers that the `Resume` after it restores. The others are cleared, or what an
// earlier suspension saved there would live on.
void build_suspend(Builder& builder) {
  Writer& writer = builder.writer;
  Node* saved = writer.load(running_generator(builder), field::generator_registers, Type::Internal);
  uint32_t cleared_from = 0;
  builder.liveness.live_after(builder.instruction().next_offset()).for_each([&](uint32_t index) {
    clear_saved_registers(writer, saved, std::exchange(cleared_from, index + 1), index);
    if (!is_saved_by_generator(index)) return;
    Node* value = builder.read(static_cast<bytecode::Source>(index));
    if (!is_still_saved(builder, value, index))
      writer.store(saved, field::saved_register(index), value);
  });
  clear_saved_registers(writer, saved, cleared_from, builder.code->register_count);
  set_generator_state(builder, static_cast<int32_t>(builder.instruction().operand(0)));
  builder.return_value(builder.operand(1));
}

void build_resume(Builder& builder) {
  Writer& writer = builder.writer;
  Node* saved = writer.load(running_generator(builder), field::generator_registers, Type::Internal);
  builder.liveness.live_after(builder.instruction().offset()).for_each([&](uint32_t index) {
    if (!is_saved_by_generator(index) || index == bytecode::scope_register) return;
    Node* value = writer.load(saved, field::saved_register(index), Type::Any);
    builder.knowledge(value).saved_register = index;
    builder.write(index, value);
  });
  set_generator_state(builder, Generator::running);
  builder.produce();
}

void build_generator_field(Builder& builder) {
  auto which = static_cast<GeneratorField>(builder.instruction().operand(1));
  Type type = which == GeneratorField::ResumeValue ? Type::Value : Type::Int32;
  builder.produce(
      builder.writer.load(running_generator(builder), field::generator_field(which), type));
}

// The registers start as zeros. Nothing reads them before the first `Suspend` has written them all.
void allocate_generator(Builder& builder, Node* callee) {
  Writer& writer = builder.writer;
  uint32_t count = builder.code->register_count;
  size_t size = ValueArray::values_offset + count * sizeof(Value);
  Shape* shape = fits_inline(size) ? shape_of_new_generator(builder, callee) : nullptr;
  if (shape == nullptr) return;
  Node* promise = builder.code->is_generator() ? nullptr : allocate_promise(builder);
  Node* registers = writer.allocate(
      Cell::header_bits(count, CellKind::ValueArray, 0, Tracing::Words), size, Type::Internal);
  Node* generator = writer.allocate_object(shape);
  writer.initialize(generator, field::generator_field(GeneratorField::State),
                    writer.int32(Generator::running));
  writer.initialize(generator, field::generator_field(GeneratorField::ResumeMode), writer.int32(0));
  writer.initialize(generator, field::generator_field(GeneratorField::ResumeValue),
                    writer.undefined());
  writer.initialize(generator, field::generator_registers, registers);
  writer.initialize(generator, field::generator_function, callee);
  if (promise != nullptr) writer.initialize(generator, state_promise, promise);
  builder.produce(generator);
}

void mark_delegating(Builder& builder, Node* generator) {
  builder.writer.store(generator, field::generator_field(GeneratorField::ResumeMode),
                       builder.writer.int32(Generator::delegating));
  builder.produce(builder.writer.undefined());
}

// A function that ends without having awaited fulfils a promise that nothing waits for yet.
void resolve_async(Builder& builder, Node* generator, Node* value) {
  Writer& writer = builder.writer;
  Node* promise = writer.load(generator, state_promise, Type::OtherObject);
  Label in_full;
  if (!is_known_to_lack_then(builder, value))
    writer.jump_if(writer.has_kind(value, object_kinds), in_full);
  writer.jump_unless(
      writer.compare(Comparison::Equal, writer.load(promise, promise_reactions), writer.int32(0)),
      in_full);
  writer.store(promise, promise_result, value);
  writer.store(promise, promise_state,
               writer.int32(static_cast<int32_t>(Promise::State::Fulfilled)));
  builder.produce(promise);
  writer.bind(in_full);
  builder.produce_call(HELPER(resolve_promise, may_run_script), {promise, value},
                       Type::OtherObject);
}

void build_generator_state(Builder& builder) {
  Writer& writer = builder.writer;
  Node* value = builder.tagged_operand(1);
  Position is_other = writer.branch(writer.has_kind(value, CellKind::Generator));
  Node* state = writer.load(value, field::generator_field(GeneratorField::State), Type::Int32);
  builder.produce(writer.add(Op::UnboxInt32, {state}));
  writer.position = is_other;
  writer.mark_cold();
  builder.produce(writer.int32(Generator::running));
}

void build_resume_generator(Builder& builder) {
  Writer& writer = builder.writer;
  Node* generator = builder.tagged_operand(1);
  FunctionCode* code = code_of_generator(builder, generator);
  writer.store(generator, field::generator_field(GeneratorField::ResumeMode),
               writer.int32(static_cast<int32_t>(bytecode::ResumeMode::Next)));
  writer.store(generator, field::generator_field(GeneratorField::ResumeValue), builder.operand(2));
  Node* function = writer.load(generator, field::generator_function, Type::Callable);
  if (code != nullptr) builder.knowledge(function).code = code;
  call(builder, {.callee = function,
                 .this_value = writer.undefined(),
                 .new_target = writer.alias(generator, Type::OtherObject),
                 .resumes = true});
}

void build_delegation_test(Builder& builder) {
  Writer& writer = builder.writer;
  Node* generator = builder.tagged_operand(0);
  FunctionCode* code = code_of_generator(builder, generator);
  if (code != nullptr && code->bytecode() != nullptr && !may_delegate(*code->bytecode()))
    return builder.produce(writer.boolean(false));
  Node* mode =
      writer.load(generator, field::generator_field(GeneratorField::ResumeMode), Type::Int32);
  builder.produce(writer.same(mode, writer.int32(Generator::delegating)));
}

void finish_generator(Writer& writer, Node* generator) {
  writer.store(generator, field::generator_field(GeneratorField::State),
               writer.int32(Generator::finished));
  writer.store(generator, field::generator_field(GeneratorField::ResumeValue), writer.undefined());
  writer.store(generator, field::generator_registers, writer.null_pointer());
}

}  // namespace hunch::internal::jit
