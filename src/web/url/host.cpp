#include "web/url/host.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <unicode/bytestream.h>
#include <unicode/idna.h>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "base/ascii.h"
#include "web/url/percent.h"

namespace hunch::internal::web {
namespace {

using namespace std::string_view_literals;

constexpr ByteSet forbidden_in_host = ByteSet().with("\0\t\n\r #/:<>?@[\\]^|"sv);
constexpr ByteSet forbidden_in_domain = forbidden_in_host.with_range(0, 0x1f).with("%\x7f");
constexpr ByteSet beyond_ascii = ByteSet().with_range(0x80, 0xff);

bool has_any(std::string_view text, const ByteSet& set) {
  return std::ranges::any_of(text, [&](char byte) { return set.contains(byte); });
}

// It never changes, so threads can share it. Null if ICU lacks its data.
const icu::IDNA* idna() {
  static const std::unique_ptr<icu::IDNA> instance = [] {
    UErrorCode status = U_ZERO_ERROR;
    return std::unique_ptr<icu::IDNA>(icu::IDNA::createUTS46Instance(
        UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII |
            UIDNA_NONTRANSITIONAL_TO_UNICODE,
        status));
  }();
  return instance.get();
}

// Unicode 16 changed what IDNA does with some older characters. Doing that first makes every
// version of ICU agree on them.
std::string apply_newer_mappings(std::string_view domain) {
  auto text = icu::UnicodeString::fromUTF8({domain.data(), static_cast<int32_t>(domain.size())});
  icu::UnicodeString mapped;
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  for (int32_t i = 0; i < text.length() && U_SUCCESS(status); i = text.moveIndex32(i, 1)) {
    UChar32 code = text.char32At(i);
    auto is_in = [code](UChar32 first, UChar32 last) { return code >= first && code <= last; };
    bool was_refused = code == 0x4c0 || is_in(0x10a0, 0x10c5) || is_in(0x115f, 0x1160) ||
                       is_in(0x17b4, 0x17b5) || code == 0x180e || is_in(0x2061, 0x2063) ||
                       is_in(0x206a, 0x206f) || code == 0x2132 || code == 0x2183 ||
                       code == 0x3164 || code == 0xffa0 || is_in(0x1d173, 0x1d17a) ||
                       is_in(0x2f800, 0x2fa1d);
    icu::UnicodeString character(code == U'ẞ' ? UChar32{U'ß'} : code);
    mapped += was_refused ? folding->normalize(character, status) : character;
  }
  std::string result;
  return mapped.toUTF8String(result);
}

// The conversion is a method of icu::IDNA.
template <typename Conversion>
std::optional<std::string> convert_domain(std::string_view domain, Conversion conversion) {
  // ICU replaces labels in place, so its time grows with the square of their number.
  constexpr size_t longest = 64 << 10;
  // The standard turns CheckHyphens and VerifyDnsLength off, which ICU has no options for.
  constexpr uint32_t allowed = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                               UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                               UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
  if (idna() == nullptr || domain.size() > longest) return std::nullopt;
  std::string converted;
  icu::StringByteSink<std::string> sink(&converted);
  icu::IDNAInfo info;
  UErrorCode status = U_ZERO_ERROR;
  (idna()->*conversion)(apply_newer_mappings(domain), sink, info, status);
  if (U_FAILURE(status) || (info.getErrors() & ~allowed) != 0) return std::nullopt;
  return converted;
}

// Decimal, octal or hexadecimal. One that is too large for any address is UINT64_MAX.
std::optional<uint64_t> parse_ipv4_number(std::string_view text) {
  if (text.empty()) return std::nullopt;
  int radix = text.starts_with("0x") ? 16 : text.starts_with('0') ? 8 : 10;
  if (radix == 16) text.remove_prefix(2);
  uint64_t number = 0;
  auto [end, error] = std::from_chars(text.begin(), text.end(), number, radix);
  if (end != text.end()) return std::nullopt;
  return error == std::errc::result_out_of_range ? UINT64_MAX : number;
}

bool ends_in_number(std::string_view domain) {
  if (domain.ends_with('.')) domain.remove_suffix(1);
  std::string_view last = domain.substr(domain.rfind('.') + 1);
  return !last.empty() && (std::ranges::all_of(last, is_ascii_digit) || parse_ipv4_number(last));
}

std::optional<std::string> parse_ipv4(std::string_view text) {
  if (text.ends_with('.')) text.remove_suffix(1);
  uint64_t address = 0;
  for (int bits_left = 32; bits_left > 0; bits_left -= 8) {
    size_t dot = text.find('.');
    std::optional<uint64_t> number = parse_ipv4_number(text.substr(0, dot));
    int width = dot == std::string_view::npos ? bits_left : 8;
    if (!number || *number >> width != 0) return std::nullopt;
    address |= *number << (bits_left - width);
    if (dot == std::string_view::npos) {
      return fmt::format("{}.{}.{}.{}", address >> 24, address >> 16 & 255, address >> 8 & 255,
                         address & 255);
    }
    text.remove_prefix(dot + 1);
  }
  return std::nullopt;
}

// `inet_pton` reads what the standard does, but `inet_ntop` writes some addresses with dots.
std::optional<std::string> parse_ipv6(std::string_view text) {
  std::array<uint16_t, 8> pieces = {};
  if (text.find('\0') != std::string_view::npos ||
      inet_pton(AF_INET6, std::string(text).c_str(), pieces.data()) != 1) {
    return std::nullopt;
  }
  size_t gap_start = pieces.size();
  size_t gap_size = 1;
  for (size_t i = 0, zeros = 0; i < pieces.size(); i++) {
    zeros = pieces[i] == 0 ? zeros + 1 : 0;
    if (zeros <= gap_size) continue;
    gap_start = i + 1 - zeros;
    gap_size = zeros;
  }
  std::string output = "[";
  for (size_t i = 0; i < pieces.size(); i++) {
    if (i == gap_start) {
      output += i == 0 ? "::" : ":";
      i += gap_size - 1;
    } else {
      output += fmt::format("{:x}{}", ntohs(pieces[i]), i + 1 < pieces.size() ? ":" : "");
    }
  }
  return output + ']';
}

}  // namespace

std::optional<std::string> parse_host(std::string_view text, bool is_special) {
  if (text.starts_with('[')) {
    if (!text.ends_with(']')) return std::nullopt;
    return parse_ipv6(text.substr(1, text.size() - 2));
  }
  if (!is_special) {
    if (has_any(text, forbidden_in_host)) return std::nullopt;
    return percent_encode(text, control_set);
  }
  std::string decoded = percent_decode(text);
  std::optional<std::string> domain = has_any(decoded, beyond_ascii)
                                          ? convert_domain(decoded, &icu::IDNA::nameToASCII_UTF8)
                                          : to_lower_ascii(decoded);
  if (!domain || domain->empty() || has_any(*domain, forbidden_in_domain)) return std::nullopt;
  return ends_in_number(*domain) ? parse_ipv4(*domain) : domain;
}

std::string domain_to_unicode(std::string_view domain) {
  return convert_domain(domain, &icu::IDNA::nameToUnicodeUTF8).value_or(std::string(domain));
}

}  // namespace hunch::internal::web
