// Turns source text into functions, and runs it. A syntax error is thrown, with its position.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "runtime/attempts.h"
#include "runtime/functions/function.h"

namespace hunch::internal {

namespace syntax {
struct ParseError;
}

// Throws the error, unless parsing was only interrupted and may be tried again.
Result<void> handle_parse_error(Runtime& runtime, const syntax::ParseError& error);

// Calls `parse`, which returns a `syntax::ParseResult`, and makes code of the script's top.
template <typename Parse>
Result<FunctionCode*> compile(Runtime& runtime, Parse parse) {
  TRY(prepare_to_try(runtime));
  while (true) {
    auto result = parse();
    if (result.script) return FunctionCode::create(runtime, std::move(result.script));
    TRY(handle_parse_error(runtime, result.error));
  }
}

// What `import()` starts from in the script that is running; null if there is none. It is a
// `Module`, or the name of a classic script.
Cell* active_referrer(Runtime& runtime);

// All of these work in the current realm.

Result<Value> run_script(Runtime& runtime, FunctionCode* code);
Result<Value> run_script(Runtime& runtime, std::shared_ptr<const syntax::Source> source);
// HostEnsureCanCompileStrings
Result<void> require_eval_allowed(Runtime& runtime);
Result<Value> indirect_eval(Runtime& runtime, Value source);

// The source is the body of a function with these parameters, as a CommonJS module is. If it has a
// syntax error, `has_module_syntax` says whether it may well be a module instead.
Result<Function*> compile_function_body(Runtime& runtime,
                                        std::shared_ptr<const syntax::Source> source,
                                        std::span<const std::u16string_view> parameters,
                                        bool& has_module_syntax);

// CreateDynamicFunction: the entry of `Function` and its three siblings.
enum class DynamicFunctionKind : uint8_t { Normal, Generator, Async, AsyncGenerator };
Result<Value> create_dynamic_function(Runtime& runtime, const Call& call, DynamicFunctionKind kind);

// A built-in method that is written in JavaScript, as `function (a, b) {...}`. It is strict, is no
// constructor, and is not parsed until it is first called. The text is never freed.
Function* create_script_builtin(Runtime& runtime, Realm* realm, PropertyKey name, uint32_t length,
                                const char* source);

// The string is flat.
Result<void> append_source_text(Runtime& runtime, std::u16string& text, String* string);

}  // namespace hunch::internal
