// The steps that the RegExp methods share: one search that honours `lastIndex`, and its result.
#pragma once

#include "builtins/builtin.h"
#include "builtins/regexp/state.h"

namespace hunch::internal::builtins {

// IsRegExp
Result<bool> is_regexp(Runtime& runtime, Value value);

Result<uint64_t> get_last_index(Runtime& runtime, Object* regexp);
Result<void> set_last_index(Runtime& runtime, Object* regexp, uint64_t index);

// RegExpBuiltinExec without its result object, for a plain regexp whose `lastIndex` is an int32
// that is not negative.
[[gnu::always_inline]] inline Result<Captures> search_plain(Runtime& runtime, RegExpState& state,
                                                            RegExpObject* regexp, String* subject) {
  RegExpCode* code = regexp->code;
  bool uses_last_index = code->has(regexp::Flag::Global) || code->has(regexp::Flag::Sticky);
  constexpr SlotLocation last_index = RegExpObject::last_index_slot();
  uint32_t start = uses_last_index ? regexp->slot(last_index).as_int32() : 0;
  Captures captures;
  if (start <= subject->length())
    captures = TRY(code->search(runtime, subject->characters(), start));
  if (uses_last_index) regexp->set_slot(last_index, Value::integer(captures ? captures.end() : 0));
  if (captures) state.record_match(subject, captures, code->group_count());
  return captures;
}

// The array that `exec` returns.
Result<Value> create_match_result(Runtime& runtime, RegExpCode* code, String* subject,
                                  Captures captures);

[[gnu::always_inline]] inline Result<Value> exec_plain(Runtime& runtime, RegExpState& state,
                                                       RegExpObject* regexp, String* subject) {
  Captures captures = TRY(search_plain(runtime, state, regexp, subject));
  return captures ? create_match_result(runtime, regexp->code, subject, captures) : Value::null();
}

// RegExpExec: an object or null.
Result<Value> call_exec(Runtime& runtime, Object* regexp, String* subject);

// The `groups` of a match, or undefined. `values` holds the value of each group.
Value create_groups(Runtime& runtime, RegExpCode* code, Captures captures, const Value* values);

inline Result<uint32_t> to_split_limit(Runtime& runtime, Value limit) {
  return limit.is_undefined() ? UINT32_MAX : to_uint32(runtime, limit);
}

// AdvanceStringIndex
uint64_t advance_index(Characters text, uint64_t index, bool is_unicode);

// The `flags` property of any object, and what the generic methods look for in it.
struct FlagsText {
  static Result<FlagsText> of(Runtime& runtime, Object* regexp);

  bool has(char letter) const;
  bool is_unicode() const { return has('u') || has('v'); }

  String* text = nullptr;
};

// Reads the text of a generic result, and steps `lastIndex` on if it is empty.
Result<String*> step_past_empty_match(Runtime& runtime, Object* regexp, Object* result,
                                      String* subject, bool is_unicode);

// Calls `Result<void> function(Captures)`, which must run no script, on each match of a global
// regexp with the original `exec`. Returns whether there was one.
template <typename Function>
Result<bool> for_each_match(Runtime& runtime, RegExpObject* regexp, String* subject,
                            Function function) {
  RegExpState& state = RegExpState::of(runtime);
  RegExpCode* code = regexp->code;
  Characters text = subject->characters();
  regexp->set_slot(RegExpObject::last_index_slot(), Value::int32(0));
  size_t bound_count = size_t{2} * code->group_count();
  bool has_matched = false;
  for (uint64_t start = 0; start <= text.length(); has_matched = true) {
    TRY(runtime.poll());
    int32_t room[256];
    std::span<int32_t> batch = room;
    Captures last = TRY(code->search_many(runtime, text, start, batch));
    if (!last && batch.empty()) break;
    state.record_match(subject, last ? last : Captures(batch.last(bound_count).data()),
                       code->group_count());
    for (size_t i = 0; i < batch.size(); i += bound_count) TRY(function(Captures(&batch[i])));
    if (!last) return true;
    TRY(function(last));
    start = last.end();
    if (start == last.start()) start = advance_index(text, start, code->flags().is_unicode());
  }
  return has_matched;
}

}  // namespace hunch::internal::builtins
