// Making BigInts of int32s, and of the low bits of others.
#include "jit/frontend/bigints.h"

#include "jit/frontend/intrinsics/expansions.h"

namespace hunch::internal::jit {

void expand_bigint(const IntrinsicCall& call) {
  if (!call.builder.has(Feature::ShortBigInts)) return;
  Node* value = call.argument(0);
  if (value->type().may_be(Type::Number))
    call.produce(bigint_from_int32(call.builder, call.int32(0)));
}

void expand_bigint_wrapping(const IntrinsicCall& call, bool is_signed) {
  Node* count = call.argument(0);
  bool fits_word = count->is_constant() && count->representation == Representation::Int32 &&
                   count->int32() >= 1 && count->int32() <= 64;
  if (!fits_word || !call.builder.has(Feature::ShortBigInts)) return;
  Node* bits = low_bits_of_bigint(call.builder, call.argument(1), call.guess);
  call.produce(bigint_from_bits(call.builder, bits, count->int32(), is_signed));
}

}  // namespace hunch::internal::jit
