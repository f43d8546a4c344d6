// Emits machine code for a program whose registers are allocated. Hot blocks come first, then cold
// ones, then the slow paths of single instructions, and last the exits to the interpreter.
#pragma once

#include <functional>
#include <optional>

#include "assembler/assembler.h"
#include "jit/backend/parallel_move.h"
#include "jit/backend/stubs.h"
#include "jit/deopt/state_writer.h"

namespace hunch::internal::jit {

struct CallLayout;

// What the code is for, from an offset up to the next note.
struct CodeNote {
  enum class Kind : uint8_t { Prologue, Block, Instruction, SlowPath, Exits, End };
  Kind kind;
  const Block* block = nullptr;  // for `Block`
  const Node* node = nullptr;
  const Node* test = nullptr;  // that is fused with the node
  uint32_t offset = 0;
};

class MachineCode {
 public:
  AssembledCode assembled;
  FrameTables tables;
  std::vector<CodeNote> notes;  // empty unless they were asked for
  const Stubs* stubs = nullptr;
  bool is_frameless = false;  // as in `Program`
};

MachineCode generate_code(Program& program, const Stubs& stubs, bool takes_notes);

// Each processor derives from this, and defines `generate_code`.
class CodeGenerator {
 public:
  CodeGenerator(Program& program, const Stubs& stubs, bool takes_notes);
  MachineCode generate();

 protected:
  ~CodeGenerator() = default;

  // For each processor: the arithmetic, which is where they differ most.
  virtual void emit_integer(IntegerOperation operation) = 0;
  virtual void emit_checked_integer(IntegerOperation operation) = 0;
  virtual void emit_multiply() = 0;
  virtual void emit_checked_multiply() = 0;
  virtual void emit_shift(Shift shift) = 0;
  virtual void emit_division() = 0;
  virtual void emit_float_extreme(FloatOperation operation) = 0;
  virtual void emit_truncate(FloatRegister number) = 0;
  virtual void emit_float64_to_int32() = 0;
  // May map a switch's value and its cases, one to one and in order, onto numbers that are cheaper
  // to compare with. Returns where the value then is.
  virtual Register renumber_cases(Register value, std::span<SwitchCases::Case>) { return value; }

  // Where a test may jump before its last comparison. Labels are made when they are first needed.
  struct Outcomes {
    std::array<Label, 2> labels;  // for false, then true
    bool is_negated = false;
  };
  struct DeferredPath {
    Label label;
    const Instruction* instruction;
    std::function<void()> emit;
  };
  struct PendingSite {
    Label label;
    CallSite site;
  };

  // code_generator.cpp: blocks, operands, slow paths and exits.
  void plan_blocks();
  void emit_block(const LoweredBlock& block);
  void emit_instruction(const Instruction& instruction);
  void emit_node();
  void save_at_definition(VariableId variable, Location location);
  bool resolve_move(Move& move);
  void note(CodeNote::Kind kind, const Instruction* instruction = nullptr);

  const Node* node() const { return instruction_->node; }
  Location location(size_t use) const;
  Operand operand(size_t use) const;
  Register general(size_t use) const;
  FloatRegister floating(size_t use) const;
  Address address(size_t use) const { return operand(use).as_address(); }
  Register output() const { return static_cast<Register>(instruction_->output_register); }
  FloatRegister float_output() const {
    return register_at(instruction_->output_register).as_float_register();
  }

  // Emits code out of line, for the current instruction.
  Label defer(std::function<void()> emit);
  void call_stub(const void* stub, std::optional<CallSite> site);
  void call_slow_path(SlowPath path);
  void call_slow_path(SlowPath path, Operand argument);
  void call_slow_path(SlowPath path, Operand first, Operand second);
  CallSite make_site(bool has_state, DeoptReason reason = DeoptReason::Invalidated);
  Label deoptimization_exit(DeoptReason reason);
  void deoptimize_here(DeoptReason reason);
  Label exception_exit();
  void emit_tail();

  // emit_control.cpp
  void emit_prologue();
  void hand_call_to_interpreter();
  Address incoming_argument(uint32_t index) const;
  void emit_parameter();
  void emit_actual_arguments();
  void emit_return();
  void leave_frame();
  void emit_poll(Label continuation);
  void emit_jump();
  void emit_branch();
  void emit_switch();
  void emit_cases(Register value, std::span<const SwitchCases::Case> cases, int64_t lowest,
                  int64_t highest);
  void count_down(uintptr_t counter, DeoptReason reason);
  void emit_guard();
  void emit_verify();
  void emit_check(bool expected, Label failed);
  void emit_select();
  void emit_boolean();
  void finish_early_outcomes(const Outcomes& outcomes, const std::array<Operand, 2>& values);
  Label label_of(const Block* block) const { return block_labels_[block->order]; }
  void jump_to(Label target);

  // emit_tests.cpp. These return what holds if the test is true.
  Predicate emit_condition(Outcomes& outcomes);
  Predicate emit_test(const Node* test, Outcomes& outcomes);
  Predicate emit_float_comparison(const Node* test, Outcomes& outcomes);
  Predicate emit_has_tag(Tag tag);
  Predicate emit_has_kind(const Node* test, Outcomes& outcomes);
  Predicate emit_has_shape(const Node* test, Outcomes& outcomes);
  Predicate emit_truthy(Type type, Outcomes& outcomes);
  Predicate emit_strict_equal(Type left_type, Type right_type, Outcomes& outcomes);
  void jump_if_nan_looks_equal(Label target);
  void emit_equal_numbers(Label if_true, Label if_false);
  void branch_on_slow_path_result(Label if_true, Label if_false);
  Label outcome(Outcomes& outcomes, bool truth);
  void jump_unless_cell(Register value, Type type, Label target);

  // emit_numbers.cpp
  void emit_box_float64();
  void emit_unbox_float64();
  void emit_unbox_float64_checked();
  void unbox_number(FloatRegister destination, Register value);
  void unbox_double(FloatRegister destination, Register value);
  void emit_truncate_number();
  void emit_float(FloatOperation operation);
  void emit_round();
  void emit_word(IntegerOperation operation);
  void emit_word(Shift shift);
  // For a processor's arithmetic, where it has no better way.
  void truncate_by_conversion(FloatRegister number);
  void convert_and_compare_to_int32();
  bool may_multiply_to_negative_zero() const;
  void fail_if_negative_zero_product(Register product, Label failed);
  bool overwrites_state() const;

  // emit_memory.cpp
  Address accessed_address(size_t index_use);
  void emit_load();
  void emit_store();
  void emit_set_shape();
  void emit_barrier(Type stored_type);
  void emit_allocate();
  void emit_char_code_at();
  void emit_from_char_code();
  void emit_ancestry_of();
  void emit_table_entry();

  // emit_calls.cpp
  void emit_call();
  void emit_script_call(const CallTarget& target, const CallLayout& layout);
  Address address_of_field(const void* in_cell);
  void emit_unknown_call(const CallSite& site);
  void emit_native_call(const CallTarget& target, const CallLayout& layout);
  void emit_helper_call();
  void pass_inputs(const CallLayout& layout, RegisterSet omitted = 0);
  void call_runtime(const void* function, int8_t call_offset = CallSite::no_call);
  void publish_realm();
  void record_site(const CallSite& site) { sites_.push_back({masm_.here(), site}); }
  void check_for_exception();

  Program& program_;
  const Graph& graph_;
  const Stubs& stubs_;
  const bool takes_notes_;
  Assembler masm_;
  MoveEmitter mover_{masm_};
  StateWriter states_{program_};

  Label start_;
  Label exception_exit_;
  std::vector<Label> block_labels_;  // an empty block has the label of where it leads
  std::vector<const LoweredBlock*> layout_;
  std::vector<DeferredPath> deferred_paths_;
  std::vector<PendingSite> exits_;  // each label is where the exit starts
  std::vector<PendingSite> sites_;  // each label is a return address
  std::vector<std::pair<Label, CodeNote>> notes_;

  const LoweredBlock* block_ = nullptr;
  Label next_block_;
  const Instruction* instruction_ = nullptr;
};

}  // namespace hunch::internal::jit
