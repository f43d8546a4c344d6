// Hands each bytecode op to the function that builds it.
#include "jit/frontend/allocation.h"
#include "jit/frontend/arithmetic.h"
#include "jit/frontend/calls.h"
#include "jit/frontend/comparisons.h"
#include "jit/frontend/constant_tables.h"
#include "jit/frontend/control.h"
#include "jit/frontend/conversions.h"
#include "jit/frontend/elements.h"
#include "jit/frontend/generators.h"
#include "jit/frontend/iteration.h"
#include "jit/frontend/probes.h"
#include "jit/frontend/properties.h"
#include "jit/frontend/runtime_calls.h"
#include "jit/frontend/type_tests.h"
#include "jit/frontend/variables.h"

namespace hunch::internal::jit {

void dispatch(Builder& builder) {
  Writer& writer = builder.writer;
  bytecode::Instruction instruction = builder.instruction();
  build_probe(builder);
  switch (instruction.op()) {
    using enum Bytecode;
    case Nop:
      return builder.produce();
    case Move:
      return builder.produce(builder.operand(1));
    case LoadConstant:
      return builder.produce(writer.constant(builder.code->constant(instruction.operand(1))));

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
      return build_arithmetic(builder);
    case ToNumber:
    case ToNumeric:
      return build_to_number(builder);
    case ToString:
      return build_to_string(builder);
    case ToPropertyKey:
      return build_to_property_key(builder);
    case ToThis:
      return build_to_this(builder);
    case TypeOf:
      return build_type_of(builder);

    case Not:
    case JumpIfTruthy:
      return build_truthiness(builder, instruction.op() == Not);
    case Equal:
    case JumpIfEqual:
      return build_equality(builder, false);
    case StrictEqual:
    case JumpIfStrictEqual:
      return build_equality(builder, true);
    case Less:
    case JumpIfLess:
      return build_relation(builder, Less);
    case LessEqual:
    case JumpIfLessEqual:
      return build_relation(builder, LessEqual);
    case Greater:
    case JumpIfGreater:
      return build_relation(builder, Greater);
    case GreaterEqual:
    case JumpIfGreaterEqual:
      return build_relation(builder, GreaterEqual);
    case JumpIfSame:
      return builder.produce(writer.same(builder.operand(0), builder.operand(1)));
    case JumpIfNullish:
      return builder.produce(writer.has_tag(builder.operand(0), Tag::Nullish));
    case JumpIfObject:
      return builder.produce(writer.has_kind(builder.operand(0), object_kinds));
    case JumpIfTypeOf:
      return build_type_of_test(builder, builder.operand(0),
                                bytecode::TypeName(instruction.operand(1)));
    case InstanceOf:
      return build_instance_of(builder);

    case Jump:
      return builder.jump_to(instruction.target());
    case Loop:
      return builder.close_loop();
    case Switch:
      return build_switch(builder);
    case Return:
      return builder.return_value(builder.operand(0));
    case Throw:
      return build_throw(builder);
    case Catch:
      return build_catch(builder);
    case Suspend:
      return build_suspend(builder);
    case Resume:
      return build_resume(builder);
    case GetGeneratorField:
      return build_generator_field(builder);
    case GetGeneratorState:
      return build_generator_state(builder);
    case ResumeGenerator:
      return build_resume_generator(builder);
    case JumpIfDelegating:
      return build_delegation_test(builder);

    case GetNamed:
    case GetSuperNamed:
      return build_named_access(builder, Access::Get);
    case SetNamed:
      return build_named_access(builder, Access::Set);
    case DefineNamed:
      return build_named_access(builder, Access::Define);
    case GetKeyed:
      return build_keyed_access(builder, Access::Get);
    case SetKeyed:
      return build_keyed_access(builder, Access::Set);
    case DefineKeyed:
      return build_keyed_access(builder, Access::Define);
    case HasProperty:
      return build_keyed_access(builder, Access::Has);
    case GetPrivate:
      return build_keyed_access(builder, Access::GetPrivate);
    case SetPrivate:
      return build_keyed_access(builder, Access::SetPrivate);
    case DefinePrivate:
      return build_keyed_access(builder, Access::DefinePrivate);
    case GetPrototype:
      return builder.produce(load_prototype(builder, builder.operand(1)));

    case GetGlobal:
      return build_get_global(builder);
    case SetGlobal:
      return build_set_global(builder);
    case GetScoped:
      return build_get_scoped(builder);
    case InitScoped:
      return build_init_scoped(builder);
    case SetScoped:
      return build_set_scoped(builder);
    case GetImport:
      return build_get_import(builder);
    case CheckInitialized:
      return build_check_initialized(builder);

    case NewScope:
    case CopyScope:
      return build_new_scope(builder);
    case NewObject:
      return build_new_object(builder);
    case NewArray:
      return build_new_array(builder);
    case NewClosure:
      return build_new_closure(builder);
    case NewRegExp:
      return build_new_regexp(builder);
    case GetTemplate:
      return build_get_template(builder);
    case NewArguments:
      return build_new_arguments(builder);
    case NewRest:
      return build_new_rest(builder);

    case Call:
    case Construct:
      return build_call(builder);
    case CallWithArray:
    case ConstructWithArray:
      return build_call_with_array(builder);
    case ConstructForwarding:
      return build_construct_forwarding(builder);
    case CallRuntime:
      return build_runtime_call(builder);

    case GetIterator:
      return build_get_iterator(builder);
    case CheckIterator:
      return build_check_iterator(builder);
    case JumpIfBuiltinIterator:
      return build_iterator_test(builder);
    case IteratorStep:
    case IteratorSkip:
      return build_iterator_step(builder);
    case IteratorClose:
      return build_iterator_close(builder);
  }
}

}  // namespace hunch::internal::jit
