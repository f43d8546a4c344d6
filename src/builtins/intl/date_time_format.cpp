// Intl.DateTimeFormat: a writer of dates, and a time zone.
#include <cmath>

#include "base/ascii.h"
#include "builtins/date/calendar.h"
#include "builtins/date/date.h"
#include "builtins/date/time_zone.h"
#include "builtins/date/zone_names.h"
#include "builtins/intl/date_writer.h"
#include "builtins/intl/intl.h"
#include "builtins/intl/zone_labels.h"
#include "builtins/string/text.h"

namespace hunch::internal::builtins {
namespace intl {
namespace {

// "+05", "+0530" or "+05:30"
std::optional<TimeZone> zone_with_offset(std::string text) {
  if (text.size() == 6 && text[3] == ':') text.erase(3, 1);
  if (text.size() == 3) text += "00";
  if (text.size() != 5 || !std::all_of(text.begin() + 1, text.end(), is_ascii_digit)) return {};
  int digits = std::stoi(text.substr(1));
  if (digits / 100 > 23 || digits % 100 > 59) return {};
  int minutes = (digits / 100 * 60 + digits % 100) * (text[0] == '-' ? -1 : 1);
  return TimeZone(format_offset(minutes), minutes * ms_per_minute);
}

Result<TimeZone> read_time_zone(Runtime& runtime, OptionReader& options) {
  Value value = TRY(options.get("timeZone"));
  if (value.is_undefined()) return local_time_zone(runtime).without_periods();
  String* given = TRY(to_string(runtime, value));
  std::string text = given->length() <= longest_identifier ? given->to_utf8() : "";
  std::optional<TimeZone> zone;
  if (text.starts_with('+') || text.starts_with('-')) {
    zone = zone_with_offset(text);
  } else if (std::string_view name = find_zone_name(text); !name.empty()) {
    zone = TimeZone::load(std::string(name));
  }
  if (!zone) return throw_range_error(runtime, "Invalid time zone: {}", describe(given));
  return *zone;
}

class DateTimeFormat : public Formatter {
 public:
  static constexpr Intrinsic prototype = Intrinsic::DateTimeFormatPrototype;
  static constexpr size_t footprint = 8 << 10;

  static Result<DateTimeFormat*> create(Runtime& runtime, Value locales, Value given,
                                        DateParts required = DateParts::Both,
                                        DateParts defaults = DateParts::Date) {
    OptionReader reader(runtime);
    TRY(reader.open(locales, given, OptionReader::Primitives::Converted));
    DateOptions options;
    TRY(options.read_keywords(reader));
    TimeZone zone = TRY(read_time_zone(runtime, reader));
    TRY(options.read_components(runtime, reader, required, defaults));

    auto build_writer = [&](DateWriter& writer) {
      return writer.build(runtime, ResolvedLocale(reader.locale()), options);
    };
    auto build = [&](DateTimeFormat& format) -> Result<void> {
      DateWriter* writer = TRY(find_or_build<DateWriter>(runtime, reader.key(), build_writer));
      format.writer_.set(&format, writer);
      format.zone_ = zone;
      if (writer->names_zone()) format.icu_zone_ = icu_zone_named(zone.name());
      format.resolved.add_all(writer->resolved);
      format.resolved.add_text("timeZone", zone.name());
      format.resolved.add_all(writer->resolved_pattern);
      return {};
    };
    return find_or_build<DateTimeFormat>(runtime, reader.key() + ' ' + zone.name(), build);
  }

  const std::string& zone_name() const { return zone_.name(); }

  Result<Value> format(Runtime& runtime, double time, Form form) {
    Moment moment = moment_at(time);
    return writer_->format(runtime, moment, zone_to_name(moment, moment), form);
  }

  Result<Value> format_range(Runtime& runtime, double start_time, double end_time, Form form) {
    Moment start = moment_at(start_time);
    Moment end = moment_at(end_time);
    return writer_->format_range(runtime, start, end, zone_to_name(start, end), form);
  }

  void trace(Tracer& tracer) { tracer.visit(writer_.get()); }

 private:
  Moment moment_at(double time) { return {time, zone_.period_at(time).offset}; }

  const icu::TimeZone* zone_to_name(Moment start, Moment end) {
    if (icu_zone_ == nullptr) return nullptr;
    corrected_zone_ = corrected_zone(*icu_zone_, start, end);
    return corrected_zone_ != nullptr ? corrected_zone_.get() : icu_zone_.get();
  }

  Field<DateWriter*> writer_;
  TimeZone zone_;
  std::unique_ptr<icu::TimeZone> icu_zone_;  // only for its name
  std::unique_ptr<icu::TimeZone> corrected_zone_;
};

Result<double> check_time(Runtime& runtime, double number) {
  double time = clip_time(number);
  if (std::isnan(time)) return throw_range_error(runtime, "Invalid time value");
  return time;
}

Result<double> read_time(Runtime& runtime, Value value) {
  return value.is_undefined() ? current_time()
                              : check_time(runtime, TRY(to_number(runtime, value)));
}

Result<Value> format(Runtime& runtime, const Call& call) {
  double time = TRY(read_time(runtime, call[0]));
  return bound_formatter<DateTimeFormat>(call)->format(runtime, time, Form::Text);
}

Result<Value> format_to_parts(Runtime& runtime, const Call& call) {
  DateTimeFormat* format = TRY(this_formatter<DateTimeFormat>(runtime, call));
  return format->format(runtime, TRY(read_time(runtime, call[0])), Form::Parts);
}

template <Form form>
Result<Value> format_range(Runtime& runtime, const Call& call) {
  DateTimeFormat* format = TRY(this_formatter<DateTimeFormat>(runtime, call));
  if (call[0].is_undefined() || call[1].is_undefined()) {
    return throw_type_error(runtime, "A range needs a start and an end");
  }
  double start = TRY(to_number(runtime, call[0]));
  double end = TRY(to_number(runtime, call[1]));
  start = TRY(check_time(runtime, start));
  return format->format_range(runtime, start, TRY(check_time(runtime, end)), form);
}

}  // namespace

Result<Value> format_date(Runtime& runtime, double time, DateParts parts, Value locales,
                          Value options) {
  Shortcut shortcut = parts == DateParts::Date   ? Shortcut::Date
                      : parts == DateParts::Time ? Shortcut::Time
                                                 : Shortcut::DateAndTime;
  LastUse& last = runtime.service<KeptFormatters>().last_use(shortcut);
  if (last.formatter != nullptr && static_cast<DateTimeFormat*>(last.formatter)->zone_name() !=
                                       local_time_zone(runtime).name()) {
    last = {};
  }
  auto create = [&] { return DateTimeFormat::create(runtime, locales, options, parts, parts); };
  auto* format = TRY(find_for_method<DateTimeFormat>(runtime, shortcut, locales, options, create));
  Result<Value> text = format->format(runtime, time, Form::Text);
  keep_alive(format);
  return text;
}

}  // namespace intl

HUNCH_INTL_CLASS(DateTimeFormat, date_time_format, 0, construct_in_old_way,
                 accessor("format", intl::get_bound_method<intl::DateTimeFormat, intl::format, 1>),
                 method("formatToParts", 1, intl::format_to_parts),
                 method("formatRange", 2, intl::format_range<intl::Form::Text>),
                 method("formatRangeToParts", 2, intl::format_range<intl::Form::Parts>));

}  // namespace hunch::internal::builtins
