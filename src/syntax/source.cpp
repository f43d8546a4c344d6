// Finds lines and columns in a source text.
#include "syntax/source.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/utf.h"

namespace hunch::internal::syntax {

namespace {

constexpr std::u16string_view directive = u"//# sourceURL=";

// It has no branch, so that a loop of it takes many units at a time.
bool ends_line(const char16_t* unit) {
  int is_lone_return = int{unit[0] == '\r'} & int{unit[1] != '\n'};
  return (int{unit[0] == '\n'} | is_lone_return | int{(unit[0] | 1) == 0x2029}) != 0;
}

}  // namespace

Source::Source(std::string name, std::u16string text)
    : name_(std::move(name)), text_(std::move(text)) {
  if (text_.starts_with(u'\uFEFF')) text_.erase(0, 1);
}

Source::Source(std::string name, std::string_view utf8, std::shared_ptr<const void> owner)
    : name_(std::move(name)), utf8_(utf8), utf8_owner_(std::move(owner)) {
  if (constexpr std::string_view mark = "\xef\xbb\xbf"; utf8_.starts_with(mark)) {
    utf8_.remove_prefix(mark.size());
  }
}

void Source::convert() const {
  text_ = utf8_to_utf16(utf8_);
  // It has room for a unit for each byte, and only its length may be charged.
  if (text_.size() < utf8_.size() - utf8_.size() / 8) text_.shrink_to_fit();
  utf8_ = {};
  utf8_owner_ = nullptr;
}

void Source::note_directive(uint32_t offset) const {
  std::u16string_view rest = text().substr(offset);
  if (!rest.starts_with(directive)) return;
  rest.remove_prefix(directive.size());
  if (!url_.empty() && rest.data() <= url_.data()) return;
  url_ = rest.substr(0, rest.find_first_of(u" \t\r\n\u2028\u2029"));
}

std::vector<uint32_t> Source::directives() const {
  if (url_.empty()) return {};
  return {static_cast<uint32_t>(url_.data() - text_.data() - directive.size())};
}

std::string Source::shown_name() const {
  constexpr size_t longest = 4096;
  return url_.empty() ? name_ : utf16_to_utf8(url_.substr(0, longest));
}

Location Source::step(Location location, uint32_t offset) const {
  if (ends_line(&text_[offset])) return {location.line + 1, 1};
  return {location.line, location.column + 1};
}

const std::vector<Location>& Source::milestones() const {
  if (!milestones_.empty()) return milestones_;
  size_t size = text().size();
  milestones_.reserve(size / milestone_distance + 1);
  Location location;
  for (size_t offset = 0;; offset += milestone_distance) {
    milestones_.push_back(location);
    if (offset + milestone_distance > size) return milestones_;
    const char16_t* units = text_.data() + offset;
    uint16_t line_count = 0;
    for (size_t i = 0; i < milestone_distance; i++) line_count += ends_line(units + i);
    uint32_t rest = line_count != 0 ? 0 : milestone_distance;
    while (rest != milestone_distance && !ends_line(units + milestone_distance - 1 - rest)) rest++;
    location = {location.line + line_count, (line_count != 0 ? 1 : location.column) + rest};
  }
}

Location Source::locate(uint32_t offset) const {
  uint32_t end = std::min<size_t>(offset, text().size());
  Location location = milestones()[end / milestone_distance];
  for (uint32_t next = end - end % milestone_distance; next < end; next++)
    location = step(location, next);
  return location;
}

std::u16string_view Source::line_text(uint32_t line) const {
  auto start_of = [this](uint32_t wanted) -> std::optional<uint32_t> {
    auto milestone = std::ranges::lower_bound(milestones(), wanted, {}, &Location::line);
    if (milestone != milestones_.begin()) --milestone;
    Location location = *milestone;
    auto offset = static_cast<uint32_t>(milestone - milestones_.begin()) * milestone_distance;
    while (location.line < wanted && offset < text_.size()) location = step(location, offset++);
    return location.line == wanted ? std::optional(offset) : std::nullopt;
  };
  std::optional<uint32_t> start = start_of(line);
  if (!start) return {};
  std::optional<uint32_t> next = start_of(line + 1);
  if (!next) return text().substr(*start);
  std::u16string_view whole = slice(*start, *next);
  return whole.substr(0, whole.size() - (whole.ends_with(u"\r\n") ? 2 : 1));
}

}  // namespace hunch::internal::syntax
