// The layout of an image, and the checks that come before any of it is believed.
//
// It has a header, a table of 32-bit offsets, and the parts that lie between those: first the
// summary, and then the bytecode of each function.
#include "bytecode/image.h"

#include <unicode/uvernum.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "syntax/summary.h"

namespace hunch::internal::bytecode {

namespace {

struct Header {
  Digest checksum;  // of all that follows it
  Digest digest;
};

Digest checksum_of(std::span<const uint8_t> image) {
  return digest_of(std::as_bytes(image.subspan(sizeof(Digest))));
}

template <typename Items>
uint64_t mix_in(uint64_t seed, const Items& items) {
  return digest_of(std::as_bytes(std::span(items)), seed)[0];
}

}  // namespace

syntax::ParseResult Goal::parse(std::shared_ptr<const syntax::Source> source,
                                Limits& limits) const {
  if (kind == Kind::Script) return syntax::parse_script(std::move(source), limits);
  if (kind == Kind::Module) return syntax::parse_module(std::move(source), limits);
  return syntax::parse_function_body(std::move(source), parameters, limits);
}

Digest digest_of(std::span<const std::byte> bytes, uint64_t seed) {
  XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
  return {hash.low64, hash.high64};
}

Digest digest_of(const syntax::Source& source, const Goal& goal) {
  // ICU decides which characters a name may have.
  uint64_t seed = mix_in(U_ICU_VERSION_MAJOR_NUM << 8 | static_cast<int>(goal.kind), build_key());
  for (std::u16string_view parameter : goal.parameters) seed = mix_in(seed, parameter);
  if (source.unconverted().empty()) return digest_of(std::as_bytes(std::span(source.text())), seed);
  return digest_of(std::as_bytes(std::span(source.unconverted())), ~seed);
}

std::optional<Image> Image::open(std::span<const uint8_t> bytes, const Digest& digest) {
  Header header;
  if (bytes.size() < sizeof(header)) return std::nullopt;
  std::memcpy(&header, bytes.data(), sizeof(header));
  if (header.digest != digest || header.checksum != checksum_of(bytes)) return std::nullopt;
  return Image(bytes);
}

std::vector<uint8_t> Image::write(const syntax::ParsedScript& script, const Digest& digest,
                                  const WriteFunction& write_function) {
  std::vector<const syntax::FunctionInfo*> functions = syntax::list_functions(script);
  syntax::ArchiveWriter archive;
  std::vector<uint8_t>& bytes = archive.bytes;
  bytes.resize(sizeof(Header) + (functions.size() + 2) * sizeof(uint32_t));
  size_t next_entry = sizeof(Header);
  auto end_part = [&] {
    auto offset = static_cast<uint32_t>(bytes.size());
    std::memcpy(&bytes[next_entry], &offset, sizeof(offset));
    next_entry += sizeof(offset);
  };
  end_part();
  syntax::write_summary(script, archive);
  end_part();
  for (const syntax::FunctionInfo* function : functions) {
    write_function(*function, archive);
    if (bytes.size() > UINT32_MAX) return {};
    end_part();
  }
  std::memcpy(&bytes[offsetof(Header, digest)], digest.data(), sizeof(digest));
  std::memcpy(bytes.data(), checksum_of(bytes).data(), sizeof(Digest));
  return std::move(bytes);
}

uint32_t Image::offset_of_part(size_t number) const {
  uint32_t offset = 0;
  std::memcpy(&offset, &bytes_[sizeof(Header) + number * sizeof(offset)], sizeof(offset));
  return offset;
}

std::shared_ptr<syntax::ParsedScript> Image::read_script(
    std::shared_ptr<const syntax::Source> source, Limits& limits) const {
  return syntax::read_summary(bytes_.first(offset_of_part(1)).subspan(offset_of_part(0)),
                              std::move(source), limits);
}

std::span<const uint8_t> Image::bytes_of(const syntax::FunctionInfo& function) const {
  size_t part = &function - &function.script->top() + 1;
  return bytes_.first(offset_of_part(part + 1)).subspan(offset_of_part(part));
}

}  // namespace hunch::internal::bytecode
