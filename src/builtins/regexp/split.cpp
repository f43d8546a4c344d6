// RegExp.prototype[Symbol.split].
#include <algorithm>

#include "builtins/array/array_builder.h"
#include "builtins/regexp/exec.h"
#include "builtins/regexp/methods.h"

namespace hunch::internal::builtins {
namespace {

// The standard tries a sticky copy at each index in turn, which one search does at once.
Result<Value> split_directly(Runtime& runtime, RegExpCode* code, String* subject, uint32_t limit) {
  if (regexp::Flags flags = code->flags(); flags.has(regexp::Flag::Sticky)) {
    flags.remove(regexp::Flag::Sticky);
    code = TRY(RegExpCode::compile(runtime, code->source(), flags));
  }
  RegExpState& state = RegExpState::of(runtime);
  Characters text = subject->characters();
  ArrayBuilder pieces(runtime);
  if (limit == 0) return pieces.finish();
  if (text.length() == 0) {
    Captures captures = TRY(code->search(runtime, text, 0));
    if (captures) {
      state.record_match(subject, captures, code->group_count());
      return pieces.finish();
    }
  }

  uint32_t piece_start = 0;
  for (uint32_t from = 0; from < text.length();) {
    TRY(runtime.poll());
    Captures captures = TRY(code->search(runtime, text, from));
    if (!captures || captures.start() == text.length()) break;
    state.record_match(subject, captures, code->group_count());
    if (captures.end() == piece_start) {
      from = advance_index(text, from, code->flags().is_unicode());
      continue;
    }
    for (uint32_t group = 0; group < code->group_count(); group++) {
      TRY(pieces.append(group == 0 ? subject->substring(piece_start, captures.start())
                                   : captures.text(subject, group)));
      if (pieces.length() == limit) return pieces.finish();
    }
    from = piece_start = captures.end();
  }
  TRY(pieces.append(subject->substring(piece_start, text.length())));
  return pieces.finish();
}

Result<Value> split_generically(Runtime& runtime, Object* splitter, String* subject, uint32_t limit,
                                bool is_unicode) {
  Array* pieces = Array::create(runtime);
  uint32_t length = subject->length();
  if (limit == 0) return pieces;
  if (length == 0 && !TRY(call_exec(runtime, splitter, subject)).is_null()) return pieces;

  uint32_t piece_start = 0;
  for (uint32_t from = 0; from < length;) {
    TRY(runtime.poll());
    TRY(set_last_index(runtime, splitter, from));
    Value result = TRY(call_exec(runtime, splitter, subject));
    uint64_t end = result.is_null() ? piece_start : TRY(get_last_index(runtime, splitter));
    end = std::min<uint64_t>(end, length);
    if (end == piece_start) {
      from = advance_index(subject->characters(), from, is_unicode);
      continue;
    }
    TRY(pieces->append(runtime, subject->substring(piece_start, from)));
    if (pieces->length() == limit) return pieces;
    uint64_t count = TRY(length_of_array_like(runtime, result.as_object()));
    for (uint64_t group = 1; group < count; group++) {
      TRY(runtime.poll());
      PropertyKey key = PropertyKey::from_integer(runtime, group);
      TRY(pieces->append(runtime, TRY(result.as_object()->get(runtime, key))));
      if (pieces->length() == limit) return pieces;
    }
    from = piece_start = end;
  }
  TRY(pieces->append(runtime, subject->substring(piece_start, length)));
  return pieces;
}

}  // namespace

Result<Value> regexp_split(Runtime& runtime, const Call& call) {
  Object* regexp = TRY(this_as<Object>(runtime, call));
  String* subject = TRY(to_string(runtime, call[0]));
  RegExpObject* plain = RegExpState::of(runtime).with_original_species(runtime, regexp);
  if (plain != nullptr && !call[1].is_object()) {
    return split_directly(runtime, plain->code, subject, TRY(to_split_limit(runtime, call[1])));
  }

  Value species = TRY(species_constructor(runtime, regexp, Intrinsic::RegExpConstructor));
  FlagsText flags = TRY(FlagsText::of(runtime, regexp));
  if (!flags.has('y')) {
    flags.text =
        TRY(String::concatenate(runtime, flags.text, String::from_code_unit(runtime, 'y')));
  }
  Object* splitter = TRY(construct(runtime, species, {regexp, flags.text}));
  uint32_t limit = TRY(to_split_limit(runtime, call[1]));
  return split_generically(runtime, splitter, subject, limit, flags.is_unicode());
}

}  // namespace hunch::internal::builtins
