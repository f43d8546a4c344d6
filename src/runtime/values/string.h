// Strings: Latin-1 or UTF-16, stored in place, borrowed from another string, or as a rope.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/bytes.h"
#include "runtime/result.h"

namespace hunch::internal {

class Runtime;
class Tracer;

// The characters of a flat string. It keeps the string's storage alive while it is on the stack.
class Characters {
 public:
  Characters(const uint8_t* data, uint32_t length) : data_(data), size_(length) {}
  Characters(const char16_t* data, uint32_t length) : data_(data), size_(length | wide_bit) {}
  Characters(std::string_view latin1)
      : Characters(reinterpret_cast<const uint8_t*>(latin1.data()), latin1.size()) {}
  Characters(std::u16string_view text) : Characters(text.data(), text.size()) {}

  uint32_t length() const { return static_cast<uint32_t>(size_); }
  bool is_wide() const { return size_ >= wide_bit; }
  const uint8_t* narrow() const { return static_cast<const uint8_t*>(data_); }
  const char16_t* wide() const { return static_cast<const char16_t*>(data_); }
  char16_t operator[](uint32_t index) const { return is_wide() ? wide()[index] : narrow()[index]; }
  Characters slice(uint32_t start, uint32_t end) const {
    return is_wide() ? Characters(wide() + start, end - start)
                     : Characters(narrow() + start, end - start);
  }
  // Calls a generic function with a pointer to the first character.
  template <typename Function>
  auto visit(Function function) const {
    return is_wide() ? function(wide()) : function(narrow());
  }
  bool operator==(const Characters& other) const {
    if (length() != other.length()) return false;
    if (is_wide() != other.is_wide()) return equal_in_either_width(*this, other);
    return equal_bytes(data_, other.data_, size_t{length()} << is_wide());
  }
  // Whether every character is Latin-1.
  bool fits_narrow() const { return !is_wide() || all_are_latin1(wide(), length()); }
  bool is_ascii() const;
  void copy_to(uint8_t* destination) const {
    is_wide() ? convert(wide(), length(), destination) : copy_bytes(destination, data_, length());
  }
  void copy_to(char16_t* destination) const {
    is_wide() ? copy_bytes(destination, data_, size_t{length()} * 2)
              : convert(narrow(), length(), destination);
  }

 private:
  static constexpr uint64_t wide_bit = uint64_t{1} << 32;

  // These are static so that no caller has to keep its `Characters` in memory.
  static bool equal_in_either_width(Characters left, Characters right);
  static bool all_are_latin1(const char16_t* units, size_t length);
  static void convert(const char16_t* from, size_t length, uint8_t* to);
  static void convert(const uint8_t* from, size_t length, char16_t* to);

  const void* data_;
  // The length and the width share a word: passing two narrow fields in one register makes the
  // compiler store them apart and load them together, which stalls.
  uint64_t size_;
};

class String : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::String;
  static constexpr uint32_t max_length = (1u << 29) - 24;
  enum Flags : uint8_t {
    Wide = 1,  // its characters may all be Latin-1 even so
    Atom = 2,  // interned: no other atom has the same characters
    // It is, or its first part is, a flattened rope. Appending to that may need no copy of it.
    StartsWithBuffer = 4,
    // In a rope, these bits count the ropes down its left side, and wrap around.
    OneAppend = 8,
    AppendCount = 0xf8,
  };

  // These copy, and narrow UTF-16 text where they can. They are for text of a modest size; what a
  // script can make huge goes through the next three, or a `StringBuilder`.
  static String* create(Runtime& runtime, Characters characters);
  static String* from_utf8(Runtime& runtime, std::string_view text);
  static Result<String*> try_create(Runtime& runtime, Characters characters);
  // The caller fills in the characters.
  static Result<String*> allocate_narrow(Runtime& runtime, size_t length, uint8_t*& characters);
  static Result<String*> allocate_wide(Runtime& runtime, size_t length, char16_t*& characters);
  // Latin-1 characters come from a table of atoms.
  static String* from_code_unit(Runtime& runtime, char16_t unit);
  static Result<String*> concatenate(Runtime& runtime, String* left, String* right);
  static Exception throw_invalid_length(Runtime& runtime);
  String* substring(uint32_t start, uint32_t end);

  uint32_t length() const { return length_; }
  bool is_wide() const { return (flags_ & Wide) != 0; }
  bool is_atom() const { return (flags_ & Atom) != 0; }
  bool is_rope() const { return characters_ == nullptr; }

  // Flattening copies a rope, and may collect. A string that comes from a script passes through
  // this, or `to_string`, before its `characters`, a substring or its atom are taken.
  Result<String*> flat() { return HUNCH_LIKELY(!is_rope()) ? this : flatten_or_throw(); }
  // False if the budget is overdrawn, or the script must stop. Either way the next poll sees to it.
  bool try_flatten();
  // This flattens too, and cannot fail. The `RopeReserve` holds room for one rope only.
  Characters characters() {
    if (HUNCH_UNLIKELY(is_rope())) flatten();
    return is_wide() ? Characters(static_cast<const char16_t*>(characters_), length_)
                     : Characters(static_cast<const uint8_t*>(characters_), length_);
  }

  // These are safe for any string: they read a rope in place if they cannot flatten it.
  char16_t at(uint32_t index) {
    return HUNCH_LIKELY(!is_rope()) ? characters()[index] : rope_at(index);
  }
  uint32_t hash() { return hash_ != 0 ? hash_ : compute_hash(); }
  bool equals(String* other) {
    if (this == other) return true;
    if (length_ != other->length_ || (flags_ & other->flags_ & Atom) != 0) return false;
    // No rope is this short.
    bool is_simple = length_ <= 16 && ((flags_ | other->flags_) & Wide) == 0;
    return is_simple ? equal_bytes(characters_, other->characters_, length_) : equals_slowly(other);
  }
  bool equals(std::string_view ascii) { return length_ == ascii.size() && characters() == ascii; }
  int compare(String* other);
  std::string to_utf8();
  std::u16string to_utf16();
  // Leaves a rope as it is. A narrow destination is for a narrow string.
  template <typename Char>
  void copy_to(Char* destination) {
    is_rope() ? copy_leaves(destination, nullptr) : characters().copy_to(destination);
  }
  // For a message: UTF-8, with "..." for what follows so many characters, at most 1024.
  std::string excerpt(uint32_t longest);

  // The atom with these characters. A string remembers it, so only the first call looks it up.
  String* intern() { return is_atom() ? this : intern_slowly(); }
  static String* intern(Runtime& runtime, Characters characters);

  static constexpr int32_t length_offset = 8;
  static constexpr int32_t characters_offset = 16;  // null in a rope

  void trace(Tracer& tracer);

 private:
  friend class AtomTable;
  friend class StringReader;
  static constexpr size_t in_place_offset = 28;

  // The first three are in string_layout.h.
  inline String(Runtime& runtime, Tracing tracing, uint32_t length, uint8_t flags);
  static inline size_t in_place_size(size_t length, bool is_wide);
  static inline String* construct_in_place(Runtime& runtime, void* memory, uint32_t length,
                                           bool is_wide);
  static Result<String*> allocate(Runtime& runtime, size_t length, bool is_wide);
  static String* copy(Runtime& runtime, Characters characters);
  template <typename Char>
  Char* in_place_characters() {
    return reinterpret_cast<Char*>(reinterpret_cast<uintptr_t>(this) + in_place_offset);
  }
  inline void fill_in_place(Characters characters);
  static String* concatenate_short(Runtime& runtime, String* left, String* right);
  static Result<String*> concatenate_long(Runtime& runtime, String* left, String* right);
  static inline String* make_rope(Runtime& runtime, String* left, String* right);
  static inline String* copy_narrow(Runtime& runtime, const uint8_t* characters, uint32_t length);
  bool is_in_place() const { return characters_ == &right_or_owner_; }

  String* left() const { return left_or_atom_.get_or_zeros(this); }
  String* right() const { return static_cast<String*>(right_or_owner_.get_or_zeros(this)); }
  Result<String*> flatten_or_throw();
  bool flatten(bool may_give_up = false);
  char16_t rope_at(uint32_t index);
  bool is_cheap_to_flatten();
  template <typename Char>
  void copy_leaves(Char* destination, const String* already_there);
  uint32_t compute_hash();
  bool equals_slowly(String* other);
  String* intern_slowly();

  uint32_t length_;
  uint32_t hash_ = 0;
  const void* characters_ = nullptr;
  CellRef<String> left_or_atom_;
  CellRef<Cell> right_or_owner_;  // characters stored in place start here instead
};

}  // namespace hunch::internal
