// The text of a script, and the way from an offset in it to a line and a column.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hunch::internal::syntax {

// Both count from one. Columns count UTF-16 code units, as offsets do.
struct Location {
  uint32_t line = 1;
  uint32_t column = 1;
};

constexpr bool is_line_terminator(char32_t c) {
  return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029;
}

// Shared through std::shared_ptr<const Source>, by one thread at a time.
class Source : public std::enable_shared_from_this<Source> {
 public:
  // The parser refuses longer texts.
  static constexpr uint32_t max_length = 1U << 30;

  // The name is in UTF-8. A leading byte order mark is dropped.
  Source(std::string name, std::u16string text);
  // This one is converted when its text is first read. The owner is null if the bytes are never
  // freed. There may be no more than `max_length` of them.
  Source(std::string name, std::string_view utf8, std::shared_ptr<const void> owner);

  const std::string& name() const { return name_; }
  // Whether it is part of the web globals or of the shell, whose lines mean nothing to a user.
  bool is_library() const { return name_.starts_with("node:"); }
  // What stack traces call it: the name in its last `//# sourceURL=` comment, or else `name`.
  std::string shown_name() const;
  // For the lexer, which may pass the same comment many times. The offset is that of its `//`.
  void note_directive(uint32_t offset) const;
  // The offsets of those that count.
  std::vector<uint32_t> directives() const;
  // A zero follows the last character.
  std::u16string_view text() const {
    if (!utf8_.empty()) convert();
    return text_;
  }
  // Empty once it is converted.
  std::string_view unconverted() const { return utf8_; }
  // No less than the length of the text, which it does not convert.
  size_t length_bound() const { return text_.size() + utf8_.size(); }
  std::u16string_view slice(uint32_t start, uint32_t end) const {
    return text().substr(start, end - start);
  }

  Location locate(uint32_t offset) const;
  // Without its terminator. Empty if there is no such line.
  std::u16string_view line_text(uint32_t line) const;

 private:
  static constexpr uint32_t milestone_distance = 128;

  void convert() const;
  const std::vector<Location>& milestones() const;
  // From the location of the character at the offset, to that of the next.
  Location step(Location location, uint32_t offset) const;

  std::string name_;
  mutable std::u16string text_;
  mutable std::string_view utf8_;
  mutable std::shared_ptr<const void> utf8_owner_;
  mutable std::u16string_view url_;
  // The location of every so many characters, built on first use. Unlike a table of lines, it is
  // always much smaller than the text, so the memory budget can overlook it.
  mutable std::vector<Location> milestones_;
};

}  // namespace hunch::internal::syntax
