// The functions that the table of intrinsics names.
//
// Each ends the paths that it can with `produce`, and leaves the others to a real call by carrying
// on. Any check that it makes is counted against `call.guess`.
#pragma once

#include "jit/frontend/intrinsics/table.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/objects/array.h"

namespace hunch::internal::jit {

// One call of a built-in.
struct IntrinsicCall {
  Builder& builder;
  Writer& writer;
  const CallOperands& site;
  NativeFunction* function;
  Guess guess;  // the first in the built-in's row that has not failed here

  BuiltinId id() const { return function->id(); }
  size_t count() const { return site.arguments.size(); }
  Node* argument(size_t index) const {
    return index < count() ? site.arguments[index] : writer.undefined();
  }
  // These check their guess.
  Node* receiver(KindRange kinds) const {
    return writer.require_kind(site.this_value, kinds, guess);
  }
  // An expansion may leave out what a fraction would do, even if nothing uses its result.
  Node* int32(size_t index) const {
    Node* integer = writer.expect_int32(argument(index), guess);
    writer.rely_on(integer);
    return integer;
  }
  Node* number(size_t index) const { return writer.expect_number(argument(index), guess); }
  void require(Node* condition, DeoptReason reason) const {
    writer.require(condition, reason, guess);
  }
  void forbid(Node* condition, DeoptReason reason) const {
    writer.forbid(condition, reason, guess);
  }

  void produce(Node* result) const { builder.produce(result); }
};

using Expansion = void(const IntrinsicCall& call);

// arrays.cpp
Expansion expand_array_constructor, expand_species_create, expand_is_array, expand_array_at,
    expand_push, expand_pop;
void expand_array_iterator(const IntrinsicCall& call, ArrayIterator::Mode mode);
// bigints.cpp
Expansion expand_bigint;
void expand_bigint_wrapping(const IntrinsicCall& call, bool is_signed);
// collections.cpp
Expansion expand_map_get, expand_cursor_key, expand_cursor_value;
void expand_collection_size(const IntrinsicCall& call, CellKind kind);
void expand_collection_has(const IntrinsicCall& call, CellKind kind);
void expand_collection_insert(const IntrinsicCall& call, CellKind kind);
// functions.cpp
Expansion expand_call, expand_apply, expand_reflect_apply, expand_bind, expand_finish_generator,
    expand_blackhole, expand_opaque;
// math.cpp
Expansion expand_abs, expand_sqrt, expand_fround, expand_clz32, expand_imul, expand_pow,
    expand_random, expand_extreme, expand_library_function, expand_is_nan, expand_is_finite,
    expand_is_integer;
void expand_rounding(const IntrinsicCall& call, Rounding rounding);
// objects.cpp
Expansion expand_conversion, expand_create, expand_get_prototype_of, expand_has_own,
    expand_is_prototype_of, expand_protocol_test;
// strings.cpp
Expansion expand_char_at, expand_char_code_at, expand_code_point_at, expand_from_char_code,
    expand_locale_compare;
// views.cpp
Expansion expand_typed_array_length, expand_typed_array_values;
void expand_view_get(const IntrinsicCall& call, CellKind kind);
void expand_view_set(const IntrinsicCall& call, CellKind kind);

}  // namespace hunch::internal::jit
