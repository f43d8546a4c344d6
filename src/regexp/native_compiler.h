// Translates a program to machine code, with the same backtrack stack as the interpreter has.
//
// No jump is indirect. Where the entry on top of the stack is known, a failure jumps straight to
// the code that resumes it, and elsewhere to a tree of comparisons on the entry's top word.
#pragma once

#include <span>
#include <vector>

#include "regexp/native_characters.h"
#include "regexp/stack_tops.h"

namespace hunch::internal::regexp {

namespace native {

inline constexpr Register result = c_result_register;

inline constexpr int32_t word_size = sizeof(int32_t);

inline Address state_field(size_t offset) { return Address(state, static_cast<int32_t>(offset)); }
inline Address register_at(uint32_t index) {
  return Address(registers, static_cast<int32_t>(index) * word_size);
}
inline Address stack_word(int32_t index) { return Address(top, index * word_size); }

}  // namespace native

class NativeCompiler {
 public:
  NativeCompiler(const Program& program, bool is_latin1)
      : program_(program), characters_(masm_, is_latin1), tops_(find_stack_tops(program)) {}

  CodeBlock compile(ExecutableMemory& memory);

 private:
  struct Labels {
    Label start;
    Label resume;  // of its entry; for a `Loop`, where the stack grows
    Label give_back;
  };

  struct Poll {
    Label slow_path;
    Label resume;
  };

  // native_code.cpp: what surrounds the instructions.
  void emit_entry();
  void emit_search();
  void emit_landmark_search();
  void emit_match();
  void emit_exits();
  void emit_dispatch(std::span<const StackTop> candidates);
  Label failure(StackTop stack_top) const;
  void poll();
  void emit_slow_polls();

  // native_instructions.cpp: each instruction, and the code that resumes it.
  void emit_instruction(uint32_t address);
  void emit_split(uint32_t address);
  bool is_tested_by_split(uint32_t address) const;
  void require_text(const Instruction& text, Label fail);
  void emit_character(const Instruction& instruction, bool is_backward, Label fail);
  void emit_repeat(uint32_t address, Label fail);
  void emit_run_of_units(const CharacterClass& wanted, uint32_t max_count);
  void emit_assertion(const Instruction& instruction, Label fail);
  void emit_back_reference(const Instruction& instruction, Label fail);
  void emit_guard(Guard guard, Label fail);
  void emit_register_write(uint32_t address);
  void emit_resume(uint32_t address);
  void branch_on_neighbour(int32_t offset, const CharacterClass& wanted, bool is_member,
                           Label target, Label if_absent);
  void finish_push(uint32_t address);

  // The state is the first argument.
  template <typename Function>
  void call_helper(Function function) {
    masm_.push_all(native::saved_around_calls);
    masm_.move64(c_argument_registers[0], native::state);
    masm_.call_function(function);
    masm_.pop_all(native::saved_around_calls);
  }

  const Program& program_;
  Assembler masm_;
  CharacterEmitter characters_;
  std::vector<StackTop> tops_;
  std::vector<Labels> labels_;
  std::vector<bool> is_target_;
  Label next_search_ = masm_.new_label();
  std::vector<Poll> polls_;
  Label next_attempt_ = masm_.new_label();
  Label dispatch_ = masm_.new_label();
  Label no_match_ = masm_.new_label();
  Label interrupted_ = masm_.new_label();
  Label stack_is_full_ = masm_.new_label();
  Label exit_ = masm_.new_label();
};

}  // namespace hunch::internal::regexp
