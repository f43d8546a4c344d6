// The core of the front end: the walk over one function's bytecode, its registers, frame states and
// guesses. Each family of instructions is a set of functions over this interface; dispatch.cpp
// lists them.
//
// The code for an instruction is a tree of paths. Each makes its guards first, does at most one
// thing that may throw, and ends in `produce`, in a jump or in deoptimization. So a failed guard
// can always restart the instruction, and a call's result can always complete it. Where a path has
// ended, the writer drops what it is given, so code may go on to build the next path unasked.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "bytecode/liveness.h"
#include "feedback/slots.h"
#include "jit/frontend/writer.h"

namespace hunch::internal::jit {

using Bytecode = bytecode::Op;

// A BigInt that is below 2^bit_count. It is at least -2^bit_count if it is signed, and otherwise 0.
struct ShortBigInt {
  // Whether its low bits say all.
  bool fits_word() const { return bit_count + is_signed <= 64; }

  Node* low_bits;  // a word, in two's complement
  uint32_t bit_count;
  bool is_signed;
};

// What is known about a node wherever it is used.
struct Knowledge {
  FunctionCode* code = nullptr;  // it is a closure of this
  Node* scope = nullptr;         // the scope of a closure, or the parent of a scope
  // A guess at the number of elements of an array or an arguments object made in this graph.
  std::optional<uint32_t> element_count;
  std::vector<Callable*> likely_targets;
  // It is a bound function: its target, its `this`, and the leading arguments.
  std::vector<Node*> bound;
  // It is the key at this index of a `for...in` loop's enumerator.
  Node* enumerator = nullptr;
  Node* key_index = nullptr;
  Node* type_name_of = nullptr;  // it is `typeof` this
  std::optional<ShortBigInt> bigint;
  // The `Resume` of the call that it is in loaded it from the saved register with this index.
  std::optional<uint32_t> saved_register;
};

// What the builders of a function and of all that it inlines have in common.
struct BuildContext {
  explicit BuildContext(Compilation& own_compilation)
      : compilation(own_compilation),
        writer(own_compilation),
        arena(compilation.runtime.limits()) {}

  const bytecode::Liveness& liveness_of(FunctionCode* code);

  Compilation& compilation;
  Writer writer;
  Arena arena;
  std::unordered_map<FunctionCode*, bytecode::Liveness> liveness;
  std::pmr::unordered_map<Node*, Knowledge> knowledge{64, &compilation.graph.table_memory};
  // In units of bytecode. The first includes the second, which a quick compilation leaves out.
  uint32_t inlined_size = 0;
  uint32_t put_off_size = 0;
};

// The operands of one call, as the front end refines them.
struct CallOperands {
  Node* callee;
  Node* this_value;
  std::vector<Node*> arguments;
  Node* new_target = nullptr;   // null unless constructing or resuming
  Node* constructed = nullptr;  // the object made for a base constructor
  double frequency = 1;         // how often it runs, per run of the function that it is in
  double share = 1;             // of those runs, that go to this callee
  uint8_t list_lengths = 0;     // for `apply` and its like: see `CallSlot`
  bool resumes = false;         // new.target is a generator of the callee
  bool may_inline = true;

  bool constructs() const { return new_target != nullptr && !resumes; }
};

// Builds one function, or one inlined call.
class Builder final : Writer::Site {
 public:
  Builder(BuildContext& own_context, FunctionCode* own_code, Builder* own_caller);

  void build_outermost();
  // Builds the callee in the place of a call, and returns the ways out of it.
  Label build_inlined(const CallOperands& site, FunctionCode* callee_code);

  BuildContext& context;
  Compilation& compilation;
  Runtime& runtime;
  Writer& writer;
  FunctionCode* const code;
  const bytecode::Liveness& liveness;
  Builder* const caller;  // null for the function being compiled

  bool has(Feature feature) const { return compilation.has(feature); }
  Knowledge& knowledge(Node* node) { return context.knowledge[node]; }

  // The instruction and its operands.

  bytecode::Instruction instruction() const { return instruction_; }
  bytecode::Instruction next_instruction() const {
    return code->bytecode()->at(instruction_.next_offset());
  }
  // Whether the next instruction calls the result of this one.
  bool is_result_called() const;
  Node* operand(size_t index) { return read(instruction_.source(index)); }
  Node* tagged_operand(size_t index) { return writer.tagged(operand(index)); }
  std::vector<Node*> list_operand();
  PropertyKey name_operand() const;
  template <typename Slot>
  Slot& slot() const {
    return slot_of<Slot>(instruction_);
  }
  template <typename Slot>
  Slot& slot_of(bytecode::Instruction instruction) const;
  // The first two arguments of the functions in interpreter/generic_ops.h.
  Node* code_argument() { return writer.constant(code); }
  Node* slot_argument() { return writer.address(&slot<uint8_t>()); }

  // Registers and arguments.

  Node* read(bytecode::Source source);
  void write(bytecode::Register target, Node* value);
  // As they were passed: to an inlined call, and to a function being compiled that reads them.
  Nodes inlined_arguments() const { return arguments_; }
  Node* argument_vector() const { return argument_vector_; }
  Node* argument_count() const { return argument_count_; }

  // Guesses.

  // False if the instruction has to take its generic form; otherwise `Guess::Feedback` may be made.
  // One that has never run deoptimizes, which makes whatever is built after it unreachable.
  bool try_speculating(bool has_run);
  bool may_guess(Guess guess) const override;
  // The guess while it may be made, and after that the label.
  Otherwise guess_or(Guess guess, Label& label) const {
    return may_guess(guess) ? Otherwise(guess) : Otherwise(label);
  }

  // Ending a path.

  // With the instruction's result or, for a conditional jump, its condition.
  void produce(Node* result = nullptr);
  void produce_call(const Helper& helper, Nodes inputs, Type type = Type::Value);
  void produce_call(const Helper& helper, std::initializer_list<Node*> inputs,
                    Type type = Type::Value) {
    produce_call(helper, Nodes(inputs.begin(), inputs.size()), type);
  }
  void always_throw(const Helper& helper, Nodes inputs);
  void jump_to(uint32_t offset);
  void close_loop();
  void return_value(Node* value);

  // Adds a node that may throw, with its way to the handler.
  Node* add_throwing(Node* node, Node* constructed = nullptr);

  // How often this function runs per run of the outermost, and the product of the shares of the
  // calls that lead here.
  double frequency() const { return frequency_; }
  double share() const { return share_; }
  // Of the instruction's runs, that take the path being built.
  double path_share() const { return path_share_; }

 private:
  // The ways into an instruction.
  struct Edges {
    std::vector<Position> sources;
    std::vector<std::vector<Node*>> registers;
  };
  struct OpenLoop {
    uint32_t offset;
    Block* header;
    std::vector<bytecode::Register> phi_registers;
  };

  void enter_with_callee(Node* callee);
  void build_from(uint32_t offset);
  void merge_edges(uint32_t offset);
  void open_loop(const bytecode::LoopInfo& loop);
  void build_instruction(uint32_t offset);
  void complete(Node* result);
  bool next_is_worth_duplicating(Nodes results) const;

  // In builder_states.cpp.
  Node* state_before_instruction() override;
  Node* state_during_instruction(Node* constructed);
  Node* make_state(std::vector<bytecode::Register> live, Node* constructed);

  const History& history_;
  const InlinedFunction* function_;

  // Only in the function being compiled.
  Node* argument_vector_ = nullptr;
  Node* argument_count_ = nullptr;
  // Only in an inlined call.
  Node* caller_state_ = nullptr;
  std::vector<Node*> arguments_;
  Label returns_;
  double share_ = 1;
  double frequency_ = 1;

  bytecode::Instruction instruction_;
  std::vector<Node*> registers_;
  Label results_;
  std::map<uint32_t, Edges> pending_;  // by offset
  std::vector<OpenLoop> open_loops_;
  bool is_duplicating_ = false;
  double path_share_ = 1;
};

// Hands the builder's instruction to its family.
void dispatch(Builder& builder);

template <typename Slot>
Slot& Builder::slot_of(bytecode::Instruction instruction) const {
  size_t index = 0;
  while (!is_slot(instruction.info().operands[index])) index++;
  return *reinterpret_cast<Slot*>(code->feedback + instruction.operand(index));
}

// The constant as a `T`, or null if it is no such constant.
template <typename T>
T* constant_as(const Node* node) {
  if (!node->is_constant() || node->representation != Representation::Tagged) return nullptr;
  return node->value().as_if<T>();
}

// Whether feedback has nothing but these bits.
constexpr bool only(uint32_t seen, uint32_t allowed) { return (seen & ~allowed) == 0; }

}  // namespace hunch::internal::jit
