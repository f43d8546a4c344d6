// Direct and indirect eval.
#include "runtime/language/code_cache.h"
#include "runtime/language/entries.h"
#include "runtime/language/scripts.h"
#include "runtime/modules/registry.h"
#include "runtime/realm.h"
#include "syntax/parser.h"

namespace hunch::internal {

namespace {

Result<FunctionCode*> compile_eval(Runtime& runtime, String* text, const CodeCache::Place& place,
                                   const syntax::EvalSite* site) {
  TRY(require_eval_allowed(runtime));
  auto& cache = runtime.service<CodeCache>();
  if (FunctionCode* code = cache.find(place, TRY(text->flat())->characters()).code) return code;
  TRY(runtime.prepare_to_parse(text->length()));
  std::u16string units;
  TRY(append_source_text(runtime, units, text));
  auto source = std::make_shared<const syntax::Source>("<eval>", std::move(units));
  FunctionCode* code =
      TRY(compile(runtime, [&] { return syntax::parse_eval(source, site, runtime.limits()); }));
  code->script()->referrer.set(code->script(), place.referrer);
  cache.add(place, code);
  return code;
}

}  // namespace

Result<void> require_eval_allowed(Runtime& runtime) {
  const auto* registry = runtime.realm().slot<ModuleRegistry>(RealmSlot::Modules);
  if (registry == nullptr || registry->host().allows_eval(runtime)) return {};
  return throw_error(runtime, ErrorType::Eval,
                     "Code generation from strings disallowed for this context");
}

Result<Value> indirect_eval(Runtime& runtime, Value source) {
  if (!source.is_string()) return source;
  CodeCache::Place place = {CodeCache::Goal::Eval, &runtime.realm(), active_referrer(runtime)};
  FunctionCode* code = TRY(compile_eval(runtime, source.as_string(), place, nullptr));
  return call_function(runtime, Function::create(runtime, code, Value()), runtime.realm().global());
}

Result<Value> language::is_eval(Runtime& runtime, Arguments arguments) {
  return Value::boolean(arguments[0] == intrinsic(runtime, Intrinsic::Eval));
}

Result<Value> language::direct_eval(Runtime& runtime, Arguments arguments) {
  Value scope = arguments[2];
  Value source = arguments[3];
  if (!source.is_string()) return source;
  FunctionCode* caller = arguments[0].as<Function>()->code;
  CodeCache::Place place = {CodeCache::Goal::Eval, caller, caller->script()->referrer,
                            static_cast<uint32_t>(arguments[1].as_number())};
  const bytecode::EvalCall& call = caller->bytecode()->eval_calls[place.detail];
  syntax::EvalSite site = {&caller->info(), call.scope, call.is_strict};
  FunctionCode* code = TRY(compile_eval(runtime, source.as_string(), place, &site));
  return call_function(runtime, Function::create(runtime, code, scope), Value());
}

}  // namespace hunch::internal
