// The steps that the RegExp methods share: one search that honours `lastIndex`, and its result.
#pragma once

#include "builtins/builtin.h"
#include "builtins/regexp/state.h"

namespace hunch::internal::builtins {

// IsRegExp
Result<bool> is_regexp(Runtime& runtime, Value value);

Result<uint64_t> get_last_index(Runtime& runtime, Object* regexp);
Result<void> set_last_index(Runtime& runtime, Object* regexp, uint64_t index);

// RegExpBuiltinExec without its result object. Afterwards the regexp's code is the one that ran.
Result<Captures> search_from_last_index(Runtime& runtime, RegExpObject* regexp, String* subject);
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
  bool has_matched = false;
  for (uint64_t start = 0; start <= text.length(); has_matched = true) {
    TRY(runtime.poll());
    Captures captures = TRY(code->search(runtime, text, start));
    if (!captures) break;
    state.record_match(subject, captures, code->group_count());
    TRY(function(captures));
    start = captures.end();
    if (start == captures.start()) start = advance_index(text, start, code->flags().is_unicode());
  }
  return has_matched;
}

}  // namespace hunch::internal::builtins
