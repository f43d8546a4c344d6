// The methods of String.prototype that know Unicode: case, normalization and
// well-formedness.
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uscript.h>
#include <unicode/ustring.h>

#include "base/simd.h"
#include "builtins/intl/intl.h"
#include "builtins/string/methods.h"
#include "runtime/long_work.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

// Runs `int32_t write(destination, capacity, source, length, status)`, an ICU function.
template <typename Write>
Result<String*> transform_whole(Runtime& runtime, String* string, Write write) {
  if (string->length() == 0) return string;
  std::u16string_view source = TRY(widen(runtime, string->characters()));
  for (size_t capacity = source.size();;) {
    char16_t* units;
    String* result = TRY(String::allocate_wide(runtime, capacity, units));
    UErrorCode status = U_ZERO_ERROR;
    size_t length = write(units, capacity, source.data(), source.size(), &status);
    if (status == U_BUFFER_OVERFLOW_ERROR) {
      capacity = length;
      continue;
    }
    if (U_FAILURE(status)) return String::throw_invalid_length(runtime);
    Characters text(units, length);
    if (!text.fits_narrow()) return result->substring(0, length);
    uint8_t* bytes;
    result = TRY(String::allocate_narrow(runtime, length, bytes));
    text.copy_to(bytes);
    return result;
  }
}

// ICU cannot be interrupted, so it gets a long text in pieces. `can_cut(before, after)` says
// whether it treats the text on each side of two code points without regard to the other.
template <typename Write, typename CanCut>
Result<String*> transform(Runtime& runtime, String* string, Write write, CanCut can_cut) {
  constexpr uint32_t shortest_piece = 4096;
  if (string->length() <= shortest_piece) return transform_whole(runtime, string, write);
  Characters text = string->characters();
  StringBuilder builder(runtime);
  for (uint32_t start = 0; start < text.length() && !builder.has_failed();) {
    uint32_t end = std::min(start + shortest_piece, text.length());
    for (; end < text.length(); end++) {
      TRY(runtime.poll());
      if (U16_IS_TRAIL(text[end])) continue;
      char32_t before = end > 1 && code_point_at(text, end - 2) > 0xffff
                            ? code_point_at(text, end - 2)
                            : text[end - 1];
      if (can_cut(static_cast<UChar32>(before), static_cast<UChar32>(code_point_at(text, end))))
        break;
    }
    builder.append(TRY(transform_whole(runtime, string->substring(start, end), write)));
    start = end;
  }
  return builder.finish();
}

// Case depends on the neighbours only in Greek, and across marks and the like.
bool can_cut_for_case(UChar32 before, UChar32 after) {
  auto stands_alone = [](UChar32 code_point) {
    return !u_hasBinaryProperty(code_point, UCHAR_CASE_IGNORABLE) &&
           u_getCombiningClass(code_point) == 0 &&
           u_getIntPropertyValue(code_point, UCHAR_SCRIPT) != USCRIPT_GREEK;
  };
  return before == ' ' || (stands_alone(before) && stands_alone(after));
}

enum class Case : uint8_t { Lower, Upper };

// Each letter of Latin-1 is one bit away from its other case, but for three small ones.
Result<String*> convert_latin1_case(Runtime& runtime, String* string, Case wanted) {
  using Bytes = simd::Vector<uint8_t>;
  Bytes case_bit = simd::repeat<uint8_t>(wanted == Case::Lower ? 0 : 0x20);
  auto changes = [case_bit](Bytes units) {
    Bytes capitals = units ^ case_bit;
    return (capitals - 'A' < 26) | ((capitals - 0xc0 < 31) & (capitals != 0xd7));
  };
  auto convert = [changes](Bytes units) {
    return units ^ (std::bit_cast<Bytes>(changes(units)) & 0x20);
  };
  const uint8_t* units = string->characters().narrow();
  const uint8_t* end = units + string->length();
  bool is_short = string->length() <= items_in_piece;
  if (is_short && simd::find(units, end, changes) == end) return string;
  if (string->length() == 1) return String::from_code_unit(runtime, units[0] ^ 0x20);
  uint8_t* bytes;
  String* result = TRY(String::allocate_narrow(runtime, string->length(), bytes));
  TRY(in_pieces(runtime, string->length(), [&](size_t begin, size_t piece_end) {
    simd::transform(units + begin, piece_end - begin, bytes + begin, convert);
  }));
  return result;
}

// The capitals of those three are longer, or beyond Latin-1.
bool has_irregular_small_letter(Characters latin1) {
  const uint8_t* end = latin1.narrow() + latin1.length();
  return end != simd::find(latin1.narrow(), end, [](simd::Vector<uint8_t> units) {
           return (units == 0xb5) | (units == 0xdf) | (units == 0xff);
         });
}

Result<String*> convert_case_in(Runtime& runtime, String* string, Case wanted, const char* locale) {
  auto convert = wanted == Case::Lower ? u_strToLower : u_strToUpper;
  return transform(
      runtime, string,
      [&](char16_t* to, int32_t capacity, const char16_t* from, int32_t length,
          UErrorCode* status) { return convert(to, capacity, from, length, locale, status); },
      can_cut_for_case);
}

Result<Value> convert_case(Runtime& runtime, const Call& call, Case wanted) {
  String* string = TRY(this_string(runtime, call));
  Characters text = string->characters();
  if (!text.is_wide() && (wanted == Case::Lower || !has_irregular_small_letter(text))) {
    return convert_latin1_case(runtime, string, wanted);
  }
  return convert_case_in(runtime, string, wanted, "");
}

Result<Value> convert_locale_case(Runtime& runtime, const Call& call, Case wanted) {
  String* string = TRY(this_string(runtime, call));
  std::string language = TRY(intl::language_for_case(runtime, call[0]));
  bool has_dotless_i = language == "tr" || language == "az";
  Characters text = string->characters();
  if (!has_dotless_i && !text.is_wide() && text.is_ascii()) {
    return convert_latin1_case(runtime, string, wanted);
  }
  return convert_case_in(runtime, string, wanted, language.c_str());
}

Result<const UNormalizer2*> normalizer_for(Runtime& runtime, Value form) {
  constexpr std::pair<std::string_view, const UNormalizer2* (*)(UErrorCode*)> forms[] = {
      {"NFC", unorm2_getNFCInstance},
      {"NFD", unorm2_getNFDInstance},
      {"NFKC", unorm2_getNFKCInstance},
      {"NFKD", unorm2_getNFKDInstance}};
  Characters wanted =
      form.is_undefined() ? forms[0].first : TRY(to_string(runtime, form))->characters();
  for (auto [name, instance] : forms) {
    if (wanted != name) continue;
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2* normalizer = instance(&status);
    if (U_FAILURE(status)) return runtime.throw_out_of_memory();
    return normalizer;
  }
  return throw_range_error(runtime, "The normalization form should be one of NFC, NFD, NFKC, NFKD");
}

// The length if there is none. `from` is not inside a pair.
Result<uint32_t> find_lone_surrogate(Runtime& runtime, Characters text, uint32_t from) {
  if (!text.is_wide()) return text.length();
  const char16_t* end = text.wide() + text.length();
  auto is_surrogate = [](simd::Vector<char16_t> units) { return (units & 0xf800) == 0xd800; };
  for (const char16_t* next = text.wide() + from;; next += 2) {
    TRY(runtime.poll_for_stop());
    next = simd::find(next, end, is_surrogate);
    if (end - next < 2 || !U16_IS_LEAD(next[0]) || !U16_IS_TRAIL(next[1]))
      return next - text.wide();
  }
}

}  // namespace

Result<Value> string_to_lower_case(Runtime& runtime, const Call& call) {
  return convert_case(runtime, call, Case::Lower);
}

Result<Value> string_to_upper_case(Runtime& runtime, const Call& call) {
  return convert_case(runtime, call, Case::Upper);
}

Result<Value> string_to_locale_lower_case(Runtime& runtime, const Call& call) {
  return convert_locale_case(runtime, call, Case::Lower);
}

Result<Value> string_to_locale_upper_case(Runtime& runtime, const Call& call) {
  return convert_locale_case(runtime, call, Case::Upper);
}

Result<Value> string_normalize(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  const UNormalizer2* normalizer = TRY(normalizer_for(runtime, call[0]));
  if (string->characters().is_ascii()) return string;
  TRY(check_combining_runs(runtime, string->characters()));
  return transform(
      runtime, string,
      [&](char16_t* to, int32_t capacity, const char16_t* from, int32_t length,
          UErrorCode* status) {
        return unorm2_normalize(normalizer, from, length, to, capacity, status);
      },
      [&](UChar32, UChar32 after) { return unorm2_hasBoundaryBefore(normalizer, after) != 0; });
}

Result<Value> string_is_well_formed(Runtime& runtime, const Call& call) {
  Characters text = TRY(this_string(runtime, call))->characters();
  return Value::boolean(TRY(find_lone_surrogate(runtime, text, 0)) == text.length());
}

Result<Value> string_to_well_formed(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  Characters text = string->characters();
  uint32_t index = TRY(find_lone_surrogate(runtime, text, 0));
  if (index == text.length()) return string;
  char16_t* units;
  String* result = TRY(String::allocate_wide(runtime, text.length(), units));
  TRY(move_bytes(runtime, units, text.wide(), text.length() * sizeof(char16_t)));
  while (index != text.length()) {
    TRY(runtime.poll_for_stop());
    units[index] = 0xfffd;
    index = TRY(find_lone_surrogate(runtime, text, index + 1));
  }
  return result;
}

}  // namespace hunch::internal::builtins
