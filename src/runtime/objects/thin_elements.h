// Bounds the memory of dense elements that are mostly holes.
#pragma once

#include <vector>

#include "runtime/objects/object.h"
#include "runtime/runtime.h"

namespace hunch::internal {

// A first store far from zero may be the start of an array that is filled backwards, or of a lookup
// table; both are far faster when dense. Or it may be one of a million objects with an id for a
// key, which must not take kilobytes each. Nothing tells them apart, so elements get to be dense on
// trust, until those that are alive and have stayed thin use up an allowance.
class ThinElements final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::ThinElements;
  // Elements are thin with fewer than one in so many present.
  static constexpr uint64_t ratio = 16;

  // Arrays have their own, so that other objects cannot use it up.
  class Allowance {
   public:
    bool has_room_for(uint32_t capacity);
    void add(Elements* elements);

   private:
    friend ThinElements;
    void forget_filled();
    void forget_dead(Tracer& tracer);

    std::vector<Elements*> unexamined_;  // both hold them weakly
    std::vector<Elements*> found_thin_;
    size_t total_capacity_ = 0;
  };

  explicit ThinElements(Runtime& runtime) {}

  Allowance& allowance_for(const Object* object) {
    return object->kind() == CellKind::Array ? of_arrays_ : of_others_;
  }
  void drop_dead_roots(Tracer& tracer) override;

 private:
  Allowance of_arrays_;
  Allowance of_others_;
};

}  // namespace hunch::internal
