// Switches, returns, throws and generators.
#include "jit/build/builder.h"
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

}  // namespace

void Builder::build_switch() {
  const bytecode::SwitchTable& table = bytecode_.switch_tables[instruction_.operand(1)];
  Label has_index;
  Position is_other = writer_.branch(writer_.has_tag(operand(0), Tag::Int32));
  writer_.jump(has_index, writer_.add(Op::UnboxInt32, {tagged_operand(0)}));
  writer_.position = is_other;
  writer_.mark_cold();
  Node* outside = writer_.int32(static_cast<int32_t>(static_cast<uint32_t>(table.low) - 1));
  writer_.jump(has_index,
               writer_.call_helper(HELPER(switch_index, computes), {tagged_operand(0), outside}));
  Node* index = writer_.bind(has_index);

  std::vector<uint32_t> targets = {instruction_.next_offset()};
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
  std::vector<Position> successors = writer_.switch_on(index, std::move(cases), targets.size());
  for (size_t i = 0; i < targets.size(); i++) {
    writer_.position = successors[i];
    add_edge(targets[i]);
  }
}

void Builder::build_return(Node* value) {
  if (caller_ != nullptr) return writer_.jump(returns_, value);
  Node* result = writer_.tagged(value);
  writer_.terminate(writer_.make(Op::Return, {&result, 1}));
}

void Builder::build_throw() {
  Node* exception = tagged_operand(0);
  always_throw(HELPER(throw_value, may_throw), {&exception, 1});
}

void Builder::build_catch() {
  // Only a termination makes this fail, and no handler may see one.
  Node* exception = writer_.make_helper_call(HELPER(catch_exception, may_throw), {}, Type::Value);
  exception->state = state_during_instruction(nullptr);
  produce(writer_.add(exception));
}

void Builder::build_suspend() {
  Node* generator = registers_[bytecode::new_target_register];
  Node* saved = writer_.load(generator, field::generator_registers, Type::Internal);
  liveness_.live_after(instruction_.next_offset()).for_each([&](uint32_t index) {
    if (is_saved_by_generator(index))
      writer_.store(saved, field::saved_register(index), registers_[index]);
  });
  writer_.store(generator, field::generator_field(bytecode::GeneratorField::State),
                writer_.int32(static_cast<int32_t>(instruction_.operand(0))));
  build_return(operand(1));
}

void Builder::build_resume() {
  Node* generator = registers_[bytecode::new_target_register];
  Node* saved = writer_.load(generator, field::generator_registers, Type::Internal);
  liveness_.live_after(instruction_.offset()).for_each([&](uint32_t index) {
    if (is_saved_by_generator(index) && index != bytecode::scope_register) {
      write(index, writer_.load(saved, field::saved_register(index), Type::Any));
    }
  });
  writer_.store(generator, field::generator_field(bytecode::GeneratorField::State),
                writer_.int32(Generator::running));
  produce();
}

void Builder::build_generator_field() {
  auto which = static_cast<bytecode::GeneratorField>(instruction_.operand(1));
  Type type = which == bytecode::GeneratorField::ResumeValue ? Type::Value : Type::Int32;
  produce(
      writer_.load(registers_[bytecode::new_target_register], field::generator_field(which), type));
}

}  // namespace hunch::internal::jit
