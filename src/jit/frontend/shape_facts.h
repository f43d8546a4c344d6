// The shapes that some values are known to have at one point of the graph being built.
#pragma once

#include <algorithm>
#include <array>

#include "jit/ir/graph.h"
#include "runtime/objects/shape.h"

namespace hunch::internal::jit {

// It holds the newest few. Forgetting one costs only a check, which value numbering may yet remove.
class ShapeFacts {
 public:
  struct Fact {
    Node* node;
    Shape* shape;
    bool is_stable;  // the code assumes that no object leaves the shape

    bool operator==(const Fact&) const = default;
  };

  Shape* find(const Node* node) const {
    for (uint32_t i = 0; i < size_; i++) {
      if (facts_[i].node == node) return facts_[i].shape;
    }
    return nullptr;
  }

  void add(Fact fact) {
    forget_if([&](const Fact& old) { return old.node == fact.node; });
    if (size_ == facts_.size()) std::shift_left(facts_.begin(), facts_.begin() + size_--, 1);
    facts_[size_++] = fact;
  }

  void forget_shape(const Shape* shape) {
    forget_if([&](const Fact& fact) { return fact.shape == shape; });
  }
  void forget_unstable() {
    forget_if([](const Fact& fact) { return !fact.is_stable; });
  }
  void intersect(const ShapeFacts& other) {
    forget_if([&](const Fact& fact) { return other.find(fact.node) != fact.shape; });
  }

 private:
  template <typename Predicate>
  void forget_if(Predicate predicate) {
    size_ = std::remove_if(facts_.begin(), facts_.begin() + size_, predicate) - facts_.begin();
  }

  std::array<Fact, 12> facts_ = {};
  uint32_t size_ = 0;
};

}  // namespace hunch::internal::jit
