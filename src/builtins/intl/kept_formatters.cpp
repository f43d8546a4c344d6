// Keeps formatters, and lets go of those that have gone unused for longest.
#include "builtins/intl/kept_formatters.h"

namespace hunch::internal::builtins::intl {

ManagedCell* KeptFormatters::find(const std::string& key) {
  auto found = rows_.find(key);
  if (found == rows_.end()) return nullptr;
  found->second.time = ++clock_;
  return found->second.formatter;
}

void KeptFormatters::keep(const std::string& key, ManagedCell* formatter) {
  constexpr uint64_t capacity = 128;
  if (rows_.size() >= capacity) {
    std::erase_if(rows_, [&](const auto& row) { return clock_ - row.second.time > capacity / 2; });
  }
  rows_[key] = {formatter, ++clock_};
}

void KeptFormatters::trace_roots(Tracer& tracer) {
  for (const LastUse& last : last_uses_) tracer.visit_word(last.locales.bits());
  if (tracer.is_full_collection()) return;
  for (const LastUse& last : last_uses_) tracer.visit(last.formatter);
  for (const auto& [key, row] : rows_) tracer.visit(row.formatter);
}

void KeptFormatters::drop_dead_roots(Tracer& tracer) {
  if (!tracer.is_full_collection()) return;
  for (LastUse& last : last_uses_) {
    if (!tracer.is_marked(last.formatter)) last = {};
  }
  std::erase_if(rows_, [&](const auto& row) { return !tracer.is_marked(row.second.formatter); });
}

}  // namespace hunch::internal::builtins::intl
