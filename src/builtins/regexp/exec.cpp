// RegExp.prototype.exec and test, and the array that describes a match.
#include "builtins/regexp/exec.h"

#include <algorithm>

#include "builtins/regexp/methods.h"
#include "builtins/string/text.h"

namespace hunch::internal::builtins {
namespace {

using regexp::Flag;

Result<Array*> create_indices(Runtime& runtime, RegExpCode* code, Captures captures) {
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

Result<Value> create_result(Runtime& runtime, RegExpCode* code, String* subject,
                            Captures captures) {
  uint32_t count = code->group_count();
  Elements* elements = Elements::try_create(runtime, count, count);
  if (elements == nullptr) return runtime.throw_out_of_memory();
  std::fill_n(elements->data(), count, Value::undefined());
  for (uint32_t group = 0; group < count; group++) {
    elements->set(group, captures.text(subject, group));
  }
  Value groups = create_groups(runtime, code, captures, elements->data());

  Shape* shape = RegExpState::of(runtime).result_shape;
  auto* result = make_object<Array>(runtime, shape);
  result->set_elements(elements);
  uint32_t offset = sizeof(Array);
  for (Value value : {Value::integer(captures.start()), Value(subject), groups}) {
    result->set_slot(SlotLocation::in_object(offset), value);
    offset += sizeof(Value);
  }
  if (code->has(Flag::HasIndices)) {
    Array* indices = TRY(create_indices(runtime, code, captures));
    result->define_directly(PropertyKey::from_ascii(runtime, "indices"), indices);
  }
  return result;
}

Result<Value> builtin_exec(Runtime& runtime, RegExpObject* regexp, String* subject) {
  Captures captures = TRY(search_from_last_index(runtime, regexp, subject));
  return captures ? create_result(runtime, regexp->code, subject, captures) : Value::null();
}

}  // namespace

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

// A RegExp's `lastIndex` is always its own value, so setting it runs no script.
Result<Captures> search_from_last_index(Runtime& runtime, RegExpObject* regexp, String* subject) {
  uint64_t last_index = TRY(get_last_index(runtime, regexp));
  RegExpCode* code = regexp->code;
  bool uses_last_index = code->has(Flag::Global) || code->has(Flag::Sticky);
  uint64_t start = uses_last_index ? last_index : 0;
  Captures captures;
  if (start <= subject->length())
    captures = TRY(code->search(runtime, subject->characters(), start));
  if (uses_last_index) TRY(set_last_index(runtime, regexp, captures ? captures.end() : 0));
  if (captures) RegExpState::of(runtime).record_match(subject, captures, code->group_count());
  return captures;
}

Result<Value> call_exec(Runtime& runtime, Object* regexp, String* subject) {
  if (RegExpObject* plain = RegExpState::of(runtime).with_original_exec(runtime, regexp)) {
    return builtin_exec(runtime, plain, subject);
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

Value create_groups(Runtime& runtime, RegExpCode* code, Captures captures, const Value* values) {
  ValueArray* names = code->names();
  if (names == nullptr) return Value::undefined();
  Object* groups = Object::create(runtime, nullptr);
  for (uint32_t i = 0; i < names->size(); i++) {
    groups->define_directly(PropertyKey::from_name(names->at(i).as_cell()),
                            values[code->group_named(i, captures)]);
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
  return builtin_exec(runtime, regexp, TRY(to_string(runtime, call[0])));
}

Result<Value> regexp_test(Runtime& runtime, const Call& call) {
  Object* regexp = TRY(this_as<Object>(runtime, call));
  String* subject = TRY(to_string(runtime, call[0]));
  if (RegExpObject* plain = RegExpState::of(runtime).with_original_exec(runtime, regexp)) {
    return Value::boolean(static_cast<bool>(TRY(search_from_last_index(runtime, plain, subject))));
  }
  return Value::boolean(!TRY(call_exec(runtime, regexp, subject)).is_null());
}

}  // namespace hunch::internal::builtins
