// The properties that \p{...} may name.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "regexp/code_point_set.h"

namespace hunch::internal::regexp {

// What a character class matches. Only the `v` flag allows strings, whose length is never one.
struct ClassContents {
  CodePointSet code_points;
  std::set<std::u32string> strings;
};

class UnicodeProperty {
 public:
  // For \p{name=value}, or \p{value} if the name is empty. The spelling must be exact.
  static std::optional<UnicodeProperty> find(const std::string& name, const std::string& value);

  bool has_strings() const;
  // Slow for the first use of a property in a process.
  ClassContents contents() const;

 private:
  UnicodeProperty(int property, int value) : property_(property), value_(value) {}

  int property_;
  int value_;
};

}  // namespace hunch::internal::regexp
