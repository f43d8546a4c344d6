// Turns ICU's nested fields into a flat list of parts.
#include "builtins/intl/output.h"

#include <algorithm>

namespace hunch::internal::builtins::intl {
namespace {

using Span = Output::Span;

// Null if the position lies in none.
const Span* innermost_at(const std::vector<Span>& spans, int32_t position) {
  const Span* found = nullptr;
  for (const Span& span : spans) {
    if (position < span.start || position >= span.end) continue;
    if (found == nullptr || span.end - span.start < found->end - found->start) found = &span;
  }
  return found;
}

// Cuts the text wherever the innermost field or the source changes, and calls
// `Result<void> add(type, source, text)` for each piece.
template <typename Add>
Result<void> for_each_piece(std::u16string_view text, std::vector<Span> fields,
                            const std::vector<Span>& sources, Add add) {
  // Painting the longer ones first takes linear time, even for a number with thousands of groups.
  std::ranges::sort(fields, std::greater(), [](Span span) { return span.end - span.start; });
  std::vector<const Span*> painted(text.size());
  for (const Span& field : fields) {
    std::fill(painted.begin() + field.start, painted.begin() + field.end, &field);
  }
  for (size_t start = 0, end = 0; start < text.size(); start = end) {
    const Span* field = painted[start];
    const Span* source = innermost_at(sources, start);
    while (end < text.size() && painted[end] == field && innermost_at(sources, end) == source)
      end++;
    TRY(add(field ? field->name : "literal", source ? source->name : "shared",
            text.substr(start, end - start)));
  }
  return {};
}

}  // namespace

Output::Output(Runtime& runtime, Form form) : runtime_(runtime), text_(runtime) {
  if (form == Form::Parts) parts_ = Array::create(runtime);
}

Result<void> Output::add(std::string_view type, std::u16string_view text) {
  if (text.empty()) return {};
  if (wants_parts()) return add(type, TRY(String::try_create(runtime_, text)));
  text_.append(text);
  return {};
}

Result<void> Output::add(std::string_view type, String* text) {
  TRY(runtime_.poll());
  if (!wants_parts()) {
    text_.append(text);
    return {};
  }
  Object* part = Object::create(runtime_);
  part->define_directly(PropertyKey::from_ascii(runtime_, "type"), String::intern(runtime_, type));
  part->define_directly(runtime_.names.value, text);
  if (!label_value_.empty()) {
    part->define_directly(PropertyKey::from_ascii(runtime_, label_name_),
                          String::intern(runtime_, label_value_));
  }
  return parts_->append(runtime_, part);
}

Result<void> Output::add(std::u16string_view text, std::vector<Span> fields) {
  return for_each_piece(text, std::move(fields), {},
                        [&](std::string_view type, std::string_view, std::u16string_view piece) {
                          return add(type, piece);
                        });
}

Result<void> Output::add_range(std::u16string_view text, std::vector<Span> fields,
                               const std::vector<Span>& sources) {
  return for_each_piece(text, std::move(fields), sources,
                        [&](std::string_view type, std::string_view source, auto piece) {
                          label("source", source);
                          return add(type, piece);
                        });
}

Result<Value> Output::finish() {
  if (wants_parts()) return parts_;
  return text_.finish();
}

std::vector<Span> fields_of(const icu::FormattedValue& value, UFieldCategory category,
                            Output::FieldNamer namer) {
  UErrorCode status = U_ZERO_ERROR;
  std::u16string_view text = text_of(value, status);
  icu::ConstrainedFieldPosition position;
  std::vector<Span> spans;
  while (value.nextPosition(position, status)) {
    // If it is told to keep to one category, ICU 72 misses a field that starts a span.
    if (position.getCategory() != category) continue;
    int32_t start = position.getStart();
    int32_t end = position.getLimit();
    spans.push_back({start, end, namer(position.getField(), text.substr(start, end - start))});
  }
  return spans;
}

std::vector<Span> sources_of(const icu::FormattedValue& value, UFieldCategory category) {
  return fields_of(value, category, [](int32_t field, std::u16string_view) -> std::string_view {
    return field == 0 ? "startRange" : "endRange";
  });
}

std::u16string_view text_of(const icu::FormattedValue& value, UErrorCode& status) {
  // This is an alias for the characters in the value.
  icu::UnicodeString alias = value.toTempString(status);
  return U_SUCCESS(status) ? view_of(alias) : std::u16string_view();
}

}  // namespace hunch::internal::builtins::intl
