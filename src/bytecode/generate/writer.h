// Builds a draft: hands out registers and labels, and appends instructions.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <type_traits>

#include "base/arena.h"
#include "bytecode/generate/draft.h"

namespace hunch::internal::bytecode {

// What an `In` operand reads: a register, a constant, or a snapshot of a register.
struct Input {
  Input() = default;
  Input(Register reg) : source(reg) {}
  static Input constant(uint32_t index) {
    Input input;
    input.source = ~static_cast<int32_t>(index);
    return input;
  }

  bool is_constant() const { return source < 0; }
  uint32_t constant_index() const { return ~source; }

  int32_t source = 0;
  uint32_t snapshot = 0;  // the index of its dormant `Move`, plus one
};

class Writer {
 public:
  // Any operand but a feedback slot or a list.
  struct Argument {
    Argument(Input value) : input(value) {}
    Argument(Label label) : Argument(label.id) {}
    template <typename T>
      requires std::is_integral_v<T> || std::is_enum_v<T>
    Argument(T number) {
      input.source = static_cast<int32_t>(number);
    }

    Input input;
  };
  using Arguments = std::initializer_list<Argument>;

  // An instruction that is left out unless later code turns out to need it.
  struct Dormant {
    uint32_t index = 0;
  };

  // Frees, when it goes out of scope, the registers that were taken after it was made.
  class Temporaries {
   public:
    explicit Temporaries(Writer& writer) : writer_(writer), first_(writer.next_register()) {}
    Temporaries(const Temporaries&) = delete;
    Temporaries& operator=(const Temporaries&) = delete;
    ~Temporaries() { writer_.free_registers_from(first_); }

   private:
    Writer& writer_;
    Register first_;
  };

  explicit Writer(Arena& arena) : arena_(arena) {}

  Draft& draft() { return draft_; }

  // Registers are taken and freed like a stack. When they run out, the last one is given again and
  // the draft cannot be encoded. The next free one may hold a value without being taken, for as
  // long as no other is taken.
  Register new_register();
  Register next_register() const { return next_register_; }
  void free_registers_from(Register first) { next_register_ = first; }

  // The value that a register has now. It is the register itself, and is copied only if it is used
  // after an instruction that writes the register, as in `f(i, i++)`. So it must not be used in a
  // loop that starts later.
  Input snapshot(Register reg);
  void forget_snapshots() { late_registers_in_use_ = 0; }

  Label new_label();
  void bind(Label label) { draft_.labels[label.id] = draft_.instructions.size(); }
  Label bind_loop_header();
  void mark_entry();

  uint32_t new_switch(int32_t low, bool is_for_resuming);
  void add_switch_target(uint32_t table, Label target) {
    draft_.switches[table].targets.push_back(arena_, target);
  }

  // These hold for the instructions that follow.
  void set_position(uint32_t position, uint32_t subject_start = 0, uint32_t subject_end = 0) {
    position_ = {0, position, subject_start, subject_end};
  }
  void set_handler(Label handler) { handler_ = handler; }
  Label handler() const { return handler_; }

  void emit(Op op, Arguments arguments, std::span<const Input> list = {});
  void move(Register to, Input from);
  void jump(Label target) { emit(Op::Jump, {target}); }
  Dormant emit_dormant(Op op, Arguments arguments);
  void wake(Dormant dormant);

 private:
  DraftInstruction& append(Op op, DraftInstruction::Role role);
  int32_t resolve(Input input);
  int32_t resolve_operand(Input input, Register first_free);
  void note_write(Register reg);

  Arena& arena_;
  Draft draft_;
  ArenaVector<uint32_t> last_writes_;  // by register: the index of an instruction, plus one
  Register next_register_ = 0;
  uint32_t late_registers_in_use_ = 0;
  SourcePosition position_ = {};
  Label handler_;
};

}  // namespace hunch::internal::bytecode
