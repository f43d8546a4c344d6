// Machine code that tests the characters of a subject against classes.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "assembler/assembler.h"
#include "regexp/native_registers.h"
#include "regexp/program.h"

namespace hunch::internal::regexp {

// Everything here may overwrite `temporary`, the vector registers and `character`, which is where
// loads put a character and branches find it.
class CharacterEmitter {
 public:
  // A class is tested sixteen bytes at a time only if it has no more ranges than this.
  static constexpr size_t max_vector_ranges = 4;

  CharacterEmitter(Assembler& masm, bool is_latin1);

  void emit_setup();
  // After the last instruction.
  void emit_data();

  bool is_latin1() const { return unit_width_ == Width::Bits8; }
  int32_t units_per_vector() const { return 16 / static_cast<int32_t>(unit_width_); }
  // The code units of a class, or of its complement, that a subject of this width can hold.
  CodePointSet units_in(const CharacterClass& wanted, bool is_inverted = false) const;

  void load_unit(Register index, int32_t offset = 0);
  // Jumps if the loaded character's being in the class is as `is_member` says.
  void branch_on_unit(const CharacterClass& wanted, bool is_member, Label target);
  void branch_on_code_point(const CharacterClass& wanted, bool is_member, Label target);
  // Jumps if `index` is between the halves of a surrogate pair, in a subject of this length.
  void branch_if_inside_pair(Register index, Register length, Label target);
  // Loads the pair that `index` is inside, as a code point.
  void load_pair(Register index);

  // Jumps unless the units from `index` on, which must exist, are in these classes.
  void require_text(std::span<const CharacterClass* const> text, Register index, Label mismatch);

  // Whether a test for the class may have to search its ranges.
  bool is_slow_to_test(const CharacterClass& wanted) const {
    return !is_latin1() && wanted.beyond_latin1.size() > 1;
  }

  // Jumps unless the units at these two indexes are the same.
  void require_same_units(Register index, Register other_index, Label mismatch);

  struct VectorTest {
    CodePointSet units;
    int32_t offset;
  };
  // Advances `index` to the first place that passes all the tests and jumps to `found`, or falls
  // through when less than a vector is left before `end`.
  void emit_vector_search(std::span<const VectorTest> tests, Register index, Register end,
                          Label found);

 private:
  // The characters c for which `c | mask == value`: one, or a letter in both its cases.
  struct MaskedUnit {
    uint64_t value;
    uint64_t mask;
  };
  static std::optional<MaskedUnit> as_masked_unit(std::span<const Range> ranges);

  char32_t max_unit() const { return is_latin1() ? max_latin1 : max_code_unit; }
  Address unit_address(Register index, int32_t offset) const;
  void branch(const CharacterClass& wanted, char32_t max, bool is_member, Label target);
  void branch_on_range(Range range, char32_t max, bool is_member, Label target);
  void branch_on_table(const std::array<uint64_t, 4>& members, Register index, bool is_member,
                       Label target);
  void branch_on_window(std::span<const Range> ranges, bool is_member, Label target);
  void emit_range_tree(std::span<const Range> ranges, Label member, Label other);
  void require_masked_units(std::span<const MaskedUnit> units, Address address, Label mismatch);

  // For each processor, whose folder defines them.
  // What need be done only once, before the loop.
  void prepare_vector_tests(std::span<const VectorTest> tests);
  // Leaves `character` zero if no place in the vector at `index` passes them all.
  void emit_vector_tests(std::span<const VectorTest> tests, Register index);
  // Turns what that left into the distance to the first that does.
  void locate_passing_unit();

  Assembler& masm_;
  Width unit_width_;
  Label tables_label_;
  // Eight classes share a table of 256 bytes, with a bit each.
  std::map<std::array<uint64_t, 4>, uint32_t> table_bits_;
};

}  // namespace hunch::internal::regexp
