// Expands the `$` references of a replacement string.
#include "builtins/string/substitution.h"

#include "base/ascii.h"

namespace hunch::internal::builtins {
namespace {

constexpr uint32_t max_copied_length = 128;

// Reads `$1` or `$12` after the dollar sign, and moves `index` past it. Zero if it names no group.
uint32_t read_group_number(Characters text, uint32_t& index, uint32_t group_count) {
  uint32_t number = text[index] - '0';
  uint32_t digits = 1;
  if (index + 1 < text.length() && is_ascii_digit(text[index + 1])) {
    uint32_t longer = number * 10 + (text[index + 1] - '0');
    if (longer < group_count) {
      number = longer;
      digits = 2;
    }
  }
  if (number == 0 || number >= group_count) return 0;
  index += digits;
  return number;
}

}  // namespace

Result<void> Template::expand_references(Runtime& runtime, StringBuilder& builder,
                                         const SubstitutionSource& match) const {
  bool may_close_name = match.has_names;
  uint32_t index = 0;
  for (uint32_t dollar = first_dollar_; dollar < text_.length() - 1;
       dollar = find_unit(text_, '$', index)) {
    TRY(runtime.poll());
    if (dollar > index) builder.append(text_.slice(index, dollar));
    index = dollar + 1;
    char16_t kind = text_[index];
    uint32_t group = is_ascii_digit(kind) ? read_group_number(text_, index, match.group_count) : 0;
    uint32_t name_end = kind == '<' && may_close_name ? find_unit(text_, '>', index) : not_found;
    if (group != 0) {
      builder.append(match.group(group));
    } else if (name_end != not_found) {
      TRY(match.append_named_group(runtime, builder, string_->substring(index + 1, name_end)));
      index = name_end + 1;
    } else if (kind == '&' || kind == '`' || kind == '\'') {
      builder.append(kind == '&'   ? match.group(0)
                     : kind == '`' ? match.subject.slice(0, match.start)
                                   : match.subject.slice(match.end, match.subject.length()));
      index++;
    } else {
      builder.append('$');
      if (kind == '$') index++;
      if (kind == '<') may_close_name = false;
    }
  }
  if (index < text_.length()) builder.append(text_.slice(index, text_.length()));
  return {};
}

Result<String*> Template::expand(Runtime& runtime, const SubstitutionSource& match) const {
  if (!has_references()) return string_;
  StringBuilder builder(runtime);
  TRY(expand_references(runtime, builder, match));
  return builder.finish();
}

Result<String*> splice_string(Runtime& runtime, String* subject, uint32_t start, uint32_t end,
                              String* replacement) {
  uint32_t tail = subject->length() - end;
  if (start + tail == 0) return replacement;
  if (replacement->length() == 0 && (start == 0 || tail == 0)) {
    return start == 0 ? subject->substring(end, end + tail) : subject->substring(0, start);
  }
  if (subject->length() <= max_copied_length && replacement->length() <= max_copied_length) {
    Characters text = subject->characters();
    uint32_t middle = replacement->length();
    return create_string(runtime, start + middle + tail, text.is_wide() || replacement->is_wide(),
                         [&](auto* units) {
                           text.slice(0, start).copy_to(units);
                           replacement->copy_to(units + start);
                           text.slice(end, end + tail).copy_to(units + start + middle);
                         });
  }
  String* head = TRY(String::concatenate(runtime, subject->substring(0, start), replacement));
  return String::concatenate(runtime, head, subject->substring(end, subject->length()));
}

Result<String*> substitute_once(Runtime& runtime, String* subject, String* replacement,
                                const SubstitutionSource& match) {
  String* text = TRY(Template(replacement).expand(runtime, match));
  return splice_string(runtime, subject, match.start, match.end, text);
}

}  // namespace hunch::internal::builtins
