// RegExp.prototype.exec and test, and the array that describes a match.
#include "builtins/regexp/exec.h"

#include <algorithm>

#include "builtins/regexp/methods.h"
#include "builtins/string/text.h"

namespace hunch::internal::builtins {
namespace {

using regexp::Flag;

[[gnu::noinline]] Result<Array*> create_indices(Runtime& runtime, RegExpCode* code,
                                                Captures captures) {
  Array* indices = Array::create(runtime);
  for (uint32_t group = 0; group < code->group_count(); group++) {
    Value bounds[] = {Value::integer(captures.start(group)), Value::integer(captures.end(group))};
    Value pair = captures.is_set(group) ? TRY(Array::create(runtime, bounds)) : Value();
    TRY(indices->append(runtime, pair));
  }
  Value groups = create_groups(runtime, code, captures, indices->elements()->data());
  indices->define_directly(runtime.names.groups, groups);
  return indices;
}

// An array of `RegExpState::result_shape`, with its inline slots.
class MatchArray : public Array {
 public:
  MatchArray(Shape* shape, Elements* texts, Value index, Value input, Value groups)
      : Array(shape), slots{index, input, groups} {
    elements_ = texts;
  }

  Value slots[3];
};

Result<Elements*> create_texts(Runtime& runtime, String* subject, Captures captures,
                               uint32_t count) {
  if (count == 1) {
    Value whole = subject->substring(captures.start(), captures.end());
    auto* elements = make_sized<Elements>(runtime, Elements::size_for(1), 1, 1);
    elements->data()[0] = whole;
    return elements;
  }
  Elements* elements = Elements::try_create(runtime, count, count);
  if (elements == nullptr) return runtime.throw_out_of_memory();
  Value whole = captures.text(subject, 0);
  for (uint32_t group = 0; group < count; group++) {
    bool is_whole =
        captures.start(group) == captures.start() && captures.end(group) == captures.end();
    elements->set(group, is_whole ? whole : captures.text(subject, group));
  }
  return elements;
}

// RegExpBuiltinExec. A RegExp's `lastIndex` is always its own value, so setting it runs no script.
[[gnu::noinline]] Result<Value> builtin_exec(Runtime& runtime, RegExpObject* regexp,
                                             String* subject) {
  uint64_t last_index = TRY(get_last_index(runtime, regexp));
  RegExpCode* code = regexp->code;
  bool uses_last_index = code->has(Flag::Global) || code->has(Flag::Sticky);
  uint64_t start = uses_last_index ? last_index : 0;
  Captures captures;
  if (start <= subject->length())
    captures = TRY(code->search(runtime, subject->characters(), start));
  if (uses_last_index) TRY(set_last_index(runtime, regexp, captures ? captures.end() : 0));
  if (!captures) return Value::null();
  RegExpState::of(runtime).record_match(subject, captures, code->group_count());
  return create_match_result(runtime, code, subject, captures);
}

}  // namespace

[[gnu::flatten]] Result<Value> create_match_result(Runtime& runtime, RegExpCode* code,
                                                   String* subject, Captures captures) {
  uint32_t count = code->group_count();
  Elements* elements = TRY(create_texts(runtime, subject, captures, count));
  Value groups =
      code->names() == nullptr ? Value() : create_groups(runtime, code, captures, elements->data());

  Shape* shape = RegExpState::of(runtime).result_shape;
  auto* result =
      make_sized<MatchArray>(runtime, sizeof(MatchArray), shape, elements,
                             Value::int32(static_cast<int32_t>(captures.start())), subject, groups);

  if (HUNCH_UNLIKELY(code->has(Flag::HasIndices))) {
    Array* indices = TRY(create_indices(runtime, code, captures));
    result->define_directly(PropertyKey::from_ascii(runtime, "indices"), indices);
  }
  return result;
}

Result<bool> is_regexp(Runtime& runtime, Value value) {
  if (!value.is_object()) return false;
  Value matcher = TRY(value.as_object()->get(runtime, runtime.symbols.match));
  return matcher.is_undefined() ? value.is<RegExpObject>() : to_boolean(matcher);
}

Result<uint64_t> get_last_index(Runtime& runtime, Object* regexp) {
  Value index = RegExpState::of(runtime).is_plain(regexp)
                    ? regexp->slot(RegExpObject::last_index_slot())
                    : TRY(regexp->get(runtime, runtime.names.last_index));
  if (index.is_int32()) return std::max(index.as_int32(), 0);
  return to_length(runtime, index);
}

Result<void> set_last_index(Runtime& runtime, Object* regexp, uint64_t index) {
  Value value = Value::integer(static_cast<int64_t>(index));
  if (!RegExpState::of(runtime).is_plain(regexp)) {
    return regexp->set(runtime, runtime.names.last_index, value);
  }
  regexp->set_slot(RegExpObject::last_index_slot(), value);
  return {};
}

Result<Value> call_exec(Runtime& runtime, Object* regexp, String* subject) {
  RegExpState& state = RegExpState::of(runtime);
  if (RegExpObject* plain = state.with_original_exec(runtime, regexp)) {
    return exec_plain(runtime, state, plain, subject);
  }

  Value exec = TRY(regexp->get(runtime, runtime.names.exec));
  if (!exec.is_callable()) {
    if (is<RegExpObject>(regexp)) return builtin_exec(runtime, as<RegExpObject>(regexp), subject);
    return throw_type_error(runtime, "{} is not a RegExp and has no exec method", describe(regexp));
  }
  Value result = TRY(call_function(runtime, exec, regexp, {subject}));
  if (result.is_object() || result.is_null()) return result;
  return throw_type_error(runtime, "exec returned {}, not an object or null", describe(result));
}

[[gnu::noinline]] Value create_groups(Runtime& runtime, RegExpCode* code, Captures captures,
                                      const Value* values) {
  ValueArray* names = code->names();
  if (names == nullptr) return Value::undefined();
  Shape* shape = code->groups_shape();
  Object* groups =
      shape != nullptr ? make_object<Object>(runtime, shape) : Object::create(runtime, nullptr);
  for (uint32_t i = 0; i < names->size(); i++) {
    Value value = values[code->group_named(i, captures)];
    if (shape != nullptr) {
      groups->set_slot(shape->location_of_slot(i), value);
    } else {
      groups->define_directly(PropertyKey::from_name(names->at(i).as_cell()), value);
    }
  }
  return groups;
}

uint64_t advance_index(Characters text, uint64_t index, bool is_unicode) {
  if (!is_unicode || index >= text.length()) return index + 1;
  return index + units_in(code_point_at(text, index));
}

Result<FlagsText> FlagsText::of(Runtime& runtime, Object* regexp) {
  return FlagsText{TRY(to_string(runtime, TRY(regexp->get(runtime, runtime.names.flags))))};
}

bool FlagsText::has(char letter) const {
  return find_unit(text->characters(), letter, 0) != not_found;
}

Result<String*> step_past_empty_match(Runtime& runtime, Object* regexp, Object* result,
                                      String* subject, bool is_unicode) {
  String* matched = TRY(to_string(runtime, TRY(result->get(runtime, PropertyKey::from_index(0)))));
  if (matched->length() == 0) {
    uint64_t index = TRY(get_last_index(runtime, regexp));
    TRY(set_last_index(runtime, regexp, advance_index(subject->characters(), index, is_unicode)));
  }
  return matched;
}

Result<Value> regexp_exec(Runtime& runtime, const Call& call) {
  RegExpObject* regexp = TRY(this_as<RegExpObject>(runtime, call));
  String* subject = TRY(to_string(runtime, call[0]));
  RegExpState& state = RegExpState::of(runtime);
  if (HUNCH_UNLIKELY(!state.is_ready_to_search(regexp)))
    return builtin_exec(runtime, regexp, subject);
  return exec_plain(runtime, state, regexp, subject);
}

Result<Value> regexp_test(Runtime& runtime, const Call& call) {
  Object* regexp = TRY(this_as<Object>(runtime, call));
  String* subject = TRY(to_string(runtime, call[0]));
  RegExpState& state = RegExpState::of(runtime);
  if (RegExpObject* plain = state.with_original_exec(runtime, regexp)) {
    return Value::boolean(static_cast<bool>(TRY(search_plain(runtime, state, plain, subject))));
  }
  return Value::boolean(!TRY(call_exec(runtime, regexp, subject)).is_null());
}

}  // namespace hunch::internal::builtins
