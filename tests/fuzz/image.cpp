// Saves the input as a script, a module and a function's body, and loads it again. The bytecode
// that the image has, and that which its summary leads to, must both be the text's own. An image
// that is changed or cut anywhere must be refused.
#include "bytecode/image.h"

#include <algorithm>

#include "base/utf.h"
#include "bytecode/generator.h"
#include "bytecode/printer.h"
#include "fuzzing.h"
#include "syntax/summary.h"

namespace hunch::fuzz {
namespace {

using namespace internal;
using namespace internal::bytecode;
using syntax::FunctionInfo;

std::unique_ptr<FunctionBytecode> code_of(const FunctionInfo& function, Limits& limits) {
  std::unique_ptr code = generate(function, limits).bytecode;
  HUNCH_CHECK(code != nullptr);
  return code;
}

std::vector<uint8_t> image_of(const syntax::ParsedScript& script, const Digest& digest,
                              Limits& limits) {
  auto write = [&](const FunctionInfo& function, syntax::ArchiveWriter& archive) {
    write_bytecode(*code_of(function, limits), function, archive);
  };
  return Image::write(script, digest, write);
}

void check_same(const FunctionBytecode& loaded, const FunctionBytecode& made) {
  HUNCH_CHECK(loaded.code == made.code && print(loaded) == print(made));
  HUNCH_CHECK(std::ranges::equal(std::as_bytes(std::span(loaded.positions)),
                                 std::as_bytes(std::span(made.positions))));
  HUNCH_CHECK(loaded.inner_functions == made.inner_functions);
  HUNCH_CHECK(std::ranges::equal(loaded.eval_calls, made.eval_calls, {}, &EvalCall::scope,
                                 &EvalCall::scope));
}

void check_goal(const std::u16string& text, const Goal& goal) {
  Limits limits;
  limit_stack(limits);
  auto source = std::make_shared<const syntax::Source>("input", text);
  std::shared_ptr parsed = goal.parse(source, limits).script;
  if (parsed == nullptr) return;
  Digest digest = digest_of(*source, goal);
  std::vector<uint8_t> bytes = image_of(*parsed, digest, limits);

  std::optional<Image> image = Image::open(bytes, digest);
  HUNCH_CHECK(image.has_value());
  auto loaded = image->read_script(std::make_shared<const syntax::Source>("input", text), limits);
  HUNCH_CHECK(loaded->source().shown_name() == source->shown_name());
  HUNCH_CHECK(image_of(*loaded, digest, limits) == bytes);
  Arena arena(limits);
  for (const FunctionInfo* function : syntax::list_functions(*loaded)) {
    check_same(*read_bytecode(image->bytes_of(*function), *function, arena),
               *code_of(*function, limits));
  }

  HUNCH_CHECK(!Image::open(bytes, digest_of(syntax::Source("input", text + u" "), goal)));
  size_t place = digest[0] % bytes.size();
  HUNCH_CHECK(!Image::open(std::span(bytes).first(place), digest));
  bytes[place] ^= 1 << digest[1] % 8;
  HUNCH_CHECK(!Image::open(bytes, digest));
}

}  // namespace

void check_input(std::string_view input) {
  constexpr std::u16string_view parameters[] = {u"a", u"exports"};
  std::u16string text = utf8_to_utf16(input);
  check_goal(text, {Goal::Kind::Script});
  check_goal(text, {Goal::Kind::Module});
  check_goal(text, {Goal::Kind::FunctionBody, parameters});
}

}  // namespace hunch::fuzz
