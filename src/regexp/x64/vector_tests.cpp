// Tests sixteen bytes of a subject at a time, with SSE2.
#include "regexp/native_characters.h"

namespace hunch::internal::regexp {

using native::character;

// Each instruction reads its constant from memory.
void CharacterEmitter::prepare_vector_tests(std::span<const VectorTest> tests) {}

void CharacterEmitter::emit_vector_tests(std::span<const VectorTest> tests, Register index) {
  constexpr FloatRegister passed{0};
  constexpr FloatRegister also_passed{1};
  constexpr FloatRegister further{2};
  auto operate = [&](VectorOperation operation, FloatRegister left, char32_t unit) {
    uint64_t ones = is_latin1() ? 0x0101'0101'0101'0101 : 0x0001'0001'0001'0001;
    masm_.operate(operation, unit_width_, left, masm_.constant(unit * ones));
  };
  FloatRegister result = passed;
  for (const VectorTest& test : tests) {
    if (test.units.ranges().empty()) masm_.move_double(result, 0);
    FloatRegister lanes = result;
    for (Range range : test.units.ranges()) {
      masm_.load_vector(lanes, unit_address(index, test.offset));
      if (range.first == range.last) {
        operate(VectorOperation::Equal, lanes, range.first);
      } else {
        operate(VectorOperation::Subtract, lanes, range.first);
        operate(VectorOperation::SubtractSaturating, lanes, range.last - range.first);
        operate(VectorOperation::Equal, lanes, 0);
      }
      if (lanes != result) masm_.operate(VectorOperation::Or, unit_width_, result, lanes);
      lanes = further;
    }
    if (result != passed) masm_.operate(VectorOperation::And, unit_width_, passed, result);
    result = also_passed;
  }
  masm_.gather_byte_signs(character, passed);
}

void CharacterEmitter::locate_passing_unit() {
  masm_.find_lowest_bit(Width::Bits32, character, character);
  if (!is_latin1()) masm_.shift(Shift::Right, Width::Bits32, character, 1);
}

}  // namespace hunch::internal::regexp
