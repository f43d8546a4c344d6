// Comparing, searching, copying and filling bytes.
#include <cstring>

#include "platform/entropy.h"
#include "platform/vectorized.h"
#include "runtime/long_work.h"
#include "web/native.h"

namespace hunch::internal::web {
namespace {

using Bytes = std::span<uint8_t>;

// (a, b, start of a, end of a, start of b, end of b): -1, 0 or 1.
Result<Value> compare_bytes(Runtime& runtime, const Call& call) {
  Bytes a = TRY(bytes_of(runtime, call[0], call[2], call[3]));
  Bytes b = TRY(bytes_of(runtime, call[1], call[4], call[5]));
  int order = 0;
  TRY(in_pieces(runtime, std::min(a.size(), b.size()), [&](size_t begin, size_t end) {
    if (order == 0 && begin < end) order = std::memcmp(&a[begin], &b[begin], end - begin);
  }));
  if (order == 0 && a.size() != b.size()) order = a.size() < b.size() ? -1 : 1;
  return Value::int32(std::clamp(order, -1, 1));
}

// (source, target, start in the target, start, end): how many were copied.
Result<Value> copy_bytes(Runtime& runtime, const Call& call) {
  Bytes source = TRY(bytes_of(runtime, call[0], call[3], call[4]));
  Bytes target = TRY(bytes_of(runtime, call[1], call[2]));
  size_t count = std::min(source.size(), target.size());
  if (count > 0) TRY(move_bytes(runtime, target.data(), source.data(), count));
  return Value::integer(static_cast<int64_t>(count));
}

// (target, pattern, start, end, size of the pattern). The two may overlap. The pattern may also be
// the number of one byte.
Result<Value> repeat_bytes(Runtime& runtime, const Call& call) {
  Bytes target = TRY(bytes_of(runtime, call[0], call[2], call[3]));
  if (call[1].is_number()) {
    uint8_t byte = clamp_index(call[1], UINT8_MAX, 0);
    if (!target.empty()) TRY(fill_bytes(runtime, target.data(), byte, target.size()));
    return Value();
  }
  Bytes pattern = TRY(bytes_of(runtime, call[1], {}, call[4]));
  size_t filled = std::min(pattern.size(), target.size());
  if (filled == 0) return Value();
  TRY(move_bytes(runtime, target.data(), pattern.data(), filled));
  for (; filled < target.size(); filled *= 2) {
    size_t count = std::min(filled, target.size() - filled);
    TRY(move_bytes(runtime, &target[filled], target.data(), count));
  }
  return Value();
}

// (bytes): reverses each group of the word's size.
template <typename Word>
Result<Value> swap_bytes(Runtime& runtime, const Call& call) {
  Bytes bytes = TRY(bytes_of(runtime, call[0]));
  TRY(in_pieces(runtime, bytes.size() / sizeof(Word), [&](size_t begin, size_t end) {
    platform::vectorized([begin, end, data = bytes.data()] {
      for (size_t i = begin; i < end; i++) {
        Word word = 0;
        std::memcpy(&word, data + i * sizeof(word), sizeof(word));
        if constexpr (sizeof(word) == 2) word = __builtin_bswap16(word);
        if constexpr (sizeof(word) == 4) word = __builtin_bswap32(word);
        if constexpr (sizeof(word) == 8) word = __builtin_bswap64(word);
        std::memcpy(data + i * sizeof(word), &word, sizeof(word));
      }
    });
  }));
  return call[0];
}

// The searches take (bytes, pattern, start, alignment), and give an offset or -1. The pattern is
// not empty.
struct Search {
  Bytes bytes;
  Bytes pattern;
  size_t alignment = 1;

  bool can_match() const { return !pattern.empty() && pattern.size() <= bytes.size(); }
  size_t last_start() const { return bytes.size() - pattern.size(); }
};

Result<Search> read_search(Runtime& runtime, const Call& call) {
  return Search{TRY(bytes_of(runtime, call[0])), TRY(bytes_of(runtime, call[1])),
                std::max<size_t>(clamp_index(call[3], 2, 1), 1)};
}

// `memchr` is many times as fast as `memmem`, for as long as the first byte is rare.
void* find_pattern(Bytes bytes, Bytes pattern) {
  constexpr size_t bytes_per_miss = 32;
  size_t starts = bytes.size() - pattern.size() + 1;
  size_t start = 0;
  for (size_t misses = 0; misses <= 4 + start / std::max(bytes_per_miss, pattern.size());
       misses++) {
    auto* found = static_cast<uint8_t*>(std::memchr(&bytes[start], pattern[0], starts - start));
    if (found == nullptr || std::memcmp(found, pattern.data(), pattern.size()) == 0) return found;
    start = found - bytes.data() + 1;
    if (start == starts) return nullptr;
  }
  return memmem(&bytes[start], bytes.size() - start, pattern.data(), pattern.size());
}

Result<Value> find_bytes(Runtime& runtime, const Call& call) {
  Search search = TRY(read_search(runtime, call));
  if (!search.can_match()) return Value::int32(-1);
  auto [bytes, pattern, alignment] = search;
  size_t window = std::max(items_in_piece, pattern.size());
  for (size_t start = clamp_index(call[2], bytes.size(), 0); start <= search.last_start();) {
    TRY(runtime.poll_for_stop());
    size_t size = std::min(bytes.size() - start, window + pattern.size() - 1);
    void* found = find_pattern(bytes.subspan(start, size), pattern);
    if (found == nullptr) {
      start += window;
      continue;
    }
    int64_t offset = static_cast<uint8_t*>(found) - bytes.data();
    if (offset % alignment == 0) return Value::integer(offset);
    start = offset + 1;
  }
  return Value::int32(-1);
}

Result<Value> find_last_bytes(Runtime& runtime, const Call& call) {
  Search search = TRY(read_search(runtime, call));
  if (!search.can_match()) return Value::int32(-1);
  auto [bytes, pattern, alignment] = search;
  size_t end = clamp_index(call[2], search.last_start(), search.last_start()) + 1;
  while (auto* found = static_cast<uint8_t*>(memrchr(bytes.data(), pattern[0], end))) {
    TRY(runtime.poll_for_stop());
    end = found - bytes.data();
    if (end % alignment == 0 && found[pattern.size() - 1] == pattern.back() &&
        std::memcmp(found, pattern.data(), pattern.size()) == 0) {
      return Value::integer(static_cast<int64_t>(end));
    }
  }
  return Value::int32(-1);
}

// (bytes, start, end), from the system's generator.
Result<Value> fill_randomly(Runtime& runtime, const Call& call) {
  Bytes bytes = TRY(bytes_of(runtime, call[0], call[1], call[2]));
  while (!bytes.empty()) {
    TRY(runtime.poll_for_stop());
    size_t count = std::min(bytes.size(), items_in_piece);
    if (!platform::fill_with_entropy(bytes.first(count))) {
      return throw_error(runtime, ErrorType::Error, "The system gives no random bytes");
    }
    bytes = bytes.subspan(count);
  }
  return call[0];
}

// (buffer or view): its size in bytes, whatever its class overrides.
Result<Value> size_of(Runtime& runtime, const Call& call) {
  return Value::integer(static_cast<int64_t>(TRY(bytes_of(runtime, call[0])).size()));
}

constexpr Primitive primitives[] = {
    {"compareBytes", compare_bytes},
    {"copyBytes", copy_bytes},
    {"fillRandomly", fill_randomly},
    {"findBytes", find_bytes},
    {"findLastBytes", find_last_bytes},
    {"repeatBytes", repeat_bytes},
    {"sizeOf", size_of},
    {"swap16", swap_bytes<uint16_t>},
    {"swap32", swap_bytes<uint32_t>},
    {"swap64", swap_bytes<uint64_t>},
};

}  // namespace

std::span<const Primitive> byte_primitives() { return primitives; }

}  // namespace hunch::internal::web
