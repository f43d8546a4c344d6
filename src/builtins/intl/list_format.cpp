// Intl.ListFormat, and the joining of lists.
#include "builtins/intl/formatter.h"
#include "builtins/intl/list_joiner.h"
#include "runtime/iteration.h"

namespace hunch::internal::builtins {
namespace intl {

ListJoiner::ListJoiner(const icu::Locale& locale, std::string_view type, std::string_view style,
                       UErrorCode& status) {
  auto kind = type == "unit"          ? ULISTFMT_TYPE_UNITS
              : type == "conjunction" ? ULISTFMT_TYPE_AND
                                      : ULISTFMT_TYPE_OR;
  auto width = style == "long"    ? ULISTFMT_WIDTH_WIDE
               : style == "short" ? ULISTFMT_WIDTH_SHORT
                                  : ULISTFMT_WIDTH_NARROW;
  formatter_.reset(icu::ListFormatter::createInstance(locale, kind, width, status));
  std::string_view language = locale.getLanguage();
  depends_on_last_ = language == "es" || language == "he";
}

ListJoiner::Words ListJoiner::words_for(size_t count, String* last) {
  count = std::min(count, most_slots);
  bool is_special = depends_on_last_ && last != nullptr && last->length() != 0;
  if (!is_special && known_[count]) return *known_[count];

  icu::UnicodeString items[most_slots] = {u"x", u"x", u"x", u"x"};
  if (is_special) {
    constexpr uint32_t telling_length = 4;
    items[count - 1].remove();
    for (uint32_t i = 0; i < std::min(last->length(), telling_length); i++) {
      items[count - 1].append(last->at(i));
    }
  }
  UErrorCode status = U_ZERO_ERROR;
  icu::FormattedList list = formatter_->formatStringsToValue(items, count, status);
  std::u16string_view text = text_of(list, status);
  Words words;
  size_t slot = 0;
  size_t done = 0;
  for (Output::Span item : sources_of(list, UFIELD_CATEGORY_LIST_SPAN)) {
    words[slot++] = text.substr(done, item.start - done);
    done = item.end;
  }
  words[slot] = text.substr(done);
  if (!is_special) known_[count] = words;
  return words;
}

namespace {

class ListFormat : public Formatter {
 public:
  static constexpr Intrinsic prototype = Intrinsic::ListFormatPrototype;
  static constexpr size_t footprint = ListJoiner::footprint;

  static Result<ListFormat*> create(Runtime& runtime, Value locales, Value given) {
    OptionReader options(runtime);
    TRY(options.open(locales, given, OptionReader::Primitives::Refused));
    std::string_view type =
        TRY(options.choice("type", {"conjunction", "disjunction", "unit"}, "conjunction"));
    std::string_view style = TRY(options.choice("style", {"long", "short", "narrow"}, "long"));
    return find_or_build<ListFormat>(runtime, options.key(), [&](ListFormat& format) {
      ResolvedLocale locale(options.locale());
      format.resolved.add_text("locale", locale.tag());
      format.resolved.add_text("type", type);
      format.resolved.add_text("style", style);
      UErrorCode status = U_ZERO_ERROR;
      format.joiner.emplace(locale.to_icu(), type, style, status);
      return check(runtime, status);
    });
  }

  std::optional<ListJoiner> joiner;
};

template <Form form>
Result<Value> format(Runtime& runtime, const Call& call) {
  ListFormat* format = TRY(this_formatter<ListFormat>(runtime, call));
  ValueList items(runtime);
  if (!call[0].is_undefined()) {
    TRY(for_each_item(runtime, call[0], [&](Value item) -> Result<void> {
      if (!item.is_string()) return throw_is_not(runtime, item, "a string");
      return items.append(item);
    }));
  }
  Output output(runtime, form);
  String* last = items.empty() ? nullptr : items[items.size() - 1].as_string();
  TRY(format->joiner->join(output, items.size(), last, [&](size_t index) {
    return output.add("element", items[index].as_string());
  }));
  return output.finish();
}

}  // namespace
}  // namespace intl

HUNCH_INTL_CLASS(ListFormat, list_format, 0, construct_only,
                 method("format", 1, intl::format<intl::Form::Text>),
                 method("formatToParts", 1, intl::format<intl::Form::Parts>));

}  // namespace hunch::internal::builtins
