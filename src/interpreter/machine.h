// The state of the dispatch loop, and the view of one instruction that a handler gets.
//
// Handlers are functions for the reader's sake, but they all melt into the loop, where this state
// lives in machine registers. So nothing that stays out of line may be given a `Machine` or a
// `Step`.
#pragma once

#include "feedback/slots.h"
#include "interpreter/stack.h"

// Without optimization, inlining would give the loop a native frame with every handler's variables.
#ifdef __OPTIMIZE__
#define HUNCH_IN_LOOP [[gnu::always_inline]] inline
#else
#define HUNCH_IN_LOOP inline
#endif

namespace hunch::internal::interpreter {

using bytecode::Op;
using bytecode::Source;

// Stands in for the result of a call whose frame was pushed, and is now the activation's newest.
inline constexpr Value frame_was_pushed = Value::from_bits(0x1a);
// Stands in for the result of an activation whose newest frame is waiting for `service_loop`.
inline constexpr Value loop_needs_service = Value::from_bits(0x1e);

enum class Outcome : uint8_t {
  Next,   // go on at `pc`
  Threw,  // an exception is pending, and the frame's `pc` is saved
  Left,   // the activation is over, with `result`
};

struct Machine {
  HUNCH_IN_LOOP Frame* frame() const { return reinterpret_cast<Frame*>(registers) - 1; }
  HUNCH_IN_LOOP FunctionCode* code() const { return frame()->code; }

  HUNCH_IN_LOOP void switch_to(Frame* next, FunctionCode* next_code, const uint16_t* next_pc) {
    pc = next_pc;
    registers = next->registers();
    to_constants =
        reinterpret_cast<intptr_t>(next_code->constants) - reinterpret_cast<intptr_t>(registers);
    feedback = next_code->feedback;
    runtime.activation->frame = next;
    runtime.current_realm = next_code->realm;
  }
  HUNCH_IN_LOOP void switch_to(Frame* next) {
    stack.pop_to_end_of(next);
    switch_to(next, next->code, next->pc);
  }

  // A branch here would be mispredicted often, so the sign picks the base.
  HUNCH_IN_LOOP Value read(uint16_t unit) const {
    intptr_t source = static_cast<Source>(unit);
    intptr_t base = reinterpret_cast<intptr_t>(registers) + (to_constants & (source >> 63));
    return reinterpret_cast<const Value*>(base)[source];
  }

  Runtime& runtime;
  Stack& stack;
  const uint16_t* pc = nullptr;
  Value* registers = nullptr;
  intptr_t to_constants = 0;  // in bytes, from the registers
  uint8_t* feedback = nullptr;
  Result<Value> result = Exception{};
};

// Operands are numbered as in the op's row of the table.
template <Op op>
struct Step {
  static constexpr bytecode::OpInfo info = bytecode::info_of(op);
  static constexpr size_t last = info.operand_count - 1;
  static constexpr bool has_output = info.has_output();
  static constexpr size_t slot_operand = [] {
    size_t index = 0;
    while (index < info.operand_count && !is_slot(info.operands[index])) index++;
    return index;
  }();
  static constexpr uint8_t offsets[] = {info.offsets[0], info.offsets[1], info.offsets[2],
                                        info.offsets[3], info.offsets[4]};

  HUNCH_IN_LOOP uint16_t small(size_t operand) const { return machine.pc[offsets[operand]]; }
  HUNCH_IN_LOOP uint32_t index(size_t operand) const {
    const uint16_t* units = machine.pc + offsets[operand];
    return units[0] | uint32_t{units[1]} << 16;
  }
  HUNCH_IN_LOOP Value in(size_t operand) const { return machine.read(small(operand)); }
  HUNCH_IN_LOOP Cell* name(size_t operand) const {
    return code()->constant(index(operand)).as_cell();
  }
  template <typename Slot>
  HUNCH_IN_LOOP Slot* slot() const {
    return reinterpret_cast<Slot*>(machine.feedback + index(slot_operand));
  }
  HUNCH_IN_LOOP TypeSlot* types() const { return slot<TypeSlot>(); }
  HUNCH_IN_LOOP void saw(uint16_t type_bits) const { types()->bits |= type_bits; }
  HUNCH_IN_LOOP uint32_t list_size() const { return small(last); }
  HUNCH_IN_LOOP Value list_item(uint32_t position) const {
    return machine.read(machine.pc[size_t{info.size} + position]);
  }
  HUNCH_IN_LOOP FunctionCode* code() const { return machine.code(); }

  // The runtime, for a call that may throw, collect or run script, and so may look at the frame.
  HUNCH_IN_LOOP Runtime& call_out() const {
    machine.frame()->pc = machine.pc;
    return machine.runtime;
  }

  HUNCH_IN_LOOP void probe() const {
    if (HUNCH_LIKELY(machine.stack.prober == nullptr)) return;
    call_out();
    machine.stack.prober->on_instruction(machine.frame());
  }

  HUNCH_IN_LOOP Outcome next() const {
    machine.pc += info.size + (info.has_list ? list_size() : 0);
    return Outcome::Next;
  }
  // Writes the output, if the op has one.
  HUNCH_IN_LOOP Outcome finish(Value value) const {
    if constexpr (has_output) machine.registers[small(0)] = value;
    return next();
  }
  HUNCH_IN_LOOP Outcome finish_or_throw(Result<Value> result) const {
    return HUNCH_UNLIKELY(result.threw()) ? Outcome::Threw : finish(result.value());
  }
  // The result may be `frame_was_pushed`.
  HUNCH_IN_LOOP Outcome finish_or_enter(Result<Value> result) const {
    if (HUNCH_UNLIKELY(result.threw())) return Outcome::Threw;
    if (result.value() != frame_was_pushed) return finish(result.value());
    machine.switch_to(machine.runtime.activation->frame);
    return Outcome::Next;
  }
  HUNCH_IN_LOOP Outcome jump() const {
    machine.pc += static_cast<int32_t>(index(last));
    return Outcome::Next;
  }
  // Applies the op's sense to the answer of its test, and then writes the output or jumps.
  HUNCH_IN_LOOP Outcome decide(bool answer) const {
    constexpr size_t sense =
        std::ranges::find(info.operands, bytecode::Operand::Sense) - info.operands.begin();
    bool holds = uint16_t{answer} == small(sense);
    if constexpr (has_output) return finish(Value::boolean(holds));
    return holds ? jump() : next();
  }
  HUNCH_IN_LOOP Outcome decide_or_throw(Result<Value> answer) const {
    return HUNCH_UNLIKELY(answer.threw()) ? Outcome::Threw : decide(answer.value().is_true());
  }

  Machine& machine;
};

template <Op op, Op... family>
concept one_of = ((op == family) || ...);

}  // namespace hunch::internal::interpreter
