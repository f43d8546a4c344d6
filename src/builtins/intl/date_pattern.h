// From the options of DateTimeFormat to one of ICU's patterns, such as "M/d/y, h:mm a", and back.
#pragma once

#include <unicode/unistr.h>

#include <array>

#include "builtins/date/formats.h"
#include "builtins/intl/formatter.h"

namespace hunch::internal::builtins::intl {

// All but the time zone, which has no bearing on the pattern.
struct DateOptions {
  static constexpr size_t component_count = 11;

  // Those that the standard reads before `timeZone`.
  Result<void> read_keywords(OptionReader& options);
  // The rest. Unless they ask for something of `required`, they are given the `defaults`.
  Result<void> read_components(Runtime& runtime, OptionReader& options, DateParts required,
                               DateParts defaults);

  OptionalText calendar;
  OptionalText numbering_system;
  std::optional<bool> has_twelve_hours;
  std::string_view hour_cycle;
  std::array<std::string_view, component_count> components;  // each as a skeleton has it
  std::string_view date_style;
  std::string_view time_style;
};

struct DatePattern {
  // Settles the locale's hour cycle too.
  static Result<DatePattern> choose(Runtime& runtime, ResolvedLocale& locale,
                                    const DateOptions& options);

  // The resolved options that follow `timeZone`.
  void list(ResolvedOptions& resolved, const DateOptions& options) const;
  // Such as "zzzz". Empty if it names no zone.
  std::u16string_view zone_field() const;

  std::u16string text;
  std::string_view hour_cycle;  // empty if it shows no hour
};

// The cycle that the people of the locale's region use.
Result<std::string_view> default_hour_cycle(Runtime& runtime, const LanguageTag& locale);

// ICU puts a narrow space before "PM". Programs that parse the text expect a plain one, as in Node.
void widen_narrow_spaces(std::u16string& text);

}  // namespace hunch::internal::builtins::intl
