// Work that gives up at an interrupt is not blamed for one that came before it.
#include "engine_fixture.h"
#include "runtime/objects/regexp.h"

namespace hunch::internal {
namespace {

// As after a peak whose garbage has been collected since.
void leave_interrupt(Engine& engine) {
  for (int i = 0; i < 3; i++) engine.collect();
  engine.runtime.limits().interrupt(Interrupt::MemoryLimit);
}

TEST(Attempts, AMemoryLimitThatIsNoLongerPassedStopsNoCompilation) {
  Engine::with([](Engine& engine) {
    Runtime& runtime = engine.runtime;
    Value uncalled = engine.run("(function () { return 1 + 2 })");
    String* pattern = engine.run("'a|b'.repeat(2000)").as_string()->flat().value();
    leave_interrupt(engine);
    ASSERT_FALSE(call_function(runtime, uncalled, Value()).threw());
    leave_interrupt(engine);
    ASSERT_FALSE(RegExpCode::compile(runtime, pattern, regexp::Flags()).threw());
    leave_interrupt(engine);
    EXPECT_EQ(engine.run("1 + 2"), Value::int32(3));
  });
}

}  // namespace
}  // namespace hunch::internal
