// The table of what `CallRuntime` can call: all of the language that has no op of its own.
//
// Any of them may run script, collect and throw. An argument called `callee` is the running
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

// The columns are the enumerator, the C++ function, and whether it always throws. A call that
// always throws is followed by a `Throw`, so that code need not look here to find a block's end.
// clang-format off
#define HUNCH_RUNTIME_FUNCTIONS(X)                                                                 \
  /* message, and perhaps a string to put for its `%` */                                           \
  X(ThrowTypeError, raise_type_error, true)                                                        \
  X(ThrowReferenceError, raise_reference_error, true)                                              \
  X(ThrowCannotDestructure, raise_cannot_destructure, true) /* null or undefined */                \
                                                                                                   \
  X(AppendElements, append_elements, false)           /* fresh array, values or holes... */        \
  X(AppendSpread, append_spread, false)               /* fresh array, iterable */                  \
  X(CopyProperties, copy_properties, false)           /* target, source, array of keys to omit? */ \
  X(SetLiteralPrototype, set_literal_prototype, false) /* object, value */                         \
  X(DefineMethod, define_method, false)               /* object, key, function, MethodFlags */     \
  X(SetFunctionName, set_function_name, false)        /* function, key */                          \
  X(DefineClass, define_class, false)                 /* constructor, heritage? -> prototype */    \
  X(NewPrivateName, new_private_name, false)          /* description -> private name */            \
  X(HasPrivate, has_private, false)                   /* value, private name -> boolean */         \
                                                                                                   \
  X(DeleteProperty, delete_property, false)           /* value, any key, is strict -> boolean */   \
  X(GetWithReceiver, get_with_receiver, false)        /* start, any key, receiver -> value */      \
  /* start, any key, value, receiver, is strict */                                                 \
  X(SetWithReceiver, set_with_receiver, false)                                                     \
                                                                                                   \
  X(CheckGlobalDeclarations, check_global_declarations, false) /* callee */                        \
  X(DeclareGlobalFunction, declare_global_function, false)     /* callee, name, function */        \
  X(DeclareGlobalVariables, declare_global_variables, false)   /* callee */                        \
  X(InitializeGlobalLexical, initialize_global_lexical, false) /* name, value */                   \
  X(CopyFunctionToGlobal, copy_function_to_global, false)      /* name, function of a block */     \
  X(SetGlobalStrictly, set_global_strictly, false)    /* name, value; in a sloppy function */      \
  X(DeleteGlobal, delete_global, false)               /* name -> boolean */                        \
                                                                                                   \
  X(ToObject, convert_to_object, false)               /* value -> object */                        \
  X(HasWithBinding, has_with_binding, false)          /* object, name -> boolean */                \
  X(GetObjectBinding, get_object_binding, false)      /* object, name, is strict -> value */       \
  X(SetObjectBinding, set_object_binding, false)      /* object, name, value, is strict */         \
  X(NewVariableObject, new_variable_object, false)    /* -> object for the `var`s of evals */      \
  X(DeclareEvalVariable, declare_eval_variable, false) /* variable object, name */                 \
  X(IsEval, is_eval, false)                           /* value -> boolean */                       \
  X(DirectEval, direct_eval, false)                   /* callee, eval site, scope, source */       \
  /* arguments, scope, array with each parameter's slot or -1 -> mapped arguments */               \
  X(MapArguments, map_arguments, false)                                                            \
                                                                                                   \
  X(ForInStart, for_in_start, false)                  /* value -> enumerator */                    \
  X(ForInNext, for_in_next, false)                    /* enumerator -> string, or the hole */      \
  X(SkipIteratorValue, skip_iterator_value, false)    /* iterator, next -> the hole at the end */  \
  X(AppendRemaining, append_remaining, false)         /* fresh array, iterator, next */            \
  X(GetAsyncIterator, open_async_iterator, false)     /* iterable -> iterator */                   \
                                                                                                   \
  X(NewGenerator, new_generator, false)               /* callee -> generator of its kind */        \
  X(NewModuleGenerator, new_module_generator, false)  /* callee, module scope -> generator */      \
  X(MarkDelegating, mark_delegating, false)           /* generator, about to yield a result */     \
  X(Await, begin_await, false)                        /* generator, value -> what to return */     \
  X(ResolveAsync, resolve_async, false)               /* generator, value -> promise */            \
  X(RejectAsync, reject_async, false)                 /* generator, error -> promise */            \
                                                                                                   \
  X(NewResourceList, new_resource_list, false)        /* -> list for a scope with `using` */       \
  X(AddResource, add_resource, false)                 /* list, value, is async */                  \
  X(AddDisposalError, add_disposal_error, false)      /* list, error */                            \
  /* list -> a value to await before calling again, or the hole; throws the errors at the end */   \
  X(DisposeResources, dispose_resources, false)                                                    \
                                                                                                   \
  X(ImportModule, call_import, false)                 /* callee, specifier, options -> promise */  \
  X(GetImportMeta, load_import_meta, false)           /* callee -> object */
// clang-format on

enum class RuntimeFunction : uint16_t {
#define HUNCH_ROW(name, function, always_throws) name,
  HUNCH_RUNTIME_FUNCTIONS(HUNCH_ROW)
#undef HUNCH_ROW
};

struct RuntimeFunctionInfo {
  const char* name;
  bool always_throws;
};

inline constexpr RuntimeFunctionInfo runtime_function_table[] = {
#define HUNCH_ROW(name, function, always_throws) {#name, always_throws},
    HUNCH_RUNTIME_FUNCTIONS(HUNCH_ROW)
#undef HUNCH_ROW
};

constexpr const char* name_of(RuntimeFunction function) {
  return runtime_function_table[static_cast<uint16_t>(function)].name;
}
constexpr bool always_throws(RuntimeFunction function) {
  return runtime_function_table[static_cast<uint16_t>(function)].always_throws;
}

}  // namespace hunch::internal::bytecode
