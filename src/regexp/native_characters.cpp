// Chooses the cheapest test for each class: a comparison, a range, a table or a tree of ranges.
#include "regexp/native_characters.h"

#include <algorithm>
#include <bit>

#include "regexp/characters.h"

namespace hunch::internal::regexp {
namespace {

using native::character, native::subject, native::tables, native::temporary;

constexpr int32_t table_size = 256;

CodePointSet members_up_to(const CharacterClass& wanted, char32_t max, bool is_inverted) {
  CodePointSet set(wanted.latin1_ranges());
  if (max > max_latin1) set.add_all(wanted.beyond_latin1);
  if (is_inverted) set.invert();
  set.intersect(CodePointSet({{{0, max}}}));
  return set;
}

Condition condition_if(bool is_member, Condition member_condition) {
  return is_member ? member_condition : inverse(member_condition);
}

}  // namespace

CharacterEmitter::CharacterEmitter(Assembler& masm, bool is_latin1)
    : masm_(masm),
      unit_width_(is_latin1 ? Width::Bits8 : Width::Bits16),
      tables_label_(masm.new_label()) {}

void CharacterEmitter::emit_setup() { masm_.load_address(tables, Address(tables_label_)); }

void CharacterEmitter::emit_data() {
  masm_.align(16);
  std::vector<uint8_t> bytes((table_bits_.size() + 7) / 8 * table_size);
  for (const auto& [members, bit] : table_bits_) {
    for (uint32_t unit = 0; unit < table_size; unit++) {
      bytes[bit / 8 * table_size + unit] |= (members[unit / 64] >> (unit % 64) & 1) << (bit % 8);
    }
  }
  masm_.bind(tables_label_);
  masm_.emit_bytes(bytes);
}

CodePointSet CharacterEmitter::units_in(const CharacterClass& wanted, bool is_inverted) const {
  return members_up_to(wanted, max_unit(), is_inverted);
}

Address CharacterEmitter::unit_address(Register index, int32_t offset) const {
  auto size = static_cast<int32_t>(unit_width_);
  return {subject, index, size, offset * size};
}

void CharacterEmitter::load_unit(Register index, int32_t offset) {
  masm_.zero_extend(unit_width_, character, unit_address(index, offset));
}

void CharacterEmitter::branch_on_unit(const CharacterClass& wanted, bool is_member, Label target) {
  branch(wanted, max_unit(), is_member, target);
}

void CharacterEmitter::branch_on_code_point(const CharacterClass& wanted, bool is_member,
                                            Label target) {
  branch(wanted, max_code_point, is_member, target);
}

std::optional<CharacterEmitter::MaskedUnit> CharacterEmitter::as_masked_unit(
    std::span<const Range> ranges) {
  auto is_single = [](Range range) { return range.first == range.last; };
  if (ranges.empty() || ranges.size() > 2 || !std::ranges::all_of(ranges, is_single)) return {};
  uint64_t mask = ranges.front().first ^ ranges.back().first;
  if (std::popcount(mask) > 1) return {};
  return MaskedUnit{ranges.back().first, mask};
}

void CharacterEmitter::branch(const CharacterClass& wanted, char32_t max, bool is_member,
                              Label target) {
  for (bool is_inverted : {false, true}) {
    CodePointSet set = members_up_to(wanted, max, is_inverted);
    bool jumps_if_inside = is_member != is_inverted;
    if (set.ranges().size() == 1)
      return branch_on_range(set.ranges()[0], max, jumps_if_inside, target);
    if (std::optional<MaskedUnit> unit = as_masked_unit(set.ranges())) {
      masm_.move32(temporary, character);
      masm_.or32(temporary, static_cast<int64_t>(unit->mask));
      return masm_.branch32(temporary, condition_if(jumps_if_inside, Condition::Equal),
                            static_cast<int64_t>(unit->value), target);
    }
  }
  if (max == max_latin1) return branch_on_table(wanted.latin1, character, is_member, target);
  CodePointSet members = members_up_to(wanted, max, false);
  if (std::span<const Range> ranges = members.ranges();
      ranges[0].first > max_latin1 && ranges.back().last - ranges[0].first < table_size) {
    return branch_on_window(ranges, is_member, target);
  }

  Label done = masm_.new_label();
  Label member = is_member ? target : done;
  Label other = is_member ? done : target;
  std::span<const Range> beyond = wanted.beyond_latin1;
  while (!beyond.empty() && beyond.back().first > max) beyond = beyond.first(beyond.size() - 1);
  bool has_all = !beyond.empty() && beyond[0].first == max_latin1 + 1 && beyond[0].last >= max;
  bool needs_tree = !beyond.empty() && !has_all;
  Label tree = masm_.new_label();

  masm_.branch32(character, Condition::Above, max_latin1,
                 needs_tree ? tree
                 : has_all  ? member
                            : other);
  branch_on_table(wanted.latin1, character, is_member, target);
  if (needs_tree) {
    masm_.jump(done);
    masm_.bind(tree);
    emit_range_tree(beyond, member, other);
  }
  masm_.bind(done);
}

void CharacterEmitter::branch_on_range(Range range, char32_t max, bool is_member, Label target) {
  Condition inside = Condition::BelowOrEqual;
  if (range.first == range.last || range.last == max) {
    masm_.compare32(character, range.first);
    inside = range.first == range.last ? Condition::Equal : Condition::AboveOrEqual;
  } else {
    masm_.load_address(temporary, Address(character, -static_cast<int32_t>(range.first)),
                       Width::Bits32);
    masm_.compare32(temporary, range.last - range.first);
  }
  masm_.jump_if(condition_if(is_member, inside), target);
}

void CharacterEmitter::branch_on_table(const std::array<uint64_t, 4>& members, Register index,
                                       bool is_member, Label target) {
  uint32_t bit = table_bits_.try_emplace(members, table_bits_.size()).first->second;
  Address entry(tables, index, 1, static_cast<int32_t>(bit / 8) * table_size);
  Predicate is_set = Predicate::any_bits(Width::Bits8, entry, 1 << (bit % 8));
  masm_.jump_if(is_member ? is_set : inverse(is_set), target);
}

// For characters that lie close together, as those of one script do.
void CharacterEmitter::branch_on_window(std::span<const Range> ranges, bool is_member,
                                        Label target) {
  char32_t base = ranges[0].first;
  std::vector<Range> offsets;
  for (Range range : ranges) offsets.push_back({range.first - base, range.last - base});
  Label done = masm_.new_label();
  masm_.load_address(temporary, Address(character, -static_cast<int32_t>(base)), Width::Bits32);
  masm_.branch32(temporary, Condition::AboveOrEqual, table_size, is_member ? done : target);
  branch_on_table(CharacterClass::from(offsets).latin1, temporary, is_member, target);
  masm_.bind(done);
}

void CharacterEmitter::emit_range_tree(std::span<const Range> ranges, Label member, Label other) {
  if (ranges.size() <= 3) {
    for (Range range : ranges) branch_on_range(range, max_code_point, true, member);
    return masm_.jump(other);
  }
  size_t middle = ranges.size() / 2;
  Label upper = masm_.new_label();
  masm_.branch32(character, Condition::AboveOrEqual, ranges[middle].first, upper);
  emit_range_tree(ranges.first(middle), member, other);
  masm_.bind(upper);
  emit_range_tree(ranges.subspan(middle), member, other);
}

void CharacterEmitter::branch_if_inside_pair(Register index, Register length, Label target) {
  if (is_latin1()) return;
  Label done = masm_.new_label();
  masm_.branch32(index, Condition::AboveOrEqual, length, done);
  load_unit(index);
  branch_on_range(trail_surrogates, max_code_unit, false, done);
  masm_.branch32(index, Condition::Equal, 0, done);
  load_unit(index, -1);
  branch_on_range(lead_surrogates, max_code_unit, true, target);
  masm_.bind(done);
}

void CharacterEmitter::load_pair(Register index) {
  constexpr int32_t bias =
      0x10000 - (int32_t{lead_surrogates.first} << 10) - int32_t{trail_surrogates.first};
  masm_.zero_extend(Width::Bits16, temporary, unit_address(index, 0));
  load_unit(index, -1);
  masm_.shift(Shift::Left, Width::Bits32, character, 10);
  masm_.load_address(character, Address(character, temporary, 1, bias), Width::Bits32);
}

void CharacterEmitter::require_text(std::span<const CharacterClass* const> text, Register index,
                                    Label mismatch) {
  size_t units_per_word = 8 / static_cast<size_t>(unit_width_);
  for (size_t offset = 0; offset < text.size();) {
    std::vector<MaskedUnit> run;
    while (run.size() < units_per_word && offset + run.size() < text.size()) {
      std::optional<MaskedUnit> unit =
          as_masked_unit(units_in(*text[offset + run.size()]).ranges());
      if (!unit) break;
      run.push_back(*unit);
    }
    if (run.empty()) {
      load_unit(index, static_cast<int32_t>(offset));
      branch_on_unit(*text[offset++], false, mismatch);
      continue;
    }
    run.resize(std::bit_floor(run.size()));
    require_masked_units(run, unit_address(index, static_cast<int32_t>(offset)), mismatch);
    offset += run.size();
  }
}

void CharacterEmitter::require_same_units(Register index, Register other_index, Label mismatch) {
  masm_.zero_extend(unit_width_, temporary, unit_address(other_index, 0));
  load_unit(index);
  masm_.branch32(character, Condition::NotEqual, temporary, mismatch);
}

void CharacterEmitter::require_masked_units(std::span<const MaskedUnit> units, Address address,
                                            Label mismatch) {
  auto unit_size = static_cast<size_t>(unit_width_);
  MaskedUnit all{};
  for (size_t i = 0; i < units.size(); i++) {
    all.value |= units[i].value << (8 * unit_size * i);
    all.mask |= units[i].mask << (8 * unit_size * i);
  }
  auto loaded = static_cast<Width>(units.size() * unit_size);
  Width compared = std::max(loaded, Width::Bits32);
  masm_.zero_extend(loaded, character, address);
  if (all.mask != 0) {
    masm_.operate(IntegerOperation::Or, compared, character, static_cast<int64_t>(all.mask));
  }
  masm_.jump_if(Predicate::comparison(compared, character, Condition::NotEqual,
                                      static_cast<int64_t>(all.value)),
                mismatch);
}

void CharacterEmitter::emit_vector_search(std::span<const VectorTest> tests, Register index,
                                          Register end, Label found) {
  Label check = masm_.new_label();
  Label too_short = masm_.new_label();
  prepare_vector_tests(tests);
  masm_.jump(check);
  Label advance = masm_.here();
  masm_.move32(index, temporary);
  masm_.bind(check);
  masm_.load_address(temporary, Address(index, units_per_vector()), Width::Bits32);
  masm_.branch32(temporary, Condition::Above, end, too_short);

  emit_vector_tests(tests, index);
  masm_.branch64(character, Condition::Equal, 0, advance);

  locate_passing_unit();
  masm_.add32(index, character);
  masm_.jump(found);
  masm_.bind(too_short);
}

}  // namespace hunch::internal::regexp
