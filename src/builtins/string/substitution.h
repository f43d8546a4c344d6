// Putting replacements into a string, for `replace` with a string or with a RegExp.
#pragma once

#include "builtins/string/text.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {

// The match that `$&`, `$1` and the rest refer to. This class is one without groups.
class SubstitutionSource {
 public:
  SubstitutionSource(Characters text, uint32_t from, uint32_t to, uint32_t groups = 1,
                     bool is_named = false)
      : subject(text), start(from), end(to), group_count(groups), has_names(is_named) {}

  // Empty if it took no part. Group 0 is the whole match.
  virtual Characters group(uint32_t index) const { return subject.slice(start, end); }
  virtual Result<void> append_named_group(Runtime& runtime, StringBuilder& builder,
                                          String* name) const {
    return {};
  }

  const Characters subject;
  const uint32_t start;
  const uint32_t end;
  const uint32_t group_count;
  const bool has_names;
};

// A replacement string. Expanding it is GetSubstitution.
class Template {
 public:
  explicit Template(String* string)
      : string_(string), text_(string->characters()), first_dollar_(find_unit(text_, '$', 0)) {}

  bool has_references() const { return first_dollar_ != not_found; }

  // For one that has some.
  Result<void> expand_references(Runtime& runtime, StringBuilder& builder,
                                 const SubstitutionSource& match) const;

  Result<String*> expand(Runtime& runtime, const SubstitutionSource& match) const;

 private:
  String* string_;
  Characters text_;
  uint32_t first_dollar_;
};

// Copies a string from left to right, leaving out the parts that are replaced.
class Splicer {
 public:
  Splicer(Runtime& runtime, String* subject) : text_(subject->characters()), builder_(runtime) {}

  Characters text() const { return text_; }
  // The end of the last replaced part, which may be past the end of the text.
  uint32_t position() const { return position_; }

  // The caller appends the replacement.
  StringBuilder& replace(uint32_t start, uint32_t end) {
    if (start > position_) builder_.append(text_.slice(position_, start));
    position_ = end;
    return builder_;
  }
  Result<String*> finish() { return replace(text_.length(), text_.length()).finish(); }

 private:
  Characters text_;
  StringBuilder builder_;
  uint32_t position_ = 0;
};

// With one part replaced. The rest of a long subject is shared, not copied.
Result<String*> splice_string(Runtime& runtime, String* subject, uint32_t start, uint32_t end,
                              String* replacement);
Result<String*> substitute_once(Runtime& runtime, String* subject, String* replacement,
                                const SubstitutionSource& match);

}  // namespace hunch::internal::builtins
