// The web globals, as a host gets them. What they do is tested in tests/cli/programs.
#include "hunch/web.hpp"

#include <gtest/gtest.h>

#include "hunch/hunch.hpp"

namespace hunch {
namespace {

class Web : public testing::Test {
 protected:
  Web() { install_web_globals(js); }

  Runtime runtime{{.memory_limit = 16 << 20}};
  Context js{runtime};
};

TEST_F(Web, OnlyAContextThatAsksHasThem) {
  EXPECT_EQ(js.eval("new URL('../b c', 'https://h/a/').href").to_string(), "https://h/b%20c");
  EXPECT_EQ(Context(runtime).eval("typeof URL").to_string(), "undefined");
  EXPECT_EQ(js.eval("[typeof require, typeof process, typeof native] + ''").to_string(),
            "undefined,undefined,undefined");
}

TEST_F(Web, EachContextHasItsOwn) {
  Context other(runtime);
  install_web_globals(other);
  js.eval("URL.prototype.mark = 1");
  EXPECT_TRUE(other.eval("new URL('a:b').mark").is_undefined());
  EXPECT_TRUE(other.eval("structuredClone([]) instanceof Array").as<bool>());
}

TEST_F(Web, TheyDoNotKeepADroppedContextAlive) {
  for (int i = 0; i < 100; i++) {
    Context request(runtime);
    install_web_globals(request);
    request.set_console([](LogLevel, std::string_view) {});
    EXPECT_TRUE(request.try_eval("var big = new Array(5e4).fill(0); console.log(new URL('a:b'))"));
  }
}

TEST_F(Web, WhatAListenerThrowsReachesTheHostAfterTheOthersHaveRun) {
  Result<Value> result = js.try_eval(R"(
    var target = new EventTarget(), calls = 0;
    target.addEventListener('a', () => { throw new RangeError('first') });
    target.addEventListener('a', () => calls++);
    target.dispatchEvent(new Event('a')))");
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error().message(), "first");
  EXPECT_EQ(js.get("calls").as<int>(), 1);
}

TEST_F(Web, ADomExceptionDescribesItselfToTheHost) {
  EXPECT_STREQ(js.try_eval("btoa('€')").error().what(), "InvalidCharacterError: Invalid character");
}

TEST_F(Web, ATimeoutSignalUsesTheHostsTimer) {
  EXPECT_EQ(js.eval("try { AbortSignal.timeout(5) } catch (error) { error.name }").to_string(),
            "NotSupportedError");
  Value callback;
  js.set("setTimeout", [&](const Value& function, double) { callback = function; });
  Value signal = js.eval("AbortSignal.timeout(5)");
  callback();
  EXPECT_EQ(signal.get("reason").get("name").to_string(), "TimeoutError");
}

TEST_F(Web, TheyStayWithinTheMemoryLimit) {
  for (const char* source :
       {"new URL('a:' + '€'.repeat(2e6))", "new TextEncoder().encode('€'.repeat(5e6))",
        "new TextDecoder('koi8-r').decode(new Uint8Array(7e6).fill(200))",
        "structuredClone([new ArrayBuffer(9e6)])",
        "new Blob(Array(9).fill(new Uint8Array(2e6)))"}) {
    Result<Value> result = js.try_eval(source);
    ASSERT_FALSE(result) << source;
    // A buffer that is refused is an error that the script could catch.
    const Error& error = result.error();
    EXPECT_TRUE(error.kind() == Error::Kind::MemoryLimit || error.type() == "RangeError") << source;
  }
}

TEST_F(Web, ASignalDoesNotKeepTheSignalsMadeFromIt) {
  js.eval(R"(
    var source = new AbortController(), heard = false;
    var unheard = Array.from({length: 100}, () => new WeakRef(AbortSignal.any([source.signal])));
    AbortSignal.any([source.signal]).onabort = () => heard = true;
    0)");
  runtime.collect_garbage();
  // A stale word on the stack may keep a few.
  EXPECT_LT(js.eval("unheard.filter((weak) => weak.deref()).length").as<int>(), 10);
  EXPECT_TRUE(js.eval("source.abort(); heard").as<bool>());
}

}  // namespace
}  // namespace hunch
