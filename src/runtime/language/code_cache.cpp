// Finds code by its text, and decides how long to keep it.
#include "runtime/language/code_cache.h"

#include <algorithm>

#include "runtime/values/atom_table.h"
#include "syntax/parser.h"

namespace hunch::internal {
namespace {

constexpr size_t capacity = 1024;

}  // namespace

// Long texts that are alike at both ends replace each other.
uint64_t CodeCache::hash_of(const Place& place, Characters text) const {
  constexpr uint32_t hashed_length = 512;
  uint32_t head = std::min(text.length(), hashed_length);
  uint32_t tail = std::max(head, text.length() - head);
  uint64_t hash = uint64_t{hash_characters(runtime_, text.slice(0, head))} << 32 |
                  hash_characters(runtime_, text.slice(tail, text.length()));
  return hash + text.length() + reinterpret_cast<uintptr_t>(place.owner) + place.detail;
}

CodeCache::Found CodeCache::find(const Place& place, Characters text) {
  auto found = entries_.find(hash_of(place, text));
  if (found == entries_.end()) return {};
  Entry& entry = found->second;
  if (entry.place != place || !(text == Characters(entry.code->source().text()))) return {};
  entry.was_reused = true;
  return {entry.code, ++entry.reuse_count};
}

void CodeCache::add(const Place& place, FunctionCode* code) {
  // Each evaluation of a tagged template has its own array of strings, which code would keep.
  if (code->script()->parsed->has_tagged_template()) return;
  if (entries_.size() == capacity) make_room();
  entries_.insert_or_assign(hash_of(place, code->source().text()), Entry{place, code});
}

void CodeCache::make_room() {
  std::erase_if(entries_, [](const auto& item) { return !item.second.was_reused; });
  // Those that are left must be reused again to outlast the next time.
  for (auto& [hash, entry] : entries_) entry.was_reused = false;
  while (entries_.size() > capacity - capacity / 4) entries_.erase(entries_.begin());
}

void CodeCache::trace_roots(Tracer& tracer) {
  texts.trace_roots(tracer);
  if (tracer.is_full_collection()) {
    std::erase_if(entries_, [](const auto& item) { return !item.second.was_reused; });
  }
  for (const auto& [hash, entry] : entries_) {
    tracer.visit(entry.place.referrer);
    tracer.visit_ephemeron(entry.place.owner, Value(entry.code).bits());
  }
}

void CodeCache::drop_dead_roots(Tracer& tracer) {
  texts.drop_dead_roots(tracer);
  std::erase_if(entries_,
                [&](const auto& item) { return !tracer.is_marked(item.second.place.owner); });
  if (!tracer.is_full_collection()) return;
  for (auto& [hash, entry] : entries_) entry.was_reused = false;
}

}  // namespace hunch::internal
