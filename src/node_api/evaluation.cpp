// Scripts and modules in the C interface.
#include "node_api/entry.h"
#include "runtime/language/scripts.h"
#include "syntax/source.h"

using namespace hunch::internal;
using namespace hunch::internal::node_api;

namespace {

class Loader final : public hunch::ModuleLoader {
 public:
  Loader(napi_env env, hunch_resolve_module resolve, hunch_load_module load, void* data)
      : env_(env), resolve_(resolve), load_(load), data_(data) {}

  std::string resolve(std::string_view specifier, std::string_view referrer) override {
    std::string wanted(specifier);
    if (resolve_ == nullptr) return wanted;
    std::string from(referrer);
    return ask(wanted, [&] { return resolve_(env_, wanted.c_str(), from.c_str(), data_); })
        .as<std::string>();
  }

  hunch::ModuleSource load(const std::string& name, hunch::ModuleType type) override {
    bool is_json = type == hunch::ModuleType::Json;
    hunch::Value found = ask(name, [&] { return load_(env_, name.c_str(), is_json, data_); });
    if (found.is_string()) return {.text = found.to_string()};
    if (found.builtin_class() == "Promise") return {.later = found};
    return {.exports = found};
  }

 private:
  template <typename Question>
  hunch::Value ask(const std::string& name, Question question) {
    hunch::Value answer;
    Environment* env = Environment::find(env_);
    // C would take a name with a zero in it for a shorter one.
    if (env != nullptr && name.find('\0') == std::string::npos) {
      HostEntry entry(env->realm);
      answer = entry.wrap(env->call_user(question));
    }
    if (answer.is_undefined()) throw hunch::Error("TypeError", "Cannot find module '" + name + "'");
    return answer;
  }

  const napi_env env_;
  const hunch_resolve_module resolve_;
  const hunch_load_module load_;
  void* const data_;
};

}  // namespace

napi_status napi_run_script(napi_env handle, napi_value script, napi_value* result) {
  return perform<Effect::RunsJobs>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    String* given = CELL_OF(String, script, napi_string_expected);
    TRY(env.runtime.prepare_to_parse(given->length()));
    // UTF-8 would lose its lone surrogates.
    std::u16string text;
    TRY(append_source_text(env.runtime, text, TRY(given->flat())));
    auto source = std::make_shared<const syntax::Source>("<eval>", std::move(text));
    return env.give(TRY(run_script(env.runtime, std::move(source))), result);
  });
}

napi_status hunch_eval(napi_env handle, const char* source, size_t length, const char* name,
                       napi_value* result) {
  return perform<Effect::RunsJobs>(handle, [&](Environment& env) -> Status {
    std::optional text = text_of(source, length);
    REQUIRE(text);
    hunch::Value value = env.context().eval(*text, name != nullptr ? name : "<eval>");
    return env.give_if_wanted(ApiAccess::unwrap(value), result);
  });
}

napi_status hunch_eval_module(napi_env handle, const char* source, size_t length, const char* name,
                              napi_value* result) {
  return perform<Effect::RunsJobs>(handle, [&](Environment& env) -> Status {
    std::optional text = text_of(source, length);
    REQUIRE(text);
    hunch::Value promise = env.context().eval_module(*text, name != nullptr ? name : "<module>");
    return env.give_if_wanted(ApiAccess::unwrap(promise), result);
  });
}

napi_status hunch_import_module(napi_env handle, const char* specifier, const char* referrer,
                                napi_value* result) {
  return perform<Effect::RunsJobs>(handle, [&](Environment& env) -> Status {
    REQUIRE(specifier != nullptr);
    hunch::Value promise =
        env.context().import_module(specifier, referrer != nullptr ? referrer : "");
    return env.give_if_wanted(ApiAccess::unwrap(promise), result);
  });
}

napi_status hunch_forget_module(napi_env handle, const char* name, bool* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(name != nullptr);
    bool was_loaded = env.context().forget_module(name);
    if (result != nullptr) *result = was_loaded;
    return napi_ok;
  });
}

napi_status hunch_set_module_loader(napi_env handle, hunch_resolve_module resolve,
                                    hunch_load_module load, void* data) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(load != nullptr);
    env.context().set_module_loader(std::make_shared<Loader>(handle, resolve, load, data));
    return napi_ok;
  });
}
