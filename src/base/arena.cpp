#include "base/arena.h"

#include <algorithm>
#include <cstdlib>

#include "base/limits.h"
#include "platform/filling.h"

namespace hunch::internal {

namespace {
constexpr size_t first_chunk_size = 1 << 10;  // each `eval` and `Function` keeps an arena
constexpr size_t largest_ordinary_chunk_size = 64 << 10;

// A larger chunk is most likely an array's, which cannot be refused its next doubling. Half as much
// again for each of its sizes so far adds up to the room for that copy.
size_t footprint(size_t chunk_size) {
  return chunk_size <= largest_ordinary_chunk_size ? chunk_size : chunk_size + chunk_size / 2;
}
}  // namespace

struct Arena::Chunk {
  Chunk* previous;
  size_t size;  // with this header

  char* end() { return reinterpret_cast<char*>(this) + size; }
};

void Arena::add_chunk(size_t at_least) {
  size_t size = chunk_ ? std::min(chunk_->size * 2, largest_ordinary_chunk_size) : first_chunk_size;
  size = std::max(size, at_least + sizeof(Chunk));
  limits_.charge(footprint(size));
  void* memory = std::malloc(size);
  HUNCH_CHECK(memory != nullptr);
  if (size >= largest_ordinary_chunk_size) platform::prepare_to_fill_many_pages(memory, size);
  chunk_ = new (memory) Chunk{chunk_, size};
  set_free_space(reinterpret_cast<char*>(chunk_ + 1));
}

void Arena::set_free_space(char* next) {
  next_ = next;
  end_ = chunk_ ? chunk_->end() : nullptr;
  poison(reinterpret_cast<uintptr_t>(next_), end_ - next_);
}

void Arena::rewind(Position position) {
  while (chunk_ != position.chunk) {
    limits_.release(footprint(chunk_->size));
    std::free(std::exchange(chunk_, chunk_->previous));
  }
  set_free_space(position.next);
}

}  // namespace hunch::internal
