// The profiler, as a host uses it. No test depends on where a sample falls.
#include "hunch/profiler.hpp"

#include <poll.h>

#include <ctime>
#include <optional>

#include "fixture.h"

namespace hunch {
namespace {

constexpr const char* rules = R"(
  const banned = Array.from({ length: 5000 }, (_, i) => ({ name: "user" + i }));
  function isBanned(name) {
    return banned.some((user) => user.name === name);
  }
)";

class ProfilerTest : public ApiTest {
 protected:
  ProfilerTest() : ApiTest({.compile_in_background = true}) { js.eval(rules, "rules.js"); }

  // For long enough that the scheduler's clock has ticked many times.
  int work() {
    Value is_banned = js.get("isBanned");
    int count = 0;
    for (std::clock_t end = std::clock() + CLOCKS_PER_SEC / 5; count < 50 || std::clock() < end;
         count++) {
      EXPECT_FALSE(is_banned("guest").to_boolean());
    }
    return count;
  }
};

TEST_F(ProfilerTest, ExplainsCodeThatWasHotBeforeItBegan) {
  work();
  Profiler profiler(runtime);
  int count = work();
  Profile profile = profiler.stop();
  work();

  EXPECT_NE(profile.report.find("rules.js:4:19"), std::string::npos) << profile.report;
  EXPECT_NE(profile.report.find("`some` searches 5,000 items on average"), std::string::npos);
  js.set("json", profile.json);
  js.set("profile", profile.cpu_profile);
  EXPECT_EQ(
      run("JSON.parse(json).findings.find((one) => one.work?.kind === 'searching').work.runs"),
      std::to_string(count));
  EXPECT_EQ(
      run("JSON.parse(profile).nodes.some((one) => one.callFrame.functionName === 'isBanned')"),
      "true");
  EXPECT_EQ(profile.page, "");
}

TEST_F(ProfilerTest, LeavesTheHostsWaitsAlone) {
  Profiler profiler(runtime);
  EXPECT_EQ(poll(nullptr, 0, 30), 0);
  EXPECT_NE(profiler.stop().report.find("The program took 0 ms"), std::string::npos);
}

TEST_F(ProfilerTest, MayStartAndStopUnderCompiledCode) {
  std::optional<Profiler> profiler;
  js.set("toggle", [&] { profiler ? profiler.reset() : void(profiler.emplace(runtime)); });
  EXPECT_EQ(run(R"(
    let found = 0;
    for (let i = 1; i <= 40000; i++) {
      found += [1, 2, i].includes(2);
      if (i % 10000 === 0) toggle();
    }
    found)"),
            "40000");
}

TEST_F(ProfilerTest, MisuseIsAnError) {
  Profiler profiler(runtime);
  EXPECT_NE(failure_of([&] { Profiler second(runtime); }).find("already"), std::string::npos);
  profiler.stop();
  EXPECT_NE(failure_of([&] { profiler.stop(); }).find("has ended"), std::string::npos);

  std::optional<Runtime> brief(std::in_place);
  Profiler outliving(*brief);
  Context(*brief).eval("for (let i = 0; i < 1e5; i++) [i].indexOf(0);");
  brief.reset();
  EXPECT_NE(failure_of([&] { outliving.stop(); }).find("has ended"), std::string::npos);
}

}  // namespace
}  // namespace hunch
