// The line table of a source text.
#include "syntax/source.h"

#include <algorithm>
#include <utility>

namespace hunch::internal::syntax {

Source::Source(std::string name, std::u16string text)
    : name_(std::move(name)), text_(std::move(text)) {
  if (text_.starts_with(u'\uFEFF')) text_.erase(0, 1);
}

const std::vector<uint32_t>& Source::line_starts() const {
  if (!line_starts_.empty()) return line_starts_;
  line_starts_.push_back(0);
  for (uint32_t i = 0; i < text_.size(); i++) {
    if (text_[i] == '\r' && text_[i + 1] == '\n') continue;
    if (is_line_terminator(text_[i])) line_starts_.push_back(i + 1);
  }
  return line_starts_;
}

Location Source::locate(uint32_t offset) const {
  const std::vector<uint32_t>& starts = line_starts();
  auto next = std::upper_bound(starts.begin(), starts.end(), offset);
  return {static_cast<uint32_t>(next - starts.begin()), offset - next[-1] + 1};
}

std::u16string_view Source::line_text(uint32_t line) const {
  const std::vector<uint32_t>& starts = line_starts();
  if (line == 0 || line > starts.size()) return {};
  if (line == starts.size()) return text().substr(starts.back());
  std::u16string_view whole = slice(starts[line - 1], starts[line]);
  return whole.substr(0, whole.size() - (whole.ends_with(u"\r\n") ? 2 : 1));
}

}  // namespace hunch::internal::syntax
