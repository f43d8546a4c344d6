// Opens the iterators of Iterator.zip and Iterator.zipKeyed. A script then steps through them.
#include "builtins/builtin.h"
#include "builtins/iterator/helpers.h"
#include "runtime/iteration.h"

namespace hunch::internal::builtins {
namespace {

class Zip {
 public:
  explicit Zip(Runtime& runtime) : runtime_(runtime) {}

  Result<Value> open(Value iterables, Value options, bool is_keyed) {
    if (!iterables.is_object()) return throw_is_not(runtime_, iterables, "an object");
    TRY(read_options(options));
    if ((is_keyed ? open_keyed(iterables.as_object()) : open_listed(iterables)).threw()) {
      TRY(close_iterators(runtime_, iterators_, Exception{}));
    }
    const Value parts[] = {mode_, iterators_, next_methods_, padding_, keys_};
    return Array::create(runtime_, parts);
  }

 private:
  bool has_mode(std::string_view name) const {
    return mode_.is_string() && mode_.as_string()->equals(name);
  }

  Result<void> read_options(Value options) {
    if (options.is_undefined()) return {};
    if (!options.is_object()) return throw_is_not(runtime_, options, "an object");
    mode_ = TRY(options.as_object()->get(runtime_, PropertyKey::from_ascii(runtime_, "mode")));
    if (mode_.is_undefined() || has_mode("shortest") || has_mode("strict")) return {};
    if (!has_mode("longest"))
      return throw_is_not(runtime_, mode_, "'shortest', 'longest' or 'strict'");
    given_padding_ =
        TRY(options.as_object()->get(runtime_, PropertyKey::from_ascii(runtime_, "padding")));
    if (given_padding_.is_undefined() || given_padding_.is_object()) return {};
    return throw_is_not(runtime_, given_padding_, "an object");
  }

  Result<void> add(Value iterable) {
    TRY(runtime_.poll());
    if (!iterable.is_object()) return throw_is_not(runtime_, iterable, "an iterable object");
    Value iterator = TRY(get_flattenable_iterator(runtime_, iterable));
    TRY(next_methods_->append(runtime_,
                              TRY(iterator.as_object()->get(runtime_, runtime_.names.next))));
    return iterators_->append(runtime_, iterator);
  }

  Result<void> open_listed(Value iterables) {
    auto [input, next] = TRY(get_iterator(runtime_, iterables));
    for (Value item; !(item = TRY(iterator_step(runtime_, input, next))).is_hole();) {
      if (!add(item).threw()) continue;
      // The iterator over them was opened first, so it is closed last.
      static_cast<void>(close_iterators(
          runtime_, std::exchange(iterators_, Array::create(runtime_)), Exception{}));
      return iterator_close_on_exception(runtime_, input);
    }
    if (given_padding_.is_undefined()) return {};

    auto [pads, next_pad] = TRY(get_iterator(runtime_, given_padding_));
    while (padding_->length() < iterators_->length()) {
      Value pad = TRY(iterator_step(runtime_, pads, next_pad));
      if (pad.is_hole()) return {};
      TRY(padding_->append(runtime_, pad));
    }
    return iterator_close(runtime_, pads);
  }

  Result<void> open_keyed(Object* iterables) {
    KeyList all(runtime_);
    KeyList used(runtime_);
    TRY(iterables->own_keys(runtime_, all));
    for (PropertyKey key : all) {
      std::optional<PropertyDescriptor> property = TRY(iterables->get_own_property(runtime_, key));
      if (!property || property->enumerable != true) continue;
      Value item = TRY(iterables->get(runtime_, key));
      if (item.is_undefined()) continue;
      TRY(add(item));
      TRY(keys_->append(runtime_, key.to_value(runtime_)));
      used.push_back(key);
    }
    if (given_padding_.is_undefined()) return {};
    for (PropertyKey key : used) {
      TRY(padding_->append(runtime_, TRY(given_padding_.as_object()->get(runtime_, key))));
    }
    return {};
  }

  Runtime& runtime_;
  Value mode_;
  Value given_padding_;
  Array* iterators_ = Array::create(runtime_);
  Array* const next_methods_ = Array::create(runtime_);
  Array* const padding_ = Array::create(runtime_);
  Array* const keys_ = Array::create(runtime_);
};

}  // namespace

Result<Value> helper_open_zip(Runtime& runtime, const Call& call) {
  return Zip(runtime).open(call[0], call[1], call[2].is_true());
}

}  // namespace hunch::internal::builtins
