// Finds the names of properties from the host's text, which is mostly one of a few literals.
#pragma once

#include <array>
#include <string_view>

#include "runtime/values/atom_table.h"

namespace hunch::internal {

class KeyCache {
 public:
  // Null if there is no such atom yet, or the text is long, is not ASCII or may be an index.
  String* find(Runtime& runtime, std::string_view text) {
    constexpr size_t longest = 64;
    if (text.empty() || text.size() > longest) return nullptr;
    Entry& entry = entries_[(text.size() + 5 * size_t{byte_of(text.front())} +
                             3 * size_t{byte_of(text.back())}) %
                            entries_.size()];
    if (entry.length != text.size()) return refill(runtime, entry, text);
    const uint8_t* characters = entry.atom->characters().narrow();
    // They are too short for a call of `memcmp` to pay.
    for (size_t i = 0; i < text.size(); i++) {
      if (characters[i] != byte_of(text[i])) return refill(runtime, entry, text);
    }
    return entry.atom;
  }
  // It holds its atoms weakly.
  void drop_dead(const Tracer& tracer) {
    for (Entry& entry : entries_) {
      if (!tracer.is_marked(entry.atom)) entry = {};
    }
  }

 private:
  struct Entry {
    String* atom = nullptr;
    size_t length = 0;
  };

  static uint8_t byte_of(char character) { return static_cast<uint8_t>(character); }
  [[gnu::noinline]] static String* refill(Runtime& runtime, Entry& entry, std::string_view text) {
    if ((text[0] >= '0' && text[0] <= '9') || !Characters(text).is_ascii()) return nullptr;
    String* atom = runtime.service<AtomTable>().find(text, hash_characters(runtime, text));
    if (atom != nullptr && !atom->is_wide()) entry = {atom, text.size()};
    return atom;
  }

  std::array<Entry, 64> entries_;
};

}  // namespace hunch::internal
