// Hands each bytecode op to the function that builds it.
#include "jit/build/builder.h"
#include "jit/ir/fields.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::jit {

void Builder::dispatch() {
  switch (instruction_.op()) {
    using enum Bytecode;
    case Nop:
      return produce();
    case Move:
      return produce(operand(1));
    case LoadConstant:
      return produce(writer_.constant(code_->constant(instruction_.operand(1))));

    case Add:
    case Subtract:
    case Multiply:
    case Divide:
    case Remainder:
    case Power:
    case BitAnd:
    case BitOr:
    case BitXor:
    case ShiftLeft:
    case ShiftRight:
    case ShiftRightUnsigned:
    case Negate:
    case BitNot:
    case Increment:
    case Decrement:
      return build_arithmetic();
    case ToNumber:
    case ToNumeric:
    case ToString:
    case ToPropertyKey:
    case ToThis:
      return build_conversion();
    case TypeOf: {
      Node* name = writer_.call_helper(HELPER(internal::type_of, computes), {tagged_operand(1)},
                                       Type::String);
      knowledge(name).type_name_of = operand(1);
      return produce(name);
    }

    case Not:
      return build_truthiness(true);
    case JumpIfTruthy:
      return build_truthiness(false);
    case Equal:
    case JumpIfEqual:
      return build_equality(false);
    case StrictEqual:
    case JumpIfStrictEqual:
      return build_equality(true);
    case Less:
    case JumpIfLess:
      return build_relation(Less);
    case LessEqual:
    case JumpIfLessEqual:
      return build_relation(LessEqual);
    case Greater:
    case JumpIfGreater:
      return build_relation(Greater);
    case GreaterEqual:
    case JumpIfGreaterEqual:
      return build_relation(GreaterEqual);
    case JumpIfSame:
      return produce(writer_.same(operand(0), operand(1)));
    case JumpIfNullish:
      return produce(writer_.has_tag(operand(0), Tag::Nullish));
    case JumpIfObject:
      return produce(writer_.has_kind(operand(0), object_kinds));
    case JumpIfTypeOf:
      return build_type_of_test(operand(0),
                                static_cast<bytecode::TypeName>(instruction_.operand(1)));
    case InstanceOf:
      return build_instance_of();

    case Jump:
      return add_edge(instruction_.target());
    case Loop:
      return close_loop();
    case Switch:
      return build_switch();
    case Return:
      return build_return(operand(0));
    case Throw:
      return build_throw();
    case Catch:
      return build_catch();
    case Suspend:
      return build_suspend();
    case Resume:
      return build_resume();
    case GetGeneratorField:
      return build_generator_field();

    case GetNamed:
    case GetSuperNamed:
      return build_named_access(Access::Get);
    case SetNamed:
      return build_named_access(Access::Set);
    case DefineNamed:
      return build_named_access(Access::Define);
    case GetKeyed:
      return build_keyed_access(Access::Get);
    case SetKeyed:
      return build_keyed_access(Access::Set);
    case DefineKeyed:
      return build_keyed_access(Access::Define);
    case HasProperty:
      return build_keyed_access(Access::Has);
    case GetPrivate:
      return build_keyed_access(Access::GetPrivate);
    case SetPrivate:
      return build_keyed_access(Access::SetPrivate);
    case DefinePrivate:
      return build_keyed_access(Access::DefinePrivate);
    case GetPrototype:
      return produce(load_prototype(operand(1)));

    case GetGlobal:
      return build_get_global();
    case SetGlobal:
      return build_set_global();
    case GetScoped:
      return produce(load_variable(scope_operand(1), instruction_.operand(3)));
    case InitScoped:
      writer_.store(scope_operand(0), field::scope_slot(instruction_.operand(2)), operand(3));
      return produce();
    case SetScoped:
      return build_set_scoped();
    case GetImport:
      return build_get_import();
    case CheckInitialized:
      return build_check_initialized();

    case NewScope:
    case CopyScope:
      return build_new_scope();
    case NewObject:
      return build_new_object();
    case NewArray:
      return produce_array(list_operand());
    case NewClosure:
      return build_new_closure();
    case NewRegExp:
      return build_new_regexp();
    case GetTemplate:
      return build_get_template();
    case NewArguments:
      return build_new_arguments();
    case NewRest:
      return build_new_rest();

    case Call:
    case Construct:
      return call_with_feedback(call_operands(list_operand()));
    case CallWithArray:
    case ConstructWithArray:
      return build_call_with_array();
    case ConstructForwarding:
      return build_construct_forwarding();
    case CallRuntime:
      return build_runtime_call();

    case GetIterator:
      return build_get_iterator();
    case JumpIfBuiltinIterator:
      return build_iterator_test();
    case IteratorStep:
      return build_iterator_step();
    case IteratorClose:
      return build_iterator_close();
  }
}

}  // namespace hunch::internal::jit
