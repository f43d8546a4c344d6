// What outlasts a handle scope: references, and the pointers and finalizers attached to objects.
#pragma once

#include <vector>

#include "base/charged.h"
#include "heap/tracer.h"
#include "hunch/hunch.h"
#include "runtime/values/value.h"

namespace hunch::internal::node_api {

class Environment;

struct Finalizer {
  napi_finalize function = nullptr;  // null for none
  void* data = nullptr;
  void* hint = nullptr;
};

struct Reference {
  enum class Kind : uint8_t {
    Free,
    Plain,
    Attachment,  // a wrap or an external: its target has its index, and its finalizer the pointer
    Deferred,
    Lender,  // its target is a `ValueArray` of one buffer, which uses the finalizer's bytes
  };
  static constexpr uint32_t none = UINT32_MAX;

  Value target;  // the hole once it is gone
  Finalizer finalizer;
  Environment* env = nullptr;
  uint32_t count = 0;  // it is weak at zero
  uint32_t generation = 0;
  // The list of its environment's, or that of the free ones.
  uint32_t newer = none;
  uint32_t older = none;
  Kind kind = Kind::Free;
  bool is_held =
      false;  // by the host, which must then delete it; otherwise it goes with its target
  bool is_young = false;
  bool is_hidden = false;  // its target is dead, and stays only for the destructors of C++

  bool has_target() const { return !target.is_hole() && !is_hidden; }
};

// There is one for each runtime, so a reference can take a value from one context to another. A
// `napi_ref` is an index and a generation. Adding a reference may move the others.
class ReferenceTable {
 public:
  ReferenceTable(Limits& limits, uint32_t seed) : seed_(seed), charge_(limits) {}

  Reference& add(Environment& env, Reference::Kind kind, Value target, uint32_t count,
                 const Finalizer& finalizer, bool is_held);
  // A finalizer that is due already.
  void add_dead(Environment& env, const Finalizer& finalizer) {
    dead_.push_back(
        handle_of(add(env, Reference::Kind::Plain, Value::hole(), 0, finalizer, false)));
  }
  void remove(Reference& reference);

  uint32_t index_of(const Reference& reference) const { return &reference - entries_.data(); }
  Reference& at(uint32_t index) { return entries_[index]; }
  napi_ref handle_of(const Reference& reference) const {
    return reinterpret_cast<napi_ref>(uint64_t{reference.generation} << 32 |
                                      (index_of(reference) + 1));
  }
  // Null if the handle is null, or the reference was removed.
  Reference* find(const void* handle) {
    auto bits = reinterpret_cast<uint64_t>(handle);
    uint32_t index = static_cast<uint32_t>(bits) - 1;
    bool exists = index < entries_.size() && entries_[index].generation == bits >> 32 &&
                  entries_[index].kind != Reference::Kind::Free;
    return exists ? &entries_[index] : nullptr;
  }

  bool has_dead() const { return !dead_.empty(); }
  void put_back_dead(napi_ref ref) { dead_.push_back(ref); }
  // Those with a finalizer whose target has died. They may have been removed since.
  void take_dead(std::vector<napi_ref>& dead) {
    dead.clear();
    dead.swap(dead_);
  }

  void trace(Tracer& tracer);
  void hide_unmarked(Tracer& tracer);
  void drop_dead(Tracer& tracer);

 private:
  template <typename Action>
  void for_each_at_risk(Tracer& tracer, Action action);
  void update_charge();

  std::vector<Reference> entries_;
  std::vector<uint32_t> young_;   // the indexes that were given out since the last collection
  bool has_young_roots_ = false;  // whether any of those is, or may become, strong
  std::vector<napi_ref> dead_;
  uint32_t first_free_ = Reference::none;
  size_t size_ = 0;
  const uint32_t seed_;
  Charge charge_;
};

}  // namespace hunch::internal::node_api
