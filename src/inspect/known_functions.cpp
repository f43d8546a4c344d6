#include "inspect/known_functions.h"

#include <algorithm>
#include <utility>

#include "syntax/source.h"

namespace hunch::internal::inspect {

namespace {

std::u16string_view text_of(const FunctionCode* code) {
  return code->source().slice(code->source_start(), code->source_end());
}

size_t hash_of(const FunctionCode* code) {
  // A long text is that of all the functions in it too.
  constexpr size_t most_read = 4096;
  std::u16string_view text = text_of(code);
  return std::hash<std::u16string_view>()(text.substr(0, most_read)) + text.size() +
         code->source_start() + std::hash<std::string>()(code->source().name());
}

// Contexts share the bytecode of a script, but not that of an `eval`.
bool are_copies(const FunctionCode* first, const FunctionCode* second) {
  return first->bytecode() == second->bytecode() ||
         (first->source_start() == second->source_start() &&
          first->source().name() == second->source().name() && text_of(first) == text_of(second) &&
          std::ranges::equal(first->bytecode()->code, second->bytecode()->code));
}

}  // namespace

FunctionCode*& KnownFunctions::first_copy_slot(const FunctionCode* code) {
  auto [entry, is_new] = first_copies_.try_emplace(code);
  if (is_new) young_.push_back(code);
  return entry->second;
}

FunctionCode* KnownFunctions::first_copy(FunctionCode* code) {
  if (code == recent_first_copy_) return code;
  if (code == nullptr || code->bytecode() == nullptr) {
    kept_.add(code);
    return code;
  }
  FunctionCode*& first = first_copy_slot(code);
  if (first != nullptr) return recent_first_copy_ = first;
  size_t hash = hash_of(code);
  auto [from, to] = by_hash_.equal_range(hash);
  auto found = std::find_if(from, to, [&](auto entry) { return are_copies(entry.second, code); });
  if (found == to) {
    found = by_hash_.emplace(hash, code);
    kept_.add(code);
  }
  return first = found->second;
}

bool KnownFunctions::is_first_compiled(FunctionCode* code) {
  FunctionCode* first = first_compiled_.try_emplace(first_copy(code), code).first->second;
  kept_.add(first);
  return first == code;
}

void KnownFunctions::drop_dead_roots(Tracer& tracer) {
  for (const FunctionCode* code : std::exchange(young_, {})) {
    if (!tracer.is_marked(code)) first_copies_.erase(code);
  }
  if (!tracer.is_full_collection()) return;
  std::erase_if(first_copies_, [&](const auto& entry) { return !tracer.is_marked(entry.first); });
}

}  // namespace hunch::internal::inspect
