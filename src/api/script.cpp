// The public `Script`.
#include "api/api_state.h"
#include "runtime/attempts.h"
#include "runtime/language/scripts.h"
#include "runtime/language/shared_texts.h"

namespace hunch {

using internal::ApiAccess;
using internal::HostEntry;
using internal::SharedCode;
using internal::SharedScript;

namespace {

// Null unless the image is for this text.
SharedScript* load(internal::Runtime& runtime,
                   const std::shared_ptr<const internal::syntax::Source>& text,
                   std::span<const uint8_t> image) {
  if (image.empty()) return nullptr;
  auto copy = std::make_shared<const std::vector<uint8_t>>(image.begin(), image.end());
  auto digest = internal::bytecode::digest_of(*text, {});
  SharedCode* code = SharedCode::load(runtime, text, digest, {*copy, copy});
  return code != nullptr ? internal::make<SharedScript>(runtime, code) : nullptr;
}

SharedScript* unwrap_script(HostEntry& entry, const Value& compiled) {
  return static_cast<SharedScript*>(entry.unwrap(compiled).as_cell());
}

}  // namespace

Script::Script(const Context& context, Text source, Text name, std::span<const uint8_t> image) {
  HostEntry entry(ApiAccess::realm_of(context));
  internal::Runtime& runtime = entry.runtime;
  auto text = entry.admit_source(name, source);
  SharedScript* script = load(runtime, text, image);
  was_loaded_ = script != nullptr;
  if (!was_loaded_) script = entry.check(internal::SharedTexts::of(runtime).compile(text, {}));
  script->referrer.set(script, entry.make_string(name));
  compiled_ = ApiAccess::wrap(runtime.service<internal::ApiState>().neutral_realm(), script);
}

Value Script::run(const Context& context) const {
  HostEntry entry(ApiAccess::realm_of(context));
  internal::Runtime& runtime = entry.runtime;
  internal::FunctionCode* code = unwrap_script(entry, compiled_)->instantiate(runtime);
  return entry.finish(call_function(runtime, internal::Function::create(runtime, code, {}),
                                    runtime.realm().global()));
}

std::vector<uint8_t> Script::save(Saved saved) const {
  HostEntry entry(ApiAccess::realm_of(compiled_));
  std::vector<uint8_t> image;
  entry.check(keep_trying(entry.runtime, [&] {
    image = unwrap_script(entry, compiled_)->code->save(saved);
    return !entry.runtime.limits().should_stop();
  }));
  return image;
}

}  // namespace hunch
