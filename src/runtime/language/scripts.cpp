// Compiles scripts, and the functions that are made from text.
#include "runtime/language/scripts.h"

#include "platform/filling.h"
#include "runtime/attempts.h"
#include "runtime/errors.h"
#include "runtime/frames/stack_walk.h"
#include "runtime/language/code_cache.h"
#include "runtime/long_work.h"
#include "runtime/objects/operations.h"
#include "runtime/values/conversions.h"
#include "syntax/parser.h"

namespace hunch::internal {

namespace {

Intrinsic prototype_for(DynamicFunctionKind kind) {
  constexpr Intrinsic prototypes[] = {
      Intrinsic::FunctionPrototype, Intrinsic::GeneratorFunctionPrototype,
      Intrinsic::AsyncFunctionPrototype, Intrinsic::AsyncGeneratorFunctionPrototype};
  return prototypes[static_cast<size_t>(kind)];
}

// A script that is no module is known to `import()` by its name.
Function* create_top_function(Runtime& runtime, FunctionCode* code) {
  code->script()->referrer.set(code->script(), String::from_utf8(runtime, code->source().name()));
  return Function::create(runtime, code, Value());
}

// Functions with one text share their bytecode, but no feedback: programs generate copies of a
// function so that each can be specialized.
Result<FunctionCode*> compile_dynamic_function(Runtime& runtime,
                                               const syntax::DynamicFunction& text) {
  auto& cache = runtime.service<CodeCache>();
  CodeCache::Place place = {CodeCache::Goal::Function, &runtime.realm(), active_referrer(runtime),
                            static_cast<uint32_t>(text.parameters.size())};
  auto instantiate = [&](Script* script) {
    return FunctionCode::create(runtime, &runtime.realm(), script, script->parsed->top());
  };
  std::u16string source_text = text.source_text();
  auto [known, reuse_count] = cache.find(place, std::u16string_view(source_text));
  // Each copy starts cold, and costs time and memory in proportion to its text.
  constexpr size_t most_copied_text = 256 << 10;
  if (reuse_count * source_text.size() > most_copied_text) return known;
  if (known != nullptr) return instantiate(known->script());

  FunctionCode* parsed = TRY(compile(runtime, [&] {
    return syntax::parse_dynamic_function("<function>", text, runtime.limits());
  }));
  auto* script = make<SharedScript>(runtime, make<SharedCode>(runtime, parsed->script()->parsed));
  script->referrer.set(script, place.referrer);
  cache.add(place, instantiate(script));
  return instantiate(script);
}

}  // namespace

Result<void> run_front_end(Runtime& runtime,
                           const std::function<const syntax::ParseError*()>& step) {
  const syntax::ParseError* error = nullptr;
  TRY(keep_trying(runtime, [&] {
    error = step();
    return error == nullptr || error->kind != syntax::ParseErrorKind::Interrupted;
  }));
  if (error == nullptr) return {};
  bool is_syntax = error->kind == syntax::ParseErrorKind::Syntax;
  return throw_error_at(runtime, is_syntax ? ErrorType::Syntax : ErrorType::Range, error->message,
                        error->source, error->start);
}

Result<void> append_source_text(Runtime& runtime, std::u16string& text, String* string) {
  Characters characters = string->characters();
  size_t start = text.size();
  text.reserve(start + characters.length());
  return in_pieces(runtime, characters.length(), [&](size_t begin, size_t end) {
    platform::prepare_to_fill(text.data() + start + begin, (end - begin) * sizeof(char16_t));
    text.resize(start + end);
    characters.slice(begin, end).copy_to(text.data() + start + begin);
  });
}

Cell* active_referrer(Runtime& runtime) {
  Cell* referrer = nullptr;
  for_each_frame(runtime, [&](StackFrame frame) {
    if (frame.code->is_builtin()) return true;
    referrer = frame.code->script()->referrer;
    return false;
  });
  return referrer;
}

Result<Value> run_script(Runtime& runtime, std::shared_ptr<const syntax::Source> source) {
  auto& cache = runtime.service<CodeCache>();
  CodeCache::Place place = {CodeCache::Goal::Script, &runtime.realm(),
                            String::from_utf8(runtime, source->name())->intern()};
  FunctionCode* code = cache.find(place, source->text()).code;
  if (code == nullptr) {
    code = TRY(cache.texts.compile(source, {}))->instantiate(runtime);
    cache.add(place, code);
  }
  return run_script(runtime, code);
}

Result<Value> run_script(Runtime& runtime, FunctionCode* code) {
  return call_function(runtime, create_top_function(runtime, code), runtime.realm().global());
}

Result<Function*> compile_function_body(Runtime& runtime,
                                        std::shared_ptr<const syntax::Source> source,
                                        std::span<const std::u16string_view> parameters,
                                        bool& has_module_syntax) {
  bytecode::Goal goal = {bytecode::Goal::Kind::FunctionBody, parameters};
  SharedScript* script =
      TRY(SharedTexts::of(runtime).compile(std::move(source), goal, &has_module_syntax));
  return create_top_function(runtime, script->instantiate(runtime));
}

Result<Value> create_dynamic_function(Runtime& runtime, const Call& call,
                                      DynamicFunctionKind kind) {
  TRY(require_eval_allowed(runtime));
  std::u16string parameters;
  std::u16string body;
  for (uint32_t i = 0; i < call.count; i++) {
    String* text = TRY(to_string(runtime, call[i]));
    if (parameters.size() + text->length() > String::max_length) {
      return String::throw_invalid_length(runtime);
    }
    // A third more, since the source is put together from these copies.
    TRY(runtime.prepare_to_parse((parameters.size() + text->length()) * 4 / 3));
    bool is_body = i + 1 == call.count;
    if (!is_body && i != 0) parameters += u',';
    TRY(append_source_text(runtime, is_body ? body : parameters, text));
  }
  syntax::DynamicFunction text = {
      .parameters = parameters,
      .body = body,
      .is_async = kind == DynamicFunctionKind::Async || kind == DynamicFunctionKind::AsyncGenerator,
      .is_generator =
          kind == DynamicFunctionKind::Generator || kind == DynamicFunctionKind::AsyncGenerator};
  Function* function =
      Function::create(runtime, TRY(compile_dynamic_function(runtime, text)), Value());
  if (call.is_construct() && call.new_target != call.callee) {
    Object* prototype =
        TRY(prototype_from_constructor(runtime, call.new_target, prototype_for(kind)));
    TRY(function->set_prototype_of(runtime, prototype, OnRefusal::Throw));
  }
  return function;
}

Function* create_script_builtin(Runtime& runtime, Realm* realm, PropertyKey name, uint32_t length,
                                const char* source) {
  String* text = name.is_symbol()
                     ? String::from_utf8(
                           runtime, "[" + as<Symbol>(name.name())->description()->to_utf8() + "]")
                     : name.to_value(runtime).as_string();
  FunctionCode* code = FunctionCode::create_builtin(runtime, realm, text, length, source);
  return Function::create(runtime, code, Value());
}

}  // namespace hunch::internal
