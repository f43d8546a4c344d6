// Scratch space for the magnitude of a BigInt that is being computed.
#pragma once

#include <gmp.h>

#include <algorithm>
#include <memory>

#include "platform/stack.h"
#include "runtime/runtime.h"
#include "runtime/values/bigint.h"

namespace hunch::internal {

static_assert(std::is_same_v<mp_limb_t, uint64_t>);

// Whoever makes one has bounded its size, by about `BigInt::max_bits`.
class Limbs {
 public:
  // Not initialized.
  explicit Limbs(size_t size) : size_(size) {
    if (size > std::size(small_)) large_ = std::make_unique_for_overwrite<uint64_t[]>(size);
  }
  // The low limbs of a BigInt in two's complement.
  Limbs(size_t size, const BigInt* number) : Limbs(size) {
    std::span<const uint64_t> limbs = number->limbs();
    if (size <= 4) {
      for (size_t i = 0; i < 4 && i < size; i++) small_[i] = i < limbs.size() ? limbs[i] : 0;
    } else {
      std::fill(std::copy_n(limbs.data(), std::min(size, limbs.size()), data()), data() + size, 0);
    }
    if (number->is_negative()) negate();
  }

  uint64_t* data() { return large_ ? large_.get() : small_; }
  size_t size() const { return size_; }
  uint64_t& back() { return data()[size_ - 1]; }
  void negate() { mpn_neg(data(), data(), size_); }

  Result<BigInt*> to_bigint(Runtime& runtime, bool is_negative);
  Result<BigInt*> to_bigint_from_twos_complement(Runtime& runtime);

 private:
  size_t size_;
  uint64_t small_[34];  // for the product of two numbers of 1,024 bits
  std::unique_ptr<uint64_t[]> large_;
};

// GMP takes scratch space from the stack without a check: up to about 150 KB to multiply, divide or
// convert. This runs such work, on operands of so many limbs, on a stack that has room for it.
template <typename Work>
Result<void> with_stack_for_gmp(Runtime& runtime, size_t limb_count, Work work) {
  constexpr size_t most_bytes = 256 << 10;
  constexpr size_t bytes_per_limb = 96;
  constexpr size_t limbs_within_margin = 256;
  auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (limb_count <= limbs_within_margin ||
      frame >= runtime.limits().stack_limit() + std::min(limb_count * bytes_per_limb, most_bytes)) {
    work();
    return {};
  }
  auto run = [](void* argument) { (*static_cast<Work*>(argument))(); };
  if (!platform::run_on_spare_stack(2 * most_bytes, run, &work))
    return runtime.throw_stack_overflow();
  return {};
}

Exception throw_bigint_too_large(Runtime& runtime);

}  // namespace hunch::internal
