// Makes a function's bytecode and constants when it is first needed.
#include "runtime/functions/function_code.h"

#include "base/utf.h"
#include "bytecode/generator.h"
#include "bytecode/printer.h"
#include "hunch/options.hpp"
#include "runtime/chores.h"
#include "runtime/errors.h"
#include "runtime/functions/scope.h"
#include "runtime/functions/shared_script.h"
#include "runtime/language/scripts.h"
#include "runtime/optimizer.h"
#include "runtime/realm.h"
#include "runtime/values/bigint.h"
#include "runtime/watch/assumption.h"
#include "syntax/parser.h"

namespace hunch::internal {

using bytecode::FunctionBytecode;

namespace {

Result<Value> make_constant(Runtime& runtime, const bytecode::Constant& constant) {
  using enum bytecode::Constant::Kind;
  switch (constant.kind) {
    case Undefined:
      return Value::undefined();
    case Null:
      return Value::null();
    case False:
    case True:
      return Value::boolean(constant.kind == True);
    case Hole:
      return Value::hole();
    case Number:
      return Value::number(constant.number);
    case String:
      return internal::String::intern(runtime, constant.text);
    case BigInt:
      return internal::BigInt::parse(runtime, constant.text);
  }
  HUNCH_UNREACHABLE();
}

void print_if_asked(Runtime& runtime, const FunctionCode* code) {
  const std::optional<std::string>& wanted = runtime.options().print_bytecode;
  if (!wanted || runtime.observer == nullptr) return;
  std::string name = code->name();
  if (wanted->empty() ? code->is_builtin() : *wanted != name) return;
  if (name.empty()) name = code->is_top_level() ? "<top level>" : "<anonymous>";
  uint32_t line = code->source().locate(code->source_start()).line;
  notify(runtime.observer, &Observer::on_listing,
         fmt::format("bytecode of {} ({}:{})\n{}", name, code->source().name(), line,
                     bytecode::print(*code->bytecode())));
}

}  // namespace

// What a function gains with its bytecode.
class FunctionBody : public ManagedCell {
 public:
  // `owned` is null if the bytecode is the script's.
  FunctionBody(std::unique_ptr<FunctionBytecode> owned, Script* script, ValueArray* values)
      : ManagedCell(CellKind::Internal),
        bytecode_(std::move(owned)),
        script_(script),
        values_(values),
        charged_bytes_(bytecode_ ? bytes_owned_by(*bytecode_) : 0) {
    Heap::of(this).add_external(charged_bytes_);
  }
  ~FunctionBody() { Heap::of(this).remove_external(charged_bytes_); }

  void trace(Tracer& tracer) {
    tracer.visit(script_);
    tracer.visit(values_);
  }

  // The inner functions, the scope infos, and then the constants in reverse order.
  ValueArray* values() const { return values_; }

 private:
  std::unique_ptr<FunctionBytecode> bytecode_;
  Script* script_;
  ValueArray* values_;
  size_t charged_bytes_;
};

FunctionCode::FunctionCode(Realm* own_realm, Script* script, const syntax::FunctionInfo* info)
    : ManagedCell(CellKind::FunctionCode), realm(own_realm), info_(info), script_(script) {
  if (Optimizer* optimizer = Runtime::of(this).optimizer) optimizer->adopt(this);
  if (info == nullptr) {
    flags_ = Builtin | Strict;
    return;
  }
  if (info->is_strict) flags_ |= Strict;
  if (info->is_async) flags_ |= Async | Resumable;
  if (info->is_generator) flags_ |= Generator | Resumable;
  if (info->kind == syntax::FunctionKind::Module) flags_ |= Resumable;
  if (info->is_class_constructor()) flags_ |= ClassConstructor;
  if (info->is_top_level()) flags_ |= TopLevel;
  if (script->parsed->is_builtin()) flags_ |= Builtin;
  if (info->is_constructor()) {
    bool is_derived = info->kind == syntax::FunctionKind::DerivedConstructor;
    constructor_kind = is_derived ? ConstructorKind::Derived : ConstructorKind::Base;
  }
}

FunctionCode* FunctionCode::create(Runtime& runtime,
                                   std::shared_ptr<const syntax::ParsedScript> parsed) {
  auto* script = make<Script>(runtime, std::move(parsed));
  return create(runtime, &runtime.realm(), script, script->parsed->top());
}

FunctionCode* FunctionCode::create(Runtime& runtime, Realm* realm, Script* script,
                                   const syntax::FunctionInfo& info) {
  return make<FunctionCode>(runtime, realm, script, &info);
}

FunctionCode* FunctionCode::create_builtin(Runtime& runtime, Realm* realm, String* name,
                                           uint32_t length, const char* text) {
  String* atom = name->intern();
  auto* code = make<FunctionCode>(runtime, realm, nullptr, nullptr);
  code->name_.set_without_barrier(atom);
  code->header_word_ = length;
  code->builtin_text_ = text;
  return code;
}

Result<void> FunctionCode::parse_builtin(Runtime& runtime) {
  auto source = std::make_shared<const syntax::Source>("<built-in>",
                                                       u"(" + utf8_to_utf16(builtin_text_) + u")");
  syntax::ParseResult result;
  TRY(run_front_end(runtime, [&] {
    result =
        syntax::parse_script(source, runtime.limits(), {.is_strict = true, .is_builtin = true});
    return result.script ? nullptr : &result.error;
  }));
  script_.set(this, make<Script>(runtime, std::move(result.script)));
  info_ = script_->parsed->top().inner_functions[0];
  if (info_->is_async) flags_ |= Async | Resumable;
  if (info_->is_generator) flags_ |= Generator | Resumable;
  return {};
}

// New bytecode is left in `owned`, unless the script keeps it.
static Result<const FunctionBytecode*> find_or_generate(Runtime& runtime, Script* script,
                                                        const syntax::FunctionInfo& info,
                                                        std::unique_ptr<FunctionBytecode>& owned) {
  SharedCode* shared = SharedScript::code_of(script);
  if (const FunctionBytecode* known = shared != nullptr ? shared->find(info) : nullptr)
    return known;
  bytecode::GenerateResult result;
  TRY(run_front_end(runtime, [&] {
    result = bytecode::generate(info, runtime.limits());
    return result.bytecode ? nullptr : &result.error;
  }));
  if (shared != nullptr) return shared->add(info, std::move(result.bytecode));
  owned = std::move(result.bytecode);
  return owned.get();
}

Result<void> FunctionCode::ensure_bytecode(Runtime& runtime) {
  if (bytecode_ != nullptr) return {};
  ChoreScope chore(runtime, Chore::MakingBytecode);
  if (info_ == nullptr) TRY(parse_builtin(runtime));
  std::unique_ptr<FunctionBytecode> owned;
  const FunctionBytecode& generated = *TRY(find_or_generate(runtime, script_, *info_, owned));
  size_t value_count = generated.inner_functions.size() + generated.scope_layouts.size() +
                       generated.constants.size();
  ValueArray* values = TRY(ValueArray::try_create(runtime, value_count));
  for (const bytecode::Constant& constant : generated.constants) {
    Value value = TRY(make_constant(runtime, constant));
    values->set(--value_count, value);
  }

  body_.set(this, make<FunctionBody>(runtime, std::move(owned), script_, values));
  bytecode_ = &generated;
  constants = values->data() + values->size();
  first_instruction = generated.code.data();
  register_count = generated.register_count;
  parameter_count = generated.parameter_count;
  needs_general_entry = generated.reads_actual_arguments || is_resumable();
  print_if_asked(runtime, this);
  return {};
}

FunctionCode* FunctionCode::inner_function(uint32_t index) {
  ValueArray* values = body_->values();
  if (values->at(index).is_undefined()) {
    const syntax::FunctionInfo& inner = *bytecode_->inner_functions[index];
    values->set(index, create(Runtime::of(this), realm, script_, inner));
  }
  return values->at(index).as<FunctionCode>();
}

ScopeInfo* FunctionCode::scope_info(uint32_t layout) {
  ValueArray* values = body_->values();
  uint32_t index = bytecode_->inner_functions.size() + layout;
  if (values->at(index).is_undefined()) {
    values->set(index,
                ScopeInfo::create(Runtime::of(this), bytecode_->scope_layouts[layout], body_));
  }
  return static_cast<ScopeInfo*>(values->at(index).as_cell());
}

Shape* FunctionCode::cache_closure_shape() {
  closure_shape_.set(this,
                     Function::initial_shape(Runtime::of(this), realm, is_async(), is_generator()));
  return closure_shape_;
}

const syntax::Source& FunctionCode::source() const { return script_->parsed->source(); }
uint32_t FunctionCode::source_start() const { return info_->start; }
uint32_t FunctionCode::source_end() const { return info_->end; }

std::string FunctionCode::name() const {
  if (builtin_text_) return name_->to_utf8();
  constexpr size_t longest = 1024;  // a stack may repeat it a thousand times
  bool is_anonymous = info_->name->length == 0 && info_->property_name != nullptr;
  std::u16string_view text = (is_anonymous ? info_->property_name : info_->name)->text();
  return utf16_to_utf8(text.substr(0, longest));
}

String* FunctionCode::name_string() {
  if (!name_) name_.set(this, String::intern(Runtime::of(this), info_->name->text()));
  return name_;
}

uint32_t FunctionCode::length() const { return builtin_text_ ? header_word_ : info_->length; }

syntax::FunctionKind FunctionCode::function_kind() const {
  return builtin_text_ ? syntax::FunctionKind::Method : info_->kind;
}

Assumption* FunctionCode::watch_one_closure() {
  if (closure_count_ > 1) return nullptr;
  if (!one_closure_) {
    one_closure_.set(this,
                     Assumption::create(Runtime::of(this), Assumption::Kind::OneClosure, this));
  }
  return one_closure_;
}

void FunctionCode::count_closure() {
  if (++closure_count_ > 1) note_many_closures();
}

void FunctionCode::note_many_closures() {
  closure_count_ = 2;
  if (Assumption* assumption = one_closure_) {
    one_closure_.set_without_barrier(nullptr);
    assumption->break_because("a second closure was made");
  }
}

void FunctionCode::trace(Tracer& tracer) {
  tracer.visit(realm);
  tracer.visit(reinterpret_cast<const Cell*>(compiled.get()));
  tracer.visit(feedback_owner);
  tracer.visit(optimizer_state);
  tracer.visit(script_);
  tracer.visit(body_);
  tracer.visit(name_);
  tracer.visit(closure_shape_);
  tracer.visit(one_closure_);
}

}  // namespace hunch::internal
