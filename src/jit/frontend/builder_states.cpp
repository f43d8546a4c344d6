// Frame states, and the paths that exceptions take.
#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

using bytecode::Register;

Node* Builder::make_state(std::vector<Register> live, Node* constructed) {
  std::vector<Node*> inputs;
  inputs.reserve(live.size() + 2);
  for (Register index : live) inputs.push_back(registers_[index]);
  if (constructed != nullptr) inputs.push_back(constructed);
  uint32_t argument_count = code->bytecode()->reads_actual_arguments ? arguments_.size() : 0;
  inputs.insert(inputs.end(), arguments_.begin(), arguments_.begin() + argument_count);
  if (caller_state_ != nullptr) inputs.push_back(caller_state_);

  Arena& arena = compilation.graph.arena;
  Node* state = writer.make(Op::FrameState, inputs);
  state->set_payload(arena.make<ResumePoint>(ResumePoint{.function = function_,
                                                         .offset = instruction_.offset(),
                                                         .registers = arena.copy<Register>(live),
                                                         .has_constructed = constructed != nullptr,
                                                         .argument_count = argument_count}));
  return writer.add(state);
}

Node* Builder::state_before_instruction() {
  std::vector<Register> live;
  liveness.live_before(instruction_.offset()).for_each([&](uint32_t index) {
    live.push_back(index);
  });
  return make_state(std::move(live), nullptr);
}

Node* Builder::state_during_instruction(Node* constructed) {
  uint32_t offset = instruction_.offset();
  // The output's old value matters only to a handler.
  bool skips_output =
      instruction_.has_output() && !(liveness.live_before(offset).contains(instruction_.output()) &&
                                     liveness.handler_for(offset) != nullptr);
  std::vector<Register> live;
  liveness.live_after(offset).for_each([&](uint32_t index) {
    if (!skips_output || index != instruction_.output()) live.push_back(index);
  });
  return make_state(std::move(live), constructed);
}

Node* Builder::add_throwing(Node* node, Node* constructed) {
  if (!writer.is_reachable()) return node;
  node->state = state_during_instruction(constructed);
  writer.add(node);
  // It has a state for lazy deoptimization alone, or only a termination makes it fail.
  if (!can_throw(instruction_.op())) return node;

  Builder* catcher = this;
  const bytecode::Handler* handler = nullptr;
  for (; catcher != nullptr; catcher = catcher->caller) {
    handler = catcher->liveness.handler_for(catcher->instruction_.offset());
    if (handler != nullptr) break;
  }
  if (handler == nullptr) return node;
  // Most handlers never run, and leaving them out keeps their registers out of the way.
  if (has(Feature::Speculation) && !History::of(compilation.code).has_caught) {
    node->on_exception = OnException::Deoptimize;
    return node;
  }
  node->on_exception = OnException::Continue;
  Position normal = writer.branch(writer.same(node, writer.null_pointer()));
  writer.mark_cold();
  catcher->jump_to(handler->target);
  writer.position = normal;
  return node;
}

void Builder::produce_call(const Helper& helper, Nodes inputs, Type type) {
  produce(add_throwing(writer.make_helper_call(helper, inputs, type)));
}

void Builder::always_throw(const Helper& helper, Nodes inputs) {
  add_throwing(writer.make_helper_call(helper, inputs, Type::Value));
  writer.terminate(writer.make(Op::Unreachable, {}));
}

}  // namespace hunch::internal::jit
