// Evaluating the same text at the same place again reuses its code, along with what has been learnt
// about it and compiled.
#pragma once

#include <algorithm>
#include <array>

#include "runtime/functions/function_code.h"
#include "runtime/values/atom_table.h"
#include "syntax/source.h"

namespace hunch::internal {

// An entry lasts until its owner dies, or a full collection finds that it has not been reused since
// the one before.
class CodeCache final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::CodeCache;
  explicit CodeCache(Runtime& runtime) : runtime_(runtime) {}

  struct Place {
    static constexpr uint32_t script = UINT32_MAX;
    bool operator==(const Place&) const = default;

    Cell* owner = nullptr;    // the code that calls a direct eval, or else the realm
    uint32_t call_index = 0;  // of a direct eval, or `script`
    Cell* referrer = nullptr;
  };

  FunctionCode* find(const Place& place, Characters text) {
    Entry& entry = entry_for(place, text);
    if (entry.code == nullptr || entry.place != place) return nullptr;
    if (!(text == Characters(entry.code->source().text()))) return nullptr;
    entry.was_reused = true;
    return entry.code;
  }

  void add(const Place& place, FunctionCode* code) {
    std::u16string_view text = code->source().text();
    // Each evaluation of a tagged template has its own array of strings, which code would keep.
    if (text.find(u'`') == std::u16string_view::npos) entry_for(place, text) = {place, code};
  }

  void trace_roots(Tracer& tracer) override {
    for (Entry& entry : entries_) {
      if (tracer.is_full_collection() && !entry.was_reused) entry = {};
      if (entry.code == nullptr) continue;
      tracer.visit(entry.place.referrer);
      tracer.visit_ephemeron(entry.place.owner, Value(entry.code).bits());
    }
  }

  void drop_dead_roots(Tracer& tracer) override {
    for (Entry& entry : entries_) {
      if (!tracer.is_marked(entry.place.owner)) entry = {};
      if (tracer.is_full_collection()) entry.was_reused = false;
    }
  }

 private:
  struct Entry {
    Place place;
    FunctionCode* code = nullptr;
    bool was_reused = false;
  };

  Entry& entry_for(const Place& place, Characters text) {
    constexpr uint32_t hashed_length = 1024;
    size_t hash = hash_characters(runtime_, text.slice(0, std::min(text.length(), hashed_length)));
    hash += text.length() + reinterpret_cast<uintptr_t>(place.owner) / 16 + place.call_index;
    return entries_[hash % entries_.size()];
  }

  Runtime& runtime_;
  std::array<Entry, 251> entries_;
};

}  // namespace hunch::internal
