// An open-addressed table over the constants.
#include "bytecode/generate/constant_pool.h"

#include <bit>

namespace hunch::internal::bytecode {

namespace {

uint64_t bits_of(const Constant& constant) {
  return constant.kind == Constant::Kind::Number
             ? std::bit_cast<uint64_t>(constant.number)
             : reinterpret_cast<uintptr_t>(constant.text.data());
}

}  // namespace

uint32_t ConstantPool::add(const Constant& constant) {
  if (constants_.size() * 2 >= buckets_.size()) grow();
  uint32_t& bucket = bucket_for(constant);
  if (bucket == 0) {
    constants_.push_back(constant);
    bucket = constants_.size();
  }
  return bucket - 1;
}

uint32_t& ConstantPool::bucket_for(const Constant& constant) {
  uint64_t bits = bits_of(constant);
  uint64_t hash = (bits + static_cast<uint64_t>(constant.kind)) * 0x9e3779b97f4a7c15;
  hash = (hash ^ hash >> 32) * 0xbf58476d1ce4e5b9;  // evenly spaced addresses would form runs
  size_t index = hash >> (std::countl_zero(buckets_.size()) + 1);
  for (; buckets_[index] != 0; index = (index + 1) & (buckets_.size() - 1)) {
    const Constant& other = constants_[buckets_[index] - 1];
    if (other.kind == constant.kind && bits_of(other) == bits &&
        other.text.size() == constant.text.size()) {
      break;
    }
  }
  return buckets_[index];
}

void ConstantPool::grow() {
  buckets_ = arena_.make_array<uint32_t>(buckets_.empty() ? 32 : buckets_.size() * 2);
  for (uint32_t i = 0; i < constants_.size(); i++) bucket_for(constants_[i]) = i + 1;
}

}  // namespace hunch::internal::bytecode
