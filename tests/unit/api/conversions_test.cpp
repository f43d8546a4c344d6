// Each conversion and each member, with values that are right, null, empty, wrong or outlived.
#include <array>
#include <chrono>
#include <deque>
#include <map>
#include <set>
#include <stdexcept>

#include "fixture.h"

namespace hunch {

namespace {
struct Tree {
  std::vector<Tree> branches;
};
enum class Side { Left, Right };
struct Port {
  int number;
};
struct Spot {
  double x;
};
struct Ray {
  Spot origin;
};
// Calls a function when it ends.
struct Cleanup {
  std::shared_ptr<void> guard;
};
}  // namespace

template <>
struct Converter<Cleanup> {
  static Cleanup from_script(const Value& action) {
    return {std::shared_ptr<void>(nullptr, [action](void*) { action(); })};
  }
};

template <>
struct Converter<Spot> {
  static Spot from_script(const Value& value) { return {value.get("x").as<double>()}; }
};

template <>
struct Converter<Ray> {
  static Ray from_script(const Value& value) { return {value.get("origin").as<Spot>()}; }
};

template <>
struct Converter<Port> {
  static Port from_script(const Value& value) { return {std::stoi(value.as<std::string>())}; }
};

template <>
struct Converter<Side> : EnumByName<Side> {
  static constexpr Name names[] = {{Side::Left, "left"}, {Side::Right, "right"}};
};

template <>
struct Converter<Tree> {
  static Tree from_script(const Value& value) { return {value.as<std::vector<Tree>>()}; }
};

namespace {

using namespace std::chrono_literals;

class Conversions : public ApiTest {
 protected:
  template <typename T>
  void echo(const char* name) {
    js.set(name, [](T value) { return value; });
  }
};

TEST_F(Conversions, ShortAndLongArraysOfNumbersConvertAlike) {
  for (size_t length : {1, 64, 65}) {
    js.set("length", length);
    auto numbers = [&](std::string change) {
      return js.eval("var list = Array(length).fill(1); " + change + "; list")
          .as<std::vector<int>>();
    };
    std::vector<int> expected(length, 1);
    EXPECT_EQ(numbers(""), expected);
    expected.back() = 7;
    EXPECT_EQ(numbers("Object.defineProperty(list, length - 1, { get: () => 7 })"), expected);
    EXPECT_EQ(numbers("delete list[length - 1]; list.__proto__ = { [length - 1]: 7 }"), expected);
    EXPECT_THROW(numbers("list[length - 1] = 0.5"), Error);
    EXPECT_THROW(numbers("list.length++"), Error);
  }
}

TEST_F(Conversions, StandardTypesGoBothWays) {
  enum class Team : uint8_t { Red, Blue };
  struct Mesh {};
  Class<Mesh> mesh(js, "Mesh");
  js.set("load", [] { return std::make_unique<Mesh>(); });
  echo<Team>("team");
  echo<Side>("side");
  js.set("samples", js.make_typed_array(std::vector<int16_t>{1, -2}));
  echo<std::pair<int, std::string>>("pair");
  echo<std::tuple<bool, std::array<double, 2>>>("tuple");
  echo<std::variant<std::monostate, int, std::string>>("variant");
  echo<std::deque<int>>("deque");
  echo<std::vector<int8_t>>("bytes");
  echo<std::set<std::string>>("set");
  echo<std::map<int, std::string>>("map");
  echo<std::chrono::system_clock::time_point>("time");
  echo<std::chrono::seconds>("seconds");
  expect_outcomes({
      {"[team(1), load() instanceof Mesh, pair([1, 'a']), deque([1, 2])]", "1,true,1,a,1,2"},
      {"[side('right'), samples.constructor.name, samples]", "right,Int16Array,1,-2"},
      {"side('up')", "TypeError: \"up\" is not one of left, right (argument 1 of side)"},
      {"JSON.stringify(tuple([true, [1, 2.5]]))", "[true,[1,2.5]]"},
      {"[variant(null), variant(1), variant('a')]", ",1,a"},
      {"[...set(new Set('ba')), ...map(new Map([[2, 'x'], [1, 'y']]))]", "a,b,1,y,2,x"},
      {"[+time(new Date(1700000000123)), seconds(2400)]", "1700000000123,2000"},
      {"bytes([1, new Float64Array([2])[0], -128])", "1,2,-128"},
      {"bytes([1, , 2])", "TypeError: undefined is not a number (argument 1 of bytes)"},
      {"team(256)", "RangeError: 256 is not an integer from 0 to 255 (argument 1 of team)"},
      {"pair([1])", "TypeError: #<Array> is not an array of length 2 (argument 1 of pair)"},
      {"set([])", "TypeError: #<Array> is not a Set (argument 1 of set)"},
      {"variant([{ get 0() { throw 0 } }][0])",
       "TypeError: #<Object> is not of any of the types that are allowed here (argument 1 of "
       "variant)"},
      {"deque(Object.defineProperty([], 0, {get() { throw 'own' }}))", "own"},
  });
  for (const char* call : {"bytes([128])", "time(new Date(NaN))", "time(new Date(8e15))",
                           "seconds(NaN)", "seconds(1e300)", "map({})", "tuple()"}) {
    EXPECT_FALSE(js.try_eval(call)) << call;
  }
}

TEST_F(Conversions, WideIntegersTakeBigInts) {
  js.set("signed", [&](int64_t number) { return js.make_bigint(number); });
  js.set("unsigned", [&](uint64_t number) { return js.make_bigint(number); });
  EXPECT_EQ(
      run("[signed(2n ** 53n + 1n), signed(-(2n ** 63n)), unsigned(2n ** 64n - 1n), signed(-1)]"),
      "9007199254740993,-9223372036854775808,18446744073709551615,-1");
  for (const char* call :
       {"signed(2n ** 63n)", "signed(-(2n ** 63n) - 1n)", "unsigned(-1n)", "unsigned(2n ** 64n)"}) {
    EXPECT_TRUE(run(call).starts_with("RangeError")) << call;
  }
  EXPECT_THROW(js.eval("1n").as<int>(), Error);

  js.set("next", [](uint64_t id) { return AsBigInt(id + 1); });
  echo<std::vector<AsBigInt<int64_t>>>("ids");
  EXPECT_EQ(
      run("[next(2n ** 64n - 2n), typeof next(0), ids([-1, 2n ** 53n + 1n]), typeof ids([1])[0]]"),
      "18446744073709551615,bigint,-1,9007199254740993,bigint");
}

TEST_F(Conversions, ADateIsItsTimeWhateverItsMethodsSay) {
  for (const char* source :
       {"new class extends Date { [Symbol.toPrimitive]() { return 'today' } }(5000)",
        "Object.assign(new Date(5000), { valueOf: () => 0 })"}) {
    EXPECT_EQ(js.eval(source).as<std::chrono::sys_seconds>().time_since_epoch().count(), 5)
        << source;
  }
}

TEST_F(Conversions, ATimeThatNoDateCanHoldIsInvalid) {
  EXPECT_EQ(js.make(std::chrono::sys_seconds::max()).to_string(), "Invalid Date");
  EXPECT_EQ(js.make(std::chrono::system_clock::time_point(-1ns)).to_number(), -1);
}

TEST_F(Conversions, AConverterThatReadsFromNothingHasMetAWrongType) {
  js.set("which",
         [](const std::variant<Ray, Spot, std::monostate>& given) { return given.index(); });
  js.set("cast", [](Ray) {});
  expect_outcomes({
      {"[which({ origin: { x: 1 } }), which({ x: 1 }), which(null), which()]", "0,1,2,2"},
      {"which({ get origin() { throw 'own' } })", "own"},
      {"cast({})",
       "TypeError: Cannot read properties of undefined (reading 'x') (argument 1 of cast)"},
  });
}

TEST_F(Conversions, AConverterMayRefuseWithAnyException) {
  js.set("open", Overloads([](Port port) { return port.number; }, [](const Value&) { return 0; }));
  js.set("which", [](const std::variant<Port, std::string>& given) { return given.index(); });
  EXPECT_EQ(run("[open('80'), open('http'), which('80'), which('http')]"), "80,0,0,1");
}

TEST_F(Conversions, AnErrorOutlastsWhatTheDestructorOfAnArgumentCatches) {
  js.set("take",
         [](const Cleanup&, int) -> Result<void> { return Error("RangeError", "no room"); });
  run("function cleanUp() { try { throw 'inner' } catch {} }");
  expect_outcomes({
      {"try { take(cleanUp, null) } catch (error) { error }",
       "TypeError: null is not a number (argument 2 of take)"},
      {"try { take(cleanUp, 1) } catch (error) { error }", "RangeError: no room"},
  });
}

TEST_F(Conversions, FixedSpansDeferredsAndEmptyOptionalsCross) {
  js.set("z", [](std::span<const float, 3> point) { return point[2]; });
  js.set("nothing", std::nullopt);
  js.set("later", [](const Call& call) { return Deferred(call.context()); });
  expect_outcomes({
      {"[z(Float32Array.of(1, 2, 3)), typeof nothing, later() instanceof Promise]",
       "3,undefined,true"},
      {"z(new Float32Array(2))", "TypeError: #<Float32Array> is not of length 3"},
  });
}

TEST_F(Conversions, NullIsNullOrAnError) {
  const char* missing = nullptr;
  int (*no_function)() = nullptr;
  js.set("lookup", [=] { return missing; });
  js.set("home", missing);
  js.set("hook", no_function);
  EXPECT_EQ(run("[lookup(), home, hook].every(x => x === null)"), "true");
  EXPECT_TRUE(js.eval("x => x")(missing).is_null());

  struct Thing {
    int number = 0;
  };
  Class<Thing> thing(js, "Thing");
  Value object = js.make_object();
  const std::function<void()> misuses[] = {
      [&] { js.eval(missing); },
      [&] { js.eval("1", missing); },
      [&] { js.eval_module(missing); },
      [&] { js.import_module(missing); },
      [&] { js.compile_function(missing, {}); },
      [&] { js.get(missing); },
      [&] { js.set(missing, 1); },
      [&] { js.make_string(missing); },
      [&] { js.make_error(missing, missing); },
      [&] { js.make_function("f", 0, nullptr); },
      [&] { js.make_array_buffer(std::span<uint8_t>(static_cast<uint8_t*>(nullptr), 8), nullptr); },
      [&] { js.enqueue_job(Value()); },
      [&] { Script(js, missing); },
      [&] { js.set_console(nullptr); },
      [&] { js.with_time_limit(1s, nullptr); },
      [&] { Runtime({.disabled = {""}}); },
      [&] { object.remove(missing); },
      [&] { object.set_lazily("x", nullptr); },
      [&] { thing.method("f", static_cast<void (*)(Thing&)>(nullptr)); },
      [&] { thing.property("x", static_cast<int Thing::*>(nullptr)); },
      [&] { thing.factory(std::function<std::shared_ptr<Thing>()>()); },
  };
  for (size_t i = 0; i < std::size(misuses); i++) EXPECT_THROW(misuses[i](), Error) << i;
  EXPECT_FALSE(js.try_eval(missing));
}

// Each member gives a result or an `Error`, and none works on what has been outlived.
TEST_F(Conversions, EveryMemberTakesEveryValue) {
  using Use = void (*)(const Value&);
  const Use uses[] = {
      [](const Value& v) { v.type(); },
      [](const Value& v) { v.builtin_class(); },
      [](const Value& v) { v.strictly_equals(v); },
      [](const Value& v) { v.is_instance_of(v); },
      [](const Value& v) { v.to_boolean(), v.to_number(); },
      [](const Value& v) { v.describe(), v.to_string(); },
      [](const Value& v) { v.to_json(); },
      [](const Value& v) { v.get(-1), v.get("x"), v.get(v); },
      [](const Value& v) { v.set(0, v), v.set("x", v), v.set(v, v); },
      [](const Value& v) { v.define("y", v), v.remove("y"); },
      [](const Value& v) { v.set_lazily("z", [] { return Value(); }); },
      [](const Value& v) { v.keys(); },
      [](const Value& v) { v(v); },
      [](const Value& v) { v.construct(v); },
      [](const Value& v) { v.await(); },
      [](const Value& v) { v.context().global(); },
      [](const Value& v) { v.is_compiled(), v.remaining_items(); },
      [](const Value& v) { v.promise_state(), v.promise_result(); },
      [](const Value& v) { v.bytes(), v.detach(); },
      [](const Value& v) { Weak(v).lock(); },
      [](const Value& v) { Error(v).report(); },
      [](const Value& v) { v.as<std::vector<double>>(); },
      [](const Value& v) { v.as<std::map<std::string, Value>>(); },
      [](const Value& v) { v.as<std::span<float>>(); },
      [](const Value& v) { v.as<std::shared_ptr<Tree>>(); },
  };
  const char* all = R"(var revoked = Proxy.revocable(() => {}, {}); revoked.revoke();
      var detached = new Float32Array(2); detached.buffer.transfer();
      [undefined, null, NaN, "", Symbol(), 1n, {}, [], Object.create(null), () => {}, class {},
       revoked.proxy, detached, new DataView(new ArrayBuffer(0)), new Map().keys(), new Error,
       new Promise(() => {}), Object.freeze([])])";
  for (Use use : uses) {
    std::vector<Value> values = js.eval(all).as<std::vector<Value>>();
    values.insert(values.end(), {Value(), Value::null(), Value::number(1)});
    for (const Value& value : values) failure_of([&] { use(value); });
  }
  std::optional<Runtime> ended(std::in_place);
  Context closed(runtime);
  const Value outlived[] = {Context(*ended).eval("[]"), closed.eval("[]")};
  ended.reset();
  closed.close();
  for (Use use : uses) {
    for (const Value& value : outlived) EXPECT_THROW(use(value), Error);
  }
}

TEST_F(Conversions, KeysMayBeIndexesOrValues) {
  Value array = js.eval("[7, 8]");
  Value symbol = js.make_symbol("mark");
  array.set(0, 1);
  array.set(-1, 2);
  array.set(symbol, 3);
  EXPECT_EQ(array.to_json(), "[1,8]");
  EXPECT_EQ(array.get("-1").as<int>() + array.get(symbol).as<int>(), 5);
  EXPECT_TRUE(array.get(size_t{1} << 32).is_undefined());
  EXPECT_EQ(array.get(js.make_key("length")).as<int>(), 2);
  Value record =
      js.eval("({own: 1, 2: 3, get computed() { return 4 }, __proto__: {inherited: 5}})");
  for (auto [key, number] : {std::pair("own", 1), {"2", 3}, {"computed", 4}, {"inherited", 5}}) {
    EXPECT_EQ(record.get(key).as<int>(), number);
    EXPECT_EQ(record.get(js.make_key(key)).as<int>(), number);
  }
  EXPECT_EQ(js.parse_json("\xef\xbb\xbf{\"a\": 1}").get("a").as<int>(), 1);
}

TEST_F(Conversions, GlobalsMayBeLexical) {
  run("let count = 1; const fixed = 2; class Box { constructor(x) { this.x = x } }");
  js.set("count", 5);
  EXPECT_EQ(run("[count, globalThis.count]"), "5,");
  EXPECT_THROW(js.set("fixed", 3), Error);
  Value box = js.get("Box").construct(js.get("fixed"));
  EXPECT_TRUE(box.is_instance_of(js.get("Box")));
  EXPECT_EQ(box.get("x").as<int>(), 2);
  js.set("404", 6);
  EXPECT_EQ(js.get("404").as<int>(), 6);
  run("let never = null.x");
  EXPECT_THROW(js.get("never"), Error);
}

TEST_F(Conversions, ASpanOutlastsATemporaryValue) {
  std::span<float> items = js.eval("new Float32Array(1e6).fill(2)").as<std::span<float>>();
  runtime.collect_garbage();
  EXPECT_GT(runtime.memory_used(), 4'000'000U);
  EXPECT_EQ(items.back(), 2);
  run("0");
  runtime.collect_garbage();
  EXPECT_LT(runtime.memory_used(), 4'000'000U);
}

TEST_F(Conversions, ASpanOutlastsATemporaryValueUntilItsHostFunctionReturns) {
  js.set("last", [this](const std::function<std::span<float>()>& make) {
    std::span<float> items = make();
    runtime.collect_garbage();
    return runtime.memory_used() > 4'000'000U ? items.back() : 0;
  });
  js.set("isFreed", [this] {
    runtime.collect_garbage();
    return runtime.memory_used() < 4'000'000U;
  });
  EXPECT_EQ(run("last(() => new Float32Array(1e6).fill(2))"), "2");
  EXPECT_EQ(run("isFreed()"), "true");
}

TEST_F(Conversions, AScriptCannotTakeTheBytesOfAParameterAway) {
  js.set("fill", [](std::optional<std::span<uint8_t>> bytes, const std::function<int()>& item) {
    for (uint8_t& byte : bytes.value_or(std::span<uint8_t>())) byte = static_cast<uint8_t>(item());
  });
  js.set("detach", [](const Value& buffer) { buffer.detach(); });
  run("var buffer = new ArrayBuffer(1000, {maxByteLength: 1e6}), view = new Uint8Array(buffer)");
  for (std::string theft : {"buffer.transfer()", "buffer.resize(1e6)", "detach(buffer)"}) {
    EXPECT_EQ(run("fill(view, () => (" + theft + ", 1))"),
              "TypeError: The buffer is in use by a host function");
  }
  EXPECT_EQ(run("fill(buffer, () => 3); fill(null, () => 0); new Uint8Array(buffer.transfer(2))"),
            "3,3");
}

TEST_F(Conversions, TheLimitsHoldForAWholeConversion) {
  EXPECT_EQ(failure_of([&] { js.eval("var loop = []; loop[0] = loop").as<Tree>(); }),
            "RangeError: Maximum call stack size exceeded");
  Value column = js.eval(R"(
    const slow = () => { for (const end = Date.now() + 2; Date.now() < end;); return 1 };
    const column = [];
    for (let i = 0; i < 500; i++) Object.defineProperty(column, i, { get: slow });
    column)");
  runtime.set_time_limit(100ms);
  EXPECT_EQ(attempt([&] { column.as<std::vector<int>>(); }).error().kind(), Error::Kind::TimeLimit);
}

TEST_F(Conversions, AnErrorKeepsItsLineItsCauseAndItsException) {
  std::string padding(5000, ';');
  std::string bundle =
      padding + "throw new Error('outer', {cause: new TypeError('inner')})" + padding;
  Error error = js.try_eval("\n" + bundle + "\r\n").error();
  EXPECT_EQ(error.source_line(), bundle);
  EXPECT_LT(error.report().size(), 500U);
  EXPECT_NE(error.report().find("\n" + std::string(83, ' ') + "^\n"), std::string::npos);
  EXPECT_NE(error.report().find("Caused by TypeError: inner"), std::string::npos);
  EXPECT_FALSE(error.host_exception());

  js.set("fail", [] { throw std::out_of_range("far"); });
  error = js.try_eval("try { fail() } catch (error) { throw error }").error();
  EXPECT_THROW(std::rethrow_exception(error.host_exception()), std::out_of_range);
}

TEST(Overloads, PreferIntegersInContainersAndRefuseTwins) {
  Runtime runtime;
  Context js(runtime);
  js.set("one", Overloads([](double) { return 0; }, [](std::optional<int>) { return 1; }));
  js.set("many", Overloads([](const std::vector<double>&) { return 0; },
                           [](const std::vector<int>&) { return 1; }));
  EXPECT_EQ(outcome_of(js, "[one(1), one(1.5), many([1]), many([1.5])]"), "1,0,1,0");
  EXPECT_THROW(js.set("f", Overloads([](float) {}, [](double) {})), Error);
  EXPECT_THROW(js.set("f", Overloads([](const std::string&) {}, [](std::string_view) {})), Error);
}

TEST_F(Conversions, OverloadsPreferExactElementsAndAnOptionalSubclass) {
  struct Base {};
  struct Derived : Base {};
  Class<Base>(js, "Base").constructor<>();
  Class<Derived, Base>(js, "Derived").constructor<>();
  js.set("upload", Overloads([](std::span<const uint8_t>) { return 0; },
                             [](std::span<const float>) { return 1; },
                             [](std::span<const int8_t>) { return 2; }));
  js.set("adopt", Overloads([](const std::shared_ptr<Base>&) { return 0; },
                            [](const std::optional<std::shared_ptr<Derived>>&) { return 1; }));
  expect_outcomes({
      {"[upload(new Int32Array(1)), upload(new Float32Array(1)), upload(new Int8Array(1))]",
       "0,1,2"},
      {"[adopt(new Base), adopt(new Derived), adopt()]", "0,1,1"},
  });
}

TEST_F(Conversions, AKeyWithALoneSurrogateIsRefused) {
  js.set("count", [](const std::map<std::string, std::optional<int>>& map) { return map.size(); });
  EXPECT_EQ(run("count({ 'a\\ufffd': 1 })"), "1");
  for (const char* source : {"count({ '\\ud800': 1 })", "count({ '\\ud800': 1, '\\ufffd': 2 })"}) {
    EXPECT_NE(run(source).find("lone surrogates"), std::string::npos) << source;
  }
}

TEST_F(Conversions, WhatAGetterThrowsChoosesNoOverload) {
  js.set("f", Overloads([](Spot) { return 1; }, [](const Value&) { return 2; }));
  expect_outcomes({
      {"[f({ x: 0 }), f({}), f(null)]", "1,2,2"},
      {"f({ get x() { throw 'own' } })", "own"},
  });
}

TEST(QuickWays, TheyDoWhatAScriptWould) {
  Runtime runtime;
  Context js(runtime);
  for (const char* source : {"Object.freeze({a: 1})", "({get a() { return 1 }})"}) {
    EXPECT_THROW(js.eval(source).set("a", 2), Error) << source;
    EXPECT_THROW(js.eval(source).set(js.make_key("a"), 2), Error) << source;
  }
  EXPECT_THROW(js.eval("Object.freeze([1])").set(0, 2), Error);

  // These keys share an entry of the cache.
  Value record = js.eval("var record = {abc: 1, axc: 2}, list = [1, , 3]; record");
  Value list = js.get("list");
  runtime.collect_garbage();
  record.set("abc", std::string("young"));
  record.set(js.make_key("axc"), record.get("axc").as<int>() + 1);
  list.set(0, record.get("abc"));
  list.set(1, true);
  runtime.collect_garbage();
  EXPECT_EQ(outcome_of(js, "[record.abc, record.axc, list]"), "young,3,young,true,3");

  using Texts = std::vector<std::string>;
  Texts texts = {"plain", "déjà", std::string(100'000, 'x'), "λ", ""};
  EXPECT_EQ(js.make(texts).as<Texts>(), texts);
  EXPECT_THROW(js.eval("['a', , 'b']").as<Texts>(), Error);
}

}  // namespace
}  // namespace hunch
