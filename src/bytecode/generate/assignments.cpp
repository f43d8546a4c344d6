// Assignments, increments and destructuring, for expressions and declarations alike.
#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

Input FunctionGenerator::evaluate_assignment(const syntax::Assignment* assignment,
                                             Destination out) {
  if (assignment->op == syntax::Operator::Assign) {
    return assign_expression(assignment->target, assignment->value, Binding::Assign);
  }
  if (syntax::is_logical(assignment->op)) return evaluate_logical_assignment(assignment, out);

  Place place = evaluate_place(assignment->target);
  convert_key_once(place);
  Register first_free = writer_.next_register();
  Input left = read_place(place);
  Input right = evaluate(assignment->value);
  writer_.set_position(assignment->position);
  if (std::optional<Destination> direct = direct_destination(assignment->target, Binding::Assign)) {
    writer_.move(direct->reg, apply_arithmetic(assignment->op, left, right, direct->reg));
    return writer_.snapshot(direct->reg);
  }
  Input result = keep(apply_arithmetic(assignment->op, left, right, first_free), first_free);
  write_place(place, result);
  return result;
}

Input FunctionGenerator::evaluate_logical_assignment(const syntax::Assignment* assignment,
                                                     Destination out) {
  Register result = work_register(out);
  Place place = evaluate_place(assignment->target);
  convert_key_once(place);
  Label done = writer_.new_label();
  writer_.move(result, read_place(place, {result, true}));
  branch_if_short_circuit(assignment->op, result, done);
  evaluate_into(assignment->value, {result, true});
  write_place(place, result);
  writer_.bind(done);
  return result;
}

Input FunctionGenerator::evaluate_update(const syntax::Update* update, Destination out,
                                         bool is_used) {
  Op op = update->op == syntax::Operator::Increment ? Op::Increment : Op::Decrement;
  bool needs_old_value = is_used && !update->is_prefix;
  Register old_value = needs_old_value ? work_register(out) : 0;
  Place place = evaluate_place(update->target);
  convert_key_once(place);
  std::optional<Destination> direct = direct_destination(update->target, Binding::Assign);
  Register new_value = direct ? direct->reg : writer_.new_register();
  Input value = read_place(place, {new_value, !direct});
  locate(update);
  if (needs_old_value) {
    emit(Op::ToNumeric, {old_value, value});
    value = old_value;
  }
  emit(op, {new_value, value});
  if (!direct) write_place(place, new_value);
  if (needs_old_value) return old_value;
  return direct ? writer_.snapshot(new_value) : new_value;
}

// Returns the value that was assigned.
Input FunctionGenerator::assign_expression(const Expression* target, const Expression* value,
                                           Binding binding) {
  if (std::optional<Destination> direct = direct_destination(target, binding)) {
    evaluate_into(value, *direct);
    return writer_.snapshot(direct->reg);
  }
  Place place = prepare_target(target, binding);
  Input result = evaluate(value);
  if (syntax::is_pattern(target)) place.subject = value;
  store_target(place, result, binding);
  return result;
}

// Evaluates as much of a target as comes before its value.
FunctionGenerator::Place FunctionGenerator::prepare_target(const Expression* target,
                                                           Binding binding) {
  if (binding == Binding::Assign && !syntax::is_pattern(target)) return evaluate_place(target);
  Place place;
  place.node = target;
  return place;
}

void FunctionGenerator::store_target(const Place& place, Input value, Binding binding) {
  const Expression* target = place.node;
  if (!can_descend()) return;
  Temporaries temporaries(writer_);
  if (target->is<syntax::ArrayPattern>()) {
    return destructure_array(target->as<syntax::ArrayPattern>(), value, binding, place.subject);
  }
  if (target->is<syntax::ObjectPattern>()) {
    return destructure_object(target->as<syntax::ObjectPattern>(), value, binding, place.subject);
  }
  if (binding == Binding::Assign) return write_place(place, value);
  const auto* identifier = target->as<syntax::Identifier>();
  if (identifier->variable != nullptr) return initialize_variable(identifier->variable, value);
  locate(identifier);
  call_runtime(RuntimeFunction::InitializeGlobalLexical, {string(identifier->name->text()), value});
}

void FunctionGenerator::assign_value(const Expression* target, Input value, Binding binding) {
  Temporaries temporaries(writer_);
  store_target(prepare_target(target, binding), value, binding);
}

void FunctionGenerator::apply_default(Register value, const Expression* initializer) {
  if (initializer == nullptr) return;
  Label has_value = writer_.new_label();
  emit(Op::JumpIfSame, {value, undefined(), false, has_value});
  evaluate_into(initializer, {value});
  writer_.bind(has_value);
}

// A register that may hold anything until the target's value is ready in it.
Register FunctionGenerator::scratch_for(const Expression* target, Binding binding) {
  std::optional<Destination> direct = direct_destination(target, binding);
  return direct && direct->is_scratch ? direct->reg : writer_.new_register();
}

void FunctionGenerator::destructure_object(const syntax::ObjectPattern* pattern, Input value,
                                           Binding binding, const Expression* subject) {
  std::span<syntax::PatternProperty> properties = pattern->properties;
  bool first_read_checks =
      !properties.empty() && properties[0].key.name != nullptr &&
      (binding == Binding::Initialize || direct_destination(properties[0].element.target, binding));
  if (!first_read_checks) {
    Label can_destructure = writer_.new_label();
    emit(Op::JumpIfNullish, {value, false, can_destructure});
    locate(pattern->start, subject);
    call_runtime(RuntimeFunction::ThrowCannotDestructure, {value});
    emit(Op::Throw, {value});
    writer_.bind(can_destructure);
  }

  std::span<Input> keys = arena_.make_array<Input>(properties.size());
  for (size_t i = 0; i < properties.size(); i++) {
    const auto& [key, element] = properties[i];
    bool is_named = key.name != nullptr && !key.name->is_array_index();
    Register before_key = writer_.next_register();
    keys[i] = evaluate_key(key);
    Register after_key = writer_.next_register();
    Place place = prepare_target(element.target, binding);
    Register item = scratch_for(element.target, binding);
    locate(element.target->start, subject);
    if (is_named) {
      emit(Op::GetNamed, {item, value, name_index(key.name->text())});
    } else {
      emit(Op::GetKeyed, {item, value, keys[i]});
    }
    apply_default(item, element.initializer);
    store_target(place, item, binding);
    writer_.free_registers_from(pattern->rest != nullptr ? after_key : before_key);
  }

  if (pattern->rest == nullptr) return;
  Place place = prepare_target(pattern->rest, binding);
  Register rest = writer_.new_register();
  Register omitted = writer_.new_register();
  locate(pattern->rest);
  result_.object_layouts.push_back({{}, 0});
  emit(Op::NewObject, {rest, result_.object_layouts.size() - 1});
  emit_array_of(omitted, keys);
  call_runtime(RuntimeFunction::CopyProperties, {rest, value, omitted});
  store_target(place, rest, binding);
}

void FunctionGenerator::destructure_array(const syntax::ArrayPattern* pattern, Input value,
                                          Binding binding, const Expression* subject) {
  Iterator iterator = get_iterator(value, subject, pattern->start, /*is_async=*/false);
  // The last step's value. It is the hole once the iterator is done, and so needs no closing.
  Register step = writer_.new_register();
  std::span<syntax::PatternElement> elements = pattern->elements;
  const Expression* first = elements.empty() ? pattern->rest : elements[0].target;
  if (elements.empty() ||
      (first != nullptr && binding == Binding::Assign && !direct_destination(first, binding))) {
    writer_.move(step, undefined());
  }

  Control cleanup;
  begin_cleanup(cleanup);
  for (const syntax::PatternElement& element : elements) {
    destructure_element(element, iterator, step, &element == elements.data(), cleanup, binding);
  }
  if (pattern->rest != nullptr) {
    Temporaries temporaries(writer_);
    Place place = prepare_target(pattern->rest, binding);
    Register rest = writer_.new_register();
    Label is_done = writer_.new_label();
    writer_.set_handler(cleanup.outer_handler);
    locate(iterator.position, subject);
    emit(Op::NewArray, {rest});
    emit(Op::JumpIfSame, {step, hole(), true, is_done});
    call_runtime(RuntimeFunction::AppendRemaining, {rest, iterator.object, iterator.next});
    writer_.move(step, hole());
    writer_.bind(is_done);
    store_target(place, rest, binding);
  }
  end_cleanup(cleanup);

  Label done = writer_.new_label();
  if (pattern->rest == nullptr) close_iterator(iterator, step);
  writer_.jump(done);
  close_iterator_on_exits(cleanup, iterator, step);
  writer_.bind(done);
}

void FunctionGenerator::destructure_element(const syntax::PatternElement& element,
                                            const Iterator& iterator, Register step, bool is_first,
                                            const Control& cleanup, Binding binding) {
  Temporaries temporaries(writer_);
  Place place;
  if (element.target != nullptr) place = prepare_target(element.target, binding);

  // An iterator that throws is not closed.
  writer_.set_handler(cleanup.outer_handler);
  locate(iterator.position, iterator.subject);
  Label has_stepped = writer_.new_label();
  if (!is_first) emit(Op::JumpIfSame, {step, hole(), true, has_stepped});
  emit(element.target != nullptr ? Op::IteratorStep : Op::IteratorSkip,
       {step, iterator.object, iterator.next});
  writer_.bind(has_stepped);
  writer_.set_handler(cleanup.handler);
  if (element.target == nullptr) return;

  Register item = scratch_for(element.target, binding);
  Label has_item = writer_.new_label();
  writer_.move(item, step);
  emit(Op::JumpIfSame, {step, hole(), false, has_item});
  writer_.move(item, undefined());
  writer_.bind(has_item);
  apply_default(item, element.initializer);
  store_target(place, item, binding);
}

}  // namespace hunch::internal::bytecode
