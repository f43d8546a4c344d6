// Evaluates what can be read, assigned and deleted: variables and properties of every kind.
#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

using syntax::NodeKind;
using syntax::VariableKind;

FunctionGenerator::Place FunctionGenerator::evaluate_place(const Expression* expression,
                                                           bool wants_receiver) {
  Place place;
  place.node = expression;
  place.position = expression->start;
  auto start_access = [&](const auto* access, Place::Kind kind) {
    place.kind = kind;
    place.position = access->position;
    place.subject = access->object;
    place.object = evaluate(access->object);
    place.receiver = place.object;
    if (access->is_optional) emit(Op::JumpIfNullish, {place.object, true, optional_chain_end_});
  };
  switch (expression->kind) {
    case NodeKind::Identifier:
      place.reference = expression->as<syntax::Identifier>();
      place.receiver = undefined();
      if (place.reference->dynamic_scope_count != 0) {
        locate(expression);
        find_dynamic_binding(place, wants_receiver);
      }
      break;
    case NodeKind::Member:
      start_access(expression->as<syntax::Member>(), Place::Kind::Named);
      place.name = expression->as<syntax::Member>()->name;
      break;
    case NodeKind::Index: {
      const Expression* key = expression->as<syntax::Index>()->key;
      start_access(expression->as<syntax::Index>(), Place::Kind::Keyed);
      const syntax::Name* name =
          key->is<syntax::StringLiteral>() ? key->as<syntax::StringLiteral>()->value : nullptr;
      if (name != nullptr && !name->is_array_index()) {
        place.kind = Place::Kind::Named;
        place.name = name;
      } else {
        place.key = name != nullptr ? key_constant(name) : evaluate(key);
      }
      break;
    }
    case NodeKind::PrivateMember:
      start_access(expression->as<syntax::PrivateMember>(), Place::Kind::Private);
      place.reference = &expression->as<syntax::PrivateMember>()->name;
      break;
    case NodeKind::SuperMember:
      evaluate_super_place(expression->as<syntax::SuperMember>(), place);
      break;
    default:
      place.kind = Place::Kind::Invalid;
      evaluate_for_effect(expression);
      locate(expression);
      throw_error(RuntimeFunction::ThrowReferenceError, u"Invalid left-hand side in assignment");
  }
  return place;
}

void FunctionGenerator::evaluate_super_place(const syntax::SuperMember* member, Place& place) {
  place.kind = Place::Kind::Super;
  locate(member);
  Register first_free = writer_.next_register();
  place.receiver = keep(read_this(member->this_value, {first_free}), first_free);
  place.name = member->key.name;
  place.key = place.name != nullptr ? key_constant(place.name) : evaluate(member->key.computed);
  Register start = writer_.new_register();
  emit(Op::GetPrototype, {start, read_variable(member->home_object.variable, start)});
  place.object = start;
}

// For a place that is both read and written, whose key's `toString` may run only once.
void FunctionGenerator::convert_key_once(Place& place) {
  if (place.kind != Place::Kind::Keyed && place.kind != Place::Kind::Super) return;
  if (place.key.is_constant()) return;
  if (place.kind == Place::Kind::Keyed) {
    const Expression* key = place.node->as<syntax::Index>()->key;
    if (key->is<syntax::Binary>() || key->is<syntax::Update>() || key->is<syntax::Unary>()) return;
  }
  // A nullish object is an error before the key is converted.
  Label can_convert = writer_.new_label();
  emit(Op::JumpIfObject, {place.key, false, can_convert});
  emit(Op::JumpIfNullish, {place.object, false, can_convert});
  locate(place.position, place.subject);
  throw_error(RuntimeFunction::ThrowTypeError, u"Cannot read properties of null or undefined");
  writer_.bind(can_convert);
  Register key = writer_.new_register();
  emit(Op::ToPropertyKey, {key, place.key});
  place.key = key;
}

Input FunctionGenerator::read_place(const Place& place, Destination out) {
  locate(place.position, place.subject);
  switch (place.kind) {
    case Place::Kind::Variable:
      return read_identifier(place, out);
    case Place::Kind::Named:
      emit(Op::GetNamed, {out.reg, place.object, name_index(place.name->text())});
      break;
    case Place::Kind::Keyed:
      emit(Op::GetKeyed, {out.reg, place.object, place.key});
      break;
    case Place::Kind::Private:
      return read_private(place, out);
    case Place::Kind::Super:
      if (place.name != nullptr) {
        emit(Op::GetSuperNamed,
             {out.reg, place.object, place.receiver, name_index(place.name->text())});
      } else {
        call_runtime(out.reg, RuntimeFunction::GetWithReceiver,
                     {place.object, place.key, place.receiver});
      }
      break;
    case Place::Kind::Invalid:
      return undefined();
  }
  return out.reg;
}

Input FunctionGenerator::read_place(const Place& place) {
  Register first_free = writer_.next_register();
  return keep(read_place(place, {first_free}), first_free);
}

void FunctionGenerator::write_place(const Place& place, Input value) {
  locate(place.position, place.subject);
  // The ops take their strictness from the function, and a class is strict even in a sloppy one.
  bool has_op = place.kind != Place::Kind::Super && is_strict_ == function_.is_strict;
  if (place.kind == Place::Kind::Variable) {
    assign_identifier(place, value);
  } else if (place.kind == Place::Kind::Private) {
    write_private(place, value);
  } else if (place.kind == Place::Kind::Named && has_op) {
    emit(Op::SetNamed, {place.object, name_index(place.name->text()), value});
  } else if (place.kind == Place::Kind::Keyed && has_op) {
    emit(Op::SetKeyed, {place.object, place.key, value});
  } else if (place.kind != Place::Kind::Invalid) {
    call_runtime(RuntimeFunction::SetWithReceiver,
                 {place.object, key_of(place), value, place.receiver, boolean(is_strict_)});
  }
}

Input FunctionGenerator::key_of(const Place& place) {
  return place.name != nullptr ? key_constant(place.name) : place.key;
}

void FunctionGenerator::check_brand(const Place& place) {
  Register scratch = next_free().reg;
  Input brand = read_variable(place.reference->variable->brand(), scratch);
  emit(Op::GetPrivate, {scratch, place.object, brand});
}

Input FunctionGenerator::read_private(const Place& place, Destination out) {
  const Variable* variable = place.reference->variable;
  if (variable->kind == VariableKind::PrivateField) {
    emit(Op::GetPrivate, {out.reg, place.object, read_variable(variable, next_free().reg)});
    return out.reg;
  }
  check_brand(place);
  if (variable->kind == VariableKind::PrivateMethod) return read_variable(variable, out.reg);
  if (variable->kind == VariableKind::PrivateSetter) {
    throw_error(RuntimeFunction::ThrowTypeError, u"'%' was defined without a getter",
                variable->name);
  }
  emit(Op::Call, {out.reg, read_variable(variable, next_free().reg), place.object});
  return out.reg;
}

void FunctionGenerator::write_private(const Place& place, Input value) {
  const Variable* variable = place.reference->variable;
  Register scratch = next_free().reg;
  if (variable->kind == VariableKind::PrivateField) {
    return emit(Op::SetPrivate, {place.object, read_variable(variable, scratch), value});
  }
  check_brand(place);
  if (variable->kind == VariableKind::PrivateMethod) {
    throw_error(RuntimeFunction::ThrowTypeError, u"Private method '%' is not writable",
                variable->name);
  } else if (variable->kind == VariableKind::PrivateGetter) {
    throw_error(RuntimeFunction::ThrowTypeError, u"'%' was defined without a setter",
                variable->name);
  } else {
    emit(Op::Call, {scratch, read_variable(variable, scratch, 1), place.object}, {&value, 1});
  }
}

// A read of a variable or a property that is not then called.
Input FunctionGenerator::evaluate_access(const Expression* expression, Destination out) {
  if (expression->is<syntax::Member>()) {
    const auto* member = expression->as<syntax::Member>();
    if (is_read_only_arguments(member->object) && member->name->text() == u"length") {
      locate(member->position, member->object);
      emit(Op::GetNamed,
           {out.reg, register_of(read_only_arguments_), name_index(member->name->text())});
      return out.reg;
    }
  } else if (expression->is<syntax::Index>()) {
    const auto* index = expression->as<syntax::Index>();
    if (is_read_only_arguments(index->object)) {
      Input key = evaluate(index->key);
      locate(index->position, index->object);
      emit(Op::GetKeyed, {out.reg, register_of(read_only_arguments_), key});
      return out.reg;
    }
  }
  return read_place(evaluate_place(expression), out);
}

Input FunctionGenerator::evaluate_delete(const Expression* operand, Destination out) {
  switch (operand->kind) {
    case NodeKind::Identifier:
    case NodeKind::Member:
    case NodeKind::Index:
    case NodeKind::SuperMember:
      return delete_place(evaluate_place(operand), out);
    case NodeKind::OptionalChain:
      return with_optional_chain(out.reg, boolean(true), [&] {
        return evaluate_delete(operand->as<syntax::OptionalChain>()->expression, out);
      });
    default:
      evaluate_for_effect(operand);
      return boolean(true);
  }
}

Input FunctionGenerator::delete_place(const Place& place, Destination out) {
  locate(place.position, place.subject);
  if (place.kind == Place::Kind::Super) {
    throw_error(RuntimeFunction::ThrowReferenceError, u"Unsupported reference to 'super'");
    return undefined();
  }
  if (place.kind != Place::Kind::Variable) {
    call_runtime(out.reg, RuntimeFunction::DeleteProperty,
                 {place.object, key_of(place), boolean(is_strict_)});
    return out.reg;
  }
  Input name = string(place.reference->name->text());
  Label done = writer_.new_label();
  if (place.reference->dynamic_scope_count != 0) {
    Label is_static = writer_.new_label();
    emit(Op::JumpIfSame, {place.object, undefined(), true, is_static});
    call_runtime(out.reg, RuntimeFunction::DeleteProperty, {place.object, name, boolean(false)});
    writer_.jump(done);
    writer_.bind(is_static);
  }
  if (place.reference->variable == nullptr) {
    call_runtime(out.reg, RuntimeFunction::DeleteGlobal, {name});
  } else {
    writer_.move(out.reg, boolean(false));
  }
  writer_.bind(done);
  return out.reg;
}

}  // namespace hunch::internal::bytecode
