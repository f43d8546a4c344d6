// A script as flat bytes: the parser's summary, and the bytecode of any of its functions.
//
// An image is a cache beside the source text, which is still needed for messages, `toString` and
// the functions that the image lacks. It is valid for one text and one build, and holds no address.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "bytecode/function_bytecode.h"
#include "syntax/archive.h"
#include "syntax/parser.h"

namespace hunch::internal::bytecode {

// How a text is to be parsed.
struct Goal {
  enum class Kind : uint8_t { Script, Module, FunctionBody };

  syntax::ParseResult parse(std::shared_ptr<const syntax::Source> source, Limits& limits) const;

  Kind kind = Kind::Script;
  std::span<const std::u16string_view> parameters;  // of a function's body
};

// XXH3, which tells texts apart and finds damage, but is not proof against forgery.
using Digest = std::array<uint64_t, 2>;
Digest digest_of(std::span<const std::byte> bytes, uint64_t seed = 0);
// Of all that decides what an image holds: the text, the goal and the build.
// A source that is not converted stays so, and has another digest than one that is.
Digest digest_of(const syntax::Source& source, const Goal& goal);

// A hash of the code that makes bytecode. The build generates this function.
std::string_view build_key();

class Image {
 public:
  // Nothing if the bytes are cut short, damaged, or for another digest. They must outlive it.
  static std::optional<Image> open(std::span<const uint8_t> bytes, const Digest& digest);

  // `write_function` appends a function's bytecode, or nothing. It gets them in the order of their
  // numbers. The result is empty if it would be too large.
  using WriteFunction = std::function<void(const syntax::FunctionInfo&, syntax::ArchiveWriter&)>;
  static std::vector<uint8_t> write(const syntax::ParsedScript& script, const Digest& digest,
                                    const WriteFunction& write_function);

  std::shared_ptr<syntax::ParsedScript> read_script(std::shared_ptr<const syntax::Source> source,
                                                    Limits& limits) const;
  // For a function of the script that `read_script` made. Empty if the image has no bytecode of it.
  std::span<const uint8_t> bytes_of(const syntax::FunctionInfo& function) const;
  size_t size() const { return bytes_.size(); }

 private:
  explicit Image(std::span<const uint8_t> bytes) : bytes_(bytes) {}
  uint32_t offset_of_part(size_t number) const;

  std::span<const uint8_t> bytes_;
};

// These bytes do not depend on the rest of the image, so they can be copied to another.
void write_bytecode(const FunctionBytecode& code, const syntax::FunctionInfo& function,
                    syntax::ArchiveWriter& archive);
// The result's texts are in the arena.
std::unique_ptr<FunctionBytecode> read_bytecode(std::span<const uint8_t> bytes,
                                                const syntax::FunctionInfo& function, Arena& arena);

}  // namespace hunch::internal::bytecode
