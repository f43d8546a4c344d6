// Direct and indirect eval. Evaluating the same text at the same place again reuses its code, along
// with what has been learnt about it and compiled.
#include <array>

#include "runtime/language/entries.h"
#include "runtime/language/scripts.h"
#include "runtime/realm.h"
#include "syntax/parser.h"

namespace hunch::internal {

namespace {

// Where an eval is called.
struct Origin {
  bool operator==(const Origin&) const = default;

  Cell* owner = nullptr;  // the caller's code, or the realm if the eval is indirect
  uint32_t call_index = 0;
  Cell* referrer = nullptr;
};

// An entry is dropped if it goes unused from one full collection to the next.
class EvalCache final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::EvalCache;
  explicit EvalCache(Runtime& runtime) {}

  FunctionCode* find(const Origin& origin, String* text) {
    Entry& entry = entry_for(origin, text);
    FunctionCode* code = entry.code;
    if (code == nullptr || entry.origin != origin) return nullptr;
    if (!(text->characters() == Characters(code->source().text()))) return nullptr;
    entry.was_used = true;
    return code;
  }

  void add(const Origin& origin, String* text, FunctionCode* code) {
    // Each evaluation of a tagged template has its own array of strings, which code would keep.
    if (code->source().text().find(u'`') != std::u16string_view::npos) return;
    entry_for(origin, text) = {origin, code, true};
  }

  void trace_roots(Tracer& tracer) override {
    for (Entry& entry : entries_) {
      if (tracer.is_full_collection() && !entry.was_used) entry = {};
      tracer.visit(entry.origin.owner);
      tracer.visit(entry.origin.referrer);
      tracer.visit(entry.code);
    }
  }

  void drop_dead_roots(Tracer& tracer) override {
    if (!tracer.is_full_collection()) return;
    for (Entry& entry : entries_) entry.was_used = false;
  }

 private:
  struct Entry {
    Origin origin;
    FunctionCode* code = nullptr;
    bool was_used = false;
  };

  Entry& entry_for(const Origin& origin, String* text) {
    size_t hash = text->hash() + reinterpret_cast<uintptr_t>(origin.owner) / 16 + origin.call_index;
    return entries_[hash % entries_.size()];
  }

  std::array<Entry, 251> entries_;
};

Result<FunctionCode*> compile_eval(Runtime& runtime, String* text, const Origin& origin,
                                   const syntax::EvalSite* site) {
  auto& cache = runtime.service<EvalCache>();
  if (FunctionCode* code = cache.find(origin, text)) return code;
  TRY(runtime.require_room(text->length() * sizeof(char16_t)));
  auto source = std::make_shared<const syntax::Source>("<eval>", text->to_utf16());
  FunctionCode* code =
      TRY(compile(runtime, [&] { return syntax::parse_eval(source, site, runtime.limits()); }));
  code->script()->referrer.set(code->script(), origin.referrer);
  cache.add(origin, text, code);
  return code;
}

}  // namespace

Result<Value> indirect_eval(Runtime& runtime, Value source) {
  if (!source.is_string()) return source;
  Origin origin = {&runtime.realm(), 0, active_referrer(runtime)};
  FunctionCode* code = TRY(compile_eval(runtime, source.as_string(), origin, nullptr));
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
  Origin origin = {caller, static_cast<uint32_t>(arguments[1].as_number()),
                   caller->script()->referrer};
  const bytecode::EvalCall& call = caller->bytecode()->eval_calls[origin.call_index];
  syntax::EvalSite site = {&caller->info(), call.scope, call.is_strict};
  FunctionCode* code = TRY(compile_eval(runtime, source.as_string(), origin, &site));
  return call_function(runtime, Function::create(runtime, code, scope), Value());
}

}  // namespace hunch::internal
