// How each type passes out of a bound function.
#pragma once

#include <concepts>

#include "hunch/detail/parameters.hpp"

namespace hunch::detail {

// What a constructor returns.
struct Constructed {
  ObjectReference object;
  NewTarget new_target;
  Overridable* overridable;
  bool is_new;
};

// What the getter of a data member of a bound class type returns.
struct MemberReference {
  ObjectReference member;
  Bits whole;
};

// What that of any other returns. A write to its copy would be lost, so the copy is read-only.
template <typename T>
struct MemberCopy {
  const T& member;
};

// See `Binding::Signature`.
template <typename T>
constexpr char letter_of() {
  if constexpr (std::is_void_v<T>) {
    return 'n';
  } else if constexpr (std::same_as<T, bool>) {
    return 'b';
  } else if constexpr (std::integral<T>) {
    return IntegerRange<T>::fits_int32 ? 'i' : 'd';
  } else {
    return std::floating_point<T> ? 'd' : 't';
  }
}

template <typename Returned>
Bits give(const Binding& binding, Returned&& result) {
  using T = std::remove_cvref_t<Returned>;
  if constexpr (std::same_as<T, bool>) {
    return box(result);
  } else if constexpr (letter_of<T>() == 'i') {
    return box(static_cast<int32_t>(result));
  } else if constexpr (std::integral<T>) {
    using Range = IntegerRange<T>;
    Bits bits = box(static_cast<double>(result));
    uint64_t unused = 0;
    bool fits =
        Range::contains_own(result) || binding.load_integer(no_place, bits, Range::limits, unused);
    return fits ? bits : Bits::Thrown;
  } else if constexpr (PlainEnum<T>) {
    return give(binding, static_cast<std::underlying_type_t<T>>(result));
  } else if constexpr (std::floating_point<T>) {
    return box(static_cast<double>(result));
  } else if constexpr (std::same_as<T, Value>) {
    return binding.give(result);
  } else if constexpr (std::same_as<T, std::nullptr_t>) {
    return Bits::Null;
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    return is_null_text(result) ? Bits::Null : binding.give_string(result);
  } else if constexpr (std::same_as<T, Result<void>>) {
    return result ? Bits::Undefined : binding.give_error(result.error());
  } else if constexpr (is_instance<T, Result>) {
    return result ? give(binding, std::move(*result)) : binding.give_error(result.error());
  } else if constexpr (std::same_as<T, Constructed>) {
    if (result.is_new && result.overridable == nullptr) {
      return binding.give_new_object(std::move(result.object), result.new_target.bits);
    }
    return binding.give_constructed(std::move(result.object), result.new_target.bits,
                                    result.overridable);
  } else if constexpr (std::same_as<T, MemberReference>) {
    return binding.give_member(std::move(result.member), result.whole);
  } else if constexpr (is_instance<T, MemberCopy>) {
    static_assert(has_exceptions<T>,
                  "Without exceptions, a member is a number, bool, string, Value or bound object");
    Context context = binding.context();
    ReadOnlyCopy copy(context);
    return binding.give(copy.finish(context.make(result.member)));
  } else if constexpr (is_instance<T, std::shared_ptr>) {
    return binding.give_object(ObjectReference(std::forward<Returned>(result)));
  } else if constexpr (BoundClass<T> && !Callable<T>) {
    static_assert(!std::same_as<Returned, T&>,
                  "A script could outlive this reference: return a copy or a std::shared_ptr");
    using Copy = std::conditional_t<std::is_lvalue_reference_v<Returned>, const T, T>;
    return binding.give_new_object(ObjectReference(
        std::shared_ptr<Copy>(std::make_shared<T>(std::forward<Returned>(result)))));
  } else {
    static_assert(has_exceptions<T>,
                  "Without exceptions, a result is a number, bool, string, Value or bound object");
    return binding.give(binding.context().make(std::forward<Returned>(result)));
  }
}

}  // namespace hunch::detail
