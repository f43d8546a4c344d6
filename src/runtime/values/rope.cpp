// Concatenation, which makes a rope in constant time, and flattening, which copies it once.
//
// A flattened rope borrows its characters from a buffer. Strings never change, so a longer string
// with the same start can go on in the same buffer: a loop that appends and reads stays linear.
// A loop that only appends is flattened along the way too. Its ropes then die young, and do not
// outweigh the text.
#include <vector>

#include "runtime/chores.h"
#include "runtime/long_work.h"
#include "runtime/values/rope_reserve.h"
#include "runtime/values/string_layout.h"

namespace hunch::internal {
namespace {

// A shorter result takes about as much memory as a rope would.
constexpr uint32_t shortest_rope = 24;
static_assert(shortest_rope > 16, "`String::equals` relies on it");

// Sizes are in bytes.
class RopeBuffer : public Cell {
 public:
  RopeBuffer(uint32_t used_size, uint32_t own_capacity)
      : Cell(CellKind::Internal, Tracing::None), used(used_size), capacity(own_capacity) {}
  // Null if the heap has no gap for it.
  static RopeBuffer* try_create(Heap& heap, uint32_t used_size, uint32_t own_capacity) {
    size_t bytes = sizeof(RopeBuffer) + own_capacity;
    void* memory = bytes <= Heap::largest_inline_size ? heap.allocate(bytes)
                                                      : heap.try_allocate_reserved(bytes);
    return memory != nullptr ? new (memory) RopeBuffer(used_size, own_capacity) : nullptr;
  }
  char* data() { return reinterpret_cast<char*>(this + 1); }

  // Whether a string that starts in this buffer is the longest that does.
  bool ends_with(const String* string) const {
    return string->length() << string->is_wide() == used;
  }

  uint32_t used;  // zero once a larger buffer has taken over
  const uint32_t capacity;
};

// Copies so many bytes at this offset of one cell to a new one, and adds a byte. Text that is built
// a character at a time is read again at once, and a load that spanned two stores would wait for
// both. So this loads and stores only whole words.
[[gnu::always_inline]] inline void copy_and_append(Cell* to, const Cell* from, size_t offset,
                                                   size_t count, uint64_t byte) {
  auto store = [to](size_t at, uint64_t word) {
    std::memcpy(reinterpret_cast<char*>(to) + at, &word, sizeof(word));
  };
  size_t end = offset + count;
  uint64_t kept = UINT64_MAX << offset % 8 * 8;
  for (offset &= ~size_t{7}; offset + 8 <= end; offset += 8) {
    store(offset, load_word<uint64_t>(from, offset) & std::exchange(kept, UINT64_MAX));
  }
  size_t shift = end % 8 * 8;
  uint64_t last = shift != 0 ? load_word<uint64_t>(from, offset) & ~(UINT64_MAX << shift) : 0;
  store(offset, (last & kept) | byte << shift);
}

}  // namespace

[[gnu::always_inline]] inline String* String::make_rope(Runtime& runtime, String* left,
                                                        String* right) {
  void* memory = runtime.heap.allocate(sizeof(String));
  uint8_t flags = (left->flags_ & (Wide | StartsWithBuffer | AppendCount)) | (right->flags_ & Wide);
  flags += OneAppend;
  uint32_t length = left->length_ + right->length_;
  // A long one has to tell `RopeReserve` that it is alive.
  Tracing tracing = length < RopeReserve::shortest_covered ? Tracing::Pair : Tracing::Client;
  auto* rope = new (memory) String(runtime, tracing, length, flags);
  rope->left_or_atom_ = left;
  rope->right_or_owner_ = right;
  return rope;
}

// The rarer ways are out of line, so that the commonest saves no registers for them.
Result<String*> String::concatenate(Runtime& runtime, String* left, String* right) {
  if (left->length_ == 0) return right;
  if (right->length_ == 0) return left;
  uint32_t length = left->length_ + right->length_;
  if (length < shortest_rope) return concatenate_short(runtime, left, right);
  if (length >= RopeReserve::shortest_covered || (left->flags_ & AppendCount) == AppendCount) {
    return concatenate_long(runtime, left, right);
  }
  return make_rope(runtime, left, right);
}

[[gnu::noinline]] String* String::concatenate_short(Runtime& runtime, String* left, String* right) {
  uint32_t length = left->length_ + right->length_;
  bool is_wide = left->is_wide() || right->is_wide();
  void* memory = runtime.heap.allocate(in_place_size(length, is_wide));
  String* string = construct_in_place(runtime, memory, length, is_wide);
  if (HUNCH_UNLIKELY(is_wide)) {
    auto* units = string->in_place_characters<char16_t>();
    left->characters().copy_to(units);
    right->characters().copy_to(units + left->length_);
  } else if (right->length_ == 1 && left->is_in_place()) {
    copy_and_append(string, left, in_place_offset, left->length_,
                    *static_cast<const uint8_t*>(right->characters_));
  } else {
    auto* bytes = string->in_place_characters<uint8_t>();
    copy_bytes(bytes, left->characters_, left->length_);
    copy_bytes(bytes + left->length_, right->characters_, right->length_);
  }
  return string;
}

[[gnu::noinline]] Result<String*> String::concatenate_long(Runtime& runtime, String* left,
                                                           String* right) {
  uint32_t length = left->length_ + right->length_;
  if (length >= RopeReserve::shortest_covered) {
    if (length > max_length) return throw_invalid_length(runtime);
    size_t bytes = size_t{length} << (left->is_wide() || right->is_wide());
    if (!runtime.service<RopeReserve>().try_cover(bytes)) return runtime.throw_out_of_memory();
  }
  if ((left->flags_ & AppendCount) == AppendCount && left->is_cheap_to_flatten()) {
    left->try_flatten();
  }
  return make_rope(runtime, left, right);
}

// Whether it would copy little, or else add little to a buffer that grows by a share of its size.
bool String::is_cheap_to_flatten() {
  constexpr uint32_t least_worthwhile = 32 << 10;  // the ropes of less tend to die young anyway
  constexpr uint32_t most_copied = 64 << 10;
  if (length_ <= most_copied) return length_ >= least_worthwhile;
  String* first = this;
  for (int steps = AppendCount / OneAppend; steps > 0 && first->is_rope(); steps--) {
    first = first->left();
  }
  return !first->is_rope() && (first->flags_ & StartsWithBuffer) != 0 &&
         first->is_wide() == is_wide() && length_ - first->length_ <= most_copied &&
         static_cast<RopeBuffer*>(first->right_or_owner_.get_or_zeros(this))->ends_with(first);
}

// Only a node with ropes on both sides needs the stack, so chains in either direction use none.
template <typename Char>
void String::copy_leaves(Char* destination, const String* already_there) {
  struct Part {
    String* string;
    Char* destination;
  };
  std::vector<Part> pending;
  Part part = {this, destination};
  auto copy_leaf = [&](Part leaf) __attribute__((always_inline)) {
    if (leaf.string == already_there && leaf.destination == destination) return;
    leaf.string->characters().copy_to(leaf.destination);
  };

  while (true) {
    Part left = {part.string->left(), part.destination};
    Part right = {part.string->right(), nullptr};
    right.destination = part.destination + (part.string->length_ - right.string->length_);
    if (right.string->is_rope()) {
      if (left.string->is_rope()) {
        pending.push_back(left);
      } else {
        copy_leaf(left);
      }
      part = right;
      continue;
    }
    copy_leaf(right);
    if (left.string->is_rope()) {
      part = left;
      continue;
    }
    copy_leaf(left);
    if (pending.empty()) return;
    part = pending.back();
    pending.pop_back();
  }
}

template void String::copy_leaves(uint8_t* destination, const String* already_there);
template void String::copy_leaves(char16_t* destination, const String* already_there);

// Within the budget, the reserve has room for this rope. Flattening it may overdraw the budget on
// paper, and then no other is flattened until a collection has found room for the reserve again.
bool String::try_flatten() {
  if (!is_rope()) return true;
  Runtime& runtime = Runtime::of(this);
  Limits& limits = runtime.limits();
  if (HUNCH_UNLIKELY(!limits.has_room_for(0))) {
    limits.interrupt(Interrupt::MemoryLimit);
    return false;
  }
  if (HUNCH_LIKELY(flatten(true))) return true;
  if (!limits.must_stop()) runtime.service<RopeReserve>().note_misfit(size_t{length_} << is_wide());
  return false;
}

Result<String*> String::flatten_or_throw() {
  Runtime& runtime = Runtime::of(this);
  TRY(runtime.require_room(0));
  if (!flatten(true)) return runtime.throw_out_of_memory();
  return this;
}

char16_t String::rope_at(uint32_t index) {
  String* part = this;
  if (!try_flatten()) {
    while (part->is_rope()) {
      bool is_in_left = index < part->left()->length_;
      if (!is_in_left) index -= part->left()->length_;
      part = is_in_left ? part->left() : part->right();
    }
  }
  return part->characters()[index];
}

bool String::flatten(bool may_give_up) {
  Runtime& runtime = Runtime::of(this);
  constexpr uint32_t shortest_chore = 1024;
  ChoreScope chore(runtime, length_ >= shortest_chore ? Chore::Flattening : Chore::None);
  uint32_t bytes = length_ << is_wide();
  uint32_t capacity = bytes;
  RopeBuffer* buffer = nullptr;
  const String* already_there = nullptr;

  if ((flags_ & StartsWithBuffer) != 0) {
    String* first = this;
    while (first->is_rope()) first = first->left();
    auto* earlier = static_cast<RopeBuffer*>(first->right_or_owner_.get_or_zeros(this));
    if (first->is_wide() == is_wide() && earlier->ends_with(first)) {
      if (bytes <= earlier->capacity) {
        buffer = earlier;
        buffer->used = bytes;
        already_there = first;
      } else if (runtime.limits().has_room_for(size_t{bytes} * 2)) {
        capacity = bytes + bytes / 2;
        earlier->used = 0;
      }
    }
  }
  if (buffer == nullptr) {
    buffer = RopeBuffer::try_create(runtime.heap, bytes, capacity);
    if (HUNCH_UNLIKELY(buffer == nullptr)) {
      if (capacity != bytes) buffer = RopeBuffer::try_create(runtime.heap, bytes, bytes);
      if (buffer == nullptr && may_give_up) return false;
      HUNCH_CHECK(buffer != nullptr);
    }
    if (may_give_up && !try_touch_pages(runtime.limits(), buffer->data(), bytes)) return false;
  }

  if (is_wide()) {
    copy_leaves(reinterpret_cast<char16_t*>(buffer->data()), already_there);
  } else {
    copy_leaves(reinterpret_cast<uint8_t*>(buffer->data()), already_there);
  }
  characters_ = buffer->data();
  left_or_atom_ = {};
  right_or_owner_ = buffer;
  flags_ = (flags_ & ~AppendCount) | StartsWithBuffer;
  write_barrier(this);
  return true;
}

std::u16string String::to_utf16() {
  std::u16string text(length_, 0);
  copy_to(text.data());
  return text;
}

}  // namespace hunch::internal
