// Scratch space for the magnitude of a BigInt that is being computed.
#pragma once

#include <gmp.h>

#include <algorithm>
#include <memory>

#include "runtime/values/bigint.h"

namespace hunch::internal {

static_assert(std::is_same_v<mp_limb_t, uint64_t>);

// Starts as zeros. Whoever makes one has bounded its size, by about `BigInt::max_bits`.
class Limbs {
 public:
  explicit Limbs(size_t size) : size_(size) {
    if (size > std::size(small_)) large_ = std::make_unique<uint64_t[]>(size);
  }
  // The low limbs of a BigInt in two's complement.
  Limbs(size_t size, const BigInt* number) : Limbs(size) {
    std::copy_n(number->limbs().data(), std::min(size, number->limbs().size()), data());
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
  uint64_t small_[6] = {};
  std::unique_ptr<uint64_t[]> large_;
};

Exception throw_bigint_too_large(Runtime& runtime);

}  // namespace hunch::internal
