// The Symbol.match, Symbol.matchAll and Symbol.search methods of RegExp.prototype.
#include "builtins/array/array_builder.h"
#include "builtins/regexp/exec.h"
#include "builtins/regexp/methods.h"
#include "runtime/iteration.h"
#include "runtime/values/operators.h"

namespace hunch::internal::builtins {
namespace {

using regexp::Flag;

[[gnu::noinline]] Result<Value> match_all_directly(Runtime& runtime, RegExpObject* regexp,
                                                   String* subject) {
  ArrayBuilder matches(runtime);
  bool has_matched = TRY(for_each_match(runtime, regexp, subject, [&](Captures captures) {
    return matches.append(subject->substring(captures.start(), captures.end()));
  }));
  if (!has_matched) return Value::null();
  return matches.finish();
}

[[gnu::noinline]] Result<Value> match_generically(Runtime& runtime, Object* regexp,
                                                  String* subject) {
  FlagsText flags = TRY(FlagsText::of(runtime, regexp));
  if (!flags.has('g')) return call_exec(runtime, regexp, subject);
  bool is_unicode = flags.is_unicode();
  TRY(set_last_index(runtime, regexp, 0));
  Array* matches = Array::create(runtime);
  while (true) {
    TRY(runtime.poll());
    Value result = TRY(call_exec(runtime, regexp, subject));
    if (result.is_null()) return matches->length() == 0 ? result : matches;
    String* text =
        TRY(step_past_empty_match(runtime, regexp, result.as_object(), subject, is_unicode));
    TRY(matches->append(runtime, text));
  }
}

class RegExpStringIterator : public Object {
 public:
  static constexpr KindRange kinds = CellKind::RegExpStringIterator;

  RegExpStringIterator(Shape* shape, Object* regexp, String* subject, bool is_global,
                       bool is_unicode)
      : Object(shape),
        regexp_(regexp),
        subject_(subject),
        is_global_(is_global),
        is_unicode_(is_unicode) {}

  // Null at the end.
  Result<Value> step(Runtime& runtime) {
    if (is_done_) return Value::null();
    RegExpState& state = RegExpState::of(runtime);
    if (RegExpObject* plain = state.with_original_exec(runtime, regexp_);
        plain != nullptr && is_global_ && plain->code->has(Flag::Global)) {
      Captures captures = TRY(search_plain(runtime, state, plain, subject_));
      is_done_ = !captures;
      if (is_done_) return Value::null();
      if (captures.start() == captures.end()) {
        uint64_t next = advance_index(subject_->characters(), captures.end(), is_unicode_);
        TRY(set_last_index(runtime, plain, next));
      }
      return create_match_result(runtime, plain->code, subject_, captures);
    }
    Value result = TRY(call_exec(runtime, regexp_, subject_));
    if (result.is_null() || !is_global_) {
      is_done_ = true;
    } else {
      TRY(step_past_empty_match(runtime, regexp_, result.as_object(), subject_, is_unicode_));
    }
    return result;
  }

 private:
  Object* const regexp_;
  String* const subject_;
  const bool is_global_;
  const bool is_unicode_;
  bool is_done_ = false;
};

Result<Value> next_match(Runtime& runtime, const Call& call) {
  Value result = TRY(TRY(this_as<RegExpStringIterator>(runtime, call))->step(runtime));
  return create_iterator_result(runtime, result.is_null() ? Value() : result, result.is_null());
}

constexpr PropertySpec iterator_properties[] = {
    method("next", 0, next_match),
    to_string_tag("RegExp String Iterator"),
};

}  // namespace

Result<Value> regexp_match(Runtime& runtime, const Call& call) {
  Object* regexp = TRY(this_as<Object>(runtime, call));
  String* subject = TRY(to_string(runtime, call[0]));
  RegExpState& state = RegExpState::of(runtime);
  if (RegExpObject* plain = state.with_original_flags(runtime, regexp)) {
    return plain->code->has(Flag::Global) ? match_all_directly(runtime, plain, subject)
                                          : exec_plain(runtime, state, plain, subject);
  }

  return match_generically(runtime, regexp, subject);
}

Result<Value> regexp_match_all(Runtime& runtime, const Call& call) {
  Object* regexp = TRY(this_as<Object>(runtime, call));
  String* subject = TRY(to_string(runtime, call[0]));
  auto iterate = [&](Object* copy, bool is_global, bool is_unicode) -> Result<Value> {
    TRY(set_last_index(runtime, copy, TRY(get_last_index(runtime, regexp))));
    Object* prototype = intrinsic(runtime, Intrinsic::RegExpStringIteratorPrototype);
    return make_object<RegExpStringIterator>(runtime, prototype, copy, subject, is_global,
                                             is_unicode);
  };
  if (RegExpObject* plain = RegExpState::of(runtime).with_original_species(runtime, regexp)) {
    RegExpCode* code = plain->code;
    return iterate(RegExpObject::create(runtime, code), code->has(Flag::Global),
                   code->flags().is_unicode());
  }
  Value species = TRY(species_constructor(runtime, regexp, Intrinsic::RegExpConstructor));
  FlagsText flags = TRY(FlagsText::of(runtime, regexp));
  Object* copy = TRY(construct(runtime, species, {regexp, flags.text}));
  return iterate(copy, flags.has('g'), flags.is_unicode());
}

Result<Value> regexp_search(Runtime& runtime, const Call& call) {
  Object* regexp = TRY(this_as<Object>(runtime, call));
  String* subject = TRY(to_string(runtime, call[0]));
  RegExpState& state = RegExpState::of(runtime);
  if (RegExpObject* plain = state.with_original_exec(runtime, regexp)) {
    Captures captures = TRY(plain->code->search(runtime, subject->characters(), 0));
    if (!captures) return Value::int32(-1);
    state.record_match(subject, captures, plain->code->group_count());
    return Value::integer(captures.start());
  }

  PropertyKey key = runtime.names.last_index;
  Value previous = TRY(regexp->get(runtime, key));
  if (!same_value(previous, Value::int32(0))) TRY(set_last_index(runtime, regexp, 0));
  Value result = TRY(call_exec(runtime, regexp, subject));
  if (!same_value(TRY(regexp->get(runtime, key)), previous))
    TRY(regexp->set(runtime, key, previous));
  if (result.is_null()) return Value::int32(-1);
  return result.as_object()->get(runtime, runtime.names.index);
}

constinit const BuiltinObject regexp_string_iterator_prototype = {
    .inherits_from = Intrinsic::IteratorPrototype, .properties = iterator_properties};

}  // namespace hunch::internal::builtins
