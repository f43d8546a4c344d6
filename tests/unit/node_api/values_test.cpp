// Values, properties, functions and buffers through Node-API.
#include <bit>
#include <cstring>

#include "fixture.h"

namespace {

TEST_F(CInterface, ConvertsNumbersAsNodeDoes) {
  EXPECT_EQ(result_of<int32_t>(napi_get_value_int32, env, eval("2 ** 32 + 5.9")), 5);
  EXPECT_EQ(result_of<int32_t>(napi_get_value_int32, env, eval("Infinity")), 0);
  EXPECT_EQ(result_of<uint32_t>(napi_get_value_uint32, env, eval("-1")), UINT32_MAX);
  EXPECT_EQ(result_of<int64_t>(napi_get_value_int64, env, eval("-1e30")), INT64_MIN);
  EXPECT_EQ(result_of<int64_t>(napi_get_value_int64, env, eval("NaN")), 0);
  // A NaN with these bits would pass for a pointer.
  set("odd", result_of(napi_create_double, env, std::bit_cast<double>(0xfffe'0000'0000'1000)));
  set("zero", result_of(napi_create_double, env, -0.0));
  set("wide", result_of(napi_create_uint32, env, UINT32_MAX));
  EXPECT_EQ(show("[odd, 1 / zero, wide]"), "NaN,-Infinity,4294967295");
}

TEST_F(CInterface, ConvertsBigInts) {
  const uint64_t words[] = {1, 1, 0};
  set("big", result_of(napi_create_bigint_words, env, 1, 3, words));
  EXPECT_EQ(show("big === -(2n ** 64n + 1n)"), "true");
  int64_t low = 0;
  EXPECT_FALSE(result_of<bool>(napi_get_value_bigint_int64, env, eval("2n ** 63n"), &low));
  EXPECT_TRUE(result_of<bool>(napi_get_value_bigint_int64, env, eval("-(2n ** 63n)"), &low));
  EXPECT_EQ(low, INT64_MIN);
  int sign = 0;
  size_t count = 1;
  uint64_t read[2] = {7, 7};
  EXPECT_OK(napi_get_value_bigint_words(env, eval("big"), &sign, &count, read));
  EXPECT_EQ(std::tuple(sign, count, read[0], read[1]), std::tuple(1, 2u, 1u, 7u));
}

TEST_F(CInterface, CutsTextBetweenCharacters) {
  char bytes[8];
  auto cut = [&](const char* source, size_t size) {
    size_t length = result_of<size_t>(napi_get_value_string_utf8, env, eval(source), bytes, size);
    EXPECT_EQ(bytes[length], '\0');
    return std::string(bytes, length);
  };
  EXPECT_EQ(cut("'abcdef'", 4), "abc");
  EXPECT_EQ(cut("'aé😀'", 7), "aé");
  EXPECT_EQ(cut("'\\ud800'", 8), "\uFFFD");
  EXPECT_EQ(show("let rope = 'é'.repeat(300); rope + rope + 'x'").size(), 1201u);
  set("bad", result_of(napi_create_string_utf8, env, "a\xff\0b", 4));
  set("latin", result_of(napi_create_string_latin1, env, "\xe9", 1));
  set("wide", result_of(napi_create_string_utf16, env, u"\xd800z", NAPI_AUTO_LENGTH));
  EXPECT_EQ(show("escape(bad + latin + wide)"), "a%uFFFD%00b%E9%uD800z");
}

TEST_F(CInterface, KeepsShortTextOfEveryLength) {
  for (size_t length = 0; length < 70; length++) {
    for (size_t place = 0; place <= length; place++) {
      std::string text;
      for (size_t i = 0; i < length; i++) text += i == place ? "é" : std::string(1, '0' + i);
      Scope scope(env);
      napi_value value = result_of(napi_create_string_utf8, env, text.data(), text.size());
      EXPECT_EQ(result_of<size_t>(napi_get_value_string_utf16, env, value, nullptr, 0), length);
      ASSERT_EQ(text_of(env, value), text);
    }
  }
}

TEST_F(CInterface, RefusesNullAndWrongArguments) {
  napi_value value = nullptr;
  double number = 0;
  EXPECT_EQ(napi_create_object(nullptr, &value), napi_invalid_arg);
  EXPECT_EQ(napi_create_object(env, nullptr), napi_invalid_arg);
  EXPECT_EQ(napi_get_value_double(env, nullptr, &number), napi_invalid_arg);
  EXPECT_EQ(napi_create_string_utf8(env, nullptr, 3, &value), napi_invalid_arg);
  EXPECT_EQ(napi_get_named_property(env, eval("({})"), nullptr, &value), napi_invalid_arg);
  EXPECT_EQ(napi_call_function(env, eval("1"), eval("({})"), 0, nullptr, &value), napi_invalid_arg);
  EXPECT_EQ(napi_get_value_double(env, string("1"), &number), napi_number_expected);
  auto* info = result_of<const napi_extended_error_info*>(napi_get_last_error_info, env);
  EXPECT_STREQ(info->error_message, "A number was expected");
  EXPECT_EQ(napi_get_named_property(env, eval("null"), "x", &value), napi_object_expected);
  EXPECT_EQ(take_error().kind, hunch_exception);
}

TEST_F(CInterface, ShortCutsRespectAccessorsAndFrozenObjects) {
  napi_value two = eval("2");
  eval(
      R"(var log = '', frozen = Object.freeze({x: 1}), fixed = Object.freeze([1]), holes = [1, , 3];
          var both = {get x() { return 7 }, set x(v) { log += 'x' }};
          var heir = Object.create({set y(v) { log += 'y' }}), shut = Object.seal({});
          Object.defineProperty(Array.prototype, 1, {get: () => 8, set() {}}))");
  EXPECT_EQ(text_of(env, result_of(napi_get_named_property, env, eval("both"), "x")), "7");
  EXPECT_EQ(text_of(env, result_of(napi_get_element, env, eval("holes"), 1)), "8");
  EXPECT_OK(napi_set_element(env, eval("holes"), 1, two));
  EXPECT_OK(napi_set_element(env, eval("fixed"), 0, two));
  EXPECT_OK(napi_set_named_property(env, eval("frozen"), "x", two));
  EXPECT_OK(napi_set_named_property(env, eval("shut"), "x", two));
  EXPECT_OK(napi_set_named_property(env, eval("heir"), "y", two));
  EXPECT_OK(napi_set_named_property(env, eval("both"), "x", two));
  EXPECT_EQ(show("[frozen.x, fixed[0], 'x' in shut, Object.hasOwn(holes, 1), "
                 "Object.hasOwn(heir, 'y'), both.x, log]"),
            "1,1,false,false,false,7,yx");
}

TEST_F(CInterface, NamesFollowTheirTextAndNotItsAddress) {
  napi_value object = eval("var object = {ab: 1, ac: 2, a: 3, 7: 4, é: 5}; object");
  char name[4];
  std::string seen;
  for (const char* text : {"ab", "ac", "a", "ab", "7", "é", "abc"}) {
    std::strcpy(name, text);
    seen += text_of(env, result_of(napi_get_named_property, env, object, name));
    if (seen.size() == 3) eval("delete object.ab; object.z = 9; object.ab = 6");
  }
  EXPECT_EQ(seen, "123645undefined");
}

TEST_F(CInterface, CompiledCodeSeesWhatTheHostSets) {
  napi_value point = eval(R"(var point = {x: 1}, limit = 1;
    function sum() { let total = ''; for (let i = 0; i < 2e4; i++) total = point.x + limit; return total }
    sum(); sum(); point)");
  for (const char* text : {"a", "b"}) {
    EXPECT_OK(napi_set_named_property(env, point, "x", string(text)));
    set("limit", string(text));
    EXPECT_EQ(show("sum()"), std::string(text) + text);
  }
}

TEST_F(CInterface, ListsKeys) {
  napi_value object = eval(R"(Object.create({up: 1, hidden: 1}, {
      hidden: {}, 3: {enumerable: true}, own: {enumerable: true, writable: true},
      [Symbol.iterator]: {enumerable: true}}))");
  auto list = [&](napi_key_collection_mode mode, int filter) {
    set("keys", result_of(napi_get_all_property_names, env, object, mode,
                          static_cast<napi_key_filter>(filter), napi_key_keep_numbers));
    return show("keys.map((key) => typeof key === 'string' ? key : typeof key)");
  };
  EXPECT_EQ(text_of(env, result_of(napi_get_property_names, env, object)), "3,own,up");
  EXPECT_EQ(list(napi_key_own_only, napi_key_all_properties), "number,hidden,own,symbol");
  EXPECT_EQ(list(napi_key_own_only, napi_key_writable), "own");
  EXPECT_EQ(list(napi_key_include_prototypes, napi_key_enumerable), "number,own,symbol,up");
}

TEST_F(CInterface, FunctionsAreLikeSloppyOnes) {
  define("self", [](napi_env env, napi_callback_info info) { return Given(env, info).self; });
  define("second",
         [](napi_env env, napi_callback_info info) { return Given(env, info).arguments[1]; });
  EXPECT_EQ(
      show("[self() === globalThis, typeof self.call(1), self.name, second(1), second(1, 2, 3)]"),
      "true,object,self,,2");
  EXPECT_EQ(show("class Sub extends self {}; [new self instanceof self, new Sub instanceof Sub]"),
            "true,true");
}

TEST_F(CInterface, MethodsRefuseOtherClassesInstances) {
  napi_callback nothing = [](napi_env, napi_callback_info) -> napi_value { return nullptr; };
  const napi_property_descriptor members[] = {
      {.utf8name = "run", .method = nothing},
      {.utf8name = "size", .getter = nothing},
      {.utf8name = "kind", .value = string("k"), .attributes = napi_static}};
  for (const char* name : {"A", "B"}) {
    set(name, result_of(napi_define_class, env, name, 1, nothing, nullptr, 3, members));
  }
  EXPECT_EQ(show("class C extends A {}; [new A().run(), new C().run(), new C().size, C.kind]"),
            ",,,k");
  for (const char* source : {"A.prototype.run.call(new B)", "Object.create(new A).size",
                             "A.prototype.run.call(1)", "new A.prototype.run"}) {
    EXPECT_EQ(run(source), napi_pending_exception) << source;
    EXPECT_TRUE(std::string(take_error().summary).starts_with("TypeError"));
  }
}

TEST_F(CInterface, AnInstanceHasOneWrapAtATime) {
  napi_callback nothing = [](napi_env, napi_callback_info) -> napi_value { return nullptr; };
  napi_finalize finalize = [](napi_env, void*, void*) {};
  set("A", result_of(napi_define_class, env, "A", 1, nothing, nullptr, 0, nullptr));
  int payloads[2] = {};
  for (const char* source :
       {"new A", "new A", "Object.freeze(new A)", "new (class extends A {})"}) {
    napi_value instance = eval(source);
    for (int& payload : payloads) {
      void* data = nullptr;
      EXPECT_EQ(napi_unwrap(env, instance, &data), napi_invalid_arg) << source;
      EXPECT_OK(napi_wrap(env, instance, &payload, finalize, nullptr, nullptr));
      EXPECT_EQ(napi_wrap(env, instance, nullptr, finalize, nullptr, nullptr), napi_invalid_arg);
      EXPECT_EQ(result_of<void*>(napi_remove_wrap, env, instance), &payload) << source;
    }
  }
}

TEST_F(CInterface, AConstructorThatConstructsItselfIsAnError) {
  define("Endless", [](napi_env env, napi_callback_info info) -> napi_value {
    napi_value instance = nullptr;
    napi_new_instance(env, result_of(napi_get_new_target, env, info), 0, nullptr, &instance);
    return instance;
  });
  EXPECT_EQ(show("try { new Endless } catch (error) { error.name }"), "RangeError");
}

TEST_F(CInterface, ExceptionsCrossBothWays) {
  define("fail", [](napi_env env, napi_callback_info) -> napi_value {
    napi_throw_range_error(env, "E_FAR", "too far");
    return nullptr;
  });
  EXPECT_EQ(show("try { fail() } catch (e) { [e.name, e.code, e.message] }"),
            "RangeError,E_FAR,too far");
  napi_value object = eval("({x: 1})");
  napi_value value = nullptr;
  EXPECT_EQ(run("\nnull.x"), napi_pending_exception);
  EXPECT_EQ(run("1"), napi_pending_exception);
  EXPECT_EQ(napi_get_named_property(env, object, "x", &value), napi_pending_exception);
  EXPECT_TRUE(std::string(take_error().report).starts_with("test.js:2:"));
  EXPECT_EQ(take_error().kind, hunch_no_error);
}

TEST_F(CInterface, SharesBytes) {
  void* data = nullptr;
  napi_value buffer = result_of(napi_create_arraybuffer, env, 16, &data);
  set("shorts", result_of(napi_create_typedarray, env, napi_int16_array, 2, buffer, 4));
  eval("shorts[1] = -2");
  EXPECT_EQ(static_cast<int16_t*>(data)[3], -2);
  napi_value view = nullptr;
  for (auto [length, offset] : {std::pair<size_t, size_t>{1, 3}, {7, 4}, {SIZE_MAX / 2 + 1, 0}}) {
    EXPECT_NE(napi_create_typedarray(env, napi_int16_array, length, buffer, offset, &view),
              napi_ok);
    EXPECT_TRUE(std::string(take_error().summary).starts_with("RangeError"));
  }
  EXPECT_OK(napi_detach_arraybuffer(env, buffer));
  EXPECT_EQ(show("shorts.length"), "0");

  // The pointer to a small array's bytes holds when a script asks for its buffer.
  napi_typedarray_type type = {};
  EXPECT_OK(napi_get_typedarray_info(env, eval("var small = new Float16Array(2); small"), &type,
                                     nullptr, &data, nullptr, nullptr));
  eval("new Uint8Array(small.buffer)[1] = 9");
  EXPECT_EQ(std::pair(type, int{static_cast<uint8_t*>(data)[1]}), std::pair(napi_float16_array, 9));
}

TEST_F(CInterface, TagsAndWrapsAnyObjectUnseen) {
  const napi_type_tag tag = {0, 5};
  const napi_type_tag other = {5, 0};
  int pointee = 0;
  for (const char* source : {"({})", "Object.freeze([])", "new Proxy({}, {get() { throw 1 }})",
                             "() => {}", "new Uint8Array(1)", "Math"}) {
    napi_value object = eval(source);
    EXPECT_OK(napi_wrap(env, object, &pointee, nullptr, nullptr, nullptr));
    EXPECT_EQ(napi_wrap(env, object, &pointee, nullptr, nullptr, nullptr), napi_invalid_arg);
    EXPECT_OK(napi_type_tag_object(env, object, &tag));
    EXPECT_TRUE(result_of<bool>(napi_check_object_type_tag, env, object, &tag));
    EXPECT_FALSE(result_of<bool>(napi_check_object_type_tag, env, object, &other));
    EXPECT_EQ(result_of<void*>(napi_unwrap, env, object), &pointee);
    set("object", object);
    void* found = nullptr;
    for (const char* copy : {"Object.create(object)", "({...object})"}) {
      EXPECT_EQ(napi_unwrap(env, eval(copy), &found), napi_invalid_arg) << source;
      EXPECT_FALSE(result_of<bool>(napi_check_object_type_tag, env, eval(copy), &tag));
    }
  }
}

}  // namespace
