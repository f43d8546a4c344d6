// The methods that combine or compare a set with anything that has `size`, `has` and `keys`. Those
// can run script that changes either operand.
#include <cmath>

#include "builtins/collections/collections.h"
#include "runtime/iteration.h"

namespace hunch::internal::builtins {
namespace {

// The receiver, and the standard's Set Record of the argument.
struct Operands {
  Collection* set;
  Object* other;
  double other_size;
  Value other_has;
  Value other_keys;

  static Result<Operands> from(Runtime& runtime, const Call& call) {
    Collection* receiver = TRY(this_collection<CellKind::Set>(runtime, call));
    if (!call[0].is_object()) return throw_is_not(runtime, call[0], "an object");
    Object* object = call[0].as_object();
    double size = TRY(to_number(runtime, TRY(object->get(runtime, runtime.names.size))));
    if (std::isnan(size)) return throw_type_error(runtime, "The other set's size is not a number");
    if (size <= -1) return throw_range_error(runtime, "The other set's size is negative");
    Value has = TRY(object->get(runtime, runtime.names.has));
    TRY(require_callable(runtime, has));
    Value keys = TRY(object->get(runtime, PropertyKey::from_ascii(runtime, "keys")));
    TRY(require_callable(runtime, keys));
    return Operands{receiver, object, std::trunc(size), has, keys};
  }

  bool is_other_smaller() const { return other_size < set->size(); }

  Result<IteratorRecord> iterate_other(Runtime& runtime) const {
    return get_iterator_from_method(runtime, other, other_keys);
  }

  // The next key of `source` for which `has` gives this answer, or the hole at the end.
  Result<Value> next_key_where(Runtime& runtime, Collection* source, Collection::Cursor& cursor,
                               bool is_in_other) const {
    while (true) {
      TRY(runtime.poll());
      Value key = cursor.advance(source);
      if (key.is_hole()) return key;
      if (to_boolean(TRY(call_function(runtime, other_has, other, {key}))) == is_in_other)
        return key;
    }
  }

  // Whether no key of the receiver gets this answer from `has`.
  Result<Value> has_no_key_where(Runtime& runtime, bool is_in_other) const {
    Collection::Cursor cursor;
    return Value::boolean(TRY(next_key_where(runtime, set, cursor, is_in_other)).is_hole());
  }

  // The same with the roles exchanged.
  Result<Value> other_has_no_key_where(Runtime& runtime, bool is_in_receiver) const {
    IteratorRecord keys = TRY(iterate_other(runtime));
    while (true) {
      TRY(runtime.poll());
      Value key = TRY(iterator_step(runtime, keys.iterator, keys.next));
      if (key.is_hole()) return Value::boolean(true);
      if (set->contains(key) == is_in_receiver) break;
    }
    TRY(iterator_close(runtime, keys.iterator));
    return Value::boolean(false);
  }

  // Calls `Result<void> function(Value)` on each key of `source` that the other has too.
  Result<void> for_each_shared_key(Runtime& runtime, Collection* source, auto function) const {
    Collection::Cursor cursor;
    while (true) {
      Value key = TRY(next_key_where(runtime, source, cursor, true));
      if (key.is_hole()) return {};
      TRY(function(key));
    }
  }
};

Result<void> for_each_key(Runtime& runtime, IteratorRecord keys, auto function) {
  while (true) {
    TRY(runtime.poll());
    Value key = TRY(iterator_step(runtime, keys.iterator, keys.next));
    if (key.is_hole()) return {};
    TRY(function(key));
  }
}

}  // namespace

Result<Value> set_union(Runtime& runtime, const Call& call) {
  Operands operands = TRY(Operands::from(runtime, call));
  IteratorRecord keys = TRY(operands.iterate_other(runtime));
  Collection* result = TRY(operands.set->copy(runtime));
  TRY(for_each_key(runtime, keys, [&](Value key) { return result->insert(runtime, key); }));
  return result;
}

Result<Value> set_intersection(Runtime& runtime, const Call& call) {
  Operands operands = TRY(Operands::from(runtime, call));
  Collection* result = Collection::create(runtime, CellKind::Set);
  auto insert = [&](Value key) { return result->insert(runtime, key); };
  if (operands.is_other_smaller()) {
    TRY(for_each_key(runtime, TRY(operands.iterate_other(runtime)), [&](Value key) {
      return operands.set->contains(key) ? insert(key) : Result<void>();
    }));
  } else {
    TRY(operands.for_each_shared_key(runtime, operands.set, insert));
  }
  return result;
}

Result<Value> set_difference(Runtime& runtime, const Call& call) {
  Operands operands = TRY(Operands::from(runtime, call));
  Collection* result = TRY(operands.set->copy(runtime));
  auto remove = [&](Value key) {
    result->remove(runtime, key);
    return Result<void>();
  };
  if (operands.is_other_smaller()) {
    TRY(for_each_key(runtime, TRY(operands.iterate_other(runtime)), remove));
  } else {
    TRY(operands.for_each_shared_key(runtime, result, remove));
  }
  return result;
}

Result<Value> set_symmetric_difference(Runtime& runtime, const Call& call) {
  Operands operands = TRY(Operands::from(runtime, call));
  IteratorRecord keys = TRY(operands.iterate_other(runtime));
  Collection* result = TRY(operands.set->copy(runtime));
  TRY(for_each_key(runtime, keys, [&](Value key) {
    if (!operands.set->contains(key)) return result->insert(runtime, key);
    result->remove(runtime, key);
    return Result<void>();
  }));
  return result;
}

Result<Value> set_is_subset_of(Runtime& runtime, const Call& call) {
  Operands operands = TRY(Operands::from(runtime, call));
  if (operands.is_other_smaller()) return Value::boolean(false);
  return operands.has_no_key_where(runtime, false);
}

Result<Value> set_is_superset_of(Runtime& runtime, const Call& call) {
  Operands operands = TRY(Operands::from(runtime, call));
  if (operands.set->size() < operands.other_size) return Value::boolean(false);
  return operands.other_has_no_key_where(runtime, false);
}

Result<Value> set_is_disjoint_from(Runtime& runtime, const Call& call) {
  Operands operands = TRY(Operands::from(runtime, call));
  return operands.is_other_smaller() ? operands.other_has_no_key_where(runtime, true)
                                     : operands.has_no_key_where(runtime, true);
}

}  // namespace hunch::internal::builtins
