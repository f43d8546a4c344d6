// Turns source text into functions, and runs it. A syntax error is thrown, with its position.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "runtime/functions/function.h"

namespace hunch::internal {

namespace syntax {
struct ParseError;
}

// Runs the parser or the generator, again if it was only interrupted, and throws its error. `step`
// returns that error, or null.
Result<void> run_front_end(Runtime& runtime,
                           const std::function<const syntax::ParseError*()>& step);

// Calls `parse`, which returns a `syntax::ParseResult`, and makes code of the script's top.
template <typename Parse>
Result<FunctionCode*> compile(Runtime& runtime, Parse parse) {
  decltype(parse()) result;
  TRY(run_front_end(runtime, [&] {
    result = parse();
    return result.script ? nullptr : &result.error;
  }));
  return FunctionCode::create(runtime, std::move(result.script));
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
