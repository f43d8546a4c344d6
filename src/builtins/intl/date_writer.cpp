// Has ICU write dates, and names their parts.
#include "builtins/intl/date_writer.h"

#include <unicode/dtptngen.h>
#include <unicode/gregocal.h>

#include <algorithm>
#include <cfloat>

namespace hunch::internal::builtins::intl {
namespace {

std::string_view name_date_field(int32_t field, std::u16string_view) {
  switch (field) {
    case UDAT_ERA_FIELD:
      return "era";
    case UDAT_YEAR_FIELD:
    case UDAT_EXTENDED_YEAR_FIELD:
    case UDAT_YEAR_WOY_FIELD:
      return "year";
    case UDAT_YEAR_NAME_FIELD:
      return "yearName";
    case UDAT_RELATED_YEAR_FIELD:
      return "relatedYear";
    case UDAT_MONTH_FIELD:
    case UDAT_STANDALONE_MONTH_FIELD:
      return "month";
    case UDAT_DATE_FIELD:
      return "day";
    case UDAT_DAY_OF_WEEK_FIELD:
    case UDAT_DOW_LOCAL_FIELD:
    case UDAT_STANDALONE_DAY_FIELD:
      return "weekday";
    case UDAT_AM_PM_FIELD:
    case UDAT_AM_PM_MIDNIGHT_NOON_FIELD:
    case UDAT_FLEXIBLE_DAY_PERIOD_FIELD:
      return "dayPeriod";
    case UDAT_HOUR_OF_DAY0_FIELD:
    case UDAT_HOUR_OF_DAY1_FIELD:
    case UDAT_HOUR0_FIELD:
    case UDAT_HOUR1_FIELD:
      return "hour";
    case UDAT_MINUTE_FIELD:
      return "minute";
    case UDAT_SECOND_FIELD:
      return "second";
    case UDAT_FRACTIONAL_SECOND_FIELD:
      return "fractionalSecond";
    case UDAT_TIMEZONE_FIELD:
    case UDAT_TIMEZONE_GENERIC_FIELD:
    case UDAT_TIMEZONE_LOCALIZED_GMT_OFFSET_FIELD:
      return "timeZoneName";
    default:
      return "unknown";
  }
}

std::optional<UTimeZoneFormatStyle> zone_style_of(std::u16string_view field) {
  if (field.empty()) return {};
  bool is_long = field.size() >= 4;
  if (field[0] == u'z') return is_long ? UTZFMT_STYLE_SPECIFIC_LONG : UTZFMT_STYLE_SPECIFIC_SHORT;
  if (field[0] == u'v') return is_long ? UTZFMT_STYLE_GENERIC_LONG : UTZFMT_STYLE_GENERIC_SHORT;
  return is_long ? UTZFMT_STYLE_LOCALIZED_GMT : UTZFMT_STYLE_LOCALIZED_GMT_SHORT;
}

bool is_zone(int32_t field) {
  return field == UDAT_TIMEZONE_FIELD || field == UDAT_TIMEZONE_GENERIC_FIELD ||
         field == UDAT_TIMEZONE_LOCALIZED_GMT_OFFSET_FIELD;
}

// All that a field's text depends on. See `DateWriter::convert` for other calendars.
struct FieldKey {
  double value = 0;
  uint8_t slot_count = 1;
  bool is_enough = true;
};
FieldKey key_of(int32_t field, const DateFields& date) {
  switch (field) {
    case UDAT_ERA_FIELD:
    case UDAT_YEAR_FIELD:
    case UDAT_YEAR_NAME_FIELD:
    case UDAT_RELATED_YEAR_FIELD:
      return {date[Year], 128};
    case UDAT_MONTH_FIELD:
    case UDAT_STANDALONE_MONTH_FIELD:
      return {date[Month], 64};
    case UDAT_DATE_FIELD:
      return {date[Day], 31};
    case UDAT_DAY_OF_WEEK_FIELD:
    case UDAT_STANDALONE_DAY_FIELD:
      return {date[Weekday], 7};
    case UDAT_AM_PM_FIELD:
    case UDAT_HOUR_OF_DAY0_FIELD:
    case UDAT_HOUR_OF_DAY1_FIELD:
    case UDAT_HOUR0_FIELD:
    case UDAT_HOUR1_FIELD:
      return {date[Hour], 24};
    case UDAT_FLEXIBLE_DAY_PERIOD_FIELD:  // noon may be only its very first moment
      return {date[Hour] * 4 + (date[Minute] == 0 ? 2 : 0) + (date[Second] == 0 ? 1 : 0), 96};
    case UDAT_MINUTE_FIELD:
      return {date[Minute], 60};
    case UDAT_SECOND_FIELD:
      return {date[Second], 60};
    case UDAT_FRACTIONAL_SECOND_FIELD:
      return {date[Millisecond], 1};
    default:
      return {.is_enough = is_zone(field)};
  }
}

}  // namespace

Result<void> DateWriter::build(Runtime& runtime, ResolvedLocale locale,
                               const DateOptions& options) {
  OptionalText calendar = locale.choose("ca", options.calendar, [](const std::string& name) {
    return contains(all_calendars(), name);
  });
  std::string numbering_system = locale.choose_numbering_system(options.numbering_system);
  DatePattern pattern = TRY(DatePattern::choose(runtime, locale, options));
  zone_style_ = zone_style_of(pattern.zone_field());
  LanguageTag tag = locale.effective();
  if (!pattern.hour_cycle.empty()) tag.keywords["hc"] = pattern.hour_cycle;
  locale_ = tag.to_icu();

  UErrorCode status = U_ZERO_ERROR;
  format_ = std::make_unique<icu::SimpleDateFormat>(pattern.text.c_str(), locale_, status);
  TRY(check(runtime, status));
  calendar_.reset(format_->getCalendar()->clone());
  calendar_->setTimeZone(*icu::TimeZone::getGMT());
  // JavaScript's calendar is Gregorian for all time.
  if (auto* gregorian = dynamic_cast<icu::GregorianCalendar*>(calendar_.get())) {
    gregorian->setGregorianChange(-DBL_MAX, status);
  }

  has_latin_digits_ = numbering_system == "latn";
  std::string_view type = calendar_->getType();
  is_gregorian_ = type == "gregorian" || type == "iso8601" || type == "buddhist";
  is_hebrew_ = type == "hebrew";

  resolved.add_text("locale", locale.tag());
  resolved.add_text("calendar",
                    calendar ? *calendar : uloc_toUnicodeLocaleType("ca", calendar_->getType()));
  resolved.add_text("numberingSystem", numbering_system);
  pattern.list(resolved_pattern, options);
  return check(runtime, status);
}

Result<void> DateWriter::convert(Runtime& runtime, double local_time, DateFields& date) {
  UErrorCode status = U_ZERO_ERROR;
  calendar_->setTime(local_time, status);
  auto get = [&](UCalendarDateFields field) { return calendar_->get(field, status); };
  // A Japanese era may start in the middle of a year.
  date[Year] = get(UCAL_EXTENDED_YEAR) + (get(UCAL_ERA) & 0xff) * (1 << 20);
  // The name of a Hebrew month depends on the year's place in a cycle of nineteen.
  int32_t kind = is_hebrew_ ? get(UCAL_YEAR) % 19 : get(UCAL_IS_LEAP_MONTH);
  date[Month] = get(UCAL_MONTH) + kind * 13;
  date[Day] = get(UCAL_DATE);
  return check(runtime, status);
}

bool DateWriter::recall(const DateFields& date) {
  return !pieces_.empty() && std::ranges::all_of(pieces_, [&](Piece& piece) {
    FieldKey key = key_of(piece.field, date);
    Piece::Text& slot = piece.slot_for(key.value);
    // A fraction has too many values to keep.
    if (piece.field == UDAT_FRACTIONAL_SECOND_FIELD && has_latin_digits_) {
      std::string digits = fmt::format("{:03}", static_cast<int>(key.value));
      std::copy_n(digits.begin(), std::min(slot.text.size(), digits.size()), slot.text.begin());
      return true;
    }
    return key.is_enough && slot.key == key.value;
  });
}

Result<void> DateWriter::learn(Runtime& runtime, double local_time, const DateFields& date) {
  UErrorCode status = U_ZERO_ERROR;
  calendar_->setTime(local_time, status);
  icu::UnicodeString written;
  icu::FieldPositionIterator positions;
  format_->format(*calendar_, written, &positions, status);
  TRY(check(runtime, status));

  std::u16string_view text = view_of(written);
  size_t count = 0;
  size_t done = 0;
  for (icu::FieldPosition position; positions.next(position); count++) {
    size_t start = position.getBeginIndex();
    FieldKey key = key_of(position.getField(), date);
    if (count == pieces_.size() || pieces_[count].field != position.getField()) {
      pieces_.resize(count);
      pieces_.push_back({{}, position.getField(), std::vector<Piece::Text>(key.slot_count)});
    }
    pieces_[count].literal_before = text.substr(done, start - done);
    done = position.getEndIndex();
    pieces_[count].slot_for(key.value) = {static_cast<int32_t>(key.value),
                                          std::u16string(text.substr(start, done - start))};
  }
  pieces_.resize(count);
  literal_after_ = text.substr(done);
  return {};
}

Result<void> DateWriter::write(Runtime& runtime, Output& output, Moment moment,
                               const icu::TimeZone* zone) {
  DateFields date = split_time(moment.local_time());
  if (!is_gregorian_) TRY(convert(runtime, moment.local_time(), date));
  if (!recall(date)) TRY(learn(runtime, moment.local_time(), date));
  for (Piece& piece : pieces_) {
    TRY(output.add("literal", piece.literal_before));
    icu::UnicodeString label;
    if (is_zone(piece.field)) {
      format_->getTimeZoneFormat()->format(*zone_style_, *zone, moment.time, label);
    }
    TRY(output.add(name_date_field(piece.field, {}),
                   is_zone(piece.field) ? view_of(label)
                                        : piece.slot_for(key_of(piece.field, date).value).text));
  }
  return output.add("literal", literal_after_);
}

Result<Value> DateWriter::format(Runtime& runtime, Moment moment, const icu::TimeZone* zone,
                                 Form form) {
  Output output(runtime, form);
  TRY(write(runtime, output, moment, zone));
  return output.finish();
}

Result<Value> DateWriter::format_range(Runtime& runtime, Moment start, Moment end,
                                       const icu::TimeZone* zone, Form form) {
  UErrorCode status = U_ZERO_ERROR;
  if (range_format_ == nullptr) {
    icu::UnicodeString pattern;
    icu::UnicodeString skeleton =
        icu::DateTimePatternGenerator::staticGetSkeleton(format_->toPattern(pattern), status);
    range_format_.reset(icu::DateIntervalFormat::createInstance(skeleton.findAndReplace(u"O", u"z"),
                                                                locale_, status));
    TRY(check(runtime, status));
    start_calendar_.reset(calendar_->clone());
    end_calendar_.reset(calendar_->clone());
    charge(2 * footprint);
  }
  // ICU leaves offsets out of ranges. So it is asked for the name of a zone that has only an
  // offset.
  std::unique_ptr<icu::TimeZone> nameless;
  if (zone_style_ == UTZFMT_STYLE_LOCALIZED_GMT ||
      zone_style_ == UTZFMT_STYLE_LOCALIZED_GMT_SHORT) {
    nameless = corrected_zone(icu::TimeZone::getUnknown(), start, end);
    zone = nameless.get();
  }
  auto set = [&](icu::Calendar& calendar, Moment moment) -> icu::Calendar& {
    if (zone != nullptr) calendar.setTimeZone(*zone);
    calendar.setTime(zone != nullptr ? moment.time : moment.local_time(), status);
    return calendar;
  };
  icu::FormattedDateInterval range =
      range_format_->formatToValue(set(*start_calendar_, start), set(*end_calendar_, end), status);
  std::u16string text(text_of(range, status));
  TRY(check(runtime, status));
  widen_narrow_spaces(text);

  Output output(runtime, form);
  std::vector<Output::Span> sources = sources_of(range, UFIELD_CATEGORY_DATE_INTERVAL_SPAN);
  if (sources.empty()) {
    // The two look the same, and then must look like a single date.
    output.label("source", "shared");
    TRY(write(runtime, output, start, zone));
  } else if (form == Form::Text) {
    TRY(output.add({}, text));
  } else {
    TRY(output.add_range(text, fields_of(range, UFIELD_CATEGORY_DATE, name_date_field), sources));
  }
  return output.finish();
}

}  // namespace hunch::internal::builtins::intl
