// Evaluating the same text at the same place again reuses its code, along with what has been learnt
// about it and compiled.
#pragma once

#include <unordered_map>

#include "runtime/functions/function_code.h"
#include "runtime/language/shared_texts.h"

namespace hunch::internal {

// An entry lasts until its owner dies, or a full collection finds that it has not been reused since
// the one before.
class CodeCache final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::CodeCache;
  explicit CodeCache(Runtime& runtime) : texts(runtime), runtime_(runtime) {}

  enum class Goal : uint8_t { Script, Eval, Function };
  struct Place {
    bool operator==(const Place&) const = default;

    Goal goal;
    Cell* owner;  // the code that calls a direct eval, or else the realm
    Cell* referrer;
    uint32_t detail =
        0;  // the index of a direct eval's call; the length of a function's parameters
  };

  struct Found {
    FunctionCode* code = nullptr;
    size_t reuse_count = 0;  // with this one
  };
  Found find(const Place& place, Characters text);
  void add(const Place& place, FunctionCode* code);

  void trace_roots(Tracer& tracer) override;
  void drop_dead_roots(Tracer& tracer) override;

  SharedTexts texts;  // what is the same in every realm

 private:
  struct Entry {
    Place place;
    FunctionCode* code;
    size_t reuse_count = 0;
    bool was_reused = false;
  };

  uint64_t hash_of(const Place& place, Characters text) const;
  void make_room();

  Runtime& runtime_;
  std::unordered_map<uint64_t, Entry> entries_;
};

}  // namespace hunch::internal
