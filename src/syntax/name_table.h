// Interns the names of one script.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/arena.h"
#include "base/charged.h"
#include "syntax/name.h"

namespace hunch::internal::syntax {

// No identifier can spell these, so pseudo-variables clash with nothing.
struct SpecialNames {
  const Name* empty;
  const Name* arguments;  // the exception: an ordinary identifier
  const Name* this_value;
  const Name* new_target;
  const Name* home_object;
  const Name* active_function;
};

// Takes a unit at a time, so that the lexer can hash a word while it looks for its end.
class NameHash {
 public:
  void add(char16_t unit) { state_ = (state_ + unit) * 0x9e3779b97f4a7c15; }
  uint32_t value() const { return (state_ ^ state_ >> 29) * 0xbf58476d1ce4e5b9 >> 32; }

 private:
  uint64_t state_ = 1;
};

class NameTable {
 public:
  explicit NameTable(Arena& arena);

  // For text that outlives the table: a literal, or part of the source. A short one is copied all
  // the same, so that a lookup finds the name and its text in one cache line or two.
  const Name* intern(std::u16string_view text) { return intern(text, hash_of(text)); }
  const Name* intern(std::u16string_view text, NameHash hash) {
    return find_or_add(text, hash.value(), text.size() <= longest_copied);
  }
  const Name* intern_copy(std::u16string_view text) {
    return find_or_add(text, hash_of(text).value(), true);
  }
  // For text that has just been put in the table's arena, with the hash that its name once had.
  const Name* intern_in_place(std::u16string_view text, uint32_t hash) {
    return find_or_add(text, hash, false);
  }
  // Makes room for so many more.
  void reserve(size_t count);

  const SpecialNames& special() const { return special_; }

 private:
  static constexpr size_t longest_copied = 48;

  static NameHash hash_of(std::u16string_view text);
  const Name* find_or_add(std::u16string_view text, uint32_t hash, bool must_copy);
  const Name* add(size_t slot, std::u16string_view text, uint32_t hash, bool must_copy);

  Arena& arena_;
  // Open addressing; the size is a power of two. A slot has a name's address, and above that the
  // high half of its hash, which spares a visit to each other name on the way.
  ChargedVector<uint64_t> slots_;
  size_t count_ = 0;
  SpecialNames special_;
};

}  // namespace hunch::internal::syntax
