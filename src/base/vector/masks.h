// Choices without branches, for loops that are to be vectorized.
#pragma once

namespace hunch::internal {

// All ones or all zeros. Unlike `&&` and `?:`, masks tempt no compiler to branch.
template <typename T>
T mask(bool condition) {
  return static_cast<T>(-static_cast<T>(condition));
}
template <typename T>
T choose(bool condition, T first, T second) {
  return static_cast<T>((first & mask<T>(condition)) | (second & ~mask<T>(condition)));
}

}  // namespace hunch::internal
