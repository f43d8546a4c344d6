#include "runtime/values/atom_table.h"

#include <algorithm>
#include <bit>

#include "base/simd.h"
#include "runtime/values/string_reader.h"

namespace hunch::internal {
namespace {

constexpr size_t smallest_capacity = 512;

uint64_t mix(uint64_t state, uint64_t input) {
  auto product = static_cast<unsigned __int128>(state ^ input) * 0x9e37'79b9'7f4a'7c15;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

// The heap's address is random, so colliding keys cannot be prepared beforehand.
uint64_t seed_of(const void* in_heap) { return heap_base_of(in_heap) * 0x2545'f491 + 0x4f6c'dd1d; }

constexpr size_t group_length = 8;

uint64_t mix_group(uint64_t state, const uint8_t* units, size_t count) {
  return mix(state,
             count == group_length ? load_word<uint64_t>(units) : load_partial_word(units, count));
}

// The high bytes count only if there are any, so that Latin-1 gives the same in either width.
uint64_t mix_group(uint64_t state, const char16_t* units, size_t count) {
  using Bytes = uint8_t __attribute__((vector_size(8)));
  auto lanes = count == group_length ? simd::load(units) : simd::load_partial(units, count);
  auto low = std::bit_cast<uint64_t>(__builtin_convertvector(lanes, Bytes));
  auto high = std::bit_cast<uint64_t>(__builtin_convertvector(lanes >> 8, Bytes));
  return high == 0 ? mix(state, low) : mix(~mix(state, low), high);
}

// Leaves out the units after the last whole group.
template <typename Char>
uint64_t mix_groups(uint64_t state, const Char* units, size_t count) {
  for (; count >= group_length; count -= group_length, units += group_length) {
    state = mix_group(state, units, group_length);
  }
  return state;
}

template <typename Char>
[[gnu::flatten]] uint32_t finish_hash(uint64_t state, const Char* last_units, size_t count,
                                      uint32_t whole_length) {
  size_t rest = count % group_length;
  state = mix_group(mix_groups(state, last_units, count), last_units + (count - rest), rest);
  uint64_t hash = mix(state, whole_length);
  return std::max(static_cast<uint32_t>(hash ^ hash >> 32), uint32_t{1});
}

}  // namespace

uint32_t hash_characters(Runtime& runtime, Characters characters) {
  return characters.visit([&](const auto* units) {
    return finish_hash(seed_of(&runtime), units, characters.length(), characters.length());
  });
}

uint32_t hash_in_place(String* rope) {
  StringReader reader(rope);
  for (uint64_t state = seed_of(rope);;) {
    std::u16string_view block = reader.read_block();
    if (block.size() < StringReader::block_length) {
      return finish_hash(state, block.data(), block.size(), rope->length());
    }
    state = mix_groups(state, block.data(), block.size());
  }
}

AtomTable::AtomTable(Runtime& runtime) : runtime_(runtime) { rebuild(smallest_capacity); }

String* AtomTable::find(Characters characters, uint32_t hash) const {
  for (size_t index = hash & mask(); entries_[index].hash != 0; index = (index + 1) & mask()) {
    if (entries_[index].hash != hash) continue;
    String* atom = entries_[index].atom.get_or_zeros(&runtime_);
    if (!runtime_.heap.is_condemned(atom) && atom->characters() == characters) return atom;
  }
  return nullptr;
}

void AtomTable::add(String* string, uint32_t hash) {
  string->hash_ = hash;
  string->flags_ |= String::Atom;
  // Growing cannot fail, so while the budget has no room for it, the table gets fuller instead.
  if (++count_ * 2 > entries_.size() &&
      (count_ * 4 > entries_.size() * 3 ||
       runtime_.limits().has_room_for(entries_.size() * 2 * sizeof(Entry)))) {
    rebuild(entries_.size() * 2);
  }
  insert({hash, string});
  young_.push_back({hash, string});
  runtime_.heap.note_weak_visits(1);
}

void AtomTable::insert(Entry entry) {
  size_t index = entry.hash & mask();
  while (entries_[index].hash != 0) index = (index + 1) & mask();
  entries_[index] = entry;
}

// Moves later entries back, so that no search stops at the gap.
void AtomTable::erase(Entry entry) {
  size_t gap = entry.hash & mask();
  while (entries_[gap].atom != entry.atom) gap = (gap + 1) & mask();
  for (size_t index = (gap + 1) & mask(); entries_[index].hash != 0; index = (index + 1) & mask()) {
    size_t distance_from_home = (index - entries_[index].hash) & mask();
    if (distance_from_home >= ((index - gap) & mask())) {
      entries_[gap] = entries_[index];
      gap = index;
    }
  }
  entries_[gap] = {};
  count_--;
}

void AtomTable::rebuild(size_t capacity) {
  runtime_.limits().release(entries_.size() * sizeof(Entry));
  runtime_.limits().charge(capacity * sizeof(Entry));
  for (Entry entry : std::exchange(entries_, std::vector<Entry>(capacity))) {
    if (entry.hash != 0) insert(entry);
  }
  if (cleared_end_ != all_cleared) cleared_end_ = 0;
}

void AtomTable::drop_dead_roots(Tracer& tracer) {
  if (tracer.is_full_collection()) cleared_end_ = 0;
  for (Entry entry : young_) {
    if (!tracer.is_marked(entry.atom.get(&runtime_))) erase(entry);
  }
  young_.clear();
}

// It stops only at an empty entry, since no later one can ever move back over that.
bool AtomTable::drop_more_dead_roots(Tracer& tracer) {
  constexpr size_t entries_in_piece = 2048;
  if (cleared_end_ == all_cleared) return false;
  for (size_t end = cleared_end_ + entries_in_piece; cleared_end_ < entries_.size();) {
    const Entry& entry = entries_[cleared_end_++];
    while (!tracer.is_marked(entry.atom.get(&runtime_))) erase(entry);
    if (cleared_end_ >= end && entry.hash == 0) return true;
  }
  cleared_end_ = all_cleared;
  if (count_ * 16 < entries_.size() && entries_.size() > smallest_capacity) {
    rebuild(std::max(smallest_capacity, std::bit_ceil(count_ * 4)));
  }
  return false;
}

}  // namespace hunch::internal
