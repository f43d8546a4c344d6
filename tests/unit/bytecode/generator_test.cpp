// What the generator makes of small functions, and what liveness finds in them. The language tests
// check that bytecode is right; these check that it is lean.
#include "bytecode/generator.h"

#include <gtest/gtest.h>

#include <string>

#include "base/limits.h"
#include "base/utf.h"
#include "bytecode/liveness.h"
#include "bytecode/printer.h"

namespace hunch::internal::bytecode {
namespace {

// The bytecode of the first function in a script.
class Generated {
 public:
  explicit Generated(const std::string& text) {
    constexpr uintptr_t stack_size = 512 << 10;
    limits_.set_stack_limit(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - stack_size);
    auto source = std::make_shared<const syntax::Source>("test", utf8_to_utf16(text));
    script_ = syntax::parse_script(source, limits_).script;
    HUNCH_CHECK(script_ != nullptr);
    result_ = generate(*script_->top().inner_functions[0], limits_);
  }

  const GenerateResult& result() const { return result_; }
  const FunctionBytecode& function() const { return *result_.bytecode; }
  Liveness liveness() { return {arena_, function()}; }

  std::string listing() const {
    std::string text;
    for (uint32_t at = 0; at < function().code.size(); at = function().at(at).next_offset()) {
      text += (at == 0 ? "" : "; ") + print_instruction(function(), at);
    }
    return text;
  }

  uint32_t offset_of(Op op) const {
    uint32_t offset = 0;
    while (function().at(offset).op() != op) offset = function().at(offset).next_offset();
    return offset;
  }

 private:
  Limits limits_;
  Arena arena_{limits_};
  std::shared_ptr<syntax::ParsedScript> script_;
  GenerateResult result_;
};

std::string listing_of(const std::string& body) {
  return Generated("function f(a, b) {" + body + "}").listing();
}

std::string repeat(int count, const std::string& before, const std::string& after) {
  std::string text;
  for (int i = 0; i < count; i++) text += before + std::to_string(i) + after;
  return text;
}

constexpr Register a = first_parameter_register;
constexpr Register b = a + 1;

TEST(Generator, EmitsExactly) {
  const std::pair<const char*, const char*> cases[] = {
      {"return a + 1", "Add r6, r4, 1; Return r6"},
      {"a = a * b; return a", "Multiply r4, r4, r5; Return r4"},
      {"a++", "Increment r4, r4; Return undefined"},
      {"return -(1 << 4) + 1", "Return -15"},
      {"return a; b()", "Return r4"},
      {"if (!1) a(); else return b", "Return r5"},
      {"return a == null ? 1 : 2", "JumpIfNotNullish r4, @7; Return 1; Return 2"},
      {"if (a !== undefined) return 1", "JumpIfSame r4, undefined, @8; Return 1; Return undefined"},
      {"if (typeof a === 'string') return 1",
       "JumpIfNotTypeOf r4, string, @8; Return 1; Return undefined"},
      {"return {x: a, y: 1}", R"(NewObject r6, ["x", "y"], [r4, 1]; Return r6)"},
      {"var x = 1; return x", "Move r6, 1; Return r6"},
      {"var x; return x", "Move r6, undefined; Return r6"},
      {"return b(a, a = 1)",
       "Move r7, r4; Move r4, 1; Call r6, r5, undefined, [r7, r4]; Return r6"},
      {"return arguments[a]", "NewArguments r6, 1; GetKeyed r7, r6, r4; Return r7"},
      {"for (;;) for (;;) if (a()) break",
       "Nop; Call r6, r4, undefined, []; JumpIfTruthy r6, @18; Loop @1; Loop @0"},
  };
  for (auto [body, expected] : cases) EXPECT_EQ(listing_of(body), expected) << body;
}

TEST(Generator, EmitsOnlyWhereNeeded) {
  struct Case {
    const char* instruction;
    const char* needs_it;
    const char* does_not;
  };
  const Case cases[] = {
      {"MapArguments", "a = 1; return arguments[0]", "return b.apply(a, arguments)"},
      {"MapArguments", "return arguments", "'use strict'; return arguments"},
      {"CheckInitialized", "a(x); let x", "let x; a(x)"},
      {"Switch", "switch (a) { case 1: case 2: case 4: b() }",
       "switch (a) { case 1: case 2: case 4000: b() }"},
      {"ToThis", "return this", "'use strict'; return this"},
      {"CopyScope", "for (let i = 0; a; i++) b(() => i)", "for (let i = 0; a; i++) b(i)"},
      {"Catch", "try { a() } catch {}", "try { a = 1 } catch {}"},
      {"GetGlobal", "return Math", "return [undefined, NaN]"},
  };
  for (const Case& test : cases) {
    EXPECT_NE(listing_of(test.needs_it).find(test.instruction), std::string::npos) << test.needs_it;
    EXPECT_EQ(listing_of(test.does_not).find(test.instruction), std::string::npos) << test.does_not;
  }
}

TEST(Generator, IgnoresBraces) {
  EXPECT_EQ(listing_of("if (a) { return b; }"), listing_of("if (a) return b;"));
}

TEST(Generator, GivesACallItsSubject) {
  Generated generated("function f(user) { user.save() }");
  SourcePosition position = generated.function().position_of(generated.offset_of(Op::Call));
  EXPECT_EQ(position.subject_start, 19);
  EXPECT_EQ(position.position, 24);
  EXPECT_EQ(position.subject_end, 28);
}

TEST(Generator, CopesWithManyVariablesAndConstants) {
  Generated generated("function f(a) {" + repeat(33'000, "var v", ";") + "a([" +
                      repeat(33'000, "", ".5,") + "]) }");
  ASSERT_NE(generated.result().bytecode, nullptr);
  EXPECT_LT(generated.function().register_count, 4096);
  EXPECT_GT(generated.offset_of(Op::LoadConstant), 0);
}

TEST(Generator, FailsCleanlyPastItsLimits) {
  for (const std::string& text : {"function f(" + repeat(33'000, "p", ",") + ") {}",
                                  "function f(a) { a" + repeat(50'000, ".p", "") + " }"}) {
    Generated generated(text);
    EXPECT_EQ(generated.result().bytecode, nullptr);
    EXPECT_EQ(generated.result().error.kind, syntax::ParseErrorKind::TooLarge);
  }
}

TEST(Liveness, FollowsBackEdges) {
  Generated generated("function f(a, b) { while (a) { for (;;) if (b--) break; } }");
  Liveness liveness = generated.liveness();
  uint32_t inner_end = generated.offset_of(Op::Loop);
  EXPECT_TRUE(liveness.live_before(inner_end).contains(a));
  EXPECT_FALSE(liveness.live_before(generated.offset_of(Op::Return)).contains(a));

  const LoopInfo* outer = liveness.loop_around(inner_end)->parent;
  ASSERT_EQ(outer, liveness.loop_at(0));
  EXPECT_TRUE(outer->has_inner_loops);
  EXPECT_TRUE(outer->assigned.contains(b));
  EXPECT_FALSE(outer->assigned.contains(a));
}

TEST(Liveness, KeepsWhatAHandlerReads) {
  Generated generated("function f(a, b) { try { a = b() } catch { return a } }");
  EXPECT_TRUE(generated.liveness().live_before(generated.offset_of(Op::Call)).contains(a));
}

TEST(Liveness, CrossesASuspension) {
  Generated generated("function* f(a, b) { return a }");
  Liveness liveness = generated.liveness();
  EXPECT_TRUE(liveness.live_before(generated.offset_of(Op::Suspend)).contains(a));
  EXPECT_FALSE(liveness.live_before(generated.offset_of(Op::Suspend)).contains(b));
  EXPECT_FALSE(liveness.live_before(generated.offset_of(Op::Resume)).contains(a));
}

}  // namespace
}  // namespace hunch::internal::bytecode
