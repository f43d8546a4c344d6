// The RegExp constructor with its legacy properties, and the accessors and table of its prototype.
#include "builtins/regexp/exec.h"
#include "builtins/regexp/methods.h"
#include "builtins/string/text.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

Result<String*> text_or_empty(Runtime& runtime, Value value) {
  return value.is_undefined() ? empty_string(runtime) : to_string(runtime, value);
}

Result<RegExpCode*> compile_values(Runtime& runtime, Value pattern, Value flags) {
  String* source = TRY(text_or_empty(runtime, pattern));
  return RegExpCode::compile(runtime, source, TRY(text_or_empty(runtime, flags)));
}

Result<Value> construct_regexp(Runtime& runtime, const Call& call) {
  Value pattern = call[0];
  Value flags = call[1];
  bool is_like_regexp = TRY(is_regexp(runtime, pattern));
  if (!call.is_construct() && is_like_regexp && flags.is_undefined() &&
      TRY(pattern.as_object()->get(runtime, runtime.names.constructor)) == call.callee) {
    return pattern;
  }

  RegExpCode* code = nullptr;
  if (auto* original = pattern.as_if<RegExpObject>()) {
    if (flags.is_undefined()) code = original->code;
    pattern = original->code->source();
  } else if (is_like_regexp) {
    Object* object = pattern.as_object();
    pattern = TRY(object->get(runtime, runtime.names.source));
    if (flags.is_undefined()) flags = TRY(object->get(runtime, runtime.names.flags));
  }
  Object* subclass_prototype = nullptr;
  if (call.is_construct() && call.new_target != call.callee) {
    subclass_prototype =
        TRY(prototype_from_constructor(runtime, call.new_target, Intrinsic::RegExpPrototype));
  }
  if (code == nullptr) code = TRY(compile_values(runtime, pattern, flags));
  if (subclass_prototype == nullptr) return RegExpObject::create(runtime, code);
  return RegExpObject::create(runtime, code, subclass_prototype);
}

Result<Value> compile(Runtime& runtime, const Call& call) {
  RegExpObject* regexp = TRY(this_as<RegExpObject>(runtime, call));
  if (regexp->legacy_realm != &runtime.realm()) return throw_incompatible_receiver(runtime, call);
  auto* other = call[0].as_if<RegExpObject>();
  if (other != nullptr && !call[1].is_undefined()) {
    return throw_type_error(runtime, "Cannot give flags when compiling from another RegExp");
  }
  regexp->code.set(regexp, other ? other->code : TRY(compile_values(runtime, call[0], call[1])));
  TRY(set_last_index(runtime, regexp, 0));
  return regexp;
}

bool is_called_on_prototype(Runtime& runtime, const Call& call) {
  return call.this_value == intrinsic(runtime, Intrinsic::RegExpPrototype);
}

Result<Value> source(Runtime& runtime, const Call& call) {
  if (is_called_on_prototype(runtime, call)) return escape_source(runtime, empty_string(runtime));
  return escape_source(runtime, TRY(this_as<RegExpObject>(runtime, call))->code->source());
}

Result<Value> regexp_to_string(Runtime& runtime, const Call& call) {
  Object* regexp = TRY(this_as<Object>(runtime, call));
  StringBuilder builder(runtime);
  for (PropertyKey key : {runtime.names.source, runtime.names.flags}) {
    builder.append('/');
    builder.append(TRY(to_string(runtime, TRY(regexp->get(runtime, key)))));
  }
  return builder.finish();
}

// The legacy properties of the constructor.

Result<RegExpState*> legacy_state(Runtime& runtime, const Call& call) {
  if (call.this_value != intrinsic(runtime, Intrinsic::RegExpConstructor)) {
    return throw_incompatible_receiver(runtime, call);
  }
  return &RegExpState::of(runtime);
}

Result<Value> get_input(Runtime& runtime, const Call& call) {
  String* input = TRY(legacy_state(runtime, call))->last_match().input;
  return input != nullptr ? input : empty_string(runtime);
}

Result<Value> set_input(Runtime& runtime, const Call& call) {
  RegExpState* state = TRY(legacy_state(runtime, call));
  state->set_input(TRY(to_string(runtime, call[0])));
  return Value::undefined();
}

// A part of the last match is a group's number, or one of these.
constexpr uint32_t last_paren = LastMatch::numbered_groups;
constexpr uint32_t left_context = last_paren + 1;
constexpr uint32_t right_context = last_paren + 2;

Result<Value> last_match_part(Runtime& runtime, const Call& call, uint32_t part) {
  const LastMatch& match = TRY(legacy_state(runtime, call))->last_match();
  String* subject = match.subject;
  if (subject == nullptr) return empty_string(runtime);
  Captures captures(match.bounds);
  if (part == left_context) return subject->substring(0, captures.start());
  if (part == right_context) return subject->substring(captures.end(), subject->length());
  Value text;
  if (part == last_paren) {
    if (match.group_count > 1) text = Captures(match.last_group).text(subject, 0);
  } else if (part < match.group_count) {
    text = captures.text(subject, part);
  }
  return text_or_empty(runtime, text);
}

template <uint32_t part>
Result<Value> get_part(Runtime& runtime, const Call& call) {
  return last_match_part(runtime, call, part);
}

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::RegExpPrototype),
    method("escape", 1, regexp_escape),
    accessor("input", get_input, set_input),
    accessor("$_", get_input, set_input),
    accessor("lastMatch", get_part<0>),
    accessor("$&", get_part<0>),
    accessor("lastParen", get_part<last_paren>),
    accessor("$+", get_part<last_paren>),
    accessor("leftContext", get_part<left_context>),
    accessor("$`", get_part<left_context>),
    accessor("rightContext", get_part<right_context>),
    accessor("$'", get_part<right_context>),
    accessor("$1", get_part<1>),
    accessor("$2", get_part<2>),
    accessor("$3", get_part<3>),
    accessor("$4", get_part<4>),
    accessor("$5", get_part<5>),
    accessor("$6", get_part<6>),
    accessor("$7", get_part<7>),
    accessor("$8", get_part<8>),
    accessor("$9", get_part<9>),
    species_accessor,
};

constexpr PropertySpec flag_accessor(size_t index) {
  return accessor(flag_getters[index].name, flag_getters[index].entry);
}

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::RegExpConstructor),
    method("exec", 1, regexp_exec),
    method("test", 1, regexp_test),
    method("compile", 2, compile),
    method("toString", 0, regexp_to_string),
    accessor("source", source),
    accessor("flags", regexp_flags),
    flag_accessor(0),
    flag_accessor(1),
    flag_accessor(2),
    flag_accessor(3),
    flag_accessor(4),
    flag_accessor(5),
    flag_accessor(6),
    flag_accessor(7),
    method("@@match", 1, regexp_match),
    method("@@matchAll", 1, regexp_match_all),
    method("@@replace", 2, regexp_replace),
    method("@@search", 1, regexp_search),
    method("@@split", 2, regexp_split),
};

}  // namespace

Result<Value> regexp_has_flag(Runtime& runtime, const Call& call, regexp::Flag flag) {
  if (is_called_on_prototype(runtime, call)) return Value::undefined();
  return Value::boolean(TRY(this_as<RegExpObject>(runtime, call))->code->has(flag));
}

Result<Value> regexp_flags(Runtime& runtime, const Call& call) {
  Object* regexp = TRY(this_as<Object>(runtime, call));
  RegExpObject* plain = RegExpState::of(runtime).with_original_flags(runtime, regexp);
  StringBuilder letters(runtime);
  for (size_t i = 0; i < std::size(flag_getters); i++) {
    bool is_set = plain != nullptr
                      ? plain->code->has(static_cast<regexp::Flag>(1 << i))
                      : to_boolean(TRY(regexp->get(
                            runtime, PropertyKey::from_ascii(runtime, flag_getters[i].name))));
    if (is_set) letters.append(regexp::flag_letters[i]);
  }
  return letters.finish();
}

constinit const BuiltinObject regexp_constructor =
    builtin_constructor("RegExp", 2, construct_regexp, constructor_properties);
constinit const BuiltinObject regexp_prototype = {.properties = prototype_properties};

}  // namespace hunch::internal::builtins
