#include "runtime/values/string.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/sanitizer.h"
#include "base/simd.h"
#include "base/utf.h"
#include "base/vector/utf8.h"
#include "runtime/errors.h"
#include "runtime/long_work.h"
#include "runtime/values/atom_table.h"
#include "runtime/values/rope_reserve.h"
#include "runtime/values/string_layout.h"
#include "runtime/values/string_reader.h"

namespace hunch::internal {
namespace {

// Below this, a copy is about as cheap as a slice, and keeps no larger string alive.
constexpr uint32_t shortest_slice = 24;
// Below this too it is worth a copy, if the string that would be kept may be many times as long.
constexpr uint32_t shortest_slice_of_long = 128;
constexpr uint32_t longest_harmless_owner = 2048;
// An atom tends to live long, so up to this length it does not borrow its characters.
constexpr uint32_t longest_copied_atom = 4096;

// An inner loop of a fixed length is what compilers turn into vector instructions at -O2.
template <typename From, typename To>
void convert_units(const From* __restrict from, size_t length, To* __restrict to) {
  auto convert_ends = [=]<size_t size>() {
    size_t last = length - size;
    for (size_t start = 0; start < last; start += size) {
      for (size_t i = 0; i < size; i++) to[start + i] = static_cast<To>(from[start + i]);
    }
    for (size_t i = 0; i < size; i++) to[last + i] = static_cast<To>(from[last + i]);
  };
  if (length >= 16) return convert_ends.template operator()<16>();
  if (length >= 4) return convert_ends.template operator()<4>();
  std::copy_n(from, length, to);
}

// The difference of the first units that differ, or zero.
int compare_units(const char16_t* left, const char16_t* right, size_t count) {
  constexpr size_t step = simd::lane_count<char16_t>;
  size_t i = 0;
  while (count - i >= step && simd::byte_mask(simd::load(left + i) != simd::load(right + i)) == 0) {
    i += step;
  }
  auto [in_left, in_right] = std::mismatch(left + i, left + count, right + i);
  return in_left == left + count ? 0 : *in_left - *in_right;
}

int compare_units(const uint8_t* left, const uint8_t* right, size_t count) {
  if (count == 1) return left[0] - right[0];
  size_t first_count = std::min<size_t>(count, 8);
  uint64_t difference =
      load_partial_word(left, first_count) ^ load_partial_word(right, first_count);
  if (difference == 0) return count <= 8 ? 0 : std::memcmp(left, right, count);
  int index = std::countr_zero(difference) / 8;
  return left[index] - right[index];
}

template <typename Left, typename Right>
int compare_units(const Left* left, const Right* right, size_t count) {
  auto [in_left, in_right] = std::mismatch(left, left + count, right);
  return in_left == left + count ? 0 : *in_left - *in_right;
}

[[gnu::noinline]] int compare_in_place(String* left, String* right) {
  StringReader left_reader(left);
  StringReader right_reader(right);
  while (true) {
    std::u16string_view block = left_reader.read_block();
    int order = block.compare(right_reader.read_block());
    if (order != 0 || block.empty()) return (order > 0) - (order < 0);
  }
}

}  // namespace

bool Characters::equal_in_either_width(Characters left, Characters right) {
  if (left.is_wide()) std::swap(left, right);
  return compare_units(left.narrow(), right.wide(), left.length()) == 0;
}

bool Characters::all_are_latin1(const char16_t* units, size_t length) {
  auto is_beyond = [](auto lanes) { return lanes > 0xff; };
  return simd::find(units, units + length, is_beyond) == units + length;
}

bool Characters::is_ascii() const {
  return visit([&](const auto* units) {
    auto is_beyond = [](auto lanes) { return lanes > 0x7f; };
    return simd::find(units, units + length(), is_beyond) == units + length();
  });
}

void Characters::convert(const char16_t* from, size_t length, uint8_t* to) {
  convert_units(from, length, to);
}

void Characters::convert(const uint8_t* from, size_t length, char16_t* to) {
  convert_units(from, length, to);
}

[[gnu::always_inline]] inline Result<String*> String::allocate(Runtime& runtime, size_t length,
                                                               bool is_wide) {
  if (length > max_length) return throw_invalid_length(runtime);
  size_t bytes = in_place_size(length, is_wide);
  if (bytes <= Heap::largest_inline_size) {
    return construct_in_place(runtime, runtime.heap.allocate(bytes), length, is_wide);
  }
  void* memory = runtime.heap.try_allocate(bytes);
  if (memory == nullptr) return runtime.throw_out_of_memory();
  bool is_touched = try_touch_pages(runtime.limits(), memory, bytes);
  String* string = construct_in_place(runtime, memory, length, is_wide);
  if (!is_touched) return runtime.throw_out_of_memory();
  return string;
}

Exception String::throw_invalid_length(Runtime& runtime) {
  return throw_error(runtime, ErrorType::Range, "Invalid string length");
}

Result<String*> String::allocate_narrow(Runtime& runtime, size_t length, uint8_t*& characters) {
  String* string = TRY(allocate(runtime, length, false));
  characters = string->in_place_characters<uint8_t>();
  return string;
}

Result<String*> String::allocate_wide(Runtime& runtime, size_t length, char16_t*& characters) {
  String* string = TRY(allocate(runtime, length, true));
  characters = string->in_place_characters<char16_t>();
  return string;
}

inline void String::fill_in_place(Characters characters) {
  if (is_wide()) {
    characters.copy_to(in_place_characters<char16_t>());
  } else {
    characters.copy_to(in_place_characters<uint8_t>());
  }
}

[[gnu::always_inline]] inline String* String::copy_narrow(Runtime& runtime,
                                                          const uint8_t* characters,
                                                          uint32_t length) {
  void* memory = runtime.heap.allocate(in_place_size(length, false));
  String* string = construct_in_place(runtime, memory, length, false);
  copy_bytes(string->in_place_characters<uint8_t>(), characters, length);
  return string;
}

[[gnu::noinline]] String* String::copy(Runtime& runtime, Characters characters) {
  bool is_wide = !characters.fits_narrow();
  void* memory = runtime.heap.allocate(in_place_size(characters.length(), is_wide));
  String* string = construct_in_place(runtime, memory, characters.length(), is_wide);
  string->fill_in_place(characters);
  return string;
}

String* String::create(Runtime& runtime, Characters characters) {
  if (HUNCH_LIKELY(characters.length() > 1 && !characters.is_wide())) {
    return copy_narrow(runtime, characters.narrow(), characters.length());
  }
  if (characters.length() == 0) return as<String>(runtime.names.empty.name());
  if (characters.length() == 1) return from_code_unit(runtime, characters[0]);
  return copy(runtime, characters);
}

Result<String*> String::try_create(Runtime& runtime, Characters characters) {
  if (HUNCH_LIKELY(characters.length() <= Heap::largest_inline_size))
    return create(runtime, characters);
  bool is_wide = !characters.fits_narrow();
  String* string = TRY(allocate(runtime, characters.length(), is_wide));
  string->fill_in_place(characters);
  return string;
}

String* String::from_utf8(Runtime& runtime, std::string_view text) {
  if (Characters(text).is_ascii()) return create(runtime, text);
  return create(runtime, std::u16string_view(utf8_to_utf16(text)));
}

String* String::from_code_unit(Runtime& runtime, char16_t unit) {
  if (unit > 0xff) {
    String* string =
        construct_in_place(runtime, runtime.heap.allocate(in_place_size(1, true)), 1, true);
    *string->in_place_characters<char16_t>() = unit;
    return string;
  }
  String*& atom = runtime.latin1_strings[unit];
  if (HUNCH_UNLIKELY(atom == nullptr)) atom = intern(runtime, Characters(&unit, 1));
  return atom;
}

String* String::substring(uint32_t start, uint32_t end) {
  HUNCH_ASSERT(start <= end && end <= length_);
  if (end - start == length_) return this;
  Runtime& runtime = Runtime::of(this);
  if (end - start < shortest_slice && !is_wide() && !is_rope()) {
    const uint8_t* first = static_cast<const uint8_t*>(characters_) + start;
    if (end - start > 1) return copy_narrow(runtime, first, end - start);
    if (end != start && runtime.latin1_strings[*first] != nullptr)
      return runtime.latin1_strings[*first];
  }
  Characters part = characters().slice(start, end);
  bool may_keep_much = length_ > longest_harmless_owner || !is_in_place();
  if (part.length() < (may_keep_much ? shortest_slice_of_long : shortest_slice)) {
    return create(runtime, part);
  }
  auto* slice = new (runtime.heap.allocate(sizeof(String)))
      String(runtime, Tracing::Pair, part.length(), flags_ & Wide);
  slice->characters_ = part.narrow();
  slice->right_or_owner_ = is_in_place() ? this : right_or_owner_;
  return slice;
}

[[gnu::noinline]] uint32_t String::compute_hash() {
  bool is_flat = !is_rope() || try_flatten();
  hash_ = is_flat ? hash_characters(Runtime::of(this), characters()) : hash_in_place(this);
  return hash_;
}

bool String::equals_slowly(String* other) {
  if (hash_ != other->hash_ && hash_ != 0 && other->hash_ != 0) return false;
  if (HUNCH_UNLIKELY(is_rope() || other->is_rope()) && !(try_flatten() && other->try_flatten())) {
    return compare_in_place(this, other) == 0;
  }
  return characters() == other->characters();
}

[[gnu::flatten]] int String::compare(String* other) {
  if (HUNCH_UNLIKELY(is_rope() || other->is_rope()) && !(try_flatten() && other->try_flatten())) {
    return compare_in_place(this, other);
  }
  Characters left = characters();
  Characters right = other->characters();
  uint32_t common = std::min(length_, other->length_);
  int order = left.visit([&](const auto* left_units) {
    return right.visit([&](const auto* units) { return compare_units(left_units, units, common); });
  });

  if (order == 0) order = static_cast<int>(length_) - static_cast<int>(other->length_);
  return (order > 0) - (order < 0);
}

std::string String::excerpt(uint32_t longest) {
  HUNCH_ASSERT(longest <= StringReader::block_length);
  if (length_ <= longest) return to_utf8();
  return utf16_to_utf8(StringReader(this).read_block().substr(0, longest)) + "...";
}

std::string String::to_utf8() {
  if (!try_flatten()) return utf16_to_utf8(to_utf16());
  Characters text = characters();
  if (text.is_wide()) return utf16_to_utf8({text.wide(), length_});
  if (text.is_ascii()) return {reinterpret_cast<const char*>(text.narrow()), length_};
  std::span units(text.narrow(), length_);
  std::string bytes(length_in_utf8(units), '\0');
  encode_as_utf8(units, {reinterpret_cast<uint8_t*>(bytes.data()), bytes.size()});
  return bytes;
}

String* String::intern(Runtime& runtime, Characters characters) {
  auto& atoms = runtime.service<AtomTable>();
  uint32_t hash = hash_characters(runtime, characters);
  if (String* atom = atoms.find(characters, hash)) return atom;
  String* atom = copy(runtime, characters);
  atoms.add(atom, hash);
  return atom;
}

String* String::intern_slowly() {
  Characters text = characters();
  if (left_or_atom_) return left_or_atom_.get_or_zeros(this);
  Runtime& runtime = Runtime::of(this);
  auto& atoms = runtime.service<AtomTable>();
  String* atom = atoms.find(text, hash());
  if (atom == nullptr) {
    atom = is_in_place() || length_ > longest_copied_atom ? this : copy(runtime, text);
    atoms.add(atom, hash_);
  }
  if (atom != this) {
    left_or_atom_ = atom;
    if (is_in_place()) tracing_ = Tracing::Client;
    write_barrier(this);
  }
  return atom;
}

// The shape is a root. The helper thread calls this too, and the string may change meanwhile.
void String::trace(Tracer& tracer) {
  static_assert(offsetof(String, length_) == length_offset &&
                offsetof(String, characters_) == characters_offset &&
                offsetof(String, right_or_owner_) == in_place_offset);
  const void* characters = load_racily<const void*>(&characters_);
  tracer.visit(std::bit_cast<CellRef<Cell>>(load_racily<uint32_t>(&left_or_atom_)));
  if (characters != &right_or_owner_) {
    tracer.visit(std::bit_cast<CellRef<Cell>>(load_racily<uint32_t>(&right_or_owner_)));
  }
  if (HUNCH_UNLIKELY(length_ >= RopeReserve::shortest_covered) && characters == nullptr &&
      tracer.is_full_collection()) {
    size_t bytes = size_t{length_} << (load_racily<uint8_t>(&flags_) & Wide);
    Runtime::of(this).service<RopeReserve>().note_marked(bytes);
  }
}

}  // namespace hunch::internal
