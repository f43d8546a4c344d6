// The table of what `CallRuntime` can call: all of the language that has no op of its own.
//
// Any of them may collect and throw. An argument called `callee` is the running
// function, for its tables. Flags and kinds are constants. A key is a primitive.
#pragma once

#include <cstdint>

namespace hunch::internal::bytecode {

// An argument of `DefineMethod`.
enum MethodFlags : uint16_t {
  GetterMethod = 1,
  SetterMethod = 2,
  EnumerableMethod = 4,
  UnnamedMethod = 8,  // takes its name from the key
};

// What else a function does, which says what the compiler may go on knowing after it.
enum class RuntimeEffect : uint8_t {
  Makes,       // changes no cell that there was before
  FillsArray,  // changes only the elements of its first argument
  Script,      // anything
  Throws,      // always; a `Throw` follows, so that code need not look here to find a block's end
};

// The columns are the enumerator, the C++ function and its effect.
// clang-format off
#define HUNCH_RUNTIME_FUNCTIONS(X)                                                                 \
  /* message, and perhaps a string to put for its `%` */                                           \
  X(ThrowTypeError, raise_type_error, Throws)                                                      \
  X(ThrowReferenceError, raise_reference_error, Throws)                                            \
  X(ThrowCannotDestructure, raise_cannot_destructure, Throws) /* null or undefined */              \
                                                                                                   \
  X(AppendElements, append_elements, FillsArray)      /* fresh array, values or holes... */        \
  X(AppendSpread, append_spread, Script)              /* fresh array, iterable */                  \
  X(CopyProperties, copy_properties, Script)          /* target, source, array of keys to omit? */ \
  X(SetLiteralPrototype, set_literal_prototype, Script) /* object, value */                        \
  X(DefineMethod, define_method, Script)              /* object, key, function, MethodFlags */     \
  X(SetFunctionName, set_function_name, Script)       /* function, key */                          \
  X(DefineClass, define_class, Script)                /* constructor, heritage? -> prototype */    \
  X(NewPrivateName, new_private_name, Makes)          /* description -> private name */            \
  X(HasPrivate, has_private, Makes)                   /* value, private name -> boolean */         \
                                                                                                   \
  X(DeleteProperty, delete_property, Script)          /* value, any key, is strict -> boolean */   \
  X(GetWithReceiver, get_with_receiver, Script)       /* start, any key, receiver -> value */      \
  /* start, any key, value, receiver, is strict */                                                 \
  X(SetWithReceiver, set_with_receiver, Script)                                                    \
                                                                                                   \
  X(CheckGlobalDeclarations, check_global_declarations, Script) /* callee */                       \
  X(DeclareGlobalFunction, declare_global_function, Script) /* callee, name, function */           \
  X(DeclareGlobalVariables, declare_global_variables, Script) /* callee */                         \
  X(InitializeGlobalLexical, initialize_global_lexical, Script) /* name, value */                  \
  X(CopyFunctionToGlobal, copy_function_to_global, Script) /* name, function of a block */         \
  X(SetGlobalStrictly, set_global_strictly, Script)   /* name, value; in a sloppy function */      \
  X(DeleteGlobal, delete_global, Script)              /* name -> boolean */                        \
                                                                                                   \
  X(ToObject, convert_to_object, Makes)               /* value -> object */                        \
  X(HasWithBinding, has_with_binding, Script)         /* object, name -> boolean */                \
  X(GetObjectBinding, get_object_binding, Script)     /* object, name, is strict -> value */       \
  X(SetObjectBinding, set_object_binding, Script)     /* object, name, value, is strict */         \
  X(NewVariableObject, new_variable_object, Makes)    /* -> object for the `var`s of evals */      \
  X(DeclareEvalVariable, declare_eval_variable, Script) /* variable object, name */                \
  X(IsEval, is_eval, Makes)                           /* value -> boolean */                       \
  X(DirectEval, direct_eval, Script)                  /* callee, eval site, scope, source */       \
  /* arguments, scope, array with each parameter's slot or -1 -> mapped arguments */               \
  X(MapArguments, map_arguments, Script)                                                           \
                                                                                                   \
  X(ForInStart, for_in_start, Script)                 /* value -> enumerator */                    \
  X(ForInNext, for_in_next, Script)                   /* enumerator -> string, or the hole */      \
  X(AppendRemaining, append_remaining, Script)        /* fresh array, iterator, next */            \
  X(GetAsyncIterator, open_async_iterator, Script)    /* iterable -> iterator */                   \
                                                                                                   \
  X(NewGenerator, new_generator, Script)              /* callee -> generator of its kind */        \
  X(NewModuleGenerator, new_module_generator, Script) /* callee, module scope -> generator */      \
  X(MarkDelegating, mark_delegating, Script)          /* generator, about to yield a result */     \
  X(Await, begin_await, Script)                       /* generator, value -> what to return */     \
  X(ResolveAsync, resolve_async, Script)              /* generator, value -> promise */            \
  X(RejectAsync, reject_async, Script)                /* generator, error -> promise */            \
                                                                                                   \
  X(NewResourceList, new_resource_list, Makes)        /* -> list for a scope with `using` */       \
  X(AddResource, add_resource, Script)                /* list, value, is async */                  \
  X(AddDisposalError, add_disposal_error, Script)     /* list, error */                            \
  /* list -> a value to await before calling again, or the hole; throws the errors at the end */   \
  X(DisposeResources, dispose_resources, Script)                                                   \
                                                                                                   \
  X(ImportModule, call_import, Script)                /* callee, specifier, options -> promise */  \
  X(GetImportMeta, load_import_meta, Script)          /* callee -> object */
// clang-format on

enum class RuntimeFunction : uint16_t {
#define HUNCH_ROW(name, function, effect) name,
  HUNCH_RUNTIME_FUNCTIONS(HUNCH_ROW)
#undef HUNCH_ROW
};

struct RuntimeFunctionInfo {
  const char* name;
  RuntimeEffect effect;
};

inline constexpr RuntimeFunctionInfo runtime_function_table[] = {
#define HUNCH_ROW(name, function, effect) {#name, RuntimeEffect::effect},
    HUNCH_RUNTIME_FUNCTIONS(HUNCH_ROW)
#undef HUNCH_ROW
};

constexpr const char* name_of(RuntimeFunction function) {
  return runtime_function_table[static_cast<uint16_t>(function)].name;
}
constexpr RuntimeEffect effect_of(RuntimeFunction function) {
  return runtime_function_table[static_cast<uint16_t>(function)].effect;
}

}  // namespace hunch::internal::bytecode
