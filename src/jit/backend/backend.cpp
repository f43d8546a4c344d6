// Runs the stages of the back end, and enters and invalidates the code that they make.
#include "jit/backend/backend.h"

#include <atomic>

#include "jit/backend/code_generator.h"
#include "jit/compilation.h"
#include "jit/deopt/deoptimizer.h"

namespace hunch::internal::jit {

void MachineCodeDeleter::operator()(MachineCode* code) const { delete code; }

Backend::Backend(Runtime& runtime, DeoptListener& listener)
    : runtime_(runtime),
      deoptimizer_(std::make_unique<Deoptimizer>(runtime, listener)),
      stubs_(std::make_unique<Stubs>()) {}

Backend::~Backend() = default;

std::unique_ptr<Backend> Backend::create(Runtime& runtime, DeoptListener& listener) {
  if (!ProcessorFeatures::detect().is_enough()) return nullptr;
  std::unique_ptr<Backend> backend(new Backend(runtime, listener));
  if (!backend->stubs_->generate(runtime, *backend->deoptimizer_)) return nullptr;
  return backend;
}

MachineCodePointer Backend::generate(Graph& graph, Compilation* observed) const {
  Program program(graph);
  auto show = [&](bool is_allocated) {
    if (observed == nullptr) return;
    for (auto* observer : observed->observers)
      observer->on_lowered(*observed, program, is_allocated);
  };
  lower(program);
  show(false);
  for (auto* step : {compute_liveness, join_phi_webs, allocate_registers, assign_spill_slots,
                     clear_dead_locations}) {
    if (runtime_.limits().should_stop()) return nullptr;
    step(program);
  }
  show(true);
  return MachineCodePointer(new MachineCode(generate_code(program, *stubs_, observed != nullptr)));
}

CompiledCode* Backend::install(MachineCode& code, FunctionCode* function,
                               std::span<Cell* const> cells) {
  HUNCH_ASSERT(code.tables.functions[0].code == function);
  CodeBlock block = code.assembled.install(runtime_.executable_memory());
  if (!block) return nullptr;
  return CompiledCode::create(runtime_, std::move(block), std::move(code.tables),
                              {cells.begin(), cells.end()});
}

const void* Backend::uncompiled_entry() const { return stubs_->generic_entry; }

Optimizer::Trampoline Backend::trampoline() const { return stubs_->enter_function; }

// The code reads a copy of the frame, before it does anything else. The collector sees neither that
// nor the frame's old values, which would live for as long as the loop runs. Deoptimization writes
// every register.
Optimizer::LoopExit Backend::enter_loop(CompiledCode* code, Frame* frame,
                                        uint32_t frame_registers) {
  Value* end = frame->registers() + frame_registers;
  entry_frame_.assign(reinterpret_cast<Value*>(frame), end);
  std::fill(frame->registers() + bytecode::first_parameter_register, end, Value());
  CompiledActivation activation(runtime_, frame);
  auto* copy = reinterpret_cast<Frame*>(entry_frame_.data());
  Result<Value> result = stubs_->enter_loop(runtime_, copy, code->entry());
  return {activation.resumed_frame, activation.has_run, result};
}

void Backend::invalidate(CompiledCode* code) {
  code->mark_invalid();
  CodeMap& map = runtime_.service<CodeMap>();
  map.for_each_frame([&](const CompiledFrame& frame) {
    if (frame.code != code) return;
    // Whatever can break an assumption must be marked `MayThrow`, so that it has a state.
    HUNCH_CHECK(frame.site->state != CallSite::no_state);
    map.divert_return(frame, stubs_->deoptimize_on_return);
  });
}

}  // namespace hunch::internal::jit
