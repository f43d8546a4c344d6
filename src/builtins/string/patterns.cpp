// The methods of String.prototype that hand their work to a pattern object if they are given one.
#include "builtins/array/array_builder.h"
#include "builtins/regexp/exec.h"
#include "builtins/regexp/methods.h"
#include "builtins/string/methods.h"
#include "builtins/string/substitution.h"

namespace hunch::internal::builtins {
namespace {

// The method of a pattern object that one of these hands its work to.
struct PatternMethod {
  Hook hook;
  PropertyKey WellKnownSymbols::* symbol;
  uint32_t argument_count;
};

// Calls the pattern's method with the receiver and the second argument. The hole if it has none.
template <Entry original>
Result<Value> delegate(Runtime& runtime, const Call& call, PatternMethod wanted) {
  if (call.this_value.is_nullish()) TRY(require_receiver(runtime, call));
  Value pattern = call[0];
  if (!pattern.is_object()) return Value::hole();
  Value arguments[] = {call.this_value, call[1]};
  RegExpState& state = RegExpState::of(runtime);
  if (state.is_plain(pattern) && state.is_original(runtime, wanted.hook)) {
    return original(runtime, {call.callee, pattern, {}, arguments, wanted.argument_count});
  }
  Value method = TRY(get_method(runtime, pattern, runtime.symbols.*wanted.symbol));
  if (method.is_undefined()) return Value::hole();
  return call_function(runtime, method, pattern, std::span(arguments, wanted.argument_count));
}

// For the methods that make a RegExp of any other pattern.
template <Entry original>
Result<Value> delegate_or_compile(Runtime& runtime, const Call& call, PatternMethod wanted,
                                  regexp::Flags flags = {}) {
  Value result = TRY(delegate<original>(runtime, call, wanted));
  if (!result.is_hole()) return result;
  String* subject = TRY(this_string(runtime, call));
  String* source =
      call[0].is_undefined() ? empty_string(runtime) : TRY(to_string(runtime, call[0]));
  Object* regexp = RegExpObject::create(runtime, TRY(RegExpCode::compile(runtime, source, flags)));
  return invoke(runtime, regexp, runtime.symbols.*wanted.symbol, {subject});
}

Result<void> require_global_if_regexp(Runtime& runtime, const Call& call, const char* method) {
  TRY(require_receiver(runtime, call));
  if (!call[0].is_object()) return {};
  RegExpState& state = RegExpState::of(runtime);
  RegExpObject* plain = state.with_original_flags(runtime, call[0]);
  if (plain != nullptr && state.is_original(runtime, Hook::Match) &&
      plain->code->has(regexp::Flag::Global)) {
    return {};
  }
  if (!TRY(is_regexp(runtime, call[0]))) return {};
  if (TRY(FlagsText::of(runtime, call[0].as_object())).has('g')) return {};
  return throw_type_error(runtime, "{} must be called with a global RegExp", method);
}

Result<Value> replace(Runtime& runtime, const Call& call, bool replaces_all) {
  Value result =
      TRY(delegate<regexp_replace>(runtime, call, {Hook::Replace, &WellKnownSymbols::replace, 2}));
  if (!result.is_hole()) return result;
  String* subject = TRY(this_string(runtime, call));
  String* needle = TRY(to_string(runtime, call[0]));
  Value replacement = call[1].is_callable() ? call[1] : TRY(to_string(runtime, call[1]));

  Characters text = subject->characters();
  auto find = [&](uint32_t from) { return find_first(runtime, text, needle->characters(), from); };
  uint32_t length = needle->length();
  uint32_t index = TRY(find(0));
  if (index == not_found) return subject;
  auto text_at_index = [&]() -> Result<String*> {
    if (replacement.is_string()) {
      return Template(replacement.as_string()).expand(runtime, {text, index, index + length});
    }
    Value arguments[] = {needle, Value::integer(index), subject};
    return to_unread_string(runtime, TRY(call_function(runtime, replacement, {}, arguments)));
  };
  bool is_fixed = replacement.is_string() && !Template(replacement.as_string()).has_references();
  if (!replaces_all) {
    String* piece = is_fixed ? replacement.as_string() : TRY(text_at_index());
    return splice_string(runtime, subject, index, index + length, piece);
  }

  Splicer splicer(runtime, subject);
  for (; index != not_found; index = TRY(find(index + std::max(length, 1u)))) {
    TRY(runtime.poll());
    String* piece = is_fixed ? replacement.as_string() : TRY(text_at_index());
    splicer.replace(index, index + length).append(piece);
  }
  return splicer.finish();
}

Result<Value> split_into_units(Runtime& runtime, Characters text, uint32_t limit) {
  uint32_t count = std::min(text.length(), limit);
  Array* units = Array::create(runtime);
  if (count == 0) return units;
  Elements* elements =
      count <= Elements::max_capacity ? Elements::try_create(runtime, count, count) : nullptr;
  if (elements == nullptr) return runtime.throw_out_of_memory();
  // The elements are zeros until they are written, which the collector allows.
  for (uint32_t i = 0; i < count; i++) {
    TRY(runtime.poll());
    String* known = text[i] <= 0xff ? runtime.latin1_strings[text[i]] : nullptr;
    elements->set(i, known != nullptr ? known : String::from_code_unit(runtime, text[i]));
  }
  units->set_elements(elements);
  return units;
}

}  // namespace

Result<Value> string_match(Runtime& runtime, const Call& call) {
  return delegate_or_compile<regexp_match>(runtime, call,
                                           {Hook::Match, &WellKnownSymbols::match, 1});
}

Result<Value> string_match_all(Runtime& runtime, const Call& call) {
  TRY(require_global_if_regexp(runtime, call, "matchAll"));
  regexp::Flags global;
  global.add(regexp::Flag::Global);
  return delegate_or_compile<regexp_match_all>(
      runtime, call, {Hook::MatchAll, &WellKnownSymbols::match_all, 1}, global);
}

Result<Value> string_search(Runtime& runtime, const Call& call) {
  return delegate_or_compile<regexp_search>(runtime, call,
                                            {Hook::Search, &WellKnownSymbols::search, 1});
}

Result<Value> string_replace(Runtime& runtime, const Call& call) {
  return replace(runtime, call, false);
}

Result<Value> string_replace_all(Runtime& runtime, const Call& call) {
  TRY(require_global_if_regexp(runtime, call, "replaceAll"));
  return replace(runtime, call, true);
}

Result<Value> string_split(Runtime& runtime, const Call& call) {
  Value result =
      TRY(delegate<regexp_split>(runtime, call, {Hook::Split, &WellKnownSymbols::split, 2}));
  if (!result.is_hole()) return result;
  String* subject = TRY(this_string(runtime, call));
  uint32_t limit = TRY(to_split_limit(runtime, call[1]));
  String* separator = TRY(to_string(runtime, call[0]));
  Characters text = subject->characters();
  if (limit == 0 || separator->length() == 0) return split_into_units(runtime, text, limit);

  ArrayBuilder pieces(runtime);
  Characters needle = separator->characters();
  for (uint32_t start = 0; pieces.length() < limit;) {
    TRY(runtime.poll());
    uint32_t end =
        call[0].is_undefined() ? not_found : TRY(find_first(runtime, text, needle, start));
    TRY(pieces.append(subject->substring(start, std::min(end, text.length()))));
    if (end == not_found) break;
    start = end + needle.length();
  }
  return pieces.finish();
}

}  // namespace hunch::internal::builtins
