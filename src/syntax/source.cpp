// Finds lines and columns in a source text.
#include "syntax/source.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/utf.h"

namespace hunch::internal::syntax {

namespace {
constexpr std::u16string_view directive = u"//# sourceURL=";
}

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
  char16_t c = text_[offset];
  bool ends_line = is_line_terminator(c) && (c != '\r' || text_[offset + 1] != '\n');
  return ends_line ? Location{location.line + 1, 1} : Location{location.line, location.column + 1};
}

const std::vector<Location>& Source::milestones() const {
  if (!milestones_.empty()) return milestones_;
  Location location;
  size_t size = text().size();
  for (uint32_t offset = 0;;) {
    milestones_.push_back(location);
    uint32_t next = offset + milestone_distance;
    if (next > size) return milestones_;
    while (offset < next) location = step(location, offset++);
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
