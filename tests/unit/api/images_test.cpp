// Saved bytecode, and the bytecode that contexts share.
#include <gtest/gtest.h>

#include <map>

#include "hunch/hunch.hpp"

namespace hunch {
namespace {

using Bytes = std::vector<uint8_t>;

constexpr std::string_view source = R"js(
  class Counter {
    static #made = 0;
    #count = ++Counter.#made;
    next(step) { return eval("this.#count += step"); }
  }
  const tag = (strings, value) => strings.raw.join(value);
  function late() { return new Error("é€").stack.split("\n")[1].trim(); }
  [new Counter().next(2), tag`a\n${2n ** 64n}b`, /x/y.flags, late(), `${tag}`.length].join()
  //# sourceURL=shown.js)js";
constexpr std::string_view result = "3,a\\n18446744073709551616b,y,at late (shown.js:8:28),43";

Bytes save_elsewhere(Saved saved) {
  Runtime runtime;
  Context js(runtime);
  return Script(js, source).save(saved);
}

class MemoryStore final : public ImageStore {
 public:
  bool covers(std::string_view name) noexcept override { return name != "<eval>"; }
  ImageBytes find(std::string_view key) noexcept override {
    finds++;
    auto found = images.find(std::string(key));
    return found != images.end() ? ImageBytes{*found->second, found->second} : ImageBytes{};
  }
  void keep(std::string_view key, std::span<const uint8_t> image) noexcept override {
    keeps++;
    images[std::string(key)] = std::make_shared<Bytes>(image.begin(), image.end());
  }

  std::map<std::string, std::shared_ptr<Bytes>> images;
  int finds = 0;
  int keeps = 0;
};

TEST(Images, AScriptRunsFromItsImageInAnotherRuntime) {
  for (Saved saved : {Saved::WhatRan, Saved::Everything}) {
    Runtime runtime;
    Context js(runtime);
    Script script(js, source, "other.js", save_elsewhere(saved));
    runtime.collect_garbage();
    EXPECT_TRUE(script.was_loaded());
    EXPECT_EQ(script.run(js).to_string(), result);
    EXPECT_EQ(script.save(), save_elsewhere(Saved::Everything));
  }
}

TEST(Images, OneThatIsStaleCutOrDamagedIsCompiledAfresh) {
  Runtime runtime;
  Context js(runtime);
  Bytes image = save_elsewhere(Saved::Everything);
  Script stale(js, "6 * 7", "a.js", image);
  EXPECT_FALSE(stale.was_loaded());
  EXPECT_EQ(stale.run(js).as<int>(), 42);
  EXPECT_THROW(Script(js, "6 *", "a.js", image), Error);
  for (size_t place = 0; place < image.size(); place += 7) {
    EXPECT_FALSE(Script(js, source, "a.js", std::span(image).first(place)).was_loaded());
    Bytes damaged = image;
    damaged[place] ^= 0x10;
    EXPECT_FALSE(Script(js, source, "a.js", damaged).was_loaded());
  }
  image.push_back(0);
  EXPECT_EQ(Script(js, source, "a.js", image).run(js).to_string(), result);
}

TEST(Images, AStoreGetsOnlyWhatIsNew) {
  auto store = std::make_shared<MemoryStore>();
  auto keeps_for = [&](int number) {
    Runtime runtime;
    set_image_store(runtime, store);
    Context js(runtime);
    js.eval_module("export let n = " + std::to_string(number) + "; export { n as m };", "n.js");
    js.eval_module("import * as all from 'n.js'; globalThis.n = all.m;", "main.js");
    EXPECT_EQ(js.eval("n").as<int>(), number);
    EXPECT_EQ(js.compile_function("return 5", {}, "body.js")().as<int>(), 5);
    runtime.collect_garbage();
    save_images(runtime);
    save_images(runtime);
    return std::exchange(store->keeps, 0);
  };
  EXPECT_EQ(keeps_for(1), 3);
  EXPECT_EQ(keeps_for(1), 0);
  EXPECT_EQ(keeps_for(2), 1);
  EXPECT_EQ(store->images.size(), 3U);
}

TEST(Images, TextsThatAwaitSavingDoNotFillTheMemory) {
  Runtime runtime({.memory_limit = 16 << 20});
  auto store = std::make_shared<MemoryStore>();
  set_image_store(runtime, store);
  Context js(runtime);
  for (int i = 0; i < 200; i++) js.eval(std::string(100'000, ' '), std::to_string(i));
  EXPECT_GT(store->keeps, 190);
}

TEST(Images, ContextsShareTheBytecodeOfAModuleButNotItsState) {
  Runtime runtime;
  auto store = std::make_shared<MemoryStore>();
  set_image_store(runtime, store);
  constexpr std::string_view text =
      "let n = 0; export const next = () => ++n, strings = ((all) => all)`a`;";
  Context first(runtime);
  Context second(runtime);
  Value ours = first.eval_module(text, "m.js").await();
  Value theirs = second.eval_module(text, "m.js").await();
  EXPECT_EQ(store->finds, 1);
  ours.get("next")();
  EXPECT_EQ(ours.get("next")().as<int>(), 2);
  EXPECT_EQ(theirs.get("next")().as<int>(), 1);
  EXPECT_FALSE(first.eval("Object.is")(ours.get("strings"), theirs.get("strings")).as<bool>());
}

TEST(Images, ATextWithATaggedTemplateIsCompiledOnceAndHasNewStringsEachTime) {
  Runtime runtime;
  auto store = std::make_shared<MemoryStore>();
  set_image_store(runtime, store);
  Context js(runtime);
  Value first = js.eval("((all) => all)`a`", "a.js");
  Value second = js.eval("((all) => all)`a`", "a.js");
  EXPECT_EQ(store->finds, 1);
  EXPECT_FALSE(js.eval("Object.is")(first, second).as<bool>());
}

}  // namespace
}  // namespace hunch
