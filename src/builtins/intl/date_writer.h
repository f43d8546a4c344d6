// Writes dates, and ranges of them, in one pattern and any time zone.
#pragma once

#include <unicode/dtitvfmt.h>
#include <unicode/smpdtfmt.h>
#include <unicode/tzfmt.h>

#include "builtins/date/calendar.h"
#include "builtins/intl/date_pattern.h"
#include "builtins/intl/output.h"
#include "builtins/intl/zone_labels.h"

namespace hunch::internal::builtins::intl {

// Its `resolved` has the options that come before `timeZone`.
class DateWriter : public Formatter {
 public:
  static constexpr Intrinsic prototype = Intrinsic::None;
  static constexpr size_t footprint = 56 << 10;

  Result<void> build(Runtime& runtime, ResolvedLocale locale, const DateOptions& options);

  // If it does not, the zone given below is null.
  bool names_zone() const { return zone_style_.has_value(); }

  Result<Value> format(Runtime& runtime, Moment moment, const icu::TimeZone* zone, Form form);
  Result<Value> format_range(Runtime& runtime, Moment start, Moment end, const icu::TimeZone* zone,
                             Form form);

  ResolvedOptions resolved_pattern;

 private:
  // A field of the pattern. ICU takes long to write one, so what it writes for each value is kept.
  struct Piece {
    struct Text {
      int32_t key = INT32_MIN;
      std::u16string text;
    };
    Text& slot_for(int32_t key) { return texts[static_cast<uint32_t>(key) % texts.size()]; }

    std::u16string literal_before;
    int32_t field;
    std::vector<Text> texts;
  };

  // Puts numbers that stand for this calendar's year, month and day in place of the Gregorian.
  Result<void> convert(Runtime& runtime, double local_time, DateFields& date);
  // Whether each piece now has its text for this date, without ICU.
  bool recall(const DateFields& date);
  Result<void> learn(Runtime& runtime, double local_time, const DateFields& date);
  Result<void> write(Runtime& runtime, Output& output, Moment moment, const icu::TimeZone* zone);

  icu::Locale locale_;
  std::optional<UTimeZoneFormatStyle> zone_style_;
  bool is_gregorian_ = false;
  bool is_hebrew_ = false;
  bool has_latin_digits_ = false;
  std::vector<Piece> pieces_;
  std::u16string literal_after_;
  std::unique_ptr<icu::SimpleDateFormat> format_;
  std::unique_ptr<icu::Calendar> calendar_;  // in UTC, and given local times
  // Made for the first range.
  std::unique_ptr<icu::DateIntervalFormat> range_format_;
  std::unique_ptr<icu::Calendar> start_calendar_;
  std::unique_ptr<icu::Calendar> end_calendar_;
};

}  // namespace hunch::internal::builtins::intl
