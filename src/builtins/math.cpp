// Math.
#include "builtins/math.h"

#include <cmath>
#include <numbers>

#include "builtins/builtin.h"
#include "builtins/number/gmp_integer.h"
#include "platform/entropy.h"
#include "runtime/iteration.h"
#include "runtime/values/half.h"
#include "runtime/values/operators.h"

namespace hunch::internal::builtins {
namespace {

double round_half_up(double number) {
  double above = std::ceil(number);
  return above - 0.5 > number ? above - 1 : above;
}

double sign_of(double number) {
  if (number > 0) return 1;
  return number < 0 ? -1 : number;
}

double count_leading_zeros(double number) {
  return std::countl_zero(static_cast<uint32_t>(double_to_int32(number)));
}

double round_to_float(double number) { return static_cast<float>(number); }

double round_to_half(double number) { return static_cast<double>(Half(number)); }

// The library's is off by one bit for some perfect cubes, such as 27, unless it has bits to spare.
double cube_root(double number) {
  return static_cast<double>(std::cbrt(static_cast<long double>(number)));
}

double multiply_int32(double left, double right) {
  return static_cast<int32_t>(static_cast<uint32_t>(double_to_int32(left)) *
                              static_cast<uint32_t>(double_to_int32(right)));
}

double maximum(double left, double right) {
  if (std::islessgreater(left, right)) return std::max(left, right);
  if (left == right) return std::signbit(left) ? right : left;
  return left > right || std::isnan(left) ? left : right;
}

double minimum(double left, double right) { return -maximum(-left, -right); }

// clang-format off
#define HUNCH_UNARY_FUNCTIONS(X)                                                                   \
  X(Abs, "abs", ::fabs) X(Acos, "acos", ::acos) X(Acosh, "acosh", ::acosh) X(Asin, "asin", ::asin) \
  X(Asinh, "asinh", ::asinh) X(Atan, "atan", ::atan) X(Atanh, "atanh", ::atanh)                    \
  X(Cbrt, "cbrt", cube_root) X(Ceil, "ceil", ::ceil) X(Clz32, "clz32", count_leading_zeros)        \
  X(Cos, "cos", ::cos) X(Cosh, "cosh", ::cosh) X(Exp, "exp", ::exp) X(Expm1, "expm1", ::expm1)     \
  X(F16round, "f16round", round_to_half) X(Floor, "floor", ::floor)                                \
  X(Fround, "fround", round_to_float) X(Log, "log", ::log) X(Log10, "log10", ::log10)              \
  X(Log1p, "log1p", ::log1p) X(Log2, "log2", ::log2) X(Round, "round", round_half_up)              \
  X(Sign, "sign", sign_of) X(Sin, "sin", ::sin) X(Sinh, "sinh", ::sinh) X(Sqrt, "sqrt", ::sqrt)    \
  X(Tan, "tan", ::tan) X(Tanh, "tanh", ::tanh) X(Trunc, "trunc", ::trunc)
#define HUNCH_BINARY_FUNCTIONS(X)                                                                  \
  X(Atan2, "atan2", ::atan2) X(Imul, "imul", multiply_int32) X(Pow, "pow", number_power)
// With the result for no arguments.
#define HUNCH_FOLDED_FUNCTIONS(X)                                                                  \
  X(Hypot, "hypot", ::hypot, 0) X(Max, "max", maximum, -INFINITY) X(Min, "min", minimum, INFINITY)
// clang-format on

template <UnaryMathFunction function>
Result<Value> unary(Runtime& runtime, const Call& call) {
  return Value::number(function(TRY(to_number(runtime, call[0]))));
}

template <BinaryMathFunction function>
Result<Value> binary(Runtime& runtime, const Call& call) {
  double left = TRY(to_number(runtime, call[0]));
  double right = TRY(to_number(runtime, call[1]));
  return Value::number(function(left, right));
}

template <BinaryMathFunction function>
Result<Value> fold(Runtime& runtime, const Call& call, double result) {
  for (Value argument : call.from(0)) result = function(result, TRY(to_number(runtime, argument)));
  return Value::number(result);
}

// Every finite double is a whole multiple of the smallest, so their sum is one big integer.
class ExactSum {
 public:
  void add(double number) {
    if (number == 0 || !std::isfinite(number)) {
      rest_ += number;
      return;
    }
    rest_ += 0.0;
    int exponent = last_bit_exponent(number);
    mpz_set_d(term_, std::ldexp(number, -exponent));
    mpz_mul_2exp(term_, term_, exponent - lowest_bit_exponent);
    mpz_add(sum_, sum_, term_);
  }

  double result() const {
    bool is_ordinary = rest_ == 0 && !std::signbit(rest_);
    return is_ordinary ? sum_.to_double(lowest_bit_exponent) : rest_;
  }

 private:
  GmpInteger sum_;
  GmpInteger term_;
  double rest_ = -0.0;  // the sum with zero for each finite number: zeros, infinities and NaN
};

Result<Value> sum_precise(Runtime& runtime, const Call& call) {
  ExactSum sum;
  TRY(for_each_item(runtime, call[0], [&](Value item) -> Result<void> {
    if (!item.is_number()) return throw_type_error(runtime, "{} is not a number", describe(item));
    sum.add(item.as_number());
    return {};
  }));
  return Value::number(sum.result());
}

// xorshift128+. It is seeded on first use, since most realms never ask.
class RandomState : public Cell {
 public:
  RandomState() : Cell(CellKind::Internal, Tracing::None) {}

  uint64_t next() {
    if (HUNCH_UNLIKELY((older_ | newer_) == 0)) seed();
    uint64_t mixed = older_ ^ older_ << 23;
    older_ = newer_;
    newer_ = mixed ^ mixed >> 17 ^ older_ ^ older_ >> 26;
    return older_ + newer_;
  }

 private:
  [[gnu::noinline]] void seed() {
    older_ = platform::random_seed();
    newer_ = platform::random_seed() | 1;
  }

  uint64_t older_ = 0;
  uint64_t newer_ = 0;
};

Result<Value> math_random(Runtime& runtime, const Call& call) {
  return Value::from_double(next_random(&runtime.realm()));
}

#define HUNCH_UNARY_ROW(Id, name, function) \
  method(name, 1, unary<function>).known_as(BuiltinId::Math##Id),
#define HUNCH_BINARY_ROW(Id, name, function) \
  method(name, 2, binary<function>).known_as(BuiltinId::Math##Id),
#define HUNCH_FOLDED_ROW(Id, name, function, start)        \
  method(name, 2, [](Runtime& runtime, const Call& call) { \
    return fold<function>(runtime, call, start);           \
  }).known_as(BuiltinId::Math##Id),
// clang-format off
constexpr PropertySpec math_properties[] = {
    HUNCH_UNARY_FUNCTIONS(HUNCH_UNARY_ROW)
    HUNCH_BINARY_FUNCTIONS(HUNCH_BINARY_ROW)
    HUNCH_FOLDED_FUNCTIONS(HUNCH_FOLDED_ROW)
    method("random", 0, math_random).known_as(BuiltinId::MathRandom),
    method("sumPrecise", 1, sum_precise),
    number_constant("E", std::numbers::e),
    number_constant("LN10", std::numbers::ln10),
    number_constant("LN2", std::numbers::ln2),
    number_constant("LOG10E", std::numbers::log10e),
    number_constant("LOG2E", std::numbers::log2e),
    number_constant("PI", std::numbers::pi),
    number_constant("SQRT1_2", std::numbers::sqrt2 / 2),
    number_constant("SQRT2", std::numbers::sqrt2),
    to_string_tag("Math"),
};
// clang-format on

}  // namespace

#define HUNCH_RETURN_IF_NAMED(Id, name, function, ...) \
  if (id == BuiltinId::Math##Id) return function;

UnaryMathFunction find_unary_math_function(BuiltinId id) {
  HUNCH_UNARY_FUNCTIONS(HUNCH_RETURN_IF_NAMED)
  return nullptr;
}

BinaryMathFunction find_binary_math_function(BuiltinId id) {
  HUNCH_BINARY_FUNCTIONS(HUNCH_RETURN_IF_NAMED)
  HUNCH_FOLDED_FUNCTIONS(HUNCH_RETURN_IF_NAMED)
  return nullptr;
}

double next_random(Realm* realm) {
  return static_cast<double>(realm->slot<RandomState>(RealmSlot::RandomState)->next() >> 11) *
         0x1p-53;
}

void create_random_state(Runtime& runtime, Realm* realm) {
  realm->set_slot(RealmSlot::RandomState, make<RandomState>(runtime));
}

constinit const BuiltinObject math_object = {.properties = math_properties};

}  // namespace hunch::internal::builtins
