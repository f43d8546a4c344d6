// Formats numbers and dates through ICU, keeping the formatters of the latest locale.
#include "builtins/locale_formats.h"

#include <unicode/udat.h>
#include <unicode/udatpg.h>
#include <unicode/uloc.h>
#include <unicode/unum.h>

#include <algorithm>
#include <cfloat>
#include <memory>

#include "builtins/builtin.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

// Calls `int32_t write(buffer, capacity, status)`, an ICU function, again if it needs more room.
template <typename Write>
std::u16string text_from(UErrorCode& status, Write write) {
  std::u16string text(64, u'\0');
  int32_t length = write(text.data(), text.size(), &status);
  text.resize(std::max(length, 0));
  if (status == U_BUFFER_OVERFLOW_ERROR) {
    status = U_ZERO_ERROR;
    write(text.data(), text.size(), &status);
  }
  return text;
}

class LocaleFormats : public Service {
 public:
  static constexpr ServiceId id = ServiceId::LocaleFormats;
  explicit LocaleFormats(Runtime&) {}

  void use_locale(const std::string& locale) {
    if (locale == locale_) return;
    locale_ = locale;
    number_format_.adoptInstead(nullptr);
    for (icu::LocalUDateFormatPointer& format : date_formats_) format.adoptInstead(nullptr);
  }

  UNumberFormat* number_format(UErrorCode& status) {
    if (number_format_.isValid()) return number_format_.getAlias();
    UNumberFormat* format = unum_open(UNUM_DECIMAL, nullptr, 0, locale_.c_str(), nullptr, &status);
    if (format != nullptr) unum_setAttribute(format, UNUM_ROUNDING_MODE, UNUM_ROUND_HALFUP);
    number_format_.adoptInstead(format);
    return format;
  }

  UDateFormat* date_format(DateParts parts, UErrorCode& status) {
    icu::LocalUDateFormatPointer& format = date_formats_[static_cast<size_t>(parts)];
    if (format.isNull()) format.adoptInstead(open_date_format(parts, status));
    return format.getAlias();
  }

 private:
  UDateFormat* open_date_format(DateParts parts, UErrorCode& status) const {
    constexpr const char16_t* skeletons[] = {u"yMd", u"jms", u"yMdjms"};
    icu::LocalUDateTimePatternGeneratorPointer generator(udatpg_open(locale_.c_str(), &status));
    std::u16string pattern = text_from(status, [&](auto... output) {
      return udatpg_getBestPattern(generator.getAlias(), skeletons[static_cast<size_t>(parts)], -1,
                                   output...);
    });
    // ICU puts a narrow space before "PM". Programs that parse the text expect a plain one.
    std::ranges::replace(pattern, u'\u202f', u' ');
    UDateFormat* format = udat_open(UDAT_PATTERN, UDAT_PATTERN, locale_.c_str(), nullptr, 0,
                                    pattern.c_str(), -1, &status);
    if (format == nullptr) return nullptr;

    // JavaScript's calendar is Gregorian for all time. Other calendars refuse this, and stay.
    UErrorCode ignored = U_ZERO_ERROR;
    icu::LocalUCalendarPointer calendar(ucal_clone(udat_getCalendar(format), &ignored));
    ucal_setGregorianChange(calendar.getAlias(), -DBL_MAX, &ignored);
    if (U_SUCCESS(ignored)) udat_setCalendar(format, calendar.getAlias());
    return format;
  }

  std::string locale_;
  icu::LocalUNumberFormatPointer number_format_;
  icu::LocalUDateFormatPointer date_formats_[3];
};

Result<LocaleFormats*> formats_for(Runtime& runtime, Value locales) {
  std::string locale = TRY(resolve_locale(runtime, locales));
  auto& formats = runtime.service<LocaleFormats>();
  formats.use_locale(locale);
  return &formats;
}

Result<String*> finish(Runtime& runtime, std::u16string_view text, UErrorCode status) {
  if (U_FAILURE(status)) {
    return throw_range_error(runtime, "Cannot format for this locale: {}", u_errorName(status));
  }
  StringBuilder builder(runtime);
  builder.append(text);
  return builder.finish();
}

}  // namespace

Result<std::string> resolve_locale(Runtime& runtime, Value locales) {
  if (locales.is<Array>()) {
    locales = TRY(locales.as_object()->get(runtime, PropertyKey::from_index(0)));
  }
  std::string locale = uloc_getDefault();
  // The locale of a host that has chosen none, which does not even group digits.
  if (locale == "en_US_POSIX" || locale == "c") locale = "en_US";

  if (locales.is_string()) {
    String* given = TRY(locales.as_string()->flat());
    std::string tag =
        given->substring(0, std::min<uint32_t>(given->length(), ULOC_FULLNAME_CAPACITY))->to_utf8();
    char name[ULOC_FULLNAME_CAPACITY] = {};
    int32_t parsed = 0;
    UErrorCode status = U_ZERO_ERROR;
    if (tag.size() < sizeof(name)) {
      uloc_forLanguageTag(tag.c_str(), name, sizeof(name) - 1, &parsed, &status);
    }
    if (U_FAILURE(status) || parsed == 0 || static_cast<size_t>(parsed) != tag.size()) {
      return throw_range_error(runtime, "Invalid language tag: {}", describe(locales));
    }
    if (tag != "default") locale = name;
  }
  return locale;
}

Result<String*> format_number_for_locale(Runtime& runtime, Value numeric, Value locales) {
  std::string digits = numeric.is_number() ? "" : TRY(to_string(runtime, numeric))->to_utf8();
  UErrorCode status = U_ZERO_ERROR;
  UNumberFormat* format = TRY(formats_for(runtime, locales))->number_format(status);
  std::u16string text = text_from(status, [&](char16_t* buffer, int32_t size, UErrorCode* error) {
    if (numeric.is_number()) {
      return unum_formatDouble(format, numeric.as_number(), buffer, size, nullptr, error);
    }
    return unum_formatDecimal(format, digits.c_str(), -1, buffer, size, nullptr, error);
  });
  return finish(runtime, text, status);
}

Result<String*> format_date_for_locale(Runtime& runtime, double time, DateParts parts,
                                       Value locales) {
  UErrorCode status = U_ZERO_ERROR;
  UDateFormat* format = TRY(formats_for(runtime, locales))->date_format(parts, status);
  std::u16string text = text_from(status, [&](char16_t* buffer, int32_t size, UErrorCode* error) {
    return udat_format(format, time, buffer, size, nullptr, error);
  });
  return finish(runtime, text, status);
}

}  // namespace hunch::internal::builtins
