// Turns bytecode into a graph, specializing it by feedback and inlining as it goes. This is the
// only part of the compiler that reads the heap.
//
// The code for an instruction is a tree of paths. Each makes its guards first, does at most one
// thing that may throw, and ends in `produce`, in a jump or in deoptimization. So a failed guard
// can always restart the instruction, and a call's result can always complete it.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "bytecode/liveness.h"
#include "feedback/slots.h"
#include "jit/build/writer.h"
#include "jit/history.h"

namespace hunch::internal {
class NativeFunction;
namespace builtins {
class Protocol;
}
}  // namespace hunch::internal

namespace hunch::internal::jit {

// Fills in the compilation's graph.
void build_graph(Compilation& compilation);

using Bytecode = bytecode::Op;

// What is known about a node wherever it is used.
struct Knowledge {
  FunctionCode* code = nullptr;  // it is a closure of this
  Node* scope = nullptr;         // the scope of a closure, or the parent of a scope
  // A guess at the number of elements of an array or an arguments object made in this graph.
  std::optional<uint32_t> element_count;
  std::vector<Callable*> likely_targets;
  Node* type_name_of = nullptr;  // it is `typeof` this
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
  std::unordered_map<Node*, Knowledge> knowledge;
  uint32_t inlined_size = 0;  // in units of bytecode
};

// The operands of one call, as the builder refines them.
struct CallOperands {
  Node* callee;
  Node* this_value;
  std::vector<Node*> arguments;
  Node* new_target = nullptr;   // null unless constructing
  Node* constructed = nullptr;  // the object made for a base constructor
  double frequency = 1;         // how often it runs, per run of the function that it is in
  double share = 1;             // of those runs, that go to this callee
};

// One property access, whatever instruction it comes from.
struct PropertyAccess {
  Access access;
  PropertyKey key;
  Node* base;
  Node* receiver;         // the base, except for `super`
  Node* value = nullptr;  // to store
};

// Builds one function, or one inlined call.
class Builder final : Writer::StateSource {
 public:
  Builder(BuildContext& context, FunctionCode* code, Builder* caller);

  void build_outermost();

 private:
  using Instruction = bytecode::Instruction;

  // One way into an instruction.
  struct Edges {
    std::vector<Position> sources;
    std::vector<std::vector<Node*>> registers;
  };
  struct OpenLoop {
    uint32_t offset;
    Block* header;
    std::vector<bytecode::Register> phi_registers;
  };

  // builder.cpp: the walk over the bytecode, and what passes between instructions.
  void enter_with_callee(Node* callee);
  void build_from(uint32_t offset);
  void merge_edges(uint32_t offset);
  void open_loop(const bytecode::LoopInfo& loop);
  void close_loop();
  void add_edge(uint32_t target);
  void build_instruction(uint32_t offset);
  // Ends this path through the instruction with its result.
  void produce(Node* result = nullptr);
  void complete(Node* result);
  bool next_is_worth_duplicating(Nodes results) const;

  Node* read(bytecode::Source source);
  Node* operand(size_t index) { return read(instruction_.source(index)); }
  Node* tagged_operand(size_t index) { return writer_.tagged(operand(index)); }
  std::vector<Node*> list_operand();
  // The first two arguments of the functions in interpreter/generic_ops.h.
  Node* code_argument() { return writer_.constant(code_); }
  Node* slot_argument() { return writer_.address(&slot<uint8_t>()); }
  PropertyKey name_operand() const;
  void write(bytecode::Register target, Node* value);
  template <typename Slot>
  Slot& slot() const;
  Knowledge& knowledge(Node* node) { return context_.knowledge[node]; }
  bool has(Feature feature) const { return compilation_.has(feature); }
  // How many compilations have guessed wrong about this instruction.
  uint32_t failures() const { return history_.setbacks_at(instruction_.offset()).failures; }
  // False if the instruction has to take its generic form. One that has never run deoptimizes,
  // which makes whatever is built after it unreachable.
  bool may_speculate(bool has_run);
  // Carries on if the condition is as expected. Otherwise goes to the fallback if there is one, and
  // deoptimizes if not.
  void require(Node* condition, DeoptReason reason, Label* fallback, bool expected = true);
  void give_up(DeoptReason reason, Label* fallback);

  // dispatch.cpp
  void dispatch();

  // states.cpp: frame states and exceptions.
  Node* state_before_instruction() override;
  Node* state_during_instruction(Node* constructed);
  Node* make_state(std::vector<bytecode::Register> live, Node* constructed);
  // Adds a node that may throw.
  Node* add_throwing(Node* node, Node* constructed = nullptr);
  void produce_call(const Helper& helper, Nodes inputs, Type type = Type::Value);
  void produce_call(const Helper& helper, std::initializer_list<Node*> inputs,
                    Type type = Type::Value) {
    produce_call(helper, Nodes(inputs.begin(), inputs.size()), type);
  }
  void always_throw(const Helper& helper, Nodes inputs);

  // control.cpp
  void build_switch();
  void build_return(Node* value);
  void build_throw();
  void build_catch();
  void build_suspend();
  void build_resume();
  void build_generator_field();

  // runtime_calls.cpp
  void build_runtime_call();
  void step_enumerator(Node* enumerator);
  bool assume_plain_iteration(Node* list);
  void try_append(Node* array, Nodes items);

  // arithmetic.cpp
  void build_arithmetic();
  void build_int32_arithmetic(Node* left, Node* right);
  void build_float64_arithmetic(Node* left, Node* right);
  void build_bitwise(Node* left, Node* right, uint16_t seen);
  void build_generic_arithmetic(uint16_t seen);
  void build_conversion();
  Node* to_float64(Node* value, uint16_t seen);
  Node* truncate(Node* value, uint16_t seen);
  Node* raise_to_power(Node* base, Node* exponent);

  // comparisons.cpp
  void build_relation(Bytecode relation);
  void build_equality(bool is_strict);
  bool try_equality_by_identity(Node* left, Node* right, uint16_t seen, bool is_strict);
  // For loose equality: answers for null and undefined, and guards that the rest have these kinds.
  void settle_unless_both_are(KindRange kinds, Node* left, Node* right, uint16_t seen);
  void build_truthiness(bool negated);
  void build_type_of_test(Node* value, bytecode::TypeName name);
  bool try_type_name_test(Node* name, Node* other);

  // type_tests.cpp
  void build_instance_of();
  bool try_instance_of(Node* value, Object* constructor);
  // Null if it cannot be tested without a walk.
  Node* test_inherits_from(Node* value, Object* prototype);
  bool assume_no_primitive_has(PropertyKey key);
  bool try_protocol_test(Node* value, builtins::Protocol* protocol, Label& generic);
  Node* load_prototype(Node* object);

  // properties.cpp: from feedback to a choice between shapes.
  struct AccessGroup;
  void build_named_access(Access access);
  // False, having added nothing, if only the generic form will do. Otherwise the cases that it does
  // not cover go to `generic`, or deoptimize.
  bool try_property_access(const PropertyAccess& property, const PropertySlot& feedback,
                           Label& generic);
  bool try_access_without_feedback(const PropertyAccess& property);
  void dispatch_on_shapes(const PropertyAccess& property, std::span<const AccessGroup> groups,
                          Label* fallback);
  void guard_shapes(Node* value, std::span<Shape* const> shapes, Label* fallback);

  // hierarchy.cpp: accesses that do not ask for the exact shape.
  bool try_one_implementation(const PropertyAccess& property,
                              std::span<const AccessRecord> records);
  Node* test_is_analysed_descendant(Node* value, Object* root);
  bool try_common_field(const PropertyAccess& property, std::span<const AccessRecord> records);
  bool try_method_table(const PropertyAccess& property, std::span<const AccessRecord> records,
                        Label& generic, bool is_complete, bool is_megamorphic);
  Node* load_from_holder(Node* entry, PropertyKey key);

  // actions.cpp: what an access record says to do.
  bool can_lower(const PropertyAccess& property, const AccessRecord& record) const;
  void lower_action(const PropertyAccess& property, const AccessRecord& record);
  void access_through(const PropertyAccess& property, Lookup* lookup);
  void call_accessor(const PropertyAccess& property, Node* function);
  void add_property(const PropertyAccess& property, const AccessRecord& record);
  Node* slot_base(Node* object, SlotLocation location);
  Node* load_through(Lookup* lookup, PropertyKey key);
  // Records what the state of a binding says about a load of it.
  Node* note_binding(Node* load, BindingState state, Value current);

  // elements.cpp
  struct ViewStorage {
    Node* data;
    Node* length;
  };
  void build_keyed_access(Access access);
  bool try_element_access(const PropertyAccess& property, Node* key, const KeyedSlot& feedback,
                          Label& generic);
  Node* expect_index(Node* key, bool may_be_double, Label* fallback);
  bool assume_no_inherited_elements(Shape* shape);
  bool require_no_inherited_elements(Node* object, const KeyedSlot& feedback, Label* fallback);
  void read_dense(const PropertyAccess& property, Node* index, const KeyedSlot& feedback,
                  Label* fallback);
  void write_dense(const PropertyAccess& property, Node* index, const KeyedSlot& feedback,
                   Label* fallback);
  void append_dense(Node* base, Node* index, Node* value, Label* fallback);
  void read_string(Node* string, Node* index, bool may_miss, Label* fallback);
  Node* array_length(Node* array);
  Node* string_length(Node* string);

  // typed_arrays.cpp
  ViewStorage storage_of(Node* view);
  Node* to_element(Node* value, CellKind kind, bool may_be_double);
  // A store if there is a value.
  void access_typed_array(Node* array, CellKind kind, Node* index, Node* value, uint32_t seen);
  Node* access_bytes(Node* view, Node* data, MemoryAccess access, Node* index, Node* value);
  bool try_data_view_method(const CallOperands& site, std::string_view name);

  // variables.cpp
  void build_get_global();
  void build_set_global();
  Node* scope_operand(size_t index);
  Node* load_variable(Node* scope, uint32_t slot);
  void build_get_import();
  void build_set_scoped();
  void build_check_initialized();

  // allocation.cpp
  void build_new_scope();
  void build_new_closure();
  void build_new_object();
  void build_new_arguments();
  void build_new_rest();
  void build_new_regexp();
  void build_get_template();
  void produce_array(Nodes values);
  Node* allocate_elements(Nodes values, size_t capacity);
  Node* allocate_with_elements(Shape* shape, Nodes values);

  // iteration.cpp
  void build_get_iterator();
  void build_iterator_test();
  void build_iterator_step();
  void build_iterator_close();

  // calls.cpp
  CallOperands call_operands(std::vector<Node*> arguments);
  void build_call_with_array();
  void build_construct_forwarding();
  void call_with_feedback(CallOperands site);
  const Knowledge& knowledge_of_callee(Node* callee);
  Node* speculate_on_target(Node* value, CallSlot::State state, CellRef<Cell> target);
  void call(CallOperands site);
  void call_likely_targets(const CallOperands& site, std::span<Callable* const> targets);
  void call_script_function(CallOperands site, FunctionCode* code);
  void call_native_function(CallOperands site, NativeFunction* function);
  bool try_call_through(CallOperands& site, NativeFunction* function);
  void call_generically(const CallOperands& site);
  void emit_call(const CallOperands& site, const CallTarget& target);
  void produce_call_result(const CallOperands& site, Node* result);
  Node* allocate_this(Node* new_target);
  bool try_spread(Node* list, std::vector<Node*>& values);

  // host_calls.cpp. Arguments of other types go to `generic`, or deoptimize.
  bool try_host_call(const CallOperands& site, NativeFunction* function, Label& generic);

  // inlining.cpp
  // Null if it should be inlined, and otherwise the reason why not.
  const char* objection_to_inlining(const CallOperands& site, FunctionCode* code) const;
  bool try_inline(const CallOperands& site, FunctionCode* code);

  // intrinsics.cpp, collections.cpp, math.cpp
  Node* argument(const CallOperands& site, size_t index) {
    return index < site.arguments.size() ? site.arguments[index] : writer_.undefined();
  }
  bool try_intrinsic(const CallOperands& site, NativeFunction* function);
  bool try_array_constructor(const CallOperands& site);
  bool try_string_method(const CallOperands& site, std::string_view name);
  Node* element_at(const CallOperands& site);
  bool try_array_method(const CallOperands& site, std::string_view name);
  bool try_collection_method(const CallOperands& site, CellKind kind, std::string_view name);
  bool try_math(const CallOperands& site, std::string_view name);
  Node* as_whole_number_if_exact(Node* number);

  BuildContext& context_;
  Compilation& compilation_;
  Runtime& runtime_;
  Writer& writer_;
  FunctionCode* const code_;
  const bytecode::FunctionBytecode& bytecode_;
  const bytecode::Liveness& liveness_;
  const History& history_;
  Builder* const caller_;
  const InlinedFunction* function_;

  // Only in an inlined call.
  Node* caller_state_ = nullptr;
  std::vector<Node*> arguments_;
  Label returns_;
  double share_ = 1;      // the product of the shares of the calls that lead here
  double frequency_ = 1;  // per run of the outermost function

  Instruction instruction_;
  std::vector<Node*> registers_;
  Label results_;
  std::map<uint32_t, Edges> pending_;  // by offset
  std::vector<OpenLoop> open_loops_;
  bool is_duplicating_ = false;
  double call_share_ = 1;  // of the instruction's calls, that take the path being built
};

template <typename Slot>
Slot& Builder::slot() const {
  size_t index = 0;
  while (!is_slot(instruction_.info().operands[index])) index++;
  return *reinterpret_cast<Slot*>(code_->feedback + instruction_.operand(index));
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
