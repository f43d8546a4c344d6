// What hunch.h adds, and what is left of handles when their scope, context or runtime has ended.
#include <thread>

#include "fixture.h"
#include "hunch/hunch.hpp"

namespace {

struct Conversion {
  std::function<void()> steps;
};

}  // namespace

template <>
struct hunch::Converter<Conversion> {
  static Value to_script(const Context&, const Conversion& conversion) {
    conversion.steps();
    return {};
  }
};

namespace {

class Limited : public CInterface {
 protected:
  Limited() : CInterface({.memory_limit = 16 << 20}) {}
};

TEST_F(Limited, StopsAScriptAndGoesOn) {
  EXPECT_OK(hunch_set_time_limit(runtime, 20));
  EXPECT_EQ(run("try { for (;;); } catch {}"), napi_pending_exception);
  EXPECT_EQ(take_error().kind, hunch_time_limit);
  EXPECT_OK(hunch_set_time_limit(runtime, 0));
  EXPECT_EQ(run("{ const all = []; for (;;) all.push(Array(1000).fill(0)) }"),
            napi_pending_exception);
  EXPECT_EQ(take_error().kind, hunch_memory_limit);
  std::jthread other([&] { hunch_interrupt(runtime); });
  EXPECT_EQ(run("for (;;);"), napi_pending_exception);
  EXPECT_EQ(take_error().kind, hunch_interrupted);
  EXPECT_EQ(show("6 * 7"), "42");
}

TEST_F(Limited, CallbackCannotSwallowAStop) {
  define("guard", [](napi_env env, napi_callback_info info) {
    Given given(env, info);
    napi_value error = nullptr;
    for (int attempt = 0; attempt < 2; attempt++) {
      EXPECT_EQ(napi_call_function(env, given.self, given.arguments[attempt], 0, nullptr, nullptr),
                napi_pending_exception);
      EXPECT_OK(napi_get_and_clear_last_exception(env, &error));
    }
    return error;
  });
  eval("var ran = 0");
  EXPECT_OK(hunch_set_time_limit(runtime, 20));
  EXPECT_EQ(run("guard(() => { for (;;); }, () => ran++); ran++"), napi_pending_exception);
  EXPECT_EQ(take_error().kind, hunch_time_limit);
  EXPECT_OK(hunch_set_time_limit(runtime, 0));
  EXPECT_EQ(show("ran"), "0");
}

TEST_F(Limited, HoldsForWhatTheHostMakes) {
  {
    Scope scope(env);
    napi_value object = nullptr;
    int count = 0;
    while (count < 1'000'000 && napi_create_object(env, &object) == napi_ok) count++;
    EXPECT_EQ(take_error().kind, hunch_memory_limit);
    EXPECT_GT(count, 50'000);
  }
  int64_t total = 0;
  EXPECT_EQ(napi_adjust_external_memory(env, 32 << 20, &total), napi_pending_exception);
  EXPECT_EQ(take_error().kind, hunch_memory_limit);
  EXPECT_EQ(show("Array(1e5).fill(1).length"), "100000");
}

TEST_F(Limited, ExternalMemoryCanBeGivenBackWhenNoneIsLeft) {
  result_of<int64_t>(napi_adjust_external_memory, env, 12 << 20);
  napi_value object = nullptr;
  int count = 0;
  while (count < 1'000'000 && napi_create_object(env, &object) == napi_ok) count++;
  EXPECT_EQ(take_error().kind, hunch_memory_limit);
  EXPECT_EQ(result_of<int64_t>(napi_adjust_external_memory, env, -(12 << 20)), 0);
  EXPECT_EQ(show("6 * 7"), "42");
}

TEST_F(Limited, ABufferCanBeDetachedWhenNoMemoryIsLeft) {
  napi_value buffer = result_of(napi_create_arraybuffer, env, 8 << 20, nullptr);
  napi_value object = nullptr;
  while (napi_create_object(env, &object) == napi_ok) continue;
  EXPECT_EQ(take_error().kind, hunch_memory_limit);
  EXPECT_OK(napi_detach_arraybuffer(env, buffer));
  EXPECT_OK(napi_create_object(env, &object));
}

TEST_F(CInterface, CollectsWhatTheHostAloneMakes) {
  for (size_t length : {0, 4, 5, 12, 13, 200}) {
    std::string text(length, 'a');
    for (int i = 0; i < 100'000; i++) {
      Scope scope(env);
      napi_value value = nullptr;
      napi_create_string_utf8(env, text.data(), length, &value);
      napi_create_bigint_uint64(env, length, &value);
    }
  }
  EXPECT_LT(result_of<size_t>(hunch_get_memory_used, runtime), 24u << 20);
}

TEST_F(Limited, FinalizersMayCallAnythingAfterAScriptWasStopped) {
  int finalized = 0;
  napi_finalize finalize = [](napi_env own, void* counter, void*) {
    if (hunch_eval(own, "0", 1, nullptr, nullptr) == napi_ok) ++*static_cast<int*>(counter);
  };
  eval("var all = []");
  for (uint32_t i = 0; i < 50; i++) {
    Scope scope(env);
    napi_value external = result_of(napi_create_external, env, &finalized, finalize, nullptr);
    EXPECT_OK(napi_set_element(env, eval("all"), i, external));
  }
  EXPECT_EQ(run("all.fill(0); { const hoard = []; for (;;) hoard.push(Array(1000).fill(0)) }"),
            napi_pending_exception);
  EXPECT_GE(finalized, 40);
  EXPECT_EQ(take_error().kind, hunch_memory_limit);
  EXPECT_OK(hunch_close_context(env));
}

TEST_F(CInterface, AFinalizerThatIsStoppedLeavesTheOthersTheirCalls) {
  struct Counts {
    hunch_runtime runtime;
    int calls = 0;
    int failures = 0;
  };
  static Counts counts;
  auto finalize = [](napi_env own_env, void*, void*) {
    if (counts.calls++ == 0) hunch_interrupt(counts.runtime);
    if (hunch_eval(own_env, "1", 1, nullptr, nullptr) == napi_pending_exception) counts.failures++;
  };
  define("collect", [](napi_env, napi_callback_info) -> napi_value {
    hunch_collect_garbage(counts.runtime);
    return nullptr;
  });
  for (bool is_in_call : {false, true}) {
    counts = {runtime};
    for (int i = 0; i < 50; i++) {
      Scope scope(env);
      result_of(napi_create_external, env, nullptr, finalize, nullptr);
    }
    if (is_in_call) {
      EXPECT_EQ(run("collect()"), napi_pending_exception);
      EXPECT_EQ(take_error().kind, hunch_interrupted);
    } else {
      EXPECT_OK(hunch_collect_garbage(runtime));
    }
    EXPECT_GT(counts.calls, 40);
    EXPECT_EQ(counts.failures, 1);
  }
}

TEST_F(Limited, FinalizersKeepUpWithAScript) {
  static int finalized = 0;
  define("make", [](napi_env env, napi_callback_info) {
    return result_of(napi_create_external, env, &finalized, count_call, nullptr);
  });
  eval("for (let i = 0; i < 3e5; i++) make()");
  EXPECT_OK(hunch_close_context(env));
  EXPECT_EQ(finalized, 300'000);
}

TEST_F(CInterface, RecursionThroughCIsAnError) {
  define("again", [](napi_env env, napi_callback_info info) -> napi_value {
    Given given(env, info);
    napi_call_function(env, given.self, given.arguments[0], 1, given.arguments, nullptr);
    return nullptr;
  });
  EXPECT_EQ(show("try { again(again) } catch (error) { error.name }"), "RangeError");
}

TEST_F(CInterface, OutlivedValuesGiveAStatus) {
  static napi_value kept;
  static napi_callback_info kept_info;
  define("keep", [](napi_env env, napi_callback_info info) {
    kept_info = info;
    return kept = Given(env, info).arguments[0];
  });
  define("give", [](napi_env, napi_callback_info) { return kept; });
  eval("keep({})");
  napi_valuetype type = {};
  EXPECT_EQ(napi_typeof(env, kept, &type), napi_invalid_arg);
  EXPECT_EQ(napi_get_cb_info(env, kept_info, nullptr, nullptr, nullptr, nullptr), napi_invalid_arg);
  EXPECT_EQ(show("try { give({}) } catch (error) { error.name }"), "TypeError");
  EXPECT_EQ(napi_typeof(new_context(), eval("({})"), &type), napi_invalid_arg);
}

TEST_F(CInterface, ClosingFinalizesAndDetaches) {
  napi_env other = new_context();
  int finalized = 0;
  uint64_t bytes = 0;
  auto count_hint = [](napi_env, void*, void* counter) { ++*static_cast<int*>(counter); };
  napi_value buffer =
      result_of(napi_create_external_arraybuffer, other, &bytes, 8, +count_hint, &finalized);
  napi_callback nothing = [](napi_env, napi_callback_info) -> napi_value { return nullptr; };
  napi_value function = result_of(napi_create_function, other, nullptr, 0, nothing, nullptr);
  EXPECT_OK(napi_set_instance_data(other, &finalized, count_call, nullptr));
  napi_ref reference = nullptr;
  for (auto [name, value] : {std::pair("buffer", buffer), {"theirs", function}}) {
    reference = result_of<napi_ref>(napi_create_reference, other, value, 1);
    set(name, result_of(napi_get_reference_value, env, reference));
  }
  EXPECT_EQ(show("[buffer.byteLength, theirs()]"), "8,");

  EXPECT_OK(hunch_close_context(other));
  EXPECT_EQ(finalized, 2);
  EXPECT_EQ(show("try { theirs() } catch (e) { [buffer.detached, e.name] }"), "true,TypeError");
  EXPECT_EQ(napi_delete_reference(env, reference), napi_invalid_arg);
  new_context();  // which takes its place
  EXPECT_EQ(napi_create_object(other, &buffer), napi_cannot_run_js);
  EXPECT_EQ(hunch_close_context(other), napi_cannot_run_js);
}

TEST_F(CInterface, ContextMayBeClosedInItsOwnCallback) {
  static int finalized = 0;
  EXPECT_OK(napi_set_instance_data(env, &finalized, count_call, nullptr));
  define("quit", [](napi_env env, napi_callback_info) -> napi_value {
    EXPECT_OK(hunch_close_context(env));
    EXPECT_EQ(hunch_eval(env, "1", 1, nullptr, nullptr), napi_cannot_run_js);
    EXPECT_EQ(finalized, 0);
    return nullptr;
  });
  EXPECT_NE(run("try { quit() } finally { for (;;); }"), napi_ok);
  EXPECT_EQ(finalized, 1);
}

TEST_F(CInterface, RuntimeMayBeDestroyedInACallback) {
  static int finalized = 0;
  set("external", result_of(napi_create_external, env, &finalized, count_call, nullptr));
  auto quit = [](napi_env env, napi_callback_info info) -> napi_value {
    EXPECT_OK(hunch_destroy_runtime(static_cast<hunch_runtime>(Given(env, info).data)));
    return nullptr;
  };
  define("quit", quit, runtime);
  EXPECT_NE(run("quit(); for (;;);"), napi_ok);
  EXPECT_EQ(finalized, 1);
  EXPECT_EQ(run("1"), napi_cannot_run_js);
  EXPECT_EQ(hunch_interrupt(runtime), napi_invalid_arg);
}

TEST_F(CInterface, ClosedContextsLeaveNothing) {
  auto serve = [&](int count) {
    for (int i = 0; i < count; i++) {
      napi_env request = new_context();
      result_of<napi_ref>(napi_create_reference, request, evaluate(request, "Array(999).fill(0)"),
                          1);
      EXPECT_OK(hunch_close_context(request));
    }
    EXPECT_OK(hunch_collect_garbage(runtime));
    return result_of<size_t>(hunch_get_memory_used, runtime);
  };
  size_t before = serve(20);
  EXPECT_LT(serve(300), before + (256 << 10));
}

TEST_F(CInterface, RunsJobsAndReportsRejections) {
  napi_deferred deferred = nullptr;
  set("promise", result_of(napi_create_promise, env, &deferred));
  napi_value doubled = eval("var seen; promise.then((x) => (seen = x) + x)");
  EXPECT_EQ(hunch_await(env, doubled, nullptr), napi_pending_exception);
  take_error();
  EXPECT_OK(napi_resolve_deferred(env, deferred, string("a")));
  EXPECT_EQ(napi_reject_deferred(env, deferred, string("b")), napi_invalid_arg);
  EXPECT_EQ(show("seen"), "a");
  EXPECT_EQ(text_of(env, result_of(hunch_await, env, doubled)), "aa");
  eval("Promise.reject('lost'); Promise.reject('kept').catch(() => {})");
  EXPECT_EQ(text_of(env, result_of(hunch_take_unhandled_rejections, env)), "lost");
}

class WithoutJobs : public CInterface {
 protected:
  WithoutJobs() : CInterface({.leaves_jobs = true}) {}
};

TEST_F(WithoutJobs, LeavesThemToTheHost) {
  eval("var done = false; Promise.resolve().then(() => done = true)");
  EXPECT_EQ(show("done"), "false");
  EXPECT_OK(hunch_run_jobs(env));
  EXPECT_EQ(show("done"), "true");
}

TEST_F(CInterface, LoadsModules) {
  auto resolve = [](napi_env env, const char* specifier, const char* referrer, void*) {
    std::string name = std::string(referrer) + "/" + specifier;
    return result_of(napi_create_string_utf8, env, name.data(), name.size());
  };
  auto load = [](napi_env env, const char* given, bool is_json, void* loads) -> napi_value {
    ++*static_cast<int*>(loads);
    std::string_view name = given;
    if (is_json) return evaluate(env, "'[3]'");
    if (name == "main/text") return evaluate(env, "'export default 1'");
    if (name == "main/native") return evaluate(env, "({two: 2})");
    if (name == "main/late") return evaluate(env, "Promise.resolve('export default 4')");
    if (name == "main/broken") napi_throw_error(env, nullptr, "the disk is gone");
    return nullptr;
  };
  int loads = 0;
  EXPECT_OK(hunch_set_module_loader(env, resolve, load, &loads));
  const char* source = R"(import one from 'text'; import {two} from 'native';
    import list from 'list' with {type: 'json'}; import four from 'late';
    export const all = [one, two, await list, four])";
  napi_value promise = result_of(hunch_eval_module, env, source, NAPI_AUTO_LENGTH, "main");
  set("exported", result_of(hunch_await, env, promise));
  EXPECT_EQ(show("exported.all"), "1,2,3,4");
  EXPECT_TRUE(result_of<bool>(hunch_forget_module, env, "main/text"));
  for (const char* name : {"text", "native"}) result_of(hunch_import_module, env, name, "main");
  EXPECT_EQ(loads, 5);
  for (auto [name, summary] : {std::pair("broken", "Error: the disk is gone"),
                               {"absent", "TypeError: Cannot find module 'main/absent'"}}) {
    promise = result_of(hunch_import_module, env, name, "main");
    EXPECT_EQ(hunch_await(env, promise, nullptr), napi_pending_exception);
    EXPECT_STREQ(take_error().summary, summary);
  }
}

TEST_F(CInterface, ConfiguresAContext) {
  std::string log;
  auto write = [](hunch_log_level level, const char* text, size_t, void* data) {
    *static_cast<std::string*>(data) += std::to_string(level) + text;
  };
  EXPECT_OK(hunch_set_console(env, write, &log));
  EXPECT_OK(hunch_install_web_globals(env));
  EXPECT_OK(hunch_forbid_eval(env));
  eval("try { eval('1') } catch (error) { console.warn(error.name, new URL('a:b').pathname) }");
  EXPECT_EQ(log, "3EvalError b");
}

TEST(CInterfaceInCpp, CannotDetachTheBytesOfAParameter) {
  hunch::Runtime runtime;
  hunch::Context js(runtime);
  napi_env env = hunch::create_napi_env(js);
  napi_value buffer = evaluate(env, "var buffer = new ArrayBuffer(1000); buffer");
  js.set("use", [&](std::span<uint8_t>) {
    EXPECT_EQ(napi_detach_arraybuffer(env, buffer), napi_detachable_arraybuffer_expected);
  });
  js.eval("use(buffer)");
  EXPECT_OK(napi_detach_arraybuffer(env, buffer));
}

TEST(CInterfaceInCpp, FinalizersWaitForAConversion) {
  int finalized = 0;
  hunch::Runtime runtime;
  hunch::Context js(runtime);
  napi_env env = hunch::create_napi_env(js);
  auto do_nothing = [](napi_env, napi_callback_info) -> napi_value { return nullptr; };
  napi_value function = result_of(napi_create_function, env, "f", 1, do_nothing, nullptr);
  EXPECT_OK(napi_set_named_property(env, result_of(napi_get_global, env), "f", function));
  for (int i = 0; i < 50; i++) {
    Scope scope(env);
    result_of(napi_create_external, env, &finalized, count_call, nullptr);
  }
  js.make(Conversion{[&] {
    runtime.collect_garbage();
    js.eval("f()");
    EXPECT_EQ(finalized, 0);
  }});
  EXPECT_GT(finalized, 0);
}

TEST(CInterfaceInCpp, AWeakReferenceDoesNotFindWhatWaitsForDestructors) {
  hunch::Runtime runtime;
  hunch::Context js(runtime);
  napi_env env = hunch::create_napi_env(js);
  napi_ref reference = nullptr;
  std::optional<bool> was_found;
  js.set("listen", [&](const hunch::Value& target) {
    std::shared_ptr<void> farewell(nullptr, [&](void*) {
      Scope scope(env);
      was_found = result_of(napi_get_reference_value, env, reference) != nullptr;
    });
    return js.make([target, farewell] {});
  });
  {
    Scope scope(env);
    napi_value object = evaluate(env, "(object => (object.listener = listen(object), object))({})");
    reference = result_of<napi_ref>(napi_create_reference, env, object, 0);
  }
  runtime.collect_garbage();
  EXPECT_EQ(was_found, false);
}

TEST(CInterfaceInCpp, SharesAContextAndEndsWithItsRuntime) {
  int finalized = 0;
  napi_env env = nullptr;
  {
    hunch::Runtime runtime;
    hunch::Context js(runtime);
    js.set("add", [](int a, int b) { return a + b; });
    env = hunch::create_napi_env(js);
    EXPECT_EQ(text_of(env, evaluate(env, "add(2, 3)")), "5");
    result_of(napi_create_external, env, &finalized, count_call, nullptr);
  }
  EXPECT_EQ(finalized, 1);
  napi_value value = nullptr;
  EXPECT_EQ(napi_get_global(env, &value), napi_cannot_run_js);
}

}  // namespace
