// Translates the tree of one function. The methods are defined by topic in the files of this
// folder.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/limits.h"
#include "bytecode/function_bytecode.h"
#include "bytecode/generate/constant_pool.h"
#include "bytecode/generate/writer.h"
#include "bytecode/runtime_functions.h"
#include "syntax/ast.h"

namespace hunch::internal::bytecode {

class FunctionGenerator {
 public:
  enum class Outcome : uint8_t {
    Done,
    Interrupted,
    TooDeep,
    TooLarge,
    // The function does more with `arguments` than was hoped: generate it again without that hope.
    ArgumentsEscape,
  };

  FunctionGenerator(const syntax::FunctionTree& tree, Arena& arena, Limits& limits,
                    FunctionBytecode& result, bool hopes_for_read_only_arguments);

  Outcome run();

 private:
  using Expression = syntax::Expression;
  using Statement = syntax::Statement;
  using Variable = syntax::Variable;
  using Temporaries = Writer::Temporaries;
  using Inputs = std::initializer_list<Input>;

  // Where an expression should put its value if it has to put it somewhere. Unless the register is
  // scratch, it may be a variable or the next free register, and may be written only as the
  // expression's last step.
  struct Destination {
    Register reg;
    bool is_scratch = false;
  };

  // Something that can be read and assigned, with its parts evaluated.
  struct Place {
    enum class Kind : uint8_t { Variable, Named, Keyed, Private, Super, Invalid };
    Kind kind = Kind::Variable;
    const Expression* node = nullptr;
    const syntax::Reference* reference = nullptr;  // of a variable or a private name
    const syntax::Name* name = nullptr;            // of a named property, also through `super`
    uint32_t position = 0;
    const Expression* subject = nullptr;
    // For a variable that may be dynamic: the object that has it, or undefined.
    Input object;
    Input key;
    Input receiver;  // for `super`, and for calling a variable that `with` may provide
  };

  enum class Binding : uint8_t { Assign, Initialize };

  struct Callee {
    Input function;
    Input receiver;
  };
  struct ArgumentList {
    std::span<Input> items;
    std::optional<Register> array;  // instead of the items
  };

  struct ActiveScope {
    const syntax::HeapScope* heap_scope;
    Register reg;
    uint32_t layout;
  };

  // A `break`, a `continue` or, if it has no statement, a `return`.
  struct Exit {
    const Statement* statement = nullptr;
    bool is_continue = false;
    bool operator==(const Exit&) const = default;
  };
  struct HeldExit {
    Exit exit;
    Label label;
  };
  // A statement that can be left early, or code that must run whenever its range is left.
  struct Control {
    Control* outer = nullptr;
    const Statement* statement = nullptr;  // null for a cleanup
    Label break_label;
    Label continue_label;
    // Of a cleanup. Exits stop at their labels, a `return` with its result in `value`.
    ArenaVector<HeldExit> exits;
    const Statement* continued_loop = nullptr;  // its `continue` needs no cleaning up
    Register value = 0;
    Label handler;
    Label outer_handler;
  };

  // The function's entry or a loop's header, with the switch that leads on to a `Resume`.
  struct ResumePath {
    ResumePath* outer = nullptr;
    Label header;
    Writer::Dormant dispatch;
    uint32_t table = 0;
  };

  struct Iterator {
    Register object;
    Register next;
    const Expression* subject;  // may be null
    uint32_t position;
    bool is_async;
  };

  // How far a derived constructor is with `super(...)`.
  enum class ThisState : uint8_t { Unbound, Unknown, Bound };

  // function.cpp: the prologue and the epilogue.
  void generate_function();
  void enter_function_scope();
  void assign_parameter_registers();
  void bind_pseudo_variables();
  void bind_arguments_object();
  void bind_parameters();
  void check_new_target();
  void generate_derived_constructor_result();
  void call_instance_initializer(Input instance);
  bool is_resumable() const;
  bool is_async_generator() const { return function_.is_async && function_.is_generator; }

  // tools.cpp
  // False once generation has failed, as it does when the stack runs out.
  bool can_descend();
  void fail(Outcome outcome);
  Input constant(Constant::Kind kind, std::u16string_view text = {});
  Input undefined() const { return undefined_; }
  Input hole() { return constant(Constant::Kind::Hole); }
  Input boolean(bool value) {
    return constant(value ? Constant::Kind::True : Constant::Kind::False);
  }
  Input number(double value);
  Input string(std::u16string_view text) { return constant(Constant::Kind::String, text); }
  Input key_constant(const syntax::Name* name);
  uint32_t name_index(std::u16string_view text) { return string(text).constant_index(); }
  const Constant* constant_of(Input input) const;
  bool is_constant(Input input, Constant::Kind kind) const;
  void emit(Op op, Writer::Arguments arguments, std::span<const Input> list = {}) {
    writer_.emit(op, arguments, list);
  }
  void call_runtime(Register out, RuntimeFunction function, Inputs arguments);
  void call_runtime(RuntimeFunction function, Inputs arguments);
  Register runtime_result(RuntimeFunction function, Inputs arguments);
  void throw_error(RuntimeFunction function, std::u16string_view message,
                   const syntax::Name* detail = nullptr);
  void require_object(Input value, std::u16string_view message);
  void locate(const syntax::Node* node) { writer_.set_position(node->start); }
  void locate(uint32_t position, const syntax::Node* subject);

  // scopes.cpp
  void open_scope(const syntax::Scope* scope);
  void create_functions(const syntax::Scope* scope);
  void enter_scope(const syntax::Scope* scope);
  void leave_scope(const syntax::Scope* scope);
  bool has_scope_object(const syntax::Scope* scope) const;
  uint32_t add_scope_layout(const syntax::HeapScope& scope);
  Register current_scope() const;
  const syntax::HeapScope* current_heap_scope() const;
  void declare_outer_names();
  void declare_outer_function(const syntax::Name* name, Input function);
  Register new_home_scope();
  Input new_closure(const syntax::FunctionInfo* function, Register home_scope, Register out);

  // variables.cpp
  struct SlotAddress {
    Register scope;
    uint32_t hops;
  };
  SlotAddress address_of(const syntax::HeapScope* scope);
  bool is_in_register(const Variable* variable) const;
  Register& register_of(const Variable* variable);
  Input read_variable(const Variable* variable, Register out, uint32_t slot_offset = 0);
  Input read_variable(const Variable* variable);
  void initialize_variable(const Variable* variable, Input value, uint32_t slot_offset = 0);
  void overwrite_variable(const Variable* variable, Input value);
  Input read_static_reference(const syntax::Reference& reference, Destination out,
                              bool is_for_typeof = false);
  void assign_static_reference(const syntax::Reference& reference, Input value);
  Input read_this(const syntax::Reference& reference, Destination out);
  void find_dynamic_binding(Place& place, bool wants_receiver);
  Input read_identifier(const Place& place, Destination out, bool is_for_typeof = false);
  void assign_identifier(const Place& place, Input value);
  std::optional<Destination> direct_destination(const Expression* target, Binding binding);
  bool is_read_only_arguments(const Expression* expression) const;
  Input lend_arguments();

  // places.cpp
  Place evaluate_place(const Expression* expression, bool wants_receiver = false);
  void evaluate_super_place(const syntax::SuperMember* member, Place& place);
  void convert_key_once(Place& place);
  Input read_place(const Place& place, Destination out);
  Input read_place(const Place& place);
  void write_place(const Place& place, Input value);
  Input key_of(const Place& place);
  void check_brand(const Place& place);
  Input read_private(const Place& place, Destination out);
  void write_private(const Place& place, Input value);
  Input evaluate_access(const Expression* expression, Destination out);
  Input evaluate_delete(const Expression* operand, Destination out);
  Input delete_place(const Place& place, Destination out);

  // assignments.cpp
  Input evaluate_assignment(const syntax::Assignment* assignment, Destination out);
  Input evaluate_logical_assignment(const syntax::Assignment* assignment, Destination out);
  Input evaluate_update(const syntax::Update* update, Destination out, bool is_used);
  Input assign_expression(const Expression* target, const Expression* value, Binding binding);
  Place prepare_target(const Expression* target, Binding binding);
  void store_target(const Place& place, Input value, Binding binding);
  void assign_value(const Expression* target, Input value, Binding binding);
  void apply_default(Register value, const Expression* initializer);
  Register scratch_for(const Expression* target, Binding binding);
  void destructure_object(const syntax::ObjectPattern* pattern, Input value, Binding binding,
                          const Expression* subject);
  void destructure_array(const syntax::ArrayPattern* pattern, Input value, Binding binding,
                         const Expression* subject);
  void destructure_element(const syntax::PatternElement& element, const Iterator& iterator,
                           Register step, bool is_first, const Control& cleanup, Binding binding);

  // expressions.cpp
  Input evaluate(const Expression* expression);
  Input evaluate_by_kind(const Expression* expression, Destination out);
  void evaluate_into(const Expression* expression, Destination out);
  void evaluate_for_effect(const Expression* expression);
  const Expression* evaluate_all_but_last(const syntax::Sequence* sequence);
  Destination next_free() const { return {writer_.next_register()}; }
  Input keep(Input value, Register first_free);
  Register work_register(Destination out);
  Input evaluate_unary(const syntax::Unary* unary, Destination out);
  Input evaluate_typeof_operand(const Expression* operand);
  Input evaluate_binary(const syntax::Binary* binary, Destination out);
  Input apply_arithmetic(syntax::Operator op, Input left, Input right, Register out);
  Input evaluate_logical(const syntax::Logical* logical, Destination out);
  Input evaluate_conditional(const syntax::Conditional* conditional, Destination out);
  // Calls `generate_arm` for each arm of `a ? b : c ? d : e`, where that arm is chosen.
  template <typename Function>
  void choose(const Expression* expression, Function generate_arm) {
    if (!can_descend()) return;
    Label done = writer_.new_label();
    while (expression->is<syntax::Conditional>()) {
      const auto* conditional = expression->as<syntax::Conditional>();
      Label otherwise = writer_.new_label();
      branch(conditional->condition, false, otherwise);
      generate_arm(conditional->consequent);
      writer_.jump(done);
      writer_.bind(otherwise);
      expression = conditional->alternate;
    }
    generate_arm(expression);
    writer_.bind(done);
  }
  // Puts the value of `chain` in `out`, or `if_nullish` where an optional link cuts it short.
  template <typename Function>
  Input with_optional_chain(Register out, Input if_nullish, Function chain) {
    Label outer = std::exchange(optional_chain_end_, writer_.new_label());
    Label done = writer_.new_label();
    writer_.move(out, chain());
    writer_.jump(done);
    writer_.bind(std::exchange(optional_chain_end_, outer));
    writer_.move(out, if_nullish);
    writer_.bind(done);
    return out;
  }

  // conditions.cpp: a branch is taken if the value's truth is `sense`.
  std::optional<bool> truth_of(Input value) const;
  void branch(const Expression* condition, bool sense, Label target);
  void branch_on_value(Input value, bool sense, Label target);
  void branch_on_logical(const syntax::Logical* logical, bool sense, Label target);
  void branch_on_comparison(const syntax::Compare* compare, bool sense, Label target);
  void branch_on_strict_equality(Input left, Input right, bool sense, Label target);
  void branch_if_short_circuit(syntax::Operator op, Input value, Label target);
  Input evaluate_comparison(const syntax::Compare* compare, Destination out);
  Input evaluate_through_branch(const Expression* condition, Destination out);

  // calls.cpp
  Callee evaluate_callee(const Expression* callee);
  ArgumentList evaluate_arguments(std::span<Expression* const> arguments, bool has_spread);
  void emit_call(Register out, const Callee& callee, const ArgumentList& arguments);
  void emit_construct(Register out, Input callee, Input new_target, const ArgumentList& arguments);
  Input evaluate_call(const syntax::Call* call, Destination out);
  bool is_intrinsic(const Expression* expression, std::u16string_view name) const;
  std::optional<Input> evaluate_intrinsic(const syntax::Call* call, Destination out);
  void generate_eval_call(const Callee& callee, const ArgumentList& arguments, Register out);
  Input evaluate_new(const syntax::New* expression, Destination out);
  Input evaluate_super_call(const syntax::SuperCall* call, Destination out);
  Input evaluate_tagged_template(const syntax::TaggedTemplate* tagged, Destination out);
  Input evaluate_import_call(const syntax::ImportCall* call, Destination out);

  // literals.cpp
  Input evaluate_regexp(const syntax::RegExpLiteral* literal, Destination out);
  Input evaluate_template(const syntax::TemplateLiteral* literal, Destination out);
  Input evaluate_array(std::span<Expression* const> elements, Destination out);
  void emit_array_of(Register array, std::span<const Input> items);
  void append_elements(Register array, std::span<Expression* const> elements);
  std::span<Input> evaluate_leading_elements(std::span<Expression* const>& elements);
  Input evaluate_object_literal(const syntax::ObjectLiteral* literal, Destination out);
  void define_property(Register object, const syntax::Property& property, Register home_scope);
  Input evaluate_key(const syntax::PropertyKey& key);
  Input evaluate_named(const Expression* value, Input key);
  void define_own(Input object, const syntax::Name* name, Input key, Input value);
  void define_method(Input object, const syntax::PropertyKey& key, syntax::PropertyKind kind,
                     const syntax::FunctionInfo* function, Register home_scope, uint32_t flags);

  // classes.cpp
  Input evaluate_class(const syntax::ClassExpression* definition, Destination out,
                       std::optional<Input> name = {});
  void create_private_names(const syntax::Scope* scope);
  void define_class_member(const syntax::ClassMember& member, Register home, Register home_scope);
  void generate_field(const syntax::FieldDefinition* definition);
  void add_brand();
  Input evaluate_private_in(const syntax::PrivateIn* test, Destination out);

  // statements.cpp
  void generate(const Statement* statement);
  void generate_statements(std::span<Statement* const> statements);
  void generate_block(const syntax::Block* block);
  void generate_declaration(const syntax::VariableDeclaration* declaration);
  void generate_function_declaration(const syntax::FunctionDeclaration* declaration);
  void generate_if(const syntax::If* statement);
  void generate_switch(const syntax::Switch* statement);
  bool try_switch_table(const syntax::Switch* statement, Input value, std::span<Label> labels,
                        Label otherwise);
  void generate_labeled(const syntax::Labeled* statement);
  void generate_return(const Expression* value);
  void generate_with(const syntax::With* statement);
  void reset_completion();

  // loops.cpp
  void begin_loop(ResumePath& path);
  void end_loop(ResumePath& path);
  void generate_loop(const Statement* statement, const Expression* condition, const Statement* body,
                     const Expression* update, bool copies_scope);
  void generate_do_while(const syntax::DoWhile* statement);
  void generate_for(const syntax::For* statement);
  void generate_for_in(const syntax::ForEach* statement);
  void generate_for_of(const syntax::ForEach* statement);
  Input evaluate_loop_subject(const syntax::ForEach* statement);
  void generate_iteration(const syntax::ForEach* statement, Register value);
  Iterator get_iterator(Input iterable, const Expression* subject, uint32_t position,
                        bool is_async);
  void step_iterator(const Iterator& iterator, Register value, Label done);
  void check_iterator_result(const Iterator& iterator, Register result);
  void branch_if_result_is_done(const Iterator& iterator, Register result, Label done);
  void close_iterator(const Iterator& iterator, std::optional<Register> step = {});
  void close_iterator_on_exits(const Control& cleanup, const Iterator& iterator,
                               std::optional<Register> step = {});

  // control.cpp
  void push_control(Control& control, const Statement* statement);
  void pop_control(Control& control) { control_ = control.outer; }
  void begin_cleanup(Control& cleanup);
  void end_cleanup(Control& cleanup);
  void take_exit(Exit exit, Input value);
  void leave_function(Input value);
  void generate_try(const syntax::Try* statement);
  void generate_try_catch(const syntax::Try* statement);
  Register enter_finally(const Control& cleanup, bool rethrows);
  void leave_finally(const Control& cleanup, Register token);
  void generate_disposal(const Control& cleanup, const syntax::Scope* scope);
  void add_resource(const syntax::VariableDeclaration* declaration, Input value);
  // Runs `body`, and then disposes of what its `using` declarations have added to the scope.
  template <typename Body>
  void with_resources(const syntax::Scope* scope, Body body) {
    if (scope == nullptr || !scope->has_using) return body();
    Temporaries temporaries(writer_);
    Register outer =
        std::exchange(resources_, runtime_result(RuntimeFunction::NewResourceList, {}));
    Control cleanup;
    begin_cleanup(cleanup);
    body();
    end_cleanup(cleanup);
    generate_disposal(cleanup, scope);
    resources_ = outer;
  }

  // suspension.cpp
  void begin_resumable(ResumePath& entry);
  void suspend(Input result);
  void branch_on_resume_mode(Register mode, ResumeMode expected, bool sense, Label target);
  void await(Input value, Register out);
  Input evaluate_yield(const syntax::Yield* yield, Destination out);
  void suspend_for_yield(Input value, Register mode, Register received);
  Input evaluate_delegation(const syntax::Yield* yield, Destination out);
  void await_delegated_return(Register mode, Register received, Label is_throw);

  const syntax::FunctionTree& tree_;
  const syntax::FunctionInfo& function_;
  Arena& arena_;
  Limits& limits_;
  FunctionBytecode& result_;
  Writer writer_;
  ConstantPool constants_;
  Input undefined_;
  Outcome outcome_ = Outcome::Done;
  bool is_strict_;

  std::span<Register> locals_;       // by the index of a variable
  ArenaVector<ActiveScope> scopes_;  // those with an object, outermost first
  // A method that uses `super` closes over an extra scope, which holds its home object. These are
  // the depths of the scopes around each such method that this code is in.
  ArenaVector<uint32_t> home_scope_depths_;
  // Only `arguments` would need this scope on the heap, and does not, so it lives in registers.
  const syntax::HeapScope* demoted_scope_ = nullptr;
  std::span<Register> demoted_locals_;
  // Set in the hope that the function uses `arguments` only as `arguments.length`, as
  // `arguments[i]` that is read and not called, and as the second of two arguments to a method
  // named `apply`. Then the object is not mapped to the parameters.
  const Variable* read_only_arguments_ = nullptr;
  bool may_have_stale_parameters_ = false;  // see `lend_arguments`

  Control* control_ = nullptr;
  Label optional_chain_end_;
  std::optional<Register> completion_;  // of a script or an eval
  Register resources_ = 0;
  uint32_t loop_depth_ = 0;

  ThisState this_state_ = ThisState::Unknown;
  std::optional<Writer::Dormant> this_starts_as_hole_;
  Label constructor_exit_;  // of a derived constructor, with the result in `constructor_result_`
  Register constructor_result_ = 0;
  bool has_constructor_exit_ = false;

  ResumePath* resume_path_ = nullptr;  // null unless the function can suspend
  Register state_register_ = 0;
  uint32_t state_count_ = 0;
};

// Whether the closure of a function must be made in a scope that holds its home object.
inline bool needs_home_scope(const syntax::FunctionInfo* function) {
  return function != nullptr && function->uses_home_object &&
         function->kind >= syntax::FunctionKind::Method;
}

}  // namespace hunch::internal::bytecode
