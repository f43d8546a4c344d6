// The kinds of work that built-ins do, and the words for each.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/functions/call.h"

namespace hunch::internal::inspect {

enum class Work : uint8_t {
  Other,
  Searching,
  Visiting,
  Copying,
  Moving,
  Sorting,
  ListingKeys,
  Serializing,
  Parsing,
  ChangingText,
  Formatting,
  MakingFormatter,
  Evaluating,
  Matching,
  MakingPattern,
  MakingError,
  Throwing,
  Deleting,
  ReadingClock,
  Awaiting,
  CallingPackage,
};

struct WorkWords {
  Work work;
  std::string_view name;  // for the JSON
  // What it does to its input: "searches". Empty if the input's size says nothing.
  std::string_view verb;
  std::string_view advice;           // for where it is done many times
  std::string_view advice_for_text;  // if that differs for a string
};
const WorkWords& words_for(Work work);

// Of a built-in, or a function of the shell's library. `Other` for one that is not listed, which is
// measured all the same.
Work work_of_builtin(Callable* builtin, std::string_view name);

}  // namespace hunch::internal::inspect
