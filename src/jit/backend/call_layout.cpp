// The three calling conventions: for script functions, native functions and helpers.
#include "jit/backend/call_layout.h"

#include <algorithm>

#include "runtime/functions/call.h"

namespace hunch::internal::jit {

namespace {

Location in(Register general) { return Location::in_register(index_of(general)); }

CallLayout layout_of_script_call(const CallTarget& target, uint32_t count) {
  if (target.code != nullptr && !target.reads_actual_arguments) {
    count = std::min(count, target.parameter_count);
  }
  CallLayout layout;
  layout.inputs = {in(callee_register), in(this_register), in(new_target_register)};
  for (uint32_t i = 0; i < count; i++) {
    layout.inputs.push_back(i < register_argument_count ? in(argument_registers[i])
                                                        : Location::on_stack(i * word_size));
  }
  layout.stack_size = std::max(count, register_argument_count) * word_size;
  return layout;
}

CallLayout layout_of_native_call(uint32_t count) {
  CallLayout layout;
  layout.inputs = {Location::on_stack(offsetof(Call, callee)),
                   Location::on_stack(offsetof(Call, this_value)),
                   Location::on_stack(offsetof(Call, new_target))};
  layout.stack_size = sizeof(Call);
  for (uint32_t i = 0; i < count; i++) {
    layout.inputs.push_back(Location::on_stack(layout.stack_size));
    layout.stack_size += word_size;
  }
  return layout;
}

CallLayout layout_of_helper_call(const Helper& helper, std::span<Node* const> inputs) {
  CallLayout layout;
  size_t words = helper.takes_runtime ? 1 : 0;
  uint8_t doubles = 0;
  auto next_on_stack = [&] {
    return Location::on_stack(std::exchange(layout.stack_size, layout.stack_size + word_size));
  };
  auto next_word = [&] {
    return words < std::size(c_argument_registers) ? in(c_argument_registers[words++])
                                                   : next_on_stack();
  };
  size_t plain_count = helper.packed_from >= 0 ? helper.packed_from : inputs.size();
  for (const Node* input : inputs.first(plain_count)) {
    bool is_double = input->representation == Representation::Float64;
    layout.inputs.push_back(is_double ? Location::in_register(index_of(FloatRegister{doubles++}))
                                      : next_word());
  }
  if (helper.packed_from < 0) return layout;
  layout.packed_pointer = next_word();
  layout.packed_count = next_word();
  layout.packed_offset = layout.stack_size;
  while (layout.inputs.size() < inputs.size()) layout.inputs.push_back(next_on_stack());
  return layout;
}

}  // namespace

CallLayout layout_of_call(const Node* node) {
  if (node->op == Op::CallHelper) {
    return layout_of_helper_call(node->pointed_payload<Helper>(), node->inputs.span());
  }
  const auto& target = node->pointed_payload<CallTarget>();
  uint32_t count = node->inputs.size() - FirstArgumentInput;
  return target.native_entry != nullptr ? layout_of_native_call(count)
                                        : layout_of_script_call(target, count);
}

}  // namespace hunch::internal::jit
