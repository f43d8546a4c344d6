// A runtime that only interprets, for tests that run a script and then look inside its objects.
#pragma once

#include <gtest/gtest.h>

#include <optional>

#include "base/utf.h"
#include "builtins/builtin.h"
#include "hunch/options.hpp"
#include "interpreter/interpreter.h"
#include "runtime/language/scripts.h"
#include "syntax/source.h"

namespace hunch::internal {

// It lives on the stack, and the collector sees what is called from there.
class Engine {
 public:
  Engine() : runtime(*Runtime::create({.jit = Jit::Off})) {
    runtime.script_entry = enter_script_function;
  }
  Engine(const Engine&) = delete;
  ~Engine() { Runtime::destroy(&runtime); }

  // Calls `body(engine)` in a new runtime and realm.
  template <typename Body>
  static void with(Body body) {
    Engine engine;
    Runtime::Entry outer(engine.runtime, nullptr);
    engine.enter(body);
  }

  Value run(std::string_view text) {
    auto source = std::make_shared<const syntax::Source>("test", utf8_to_utf16(text));
    Result<Value> result = run_script(runtime, std::move(source));
    if (!result.threw()) return result.value();
    ADD_FAILURE() << text << " threw " << describe(runtime.catch_exception().value());
    return Value::undefined();
  }
  Object* object(std::string_view text) { return run(text).as_object(); }
  Shape* shape(std::string_view text) { return object(text)->shape(); }
  PropertyKey key(std::string_view text) { return PropertyKey::from_ascii(runtime, text); }
  void collect() { runtime.heap.collect(Heap::Collection::Full); }

  Runtime& runtime;

 private:
  template <typename Body>
  [[gnu::noinline]] void enter(Body body) {
    Runtime::Entry entry(runtime, builtins::create_realm(runtime));
    body(*this);
  }
};

}  // namespace hunch::internal
