// Computes with short BigInts in the processor's words.
//
// A result whose range fits a word is made in the graph, where escape analysis can remove it. Any
// other is left to a call that cannot fail, beside which its low 64 bits are computed. So if only
// those are wanted, as by a mask or `BigInt.asUintN`, the call is dead.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

// For an operator that has seen only BigInts. It may leave the path to the generic form.
void build_bigint_arithmetic(Builder& builder, uint16_t seen);

// In two's complement, of a BigInt of any length. That it is one is checked.
Node* low_bits_of_bigint(Builder& builder, Node* value, Guess guess);
// The BigInt that so many low bits of the word stand for, from 1 to 64.
Node* bigint_from_bits(Builder& builder, Node* word, uint32_t count, bool is_signed);
Node* bigint_from_int32(Builder& builder, Node* number);
// Null unless the value is known to be a BigInt that fits a signed word.
Node* bigint_as_number(Builder& builder, Node* value);

}  // namespace hunch::internal::jit
