// Installs the shared stubs, and holds the C++ that they call.
#include "jit/backend/stubs.h"

#include "jit/backend/stub_assembler.h"
#include "jit/deopt/deoptimizer.h"
#include "runtime/errors.h"
#include "runtime/frames/stack_walk.h"
#include "runtime/functions/native_function.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"
#include "runtime/watch/hierarchy.h"
#include "runtime/watch/method_table.h"

namespace hunch::internal::jit {

namespace {

Result<Value> call_any_value(Runtime& runtime, const Call& call) {
  Value callee = Value::from_bits(reinterpret_cast<uintptr_t>(call.callee));
  // A function that is being resumed has its generator in the place of new.target.
  bool is_resumed = callee.is<Function>() && !call.new_target.is_callable();
  if (call.is_construct() && !is_resumed && !is_constructor(callee)) {
    return throw_subject_is_not(runtime, callee, "a constructor");
  }
  if (!callee.is_callable()) return throw_subject_is_not(runtime, callee, "a function");
  if (call.callee->realm != nullptr) runtime.current_realm = call.callee->realm;
  TRY(runtime.check_stack());
  return call.callee->entry(runtime, call);
}

[[noreturn]] void report_false_claim(Runtime& runtime, uint32_t node_id) {
  StackFrame frame = *newest_frame(runtime);
  std::string text = fmt::format("a claim about v{} is false, at offset {} of '{}'", node_id,
                                 frame.offset, frame.code->name());
  fail_check(text.c_str(), __FILE__, __LINE__);
}

template <SlowPath path>
uint64_t run_slow_path(Runtime& runtime, uint64_t first, uint64_t second) {
  Value value = Value::from_bits(first);
  auto word = [](const void* pointer) { return reinterpret_cast<uint64_t>(pointer); };
  switch (path) {
    case SlowPath::Poll:
      return !runtime.poll().threw();
    case SlowPath::Allocate:
      return word(runtime.heap.allocate(first));
    case SlowPath::WriteBarrier:
      remember_store(value.as_cell(), reinterpret_cast<const void*>(second));
      return 0;
    case SlowPath::RopeAt:
      return value.as_string()->at(static_cast<uint32_t>(second));
    case SlowPath::FromCharCode:
      return word(String::from_code_unit(runtime, static_cast<char16_t>(first)));
    case SlowPath::StrictEqual:
      return strictly_equal(value, Value::from_bits(second));
    case SlowPath::ToBoolean:
      return to_boolean(value);
    case SlowPath::TruncateFloat64:
      return static_cast<uint32_t>(double_to_int32(std::bit_cast<double>(first)));
    case SlowPath::AncestryOf:
      return word(ancestry_of(runtime, shape_of(value.as_cell())));
    case SlowPath::TableEntry:
      return fill_method_table(runtime, shape_of(value.as_cell()), second);
    case SlowPath::FalseClaim:
      report_false_claim(runtime, static_cast<uint32_t>(first));
    case SlowPath::Count:
      break;
  }
  HUNCH_UNREACHABLE();
}

constexpr size_t slow_path_count = static_cast<size_t>(SlowPath::Count);
constexpr auto slow_functions = []<size_t... paths>(std::index_sequence<paths...>) {
  return std::array<SlowFunction, slow_path_count>{run_slow_path<static_cast<SlowPath>(paths)>...};
}(std::make_index_sequence<slow_path_count>());

}  // namespace

bool Stubs::generate(Runtime& runtime, Deoptimizer& deoptimizer) {
  StubAssembler masm;
  Label function_label = masm.emit_enter_function();
  Label loop_label = masm.emit_enter_loop();
  Label generic_label = masm.emit_generic_entry(call_any_value);
  Label bound_label = masm.emit_bound_entry(generic_label);
  Label call_out_label = masm.emit_call_out();
  Label on_return_label = masm.new_label();
  Label deoptimize_label = masm.emit_deoptimize(deoptimizer, on_return_label);
  std::array<std::array<Label, 2>, slow_path_count> slow_labels;
  for (size_t i = 0; i < slow_path_count; i++) {
    for (bool saves_floats : {false, true}) {
      slow_labels[i][saves_floats] = masm.emit_slow_path(runtime.heap, static_cast<SlowPath>(i),
                                                         slow_functions[i], saves_floats);
    }
  }

  AssembledCode code = masm.finish();
  block = code.install(runtime.executable_memory());
  if (!block) return false;
  auto address_of = [&](Label label) {
    return const_cast<uint8_t*>(block.address()) + code.offset_of(label);
  };
  enter_function = reinterpret_cast<decltype(enter_function)>(address_of(function_label));
  enter_loop = reinterpret_cast<decltype(enter_loop)>(address_of(loop_label));
  generic_entry = address_of(generic_label);
  bound_entry = address_of(bound_label);
  call_out = address_of(call_out_label);
  deoptimize = address_of(deoptimize_label);
  deoptimize_on_return = address_of(on_return_label);
  for (size_t i = 0; i < slow_path_count; i++) {
    slow_paths[i] = {address_of(slow_labels[i][0]), address_of(slow_labels[i][1])};
  }
  stress_counter = deoptimizer.stress_counter();
  return true;
}

}  // namespace hunch::internal::jit
