// Lends an object to scripts, which can then use it but not keep it.
#pragma once

#include <memory>

#include "hunch/detail/binding.hpp"

namespace hunch {

// The object's class must be bound. Once the loan has ended, a script's use of the object, or of a
// member of it, is a TypeError. To lend for one call, pass `std::ref(object)` instead.
class HUNCH_EXPORT Loan {
 public:
  template <typename T>
  Loan(const Context& context, T& object) : Loan(detail::ObjectReference::to(object), context) {}
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan();

  const Value& value() const { return value_; }
  operator const Value&() const { return value_; }

 private:
  Loan(detail::ObjectReference object, const Context& context);

  Value value_;
  std::shared_ptr<size_t> open_loans_;  // of the object; null if scripts own it anyway
};

}  // namespace hunch
