#include "inspect/explain/work.h"

#include <algorithm>
#include <string>

#include "runtime/functions/native_function.h"

namespace hunch::internal::inspect {

namespace {

using enum Work;

constexpr WorkWords all_words[] = {
    {Other, "other", "is given", "Do it less often: keep its result, or give it more at once."},
    {Searching, "searching", "searches",
     "Put the items in a Set, or in a Map by their key, once; then look each one up there.",
     "Go through the text once: search on from the last position, or split it and keep the parts "
     "in a Set."},
    {Visiting, "visiting", "goes through",
     "Do not go through all of them each time: keep a running result, or group them in a Map "
     "once."},
    {Copying, "copying", "copies",
     "Do not copy all of it each time: change one array, object or Map in place, as `push` does; "
     "collect the parts and join them once; or take only the part that is needed.",
     "Keep an index into the text, or collect the parts and join them once, instead of making a "
     "copy each time."},
    {Moving, "moving", "moves up to",
     "Add and remove at the end of the array, or build the result in one pass, as `filter` does. "
     "For a queue, keep an index of its front. To remove by value, use a Set."},
    {Sorting, "sorting", "sorts",
     "Sort once, after all items are in. To have the least at hand, keep a heap or a running "
     "minimum."},
    {ListingKeys, "listing-keys", "lists the keys of",
     "List the keys once and keep the list, or use a Map, which knows its `size` and `has`."},
    {Serializing, "serializing", "serializes",
     "Serialize once at the end, or only what has changed. To compare or copy, work on the values "
     "themselves."},
    {Parsing, "parsing", "parses", "Parse each text once, and keep the result."},
    {ChangingText, "changing-text", "rewrites",
     "Convert each text once, where it is made, and keep the result."},
    {Formatting, "formatting", "",
     "Make one `Intl` formatter or collator outside the loop and use that, and keep the results "
     "for values that repeat."},
    {MakingFormatter, "making-formatter", "", "Make it once, outside the loop, and use it again."},
    {Evaluating, "evaluating", "compiles",
     "Make the function once and keep it, and pass what varies as arguments."},
    {Matching, "matching", "matches against",
     "Match each text once and keep the result, or use one pattern in place of many."},
    {MakingPattern, "making-pattern", "",
     "Make each regular expression once, outside the loop, and keep it. For plain text, use "
     "`includes` or `===`."},
    {MakingError, "making-error", "", ""},
    {Throwing, "throwing", "", ""},
    {Deleting, "deleting", "", "Use a Map for keys that come and go, or assign `undefined`."},
    {ReadingClock, "reading-clock", "",
     "If this waits for a time to pass, await a timer instead. Otherwise read the clock once for a "
     "batch of work."},
    {Awaiting, "awaiting", "",
     "Await only what may have to wait: call plain functions in the loop, or await a batch at a "
     "time."},
    {CallingPackage, "calling-package", "",
     "Call it less often: do once, outside the loop, what gives the same result each time, and "
     "keep the objects that it takes and makes."},
};
static_assert([] {
  size_t index = 0;
  return std::ranges::all_of(
      all_words, [&](const WorkWords& row) { return static_cast<size_t>(row.work) == index++; });
}());

struct Names {
  Work work;
  std::string_view names;  // with a space on either side of each
};
constexpr Names builtins[] = {
    {Searching,
     " indexOf lastIndexOf includes find findIndex findLast findLastIndex some every filter "},
    {Visiting, " forEach map flatMap reduce reduceRight fill reverse groupBy "},
    {Copying,
     " slice concat flat toReversed toSpliced with from fromEntries assign union intersection "
     "difference symmetricDifference Map Set Uint8Array Int32Array Uint32Array Float32Array "
     "Float64Array structuredClone "},
    {Moving, " shift unshift splice copyWithin "},
    {Sorting, " sort toSorted "},
    {Serializing, " stringify join "},
    {Parsing, " parse Date split decodeURI decodeURIComponent "},
    {ChangingText,
     " toLowerCase toUpperCase normalize replace replaceAll encodeURI encodeURIComponent "},
    {Formatting, " localeCompare toLocaleString toLocaleDateString toLocaleTimeString "},
    {Evaluating, " eval Function "},
    {MakingPattern, " RegExp "},
    {MakingError, " captureStackTrace "},
    {ReadingClock, " now hrtime "},
};
constexpr std::string_view key_listers = " keys values entries getOwnPropertyNames ownKeys ";

}  // namespace

const WorkWords& words_for(Work work) { return all_words[static_cast<size_t>(work)]; }

Work work_of_builtin(Callable* builtin, std::string_view name) {
  std::string word = " " + std::string(name) + " ";
  if (auto* native = as_if<NativeFunction>(builtin)) {
    Intrinsic owner = native->owner();
    if (owner == Intrinsic::None) return Other;  // the host's, whatever it is called
    bool is_constructor = native->has_flags(Object::IsConstructor);
    if (is_constructor && name.ends_with("Error")) return MakingError;
    // What follows `Intl` among the intrinsics belongs to it.
    if (is_constructor && owner > Intrinsic::Intl) return MakingFormatter;
    bool is_reflective = owner == Intrinsic::ObjectConstructor || owner == Intrinsic::Reflect;
    if (is_reflective && key_listers.find(word) != key_listers.npos) return ListingKeys;
    if (owner == Intrinsic::TypedArrayPrototype && name == "set") return Copying;
  }
  for (auto [work, names] : builtins) {
    if (names.find(word) != names.npos) return work;
  }
  return Other;
}

}  // namespace hunch::internal::inspect
