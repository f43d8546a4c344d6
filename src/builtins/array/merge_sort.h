// A stable sort for a comparison that may throw, or contradict itself.
//
// It finds the runs that are already in order, so sorted or reversed input takes n comparisons.
// Whenever it compares, each item is in `items`, in `scratch` or in a local variable.
#pragma once

#include <algorithm>
#include <span>

#include "runtime/result.h"

namespace hunch::internal::builtins {

// `Result<bool> is_less(T, T)`. The scratch space has room for half of the items. After an
// exception, the items are not to be used.
template <typename T, typename IsLess>
class MergeSort {
 public:
  MergeSort(std::span<T> items, T* scratch, IsLess is_less)
      : items_(items), scratch_(scratch), is_less_(is_less) {}

  Result<void> sort() {
    // Each waiting run is more than twice as long as the next, which keeps merges balanced.
    T* starts[64];
    size_t count = 0;
    T* const last = items_.data() + items_.size();
    for (T* end = items_.data(); end != last;) {
      starts[count++] = end;
      end = TRY(make_run(end, last));
      while (count > 1) {
        T* left = starts[count - 2];
        T* right = starts[count - 1];
        if (end != last && right - left > 2 * (end - right)) break;
        TRY(merge(left, right, end));
        count--;
      }
    }
    return {};
  }

 private:
  static constexpr ptrdiff_t shortest_run = 24;

  // Sorts a stretch from `begin`, and returns its end.
  Result<T*> make_run(T* begin, T* last) {
    T* end = begin + 1;
    if (end == last) return end;
    // Only a strictly descending run can be reversed without losing stability.
    bool is_descending = TRY(is_less_(end[0], end[-1]));
    end++;
    while (end != last && TRY(is_less_(end[0], end[-1])) == is_descending) end++;
    if (is_descending) std::reverse(begin, end);

    for (; end != last && end - begin < shortest_run; end++) {
      T item = *end;
      T* place = TRY(upper_bound(begin, end, item));
      std::move_backward(place, end, end + 1);
      *place = item;
    }
    return end;
  }

  // Here and in merging, the outcome of a comparison decides no branch: it would be a wrong guess
  // half of the time.
  Result<T*> upper_bound(T* begin, T* end, T item) {
    for (size_t count = end - begin; count != 0;) {
      size_t half = count / 2;
      size_t is_after = !TRY(is_less_(item, begin[half]));
      begin += (half + 1) & -is_after;
      count = (count - is_after) / 2;
    }
    return begin;
  }

  Result<void> merge(T* begin, T* middle, T* end) {
    if (!TRY(is_less_(middle[0], middle[-1]))) return {};
    begin = TRY(upper_bound(begin, middle, *middle));
    return middle - begin <= end - middle ? merge_forwards(begin, middle, end)
                                          : merge_backwards(begin, middle, end);
  }

  Result<void> merge_forwards(T* output, T* right, T* end) {
    T* left = scratch_;
    T* left_end = std::copy(output, right, scratch_);
    while (left != left_end && right != end) {
      bool takes_right = TRY(is_less_(*right, *left));
      T* const choices[] = {left, right};
      *output++ = *choices[takes_right];
      right += takes_right;
      left += !takes_right;
    }
    std::copy(left, left_end, output);
    return {};
  }

  Result<void> merge_backwards(T* begin, T* left_end, T* output) {
    T* right_end = std::copy_n(left_end, output - left_end, scratch_);
    while (left_end != begin && right_end != scratch_) {
      bool takes_left = TRY(is_less_(right_end[-1], left_end[-1]));
      left_end -= takes_left;
      right_end -= !takes_left;
      T* const choices[] = {right_end, left_end};
      *--output = *choices[takes_left];
    }
    std::copy_backward(scratch_, right_end, output);
    return {};
  }

  std::span<T> items_;
  T* scratch_;
  IsLess is_less_;
};

}  // namespace hunch::internal::builtins
