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

class NameTable {
 public:
  explicit NameTable(Arena& arena);

  // For text that outlives the table: a literal, or part of the source.
  const Name* intern(std::u16string_view text) { return find_or_add(text, false); }
  const Name* intern_copy(std::u16string_view text) { return find_or_add(text, true); }

  const SpecialNames& special() const { return special_; }

 private:
  const Name* find_or_add(std::u16string_view text, bool must_copy);
  void grow();

  Arena& arena_;
  ChargedVector<const Name*> slots_;  // open addressing; the size is a power of two
  size_t count_ = 0;
  SpecialNames special_;
};

}  // namespace hunch::internal::syntax
