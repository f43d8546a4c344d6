#include "jit/frontend/control.h"

#include "jit/ir/fields.h"

namespace hunch::internal::jit {

namespace {

// The int32 that equals the number, or else `outside`.
int32_t switch_index(Value value, int32_t outside) {
  Value whole = Value::number(value.as_number() + 0.0);  // adding zero makes -0 positive
  return whole.is_int32() ? whole.as_int32() : outside;
}

Result<Value> throw_value(Runtime& runtime, Value exception) {
  return runtime.throw_value(exception);
}
Result<Value> catch_exception(Runtime& runtime) { return runtime.catch_exception(); }

}  // namespace

void build_switch(Builder& builder) {
  Writer& writer = builder.writer;
  const bytecode::SwitchTable& table =
      builder.code->bytecode()->switch_tables[builder.instruction().operand(1)];
  Label has_index;
  Position is_other = writer.branch(writer.has_tag(builder.operand(0), Tag::Int32));
  writer.jump(has_index, writer.add(Op::UnboxInt32, {builder.tagged_operand(0)}));
  writer.position = is_other;
  Position is_number = writer.branch(writer.has_tag(builder.operand(0), Tag::Number), false);
  builder.jump_to(builder.instruction().next_offset());
  writer.position = is_number;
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

}  // namespace hunch::internal::jit
