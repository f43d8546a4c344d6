#include "jit/frontend/control.h"

#include "jit/ir/fields.h"

namespace hunch::internal::jit {

namespace {

// The int32 that equals the value, or else `outside`.
int32_t switch_index(Value value, int32_t outside) {
  if (!value.is_number()) return outside;
  Value whole = Value::number(value.as_number() + 0.0);  // adding zero makes -0 positive
  return whole.is_int32() ? whole.as_int32() : outside;
}

Result<Value> throw_value(Runtime& runtime, Value exception) {
  return runtime.throw_value(exception);
}
Result<Value> catch_exception(Runtime& runtime) { return runtime.catch_exception(); }

bool is_saved_by_generator(uint32_t index) {
  return index != bytecode::callee_register && index != bytecode::new_target_register;
}

void clear_values(Value array, int32_t start, int32_t end) {
  Value* values = array.as<ValueArray>()->data();
  std::fill(values + start, values + end, Value());
}

// A long run is one call, so that the graph does not grow as suspensions times registers.
void clear_saved_registers(Writer& writer, Node* saved, uint32_t start, uint32_t end) {
  constexpr uint32_t max_stores = 16;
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

Node* running_generator(Builder& builder) { return builder.read(bytecode::new_target_register); }

void set_generator_state(Builder& builder, int32_t state) {
  builder.writer.store(running_generator(builder),
                       field::generator_field(bytecode::GeneratorField::State),
                       builder.writer.int32(state));
}

}  // namespace

void build_switch(Builder& builder) {
  Writer& writer = builder.writer;
  const bytecode::SwitchTable& table =
      builder.code->bytecode()->switch_tables[builder.instruction().operand(1)];
  Label has_index;
  Position is_other = writer.branch(writer.has_tag(builder.operand(0), Tag::Int32));
  writer.jump(has_index, writer.add(Op::UnboxInt32, {builder.tagged_operand(0)}));
  writer.position = is_other;
  writer.mark_cold();
  Node* outside = writer.int32(static_cast<int32_t>(static_cast<uint32_t>(table.low) - 1));
  writer.jump(has_index, writer.call_helper(HELPER(switch_index, computes),
                                            {builder.tagged_operand(0), outside}));
  Node* index = writer.bind(has_index);

  std::vector<uint32_t> targets = {builder.instruction().next_offset()};
  std::map<uint32_t, uint32_t> successor_of = {{targets[0], 0}};
  std::vector<SwitchCases::Case> cases;
  for (size_t i = 0; i < table.targets.size(); i++) {
    auto [entry, is_new] = successor_of.try_emplace(table.targets[i], targets.size());
    if (is_new) targets.push_back(table.targets[i]);
    auto value = static_cast<int32_t>(table.low + i);
    if (!cases.empty() && cases.back().successor == entry->second) {
      cases.back().high = value;
    } else {
      cases.push_back({value, value, entry->second});
    }
  }
  std::vector<Position> successors = writer.switch_on(index, std::move(cases), targets.size());
  for (size_t i = 0; i < targets.size(); i++) {
    writer.position = successors[i];
    builder.jump_to(targets[i]);
  }
}

void build_throw(Builder& builder) {
  Node* exception = builder.tagged_operand(0);
  builder.always_throw(HELPER(throw_value, may_throw), {&exception, 1});
}

void build_catch(Builder& builder) { builder.produce_call(HELPER(catch_exception, may_throw), {}); }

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
    // A call suspends once, so what its `Resume` loaded is still there.
    if (builder.knowledge(value).saved_register != index)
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
  auto which = static_cast<bytecode::GeneratorField>(builder.instruction().operand(1));
  Type type = which == bytecode::GeneratorField::ResumeValue ? Type::Value : Type::Int32;
  builder.produce(
      builder.writer.load(running_generator(builder), field::generator_field(which), type));
}

}  // namespace hunch::internal::jit
