// The public `Script`.
#include "api/api_state.h"
#include "runtime/functions/shared_script.h"
#include "runtime/language/scripts.h"
#include "syntax/parser.h"

namespace hunch {

using internal::ApiAccess;
using internal::FunctionCode;
using internal::HostEntry;
using internal::SharedScript;

Script::Script(const Context& context, Text source, Text name) {
  HostEntry entry(ApiAccess::realm_of(context));
  internal::Runtime& runtime = entry.runtime;
  auto text = entry.admit_source(name, source);
  FunctionCode* code = entry.check(
      compile(runtime, [&] { return internal::syntax::parse_script(text, runtime.limits()); }));
  auto* script = internal::make<SharedScript>(runtime, code->script()->parsed);
  script->referrer.set(script, entry.make_string(name));
  compiled_ = ApiAccess::wrap(runtime.service<internal::ApiState>().neutral_realm(), script);
}

Value Script::run(const Context& context) const {
  HostEntry entry(ApiAccess::realm_of(context));
  internal::Runtime& runtime = entry.runtime;
  auto* script = static_cast<SharedScript*>(entry.unwrap(compiled_).as_cell());
  auto* code = FunctionCode::create(runtime, &runtime.realm(), script, script->parsed->top());
  return entry.finish(call_function(runtime, internal::Function::create(runtime, code, {}),
                                    runtime.realm().global()));
}

}  // namespace hunch
