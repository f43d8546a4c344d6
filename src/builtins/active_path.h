// The objects that a recursive walk is inside of, so that it can tell when it meets one again.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <set>

namespace hunch::internal {
class Object;
}

namespace hunch::internal::builtins {

// The walk's native frames keep the objects alive, and their size bounds this one's.
class ActivePath {
 public:
  size_t depth() const { return depth_; }

  // False if the walk is inside of it already.
  [[nodiscard]] bool enter(const Object* object) {
    auto* end = outermost_.begin() + std::min(depth_, outermost_.size());
    if (std::find(outermost_.begin(), end, object) != end) return false;
    if (depth_ < outermost_.size()) {
      *end = object;
    } else if (!deeper_.insert(object).second) {
      return false;
    }
    depth_++;
    return true;
  }
  // The one that was entered last.
  void leave(const Object* object) {
    if (--depth_ >= outermost_.size()) deeper_.erase(object);
  }

 private:
  std::array<const Object*, 32> outermost_;  // as many as `depth_` are set
  std::set<const Object*> deeper_;
  size_t depth_ = 0;
};

}  // namespace hunch::internal::builtins
