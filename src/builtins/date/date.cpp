// The Date constructor and its prototype.
#include "builtins/date/date.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "builtins/builtin.h"
#include "builtins/date/calendar.h"
#include "builtins/date/formats.h"
#include "builtins/date/parser.h"
#include "builtins/date/time_zone.h"
#include "builtins/intl/intl.h"
#include "platform/clock.h"

namespace hunch::internal::builtins {
namespace {

enum Zone : uint8_t { Local, Utc };

[[gnu::always_inline]] inline DateFields fields_in(Runtime& runtime, Zone zone, double time) {
  return split_time(zone == Local ? to_local_time(runtime, time) : time);
}

double time_from(Runtime& runtime, Zone zone, const DateFields& fields) {
  double time = make_time(fields);
  return clip_time(zone == Local ? from_local_time(runtime, time) : time);
}

double full_year(double year) {
  return std::trunc(year) >= 0 && year < 100 ? 1900 + std::trunc(year) : year;
}

// Converts the arguments for the fields from `first` to `last`. Only the first is required.
Result<void> read_fields(Runtime& runtime, const Call& call, DateField first, DateField last,
                         DateFields& fields) {
  uint32_t count = std::clamp<uint32_t>(call.count, 1, last - first + 1);
  for (uint32_t i = 0; i < count; i++) fields[first + i] = TRY(to_number(runtime, call[i]));
  return {};
}

Result<double> time_from_arguments(Runtime& runtime, const Call& call, Zone zone) {
  DateFields fields = {0, 0, 1};
  TRY(read_fields(runtime, call, Year, Millisecond, fields));
  fields[Year] = full_year(fields[Year]);
  return time_from(runtime, zone, fields);
}

Result<double> time_for_new_date(Runtime& runtime, const Call& call) {
  if (call.count == 0) return current_time();
  if (call.count > 1) return time_from_arguments(runtime, call, Local);
  if (auto* date = call[0].as_if<Date>()) return date->time();
  Value primitive = TRY(to_primitive(runtime, call[0], PreferredType::Default));
  if (primitive.is_string())
    return parse_date(runtime, TRY(primitive.as_string()->flat())->characters());
  return clip_time(TRY(to_number(runtime, primitive)));
}

Result<Value> construct_date(Runtime& runtime, const Call& call) {
  if (!call.is_construct()) return format_local_date(runtime, current_time(), DateParts::Both);
  double time = TRY(time_for_new_date(runtime, call));
  Object* prototype =
      TRY(prototype_from_constructor(runtime, call.new_target, Intrinsic::DatePrototype));
  return make_object<Date>(runtime, prototype, time);
}

Result<Value> date_now(Runtime& runtime, const Call& call) { return Value::number(current_time()); }

Result<Value> date_parse(Runtime& runtime, const Call& call) {
  return Value::number(TRY(parse_date(runtime, TRY(to_string(runtime, call[0]))->characters())));
}

Result<Value> date_utc(Runtime& runtime, const Call& call) {
  return Value::number(TRY(time_from_arguments(runtime, call, Utc)));
}

Result<double> this_time(Runtime& runtime, const Call& call) {
  return TRY(this_as<Date>(runtime, call))->time();
}

Result<Value> get_time(Runtime& runtime, const Call& call) {
  return Value::number(TRY(this_time(runtime, call)));
}

Result<Value> set_time(Runtime& runtime, const Call& call) {
  Date* date = TRY(this_as<Date>(runtime, call));
  return date->set_time(clip_time(TRY(to_number(runtime, call[0]))));
}

Result<Value> get_timezone_offset(Runtime& runtime, const Call& call) {
  double time = TRY(this_time(runtime, call));
  return Value::number((time - to_local_time(runtime, time)) / ms_per_minute);
}

template <Zone zone, DateField field>
Result<Value> get_field(Runtime& runtime, const Call& call) {
  double time = TRY(this_time(runtime, call));
  return Value::number(std::isnan(time) ? time : fields_in(runtime, zone, time)[field]);
}

// Giving an invalid date a year makes it valid again.
DateFields fields_to_change(Runtime& runtime, Zone zone, double time) {
  return std::isnan(time) ? split_time(0) : fields_in(runtime, zone, time);
}

// Each setter also takes the smaller fields, of the day or of the time of day.
template <Zone zone, DateField first>
Result<Value> set_fields(Runtime& runtime, const Call& call) {
  Date* date = TRY(this_as<Date>(runtime, call));
  double time = date->time();
  DateFields fields = fields_to_change(runtime, zone, time);
  TRY(read_fields(runtime, call, first, first <= Day ? Day : Millisecond, fields));
  if (std::isnan(time) && first != Year) return Value::number(time);
  return date->set_time(time_from(runtime, zone, fields));
}

Result<Value> get_year(Runtime& runtime, const Call& call) {
  return Value::number(TRY(get_field<Local, Year>(runtime, call)).as_number() - 1900);
}

Result<Value> set_year(Runtime& runtime, const Call& call) {
  Date* date = TRY(this_as<Date>(runtime, call));
  DateFields fields = fields_to_change(runtime, Local, date->time());
  fields[Year] = full_year(TRY(to_number(runtime, call[0])));
  return date->set_time(time_from(runtime, Local, fields));
}

String* invalid_date(Runtime& runtime) { return String::from_utf8(runtime, "Invalid Date"); }

template <DateParts parts>
Result<Value> to_local_string(Runtime& runtime, const Call& call) {
  double time = TRY(this_time(runtime, call));
  return std::isnan(time) ? invalid_date(runtime) : format_local_date(runtime, time, parts);
}

template <DateParts parts>
Result<Value> to_locale_string(Runtime& runtime, const Call& call) {
  double time = TRY(this_time(runtime, call));
  if (std::isnan(time)) return invalid_date(runtime);
  return intl::format_date(runtime, time, parts, call[0], call[1]);
}

Result<Value> to_utc_string(Runtime& runtime, const Call& call) {
  double time = TRY(this_time(runtime, call));
  return std::isnan(time) ? invalid_date(runtime) : format_utc_date(runtime, time);
}

Result<Value> to_iso_string(Runtime& runtime, const Call& call) {
  double time = TRY(this_time(runtime, call));
  if (std::isnan(time)) return throw_range_error(runtime, "Invalid time value");
  return format_iso_date(runtime, time);
}

Result<Value> to_json(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call.this_value));
  Value time = TRY(to_primitive(runtime, object, PreferredType::Number));
  if (time.is_number() && !std::isfinite(time.as_number())) return Value::null();
  return invoke(runtime, object, PropertyKey::from_ascii(runtime, "toISOString"));
}

Result<Value> date_to_primitive(Runtime& runtime, const Call& call) {
  Object* object = TRY(this_as<Object>(runtime, call));
  if (call[0].is_string()) {
    PropertyKey hint = PropertyKey::from_string(TRY(call[0].as_string()->flat()));
    if (hint == runtime.names.number) {
      return ordinary_to_primitive(runtime, object, PreferredType::Number);
    }
    if (hint == runtime.names.string || hint == runtime.names.default_) {
      return ordinary_to_primitive(runtime, object, PreferredType::String);
    }
  }
  return throw_type_error(runtime, "Invalid hint: {}", describe(call[0]));
}

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::DatePrototype),
    method("now", 0, date_now),
    method("parse", 1, date_parse),
    method("UTC", 7, date_utc),
};

#define HUNCH_FIELD_METHODS(name, field, length)            \
  method("get" name, 0, get_field<Local, field>),           \
      method("set" name, length, set_fields<Local, field>), \
      method("getUTC" name, 0, get_field<Utc, field>),      \
      method("setUTC" name, length, set_fields<Utc, field>)

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::DateConstructor),
    HUNCH_FIELD_METHODS("FullYear", Year, 3),
    HUNCH_FIELD_METHODS("Month", Month, 2),
    HUNCH_FIELD_METHODS("Date", Day, 1),
    HUNCH_FIELD_METHODS("Hours", Hour, 4),
    HUNCH_FIELD_METHODS("Minutes", Minute, 3),
    HUNCH_FIELD_METHODS("Seconds", Second, 2),
    HUNCH_FIELD_METHODS("Milliseconds", Millisecond, 1),
    method("getDay", 0, get_field<Local, Weekday>),
    method("getUTCDay", 0, get_field<Utc, Weekday>),
    method("getTime", 0, get_time),
    method("setTime", 1, set_time),
    method("getTimezoneOffset", 0, get_timezone_offset),
    method("getYear", 0, get_year),
    method("setYear", 1, set_year),
    method("toString", 0, to_local_string<DateParts::Both>),
    method("toDateString", 0, to_local_string<DateParts::Date>),
    method("toTimeString", 0, to_local_string<DateParts::Time>),
    method("toLocaleString", 0, to_locale_string<DateParts::Both>),
    method("toLocaleDateString", 0, to_locale_string<DateParts::Date>),
    method("toLocaleTimeString", 0, to_locale_string<DateParts::Time>),
    method("toISOString", 0, to_iso_string),
    method("toUTCString", 0, to_utc_string),
    alias("toGMTString", "toUTCString"),
    method("toJSON", 1, to_json),
    method("valueOf", 0, get_time),
    method("@@toPrimitive", 1, date_to_primitive, Configurable),
};

}  // namespace

double current_time() {
  auto since_epoch = platform::time_of_day().time_since_epoch();
  return static_cast<double>(std::chrono::floor<std::chrono::milliseconds>(since_epoch).count());
}

constinit const BuiltinObject date_constructor =
    builtin_constructor("Date", 7, construct_date, constructor_properties);
constinit const BuiltinObject date_prototype = {.properties = prototype_properties};

}  // namespace hunch::internal::builtins
