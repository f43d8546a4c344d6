// Reads the components of a date from options, and from patterns.
#include "builtins/intl/date_pattern.h"

#include <unicode/dtptngen.h>
#include <unicode/smpdtfmt.h>

#include <algorithm>

#include "builtins/intl/output.h"

namespace hunch::internal::builtins::intl {
namespace {

struct Component {
  const char* name;
  std::u16string_view letters;  // that may stand for it in a pattern
  std::array<std::string_view, 6> values;
  std::array<std::string_view, 6> skeletons;  // for each value

  std::span<const std::string_view> choices() const {
    return {values.begin(), std::ranges::find(values, "")};
  }
};
enum ComponentIndex : uint8_t {
  Weekday,
  Era,
  Year,
  Month,
  Day,
  DayPeriod,
  Hour,
  Minute,
  Second,
  Fraction,
  ZoneName
};
constexpr Component components[DateOptions::component_count] = {
    {"weekday", u"Eec", {"narrow", "short", "long"}, {"EEEEE", "E", "EEEE"}},
    {"era", u"G", {"narrow", "short", "long"}, {"GGGGG", "G", "GGGG"}},
    {"year", u"yYuUr", {"2-digit", "numeric"}, {"yy", "y"}},
    {"month",
     u"ML",
     {"2-digit", "numeric", "narrow", "short", "long"},
     {"MM", "M", "MMMMM", "MMM", "MMMM"}},
    {"day", u"d", {"2-digit", "numeric"}, {"dd", "d"}},
    {"dayPeriod", u"Bb", {"narrow", "short", "long"}, {"BBBBB", "B", "BBBB"}},
    {"hour", u"hHkK", {"2-digit", "numeric"}, {"jj", "j"}},
    {"minute", u"m", {"2-digit", "numeric"}, {"mm", "m"}},
    {"second", u"s", {"2-digit", "numeric"}, {"ss", "s"}},
    {"fractionalSecondDigits", u"S"},
    {"timeZoneName",
     u"zOv",
     {"short", "long", "shortOffset", "longOffset", "shortGeneric", "longGeneric"},
     {"z", "zzzz", "O", "OOOO", "v", "vvvv"}},
};

// In the order of ICU's `UDateFormatHourCycle`, with the letter of each.
constexpr std::string_view hour_cycles[] = {"h11", "h12", "h23", "h24"};
constexpr std::u16string_view hour_letters = u"KhHk";
static_assert(UDAT_HOUR_CYCLE_11 == 0 && UDAT_HOUR_CYCLE_12 == 1 && UDAT_HOUR_CYCLE_23 == 2);
// In the order of ICU's styles.
constexpr std::string_view styles[] = {"full", "long", "medium", "short"};
static_assert(icu::DateFormat::kFull == 0 && icu::DateFormat::kShort == 3);

template <size_t count>
size_t index_in(const std::string_view (&values)[count], std::string_view value) {
  return std::ranges::find(values, value) - values;
}

bool is_twelve_hours(std::string_view cycle) { return cycle == "h11" || cycle == "h12"; }

// The first run of one of these letters that is not quoted. Empty if there is none.
std::u16string_view find_field(std::u16string_view pattern, std::u16string_view letters) {
  bool is_quoted = false;
  for (size_t i = 0; i < pattern.size(); i++) {
    is_quoted ^= pattern[i] == u'\'';
    if (is_quoted || letters.find(pattern[i]) == letters.npos) continue;
    return pattern.substr(i,
                          std::min(pattern.find_first_not_of(pattern[i], i), pattern.size()) - i);
  }
  return {};
}

// The value of the option that asks for such a field.
std::string_view value_of(size_t index, std::u16string_view field) {
  const Component& component = components[index];
  if (index == ZoneName)
    return component.values[component.letters.find(field[0]) * 2 + (field.size() > 1)];
  for (size_t i = 0; i < component.choices().size(); i++) {
    if (component.skeletons[i].size() == field.size()) return component.values[i];
  }
  return component.values[1];
}

// Making a generator takes far longer than using one.
class Generator : public Formatter {
 public:
  static constexpr Intrinsic prototype = Intrinsic::None;
  static constexpr size_t footprint = 48 << 10;

  static Result<Generator*> of(Runtime& runtime, const LanguageTag& locale) {
    return find_or_build<Generator>(runtime, "generator " + locale.text(), [&](Generator& made) {
      UErrorCode status = U_ZERO_ERROR;
      made.generator_.reset(icu::DateTimePatternGenerator::createInstance(locale.to_icu(), status));
      return check(runtime, status);
    });
  }

  std::string_view hour_cycle() const {
    UErrorCode ignored = U_ZERO_ERROR;
    return hour_cycles[generator_->getDefaultHourCycle(ignored)];
  }
  std::u16string best_pattern(const std::u16string& skeleton, UErrorCode& status) const {
    return std::u16string(view_of(
        generator_->getBestPattern(skeleton.c_str(), UDATPG_MATCH_HOUR_FIELD_LENGTH, status)));
  }

 private:
  std::unique_ptr<icu::DateTimePatternGenerator> generator_;
};

std::u16string pattern_of_styles(const LanguageTag& locale, const DateOptions& options,
                                 UErrorCode& status) {
  auto style = [](std::string_view name) {
    return name.empty() ? icu::DateFormat::kNone
                        : static_cast<icu::DateFormat::EStyle>(index_in(styles, name));
  };
  std::unique_ptr<icu::DateFormat> format(icu::DateFormat::createDateTimeInstance(
      style(options.date_style), style(options.time_style), locale.to_icu()));
  auto* simple = dynamic_cast<icu::SimpleDateFormat*>(format.get());
  if (simple == nullptr) status = U_UNSUPPORTED_ERROR;
  icu::UnicodeString pattern;
  return std::u16string(view_of(simple != nullptr ? simple->toPattern(pattern) : pattern));
}

// ICU 72 alone writes dates in Canadian English as "1/31/2020". Programs count on "2020-01-31".
void mend_canadian_dates(std::u16string& pattern, bool keeps_short_year) {
  if (U_ICU_VERSION_MAJOR_NUM != 72) return;
  size_t slash = pattern.find(u'/');
  if (slash == pattern.npos) return;
  constexpr std::u16string_view numeric = u"Mdy/";
  size_t start = pattern.find_last_not_of(numeric, slash) + 1;
  size_t end = std::min(pattern.find_first_not_of(numeric, slash), pattern.size());
  std::u16string_view date = std::u16string_view(pattern).substr(start, end - start);
  std::u16string_view year = find_field(date, u"y");
  std::u16string mended = year.empty()                        ? u"MM"
                          : year == u"yy" && keeps_short_year ? u"yy-MM"
                                                              : u"y-MM";
  if (!find_field(date, u"d").empty()) mended += u"-dd";
  pattern.replace(start, end - start, mended);
}

Result<std::string_view> choose_hour_cycle(Runtime& runtime, ResolvedLocale& locale,
                                           const DateOptions& options) {
  if (options.has_twelve_hours) {
    if (!*options.has_twelve_hours) return std::string_view("h23");
    // Only in Japan do twelve hours count from zero.
    LanguageTag likely = locale.effective();
    likely.add_likely_subtags();
    return std::string_view(likely.region == "JP" ? "h11" : "h12");
  }
  OptionalText option;
  if (!options.hour_cycle.empty()) option = options.hour_cycle;
  OptionalText chosen = locale.choose("hc", option, [](const std::string& cycle) {
    return index_in(hour_cycles, cycle) < std::size(hour_cycles);
  });
  return chosen ? hour_cycles[index_in(hour_cycles, *chosen)]
                : default_hour_cycle(runtime, locale.effective());
}

}  // namespace

Result<void> DateOptions::read_keywords(OptionReader& options) {
  calendar = TRY(options.text("calendar", is_keyword_value));
  numbering_system = TRY(options.text("numberingSystem", is_keyword_value));
  has_twelve_hours = TRY(options.flag("hour12"));
  hour_cycle = TRY(options.choice("hourCycle", hour_cycles));
  return {};
}

Result<void> DateOptions::read_components(Runtime& runtime, OptionReader& options,
                                          DateParts required, DateParts defaults) {
  for (size_t index = 0; index < component_count; index++) {
    const Component& component = intl::components[index];
    if (index == Fraction) {
      int digits = TRY(options.integer(component.name, 1, 3)).value_or(0);
      components[index] = std::string_view("SSS", digits);
    } else if (auto value = TRY(options.choice(component.name, component.choices()));
               !value.empty()) {
      components[index] =
          component
              .skeletons[std::ranges::find(component.values, value) - component.values.begin()];
    }
  }
  TRY(options.choice("formatMatcher", {"basic", "best fit"}));
  date_style = TRY(options.choice("dateStyle", styles));
  time_style = TRY(options.choice("timeStyle", styles));

  auto has_any = [&](size_t first, size_t last) {
    return std::any_of(&components[first], &components[last] + 1,
                       [](std::string_view skeleton) { return !skeleton.empty(); });
  };
  if (!date_style.empty() || !time_style.empty()) {
    if (has_any(Weekday, ZoneName)) {
      return throw_type_error(runtime, "dateStyle and timeStyle cannot go with single components");
    }
    if (required == DateParts::Date && !time_style.empty()) {
      return throw_type_error(runtime, "A date alone has no timeStyle");
    }
    if (required == DateParts::Time && !date_style.empty()) {
      return throw_type_error(runtime, "A time alone has no dateStyle");
    }
    return {};
  }
  if (required != DateParts::Time && (has_any(Weekday, Weekday) || has_any(Year, Day))) return {};
  if (required != DateParts::Date && has_any(DayPeriod, Fraction)) return {};
  auto make_numeric = [&](size_t first, size_t last) {
    for (size_t i = first; i <= last; i++) components[i] = intl::components[i].skeletons[1];
  };
  if (defaults != DateParts::Time) make_numeric(Year, Day);
  if (defaults != DateParts::Date) make_numeric(Hour, Second);
  options.add_to_key("defaults", std::to_string(static_cast<int>(defaults)));
  return {};
}

Result<DatePattern> DatePattern::choose(Runtime& runtime, ResolvedLocale& locale,
                                        const DateOptions& options) {
  const LanguageTag tag = locale.effective();
  std::string_view cycle = TRY(choose_hour_cycle(runtime, locale, options));
  Generator* generator = TRY(Generator::of(runtime, tag));
  char16_t hour_letter = is_twelve_hours(cycle) ? u'h' : u'H';

  DatePattern pattern;
  UErrorCode status = U_ZERO_ERROR;
  std::u16string skeleton;
  for (std::string_view part : options.components) skeleton.append(part.begin(), part.end());
  if (skeleton.empty()) {
    pattern.text = pattern_of_styles(tag, options, status);
    std::u16string_view hour = find_field(pattern.text, hour_letters);
    if (!hour.empty() && (hour[0] == u'h' || hour[0] == u'K') != is_twelve_hours(cycle)) {
      skeleton =
          view_of(icu::DateTimePatternGenerator::staticGetSkeleton(pattern.text.c_str(), status));
      std::erase_if(skeleton, [](char16_t c) { return c == u'a' || c == u'b' || c == u'B'; });
      std::ranges::replace(skeleton, hour[0], hour_letter);
    }
  } else {
    std::ranges::replace(skeleton, u'j', hour_letter);
  }
  if (!skeleton.empty()) pattern.text = generator->best_pattern(skeleton, status);
  TRY(check(runtime, status));

  if (std::u16string_view hour = find_field(pattern.text, hour_letters); !hour.empty()) {
    pattern.hour_cycle = cycle;
    pattern.text.replace(hour.data() - pattern.text.data(), hour.size(), hour.size(),
                         hour_letters[index_in(hour_cycles, cycle)]);
  }
  if (tag.base_name() == "en-CA") mend_canadian_dates(pattern.text, options.date_style.empty());
  widen_narrow_spaces(pattern.text);
  return pattern;
}

void DatePattern::list(ResolvedOptions& resolved, const DateOptions& options) const {
  resolved.add_text("hourCycle", hour_cycle);
  if (!hour_cycle.empty()) resolved.add_flag("hour12", is_twelve_hours(hour_cycle));
  resolved.add_text("dateStyle", options.date_style);
  resolved.add_text("timeStyle", options.time_style);
  if (!options.date_style.empty() || !options.time_style.empty()) return;
  for (size_t index = 0; index < DateOptions::component_count; index++) {
    std::u16string_view field = find_field(text, components[index].letters);
    if (field.empty()) continue;
    if (index == Fraction) {
      resolved.add_number(components[index].name, field.size());
    } else {
      resolved.add_text(components[index].name, value_of(index, field));
    }
  }
}

std::u16string_view DatePattern::zone_field() const {
  return find_field(text, components[ZoneName].letters);
}

Result<std::string_view> default_hour_cycle(Runtime& runtime, const LanguageTag& locale) {
  return TRY(Generator::of(runtime, locale))->hour_cycle();
}

void widen_narrow_spaces(std::u16string& text) { std::ranges::replace(text, u'\u202f', u' '); }

}  // namespace hunch::internal::builtins::intl
