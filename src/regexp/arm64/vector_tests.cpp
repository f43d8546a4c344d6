// Tests sixteen bytes of a subject at a time, with Advanced SIMD.
#include "regexp/native_characters.h"

namespace hunch::internal::regexp {

using native::character;

namespace {

// There are at most two tests, and two constants for each range. C++ preserves none of these.
constexpr std::array<uint8_t, 16> constant_registers = {16, 17, 18, 19, 20, 21, 22, 23,
                                                        24, 25, 26, 27, 28, 29, 6,  7};
static_assert(constant_registers.size() == 2 * 2 * CharacterEmitter::max_vector_ranges);

class Constants {
 public:
  FloatRegister next() { return FloatRegister{constant_registers.at(count_++)}; }

 private:
  size_t count_ = 0;
};

}  // namespace

void CharacterEmitter::prepare_vector_tests(std::span<const VectorTest> tests) {
  Constants constants;
  for (const VectorTest& test : tests) {
    for (Range range : test.units.ranges()) {
      masm_.fill_vector(unit_width_, constants.next(), range.first);
      if (range.first == range.last) continue;
      masm_.fill_vector(unit_width_, constants.next(), range.last - range.first);
    }
  }
}

void CharacterEmitter::emit_vector_tests(std::span<const VectorTest> tests, Register index) {
  constexpr FloatRegister passed{0};
  constexpr FloatRegister also_passed{1};
  constexpr FloatRegister further{2};
  constexpr FloatRegister units{3};
  auto operate = [&](VectorOperation operation, auto... registers) {
    masm_.operate(operation, unit_width_, registers...);
  };
  Constants constants;
  FloatRegister result = passed;
  for (const VectorTest& test : tests) {
    if (test.units.ranges().empty()) masm_.move_double(result, 0);
    masm_.load_vector(units, unit_address(index, test.offset));
    FloatRegister lanes = result;
    for (Range range : test.units.ranges()) {
      if (range.first == range.last) {
        operate(VectorOperation::Equal, lanes, units, constants.next());
      } else {
        operate(VectorOperation::Subtract, lanes, units, constants.next());
        operate(VectorOperation::AboveOrEqual, lanes, constants.next(), lanes);
      }
      if (lanes != result) operate(VectorOperation::Or, result, result, lanes);
      lanes = further;
    }
    if (result != passed) operate(VectorOperation::And, passed, passed, result);
    result = also_passed;
  }
  masm_.gather_nibbles(character, passed);
}

void CharacterEmitter::locate_passing_unit() {
  masm_.find_lowest_bit(character, character);
  masm_.shift(Shift::Right, Width::Bits32, character, is_latin1() ? 2 : 3);
}

}  // namespace hunch::internal::regexp
