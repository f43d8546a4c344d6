// The String constructor, and the table of its prototype.
#include <unicode/utf16.h>

#include <cmath>

#include "builtins/primitive_wrapper.h"
#include "builtins/string/methods.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> construct_string(Runtime& runtime, const Call& call) {
  if (!call.is_construct() && call[0].is_symbol())
    return descriptive_string(runtime, call[0].as<Symbol>());
  String* string =
      call.count == 0 ? empty_string(runtime) : TRY(to_unread_string(runtime, call[0]));
  return wrap_if_constructing(runtime, call, string, Intrinsic::StringPrototype);
}

Result<char16_t> to_code_unit(Runtime& runtime, Value value) {
  return static_cast<char16_t>(value.is_int32() ? value.as_int32() : TRY(to_int32(runtime, value)));
}

Result<Value> from_char_code(Runtime& runtime, const Call& call) {
  if (call.count == 1) return String::from_code_unit(runtime, TRY(to_code_unit(runtime, call[0])));
  uint64_t any_bits = 0;
  uint64_t all_bits = UINT64_MAX;
  for (Value argument : call.from(0)) {
    any_bits |= argument.bits();
    all_bits &= argument.bits();
  }
  if (call.count != 0 && Value::from_bits(all_bits).is_int32()) {
    return create_string(runtime, call.count, (any_bits & 0xff00) != 0,
                         [&]<typename Unit>(Unit* units) {
                           for (Value argument : call.from(0))
                             *units++ = static_cast<Unit>(argument.as_int32());
                         });
  }
  StringBuilder builder(runtime);
  for (Value argument : call.from(0)) builder.append(TRY(to_code_unit(runtime, argument)));
  return builder.finish();
}

Result<Value> from_code_point(Runtime& runtime, const Call& call) {
  if (call.count == 1 && call[0].is_int32() &&
      static_cast<uint32_t>(call[0].as_int32()) <= 0x10ffff) {
    int32_t code_point = call[0].as_int32();
    if (code_point <= 0xffff)
      return String::from_code_unit(runtime, static_cast<char16_t>(code_point));
    char16_t* units = nullptr;
    String* pair = TRY(String::allocate_wide(runtime, 2, units));
    units[0] = U16_LEAD(code_point);
    units[1] = U16_TRAIL(code_point);
    return pair;
  }
  StringBuilder builder(runtime);
  for (Value argument : call.from(0)) {
    double number = TRY(to_number(runtime, argument));
    if (!(number >= 0 && number <= 0x10ffff) || number != std::trunc(number)) {
      return throw_range_error(runtime, "Invalid code point {}", describe(argument));
    }
    builder.append_code_point(static_cast<char32_t>(number));
  }
  return builder.finish();
}

Result<Value> raw(Runtime& runtime, const Call& call) {
  Object* cooked = TRY(to_object(runtime, call[0]));
  Object* literals = TRY(to_object(runtime, TRY(cooked->get(runtime, runtime.names.raw))));
  uint64_t count = TRY(length_of_array_like(runtime, literals));
  StringBuilder builder(runtime);
  for (uint64_t i = 0; i < count && !builder.has_failed(); i++) {
    TRY(runtime.poll());
    if (i > 0 && i < call.count) builder.append(TRY(to_string(runtime, call[i])));
    Value literal = TRY(literals->get(runtime, PropertyKey::from_integer(runtime, i)));
    builder.append(TRY(to_string(runtime, literal)));
  }
  return builder.finish();
}

Result<Value> value_of(Runtime& runtime, const Call& call) {
  return this_primitive(runtime, call, &Value::is_string, CellKind::StringObject);
}

struct HtmlMethod {
  const char* name;
  std::string_view tag;
  std::string_view attribute = {};
};
constexpr HtmlMethod html_methods[] = {
    {"anchor", "a", "name"},
    {"big", "big"},
    {"blink", "blink"},
    {"bold", "b"},
    {"fixed", "tt"},
    {"fontcolor", "font", "color"},
    {"fontsize", "font", "size"},
    {"italics", "i"},
    {"link", "a", "href"},
    {"small", "small"},
    {"strike", "strike"},
    {"sub", "sub"},
    {"sup", "sup"},
};

template <size_t index>
constexpr PropertySpec html_method() {
  return method(html_methods[index].name, html_methods[index].attribute.empty() ? 0 : 1,
                [](Runtime& runtime, const Call& call) {
                  return wrap_in_html(runtime, call, html_methods[index].tag,
                                      html_methods[index].attribute);
                });
}

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::StringPrototype),
    method("fromCharCode", 1, from_char_code).known_as(BuiltinId::StringFromCharCode),
    method("fromCodePoint", 1, from_code_point),
    method("raw", 1, raw),
};

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::StringConstructor),
    method("at", 1, string_at),
    method("charAt", 1, string_char_at).known_as(BuiltinId::StringCharAt),
    method("charCodeAt", 1, string_char_code_at).known_as(BuiltinId::StringCharCodeAt),
    method("codePointAt", 1, string_code_point_at).known_as(BuiltinId::StringCodePointAt),
    method("concat", 1, string_concat),
    method("endsWith", 1, string_ends_with),
    method("includes", 1, string_includes),
    method("indexOf", 1, string_index_of),
    method("isWellFormed", 0, string_is_well_formed),
    method("lastIndexOf", 1, string_last_index_of),
    method("localeCompare", 1, string_locale_compare).known_as(BuiltinId::StringLocaleCompare),
    method("match", 1, string_match),
    method("matchAll", 1, string_match_all),
    method("normalize", 0, string_normalize),
    method("padEnd", 1, string_pad_end),
    method("padStart", 1, string_pad_start),
    method("repeat", 1, string_repeat),
    method("replace", 2, string_replace),
    method("replaceAll", 2, string_replace_all),
    method("search", 1, string_search),
    method("slice", 2, string_slice),
    method("split", 2, string_split),
    method("startsWith", 1, string_starts_with),
    method("substr", 2, string_substr),
    method("substring", 2, string_substring),
    method("toLocaleLowerCase", 0, string_to_locale_lower_case),
    method("toLocaleUpperCase", 0, string_to_locale_upper_case),
    method("toLowerCase", 0, string_to_lower_case),
    method("toString", 0, value_of),
    method("toUpperCase", 0, string_to_upper_case),
    method("toWellFormed", 0, string_to_well_formed),
    method("trim", 0, string_trim),
    method("trimEnd", 0, string_trim_end),
    method("trimStart", 0, string_trim_start),
    alias("trimLeft", "trimStart"),
    alias("trimRight", "trimEnd"),
    method("valueOf", 0, value_of),
    html_method<0>(),
    html_method<1>(),
    html_method<2>(),
    html_method<3>(),
    html_method<4>(),
    html_method<5>(),
    html_method<6>(),
    html_method<7>(),
    html_method<8>(),
    html_method<9>(),
    html_method<10>(),
    html_method<11>(),
    html_method<12>(),
    method("@@iterator", 0, string_iterator),
};

}  // namespace

Result<void> require_receiver(Runtime& runtime, const Call& call) {
  if (!call.this_value.is_nullish()) return {};
  return throw_type_error(runtime, "String.prototype.{} called on null or undefined",
                          as<NativeFunction>(call.callee)->initial_name());
}

constinit const BuiltinObject string_constructor =
    builtin_constructor("String", 1, construct_string, constructor_properties)
        .known_as(BuiltinId::String);
constinit const BuiltinObject string_prototype = {.kind = CellKind::StringObject,
                                                  .properties = prototype_properties};

}  // namespace hunch::internal::builtins
