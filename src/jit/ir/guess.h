// What the compiler guesses. Each check names one, and a failure is counted against that guess at
// that instruction. Once its attempts are used up, the front end does without it there.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hunch::internal::jit {

// A guess has several attempts where the interpreter learns from each failure. Without `Feedback`,
// an instruction takes its generic form, which guesses nothing.
// clang-format off
#define HUNCH_GUESSES(X)                                                                           \
  /* name, attempts, in words */                                                                   \
  X(Feedback, 4, "the operands are like those seen so far")                                        \
  X(LoopEntryTypes, 1, "a variable starts the loop with the type that it keeps")                   \
  X(Int32Arithmetic, 2, "the operands and the result are int32s")                                  \
  X(Int32InThisCaller, 1, "the result is an int32 where the operands are")                         \
  X(SmallUnsigned, 1, "the result is below 2^31")                                                  \
  X(Initialized, 1, "the variable is initialized")                                                 \
  X(FirstAssignment, 1, "the variable is assigned once")                                           \
                                                                                                   \
  X(KnownShapes, 2, "the object has one of the shapes seen so far")                                \
  X(CopiedAncestry, 1, "the object's shape knows that it inherits the property")                   \
  X(OneImplementation, 1, "the object inherits the property")                                      \
  X(CommonField, 1, "the object has the field where the others do")                                \
  X(FieldType, 3, "the value has the type of the field's earlier ones")                            \
  X(UntypedField, 1, "the field may hold any type of value")                                       \
  X(TableEntryKinds, 1, "the property is found as it was on other objects")                        \
  X(HasAccessorFunction, 1, "the accessor has its function")                                       \
  X(DenseArray, 1, "the array is dense")                                                           \
  X(KnownElements, 3, "the element is like those seen so far")                                     \
  X(WholeIndex, 2, "the index is a whole number")                                                  \
  X(UsualIterator, 1, "the iterator is of the kind seen so far, and meets no hole")                \
  X(OperandIsCell, 1, "the operand is no number, boolean, null or undefined")                      \
  X(NoProxies, 1, "no proxy is among the prototypes")                                              \
                                                                                                   \
  X(CallTarget, 3, "the function is the one seen so far")                                          \
  X(UnchangedList, 1, "the list is as it was made")                                                \
  X(ListLength, 1, "the list is a plain one, of the length seen so far")                           \
  X(ParameterTypes, 1, "the arguments have the types of the host's parameters")                    \
  /* For the table of intrinsics. */                                                               \
  X(UsualArguments, 1, "the receiver and the arguments are of the usual kinds")                    \
  X(Int32Values, 1, "the arguments and the result are int32s")                                     \
  X(NumberArguments, 1, "the arguments are numbers")                                               \
  X(IndexInBounds, 1, "the index is an int32 within bounds")                                       \
  X(PlainArray, 1, "the receiver is a plain array")
// clang-format on

enum class Guess : uint8_t {
  None,  // for an exit that blames no guess
#define HUNCH_ROW(name, ...) name,
  HUNCH_GUESSES(HUNCH_ROW)
#undef HUNCH_ROW
};

struct GuessInfo {
  uint32_t attempts;
  const char* description;
};

inline constexpr GuessInfo guess_table[] = {{UINT32_MAX, "nothing"},
#define HUNCH_ROW(name, attempts, description) {attempts, description},
                                            HUNCH_GUESSES(HUNCH_ROW)
#undef HUNCH_ROW
};

constexpr const GuessInfo& info_of(Guess guess) { return guess_table[static_cast<size_t>(guess)]; }

}  // namespace hunch::internal::jit
