// By AVX-512's own instruction, or by a table of shuffles for eight items, or one at a time.
#include "platform/squeeze.h"

#include <array>
#include <bit>

#include "platform/vectorized.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace hunch::internal::platform {

namespace {

#if defined(__x86_64__)

template <typename Item>
[[gnu::target(HUNCH_AVX512)]] size_t squeeze_with_avx512(Item* items, size_t count) {
  const __m512i gap = _mm512_set1_epi8(-1);
  size_t kept = 0;
  for (size_t i = 0; i < count; i += sizeof(gap) / sizeof(Item)) {
    __m512i group = _mm512_loadu_si512(items + i);
    if constexpr (sizeof(Item) == 1) {
      __mmask64 keeps = _mm512_cmpneq_epi8_mask(group, gap);
      _mm512_storeu_si512(items + kept, _mm512_mask_compress_epi8(group, keeps, group));
      kept += std::popcount(keeps);
    } else {
      __mmask32 keeps = _mm512_cmpneq_epi16_mask(group, gap);
      _mm512_storeu_si512(items + kept, _mm512_mask_compress_epi16(group, keeps, group));
      kept += std::popcount(keeps);
    }
  }
  return kept;
}

// For each set of gaps among eight items, the places of the other items' bytes.
template <size_t size>
constexpr auto shuffles = [] {
  std::array<std::array<uint8_t, 8 * size>, 256> table = {};
  for (size_t gaps = 0; gaps < table.size(); gaps++) {
    for (size_t byte = 0, kept = 0; byte < 8 * size; byte++) {
      if ((gaps >> byte / size & 1) == 0) table[gaps][kept++] = byte;
    }
  }
  return table;
}();

template <typename Item>
[[gnu::target("avx2,popcnt")]] size_t squeeze_with_avx2(Item* items, size_t count) {
  const __m128i gap = _mm_set1_epi8(-1);
  size_t kept = 0;
  for (size_t i = 0; i < count; i += 8) {
    uint8_t gaps = 0;
    if constexpr (sizeof(Item) == 1) {
      __m128i group = _mm_loadu_si64(items + i);
      gaps = _mm_movemask_epi8(_mm_cmpeq_epi8(group, gap));
      _mm_storeu_si64(items + kept, _mm_shuffle_epi8(group, _mm_loadu_si64(&shuffles<1>[gaps])));
    } else {
      __m128i group = _mm_loadu_si128(reinterpret_cast<const __m128i*>(items + i));
      gaps = _mm_movemask_epi8(_mm_packs_epi16(_mm_cmpeq_epi16(group, gap), gap));
      __m128i places = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&shuffles<2>[gaps]));
      _mm_storeu_si128(reinterpret_cast<__m128i*>(items + kept), _mm_shuffle_epi8(group, places));
    }
    kept += 8 - std::popcount(gaps);
  }
  return kept;
}

#endif

template <typename Item>
size_t squeeze_items(Item* items, size_t count) {
#if defined(__x86_64__)
  if (processor().has_avx512) return squeeze_with_avx512(items, count);
  if (processor().has_avx2) return squeeze_with_avx2(items, count);
#endif
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    Item item = items[kept] = items[i];
    kept += item != static_cast<Item>(-1) ? 1 : 0;
  }
  return kept;
}

}  // namespace

size_t squeeze(uint8_t* items, size_t count) { return squeeze_items(items, count); }
size_t squeeze(char16_t* items, size_t count) { return squeeze_items(items, count); }

}  // namespace hunch::internal::platform
