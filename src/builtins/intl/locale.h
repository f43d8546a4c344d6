// What an Intl.Locale holds, and the methods that tell of its region's habits.
#pragma once

#include "builtins/intl/formatter.h"

namespace hunch::internal::builtins::intl {

class LocaleData : public Formatter {
 public:
  static constexpr Intrinsic prototype = Intrinsic::LocalePrototype;
  explicit LocaleData(LanguageTag canonical) : tag(std::move(canonical)) {}

  const LanguageTag tag;
};

// As the keyword "fw" has them. The standard numbers them from one.
inline constexpr std::string_view weekdays[] = {"mon", "tue", "wed", "thu", "fri", "sat", "sun"};

// locale_info.cpp
Result<Value> get_calendars(Runtime& runtime, const Call& call);
Result<Value> get_collations(Runtime& runtime, const Call& call);
Result<Value> get_hour_cycles(Runtime& runtime, const Call& call);
Result<Value> get_numbering_systems(Runtime& runtime, const Call& call);
Result<Value> get_text_info(Runtime& runtime, const Call& call);
Result<Value> get_time_zones(Runtime& runtime, const Call& call);
Result<Value> get_week_info(Runtime& runtime, const Call& call);

}  // namespace hunch::internal::builtins::intl
