// A seeded random user of the C interface, which keeps a model of what must be alive.
//
// HUNCH_SECONDS makes it run for so long instead of a few rounds. HUNCH_SEED is the first seed.
#include <chrono>
#include <cstdlib>
#include <deque>
#include <map>
#include <random>

#include "fixture.h"

namespace {

class RandomUser {
 public:
  RandomUser(hunch_runtime runtime, uint64_t seed)
      : runtime_(runtime), env_(result_of<napi_env>(hunch_create_context, runtime)), random_(seed) {
    evaluate(env_,
             "function through(f, g) { for (let i = 0; i < 300; i++) g = [g][0]; return f(g) }");
  }

  void run(int steps) {
    size_t outer_floor = std::exchange(floor_, scopes_.size());
    for (int i = 0; i < steps && !testing::Test::HasFailure(); i++) step();
    floor_ = outer_floor;
  }

  // With nothing left that holds them, all must die. Otherwise closing must finalize them.
  void finish() {
    while (scopes_.size() > 1) close_scope();
    if (one_in(2)) {
      close_scope();
      while (!references_.empty()) delete_reference();
      collect();
      for (const Thing& thing : things_) EXPECT_EQ(thing.finalizers_left, 0) << thing.id;
    }
    is_closing_ = true;
    EXPECT_OK(hunch_close_context(env_));
    for (const Thing& thing : things_) EXPECT_EQ(thing.finalizers_left, 0) << thing.id;
    napi_valuetype type = {};
    for (napi_value value : expired_)
      EXPECT_EQ(napi_typeof(env_, value, &type), napi_cannot_run_js);
  }

  void open_scope() {
    scopes_.push_back(
        {result_of<napi_escapable_handle_scope>(napi_open_escapable_handle_scope, env_)});
  }

 private:
  enum class Kind { Object, External, Buffer };
  struct Thing {
    RandomUser* user;
    uint64_t id;  // also a buffer's bytes
    Kind kind;
    int holds = 0;  // by handles and strong references
    int finalizers_left = 0;
    bool is_wrapped = false;
    bool has_died = false;
    Thing* child = nullptr;  // a property of an object
  };
  struct Handle {
    napi_value value;
    Thing* thing;
  };
  struct OpenScope {
    napi_escapable_handle_scope scope;  // null for a callback's
    std::vector<Handle> handles = {};
    bool has_escaped = false;
  };
  struct Reference {
    napi_ref ref;
    Thing* thing;
    uint32_t count;
  };

  size_t below(size_t limit) { return random_() % limit; }
  bool one_in(size_t count) { return below(count) == 0; }

  static void finalize(napi_env env, void*, void* hint) {
    auto* thing = static_cast<Thing*>(hint);
    EXPECT_TRUE(thing->holds == 0 || thing->user->is_closing_) << "a held value was finalized";
    EXPECT_GE(--thing->finalizers_left, 0);
    thing->has_died = true;
    result_of(napi_create_string_utf8, env, "a finalizer may allocate", NAPI_AUTO_LENGTH);
  }

  void hold(napi_value value, Thing* thing) {
    EXPECT_FALSE(thing->has_died);
    thing->holds++;
    scopes_.back().handles.push_back({value, thing});
  }

  void make_thing() {
    Thing& thing = things_.emplace_back(Thing{this, things_.size(), static_cast<Kind>(below(3))});
    napi_value value = nullptr;
    thing.holds++;
    thing.finalizers_left = 1;
    if (thing.kind == Kind::External) {
      value = result_of(napi_create_external, env_, &thing, finalize, &thing);
    } else if (thing.kind == Kind::Buffer) {
      value = result_of(napi_create_external_arraybuffer, env_, &thing.id, 8, finalize, &thing);
    } else {
      value = result_of(napi_create_object, env_);
      std::string label = "thing " + std::to_string(thing.id);
      Scope scope(env_);
      EXPECT_OK(napi_set_named_property(
          env_, value, "label",
          result_of(napi_create_string_utf8, env_, label.data(), label.size())));
      EXPECT_OK(napi_add_finalizer(env_, value, nullptr, finalize, &thing, nullptr));
    }
    thing.holds--;
    hold(value, &thing);
  }

  void check(Handle handle) {
    auto [value, thing] = handle;
    Scope scope(env_);
    void* data = nullptr;
    if (thing->kind == Kind::External) {
      EXPECT_EQ(result_of<void*>(napi_get_value_external, env_, value), thing);
    } else if (thing->kind == Kind::Buffer) {
      EXPECT_EQ(result_of<size_t>(napi_get_arraybuffer_info, env_, value, &data), 8u);
      EXPECT_EQ(data, &thing->id);
    } else {
      EXPECT_EQ(text_of(env_, result_of(napi_get_named_property, env_, value, "label")),
                "thing " + std::to_string(thing->id));
    }
    EXPECT_EQ(napi_unwrap(env_, value, &data), thing->is_wrapped ? napi_ok : napi_invalid_arg);
    EXPECT_TRUE(!thing->is_wrapped || data == thing);
  }

  void toggle_wrap(Handle handle) {
    auto [value, thing] = handle;
    if (thing->is_wrapped) {
      EXPECT_EQ(result_of<void*>(napi_remove_wrap, env_, value), thing);
    } else {
      EXPECT_OK(napi_wrap(env_, value, thing, finalize, thing, nullptr));
    }
    thing->is_wrapped = !thing->is_wrapped;
    thing->finalizers_left += thing->is_wrapped ? 1 : -1;
  }

  // Follows the link that it has, and gives it another.
  void link(Handle parent, Handle child) {
    if (parent.thing->kind != Kind::Object) return;
    if (Thing* earlier = std::exchange(parent.thing->child, child.thing)) {
      hold(result_of(napi_get_named_property, env_, parent.value, "child"), earlier);
    }
    EXPECT_OK(napi_set_named_property(env_, parent.value, "child", child.value));
  }

  void escape(Handle handle) {
    OpenScope& scope = scopes_.back();
    if (scopes_.size() <= std::max<size_t>(floor_, 1)) return;
    napi_value escaped = nullptr;
    EXPECT_EQ(napi_escape_handle(env_, scope.scope, handle.value, &escaped),
              scope.has_escaped ? napi_escape_called_twice : napi_ok);
    if (std::exchange(scope.has_escaped, true)) return;
    handle.thing->holds++;
    scopes_[scopes_.size() - 2].handles.push_back({escaped, handle.thing});
  }

  void forget_scope() {
    for (auto [value, thing] : scopes_.back().handles) {
      thing->holds--;
      expired_.push_back(value);
    }
    scopes_.pop_back();
  }

  void close_scope() {
    EXPECT_OK(napi_close_escapable_handle_scope(env_, scopes_.back().scope));
    forget_scope();
  }

  void close_some_scope() {
    size_t index = below(scopes_.size());
    if (index + 1 == scopes_.size() && index >= std::max<size_t>(floor_, 1)) return close_scope();
    if (index + 1 == scopes_.size() || scopes_[index].scope == nullptr) return;
    EXPECT_EQ(napi_close_escapable_handle_scope(env_, scopes_[index].scope),
              napi_handle_scope_mismatch);
  }

  void add_reference(Handle handle) {
    auto count = static_cast<uint32_t>(below(2));
    references_.push_back({result_of<napi_ref>(napi_create_reference, env_, handle.value, count),
                           handle.thing, count});
    handle.thing->holds += static_cast<int>(count);
  }

  void use_reference(Reference& reference) {
    Thing* thing = reference.thing;
    napi_value value = result_of(napi_get_reference_value, env_, reference.ref);
    if (value == nullptr) {
      EXPECT_EQ(thing->holds, 0) << "a held value was collected";
      EXPECT_EQ(result_of<uint32_t>(napi_reference_ref, env_, reference.ref), 0u);
      return;
    }
    hold(value, thing);
    check({value, thing});
    if (one_in(2)) {
      EXPECT_EQ(result_of<uint32_t>(napi_reference_ref, env_, reference.ref), ++reference.count);
      thing->holds++;
    } else if (reference.count == 0) {
      EXPECT_EQ(napi_reference_unref(env_, reference.ref, nullptr), napi_generic_failure);
    } else {
      EXPECT_EQ(result_of<uint32_t>(napi_reference_unref, env_, reference.ref), --reference.count);
      thing->holds--;
    }
  }

  void delete_reference() {
    std::swap(references_[below(references_.size())], references_.back());
    auto [ref, thing, count] = references_.back();
    references_.pop_back();
    thing->holds -= static_cast<int>(count);
    EXPECT_OK(napi_delete_reference(env_, ref));
    deleted_.push_back(ref);
  }

  void use_outlived() {
    napi_value value = nullptr;
    if (!expired_.empty()) {
      EXPECT_EQ(napi_get_named_property(env_, expired_[below(expired_.size())], "label", &value),
                napi_invalid_arg);
    }
    if (!deleted_.empty()) {
      EXPECT_EQ(napi_get_reference_value(env_, deleted_[below(deleted_.size())], &value),
                napi_invalid_arg);
    }
  }

  // Goes on inside a callback, which leaves its scopes open, and returns or throws its argument.
  void nest(Handle handle) {
    struct Nesting {
      RandomUser* user;
      Thing* thing;
      bool throws;
    } nesting = {this, handle.thing, one_in(3)};
    napi_callback callback = [](napi_env env, napi_callback_info info) {
      Given given(env, info);
      auto [user, thing, throws] = *static_cast<Nesting*>(given.data);
      size_t depth = user->scopes_.size();
      user->scopes_.push_back({nullptr});
      user->hold(given.arguments[0], thing);
      user->run(12);
      while (user->scopes_.size() > depth) user->forget_scope();
      if (throws) napi_throw(env, given.arguments[0]);
      return given.arguments[0];
    };
    if (scopes_.size() > 12) return;
    napi_value global = result_of(napi_get_global, env_);
    napi_value arguments[] = {result_of(napi_create_function, env_, nullptr, 0, callback, &nesting),
                              handle.value};
    napi_value result = nullptr;
    EXPECT_EQ(napi_call_function(env_, global,
                                 result_of(napi_get_named_property, env_, global, "through"), 2,
                                 arguments, &result),
              nesting.throws ? napi_pending_exception : napi_ok);
    if (nesting.throws) result = result_of(napi_get_and_clear_last_exception, env_);
    hold(result, handle.thing);
    check({result, handle.thing});
  }

  void collect() { EXPECT_OK(hunch_collect_garbage(runtime_)); }

  // Enough garbage for a young collection, now and then.
  void litter() {
    Scope scope(env_);
    void* data = nullptr;
    result_of(napi_create_arraybuffer, env_, 1 << 20, &data);
  }

  Handle some_handle() {
    const std::vector<Handle>* handles = &scopes_[below(scopes_.size())].handles;
    if (handles->empty()) {
      make_thing();
      handles = &scopes_.back().handles;
    }
    return (*handles)[below(handles->size())];
  }

  void step() {
    switch (below(16)) {
      case 0:
      case 1:
        return make_thing();
      case 2:
        return check(some_handle());
      case 3:
        return toggle_wrap(some_handle());
      case 4: {
        Handle parent = some_handle();
        return link(parent, some_handle());
      }
      case 5:
        return scopes_.size() < 6 ? open_scope() : escape(some_handle());
      case 6:
        return escape(some_handle());
      case 7:
      case 8:
        return close_some_scope();
      case 9:
        return add_reference(some_handle());
      case 10:
        return references_.empty() ? void() : use_reference(references_[below(references_.size())]);
      case 11:
        return references_.empty() || one_in(2) ? use_outlived() : delete_reference();
      case 12:
        return one_in(2) ? nest(some_handle()) : use_outlived();
      case 13:
        return one_in(4) ? collect() : litter();
      default:
        return scopes_.size() > std::max<size_t>(floor_, 1) ? close_scope() : open_scope();
    }
  }

  const hunch_runtime runtime_;
  const napi_env env_;
  std::mt19937_64 random_;
  std::deque<Thing> things_;
  std::vector<OpenScope> scopes_;
  size_t floor_ = 0;  // the scopes before this are outside the present callback, or its own
  std::vector<Reference> references_;
  std::vector<napi_value> expired_;
  std::vector<napi_ref> deleted_;
  bool is_closing_ = false;
};

uint64_t number_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::strtoull(text, nullptr, 10) : 0;
}

TEST(RandomCUser, FinalizesEachValueOnceAndNoneTooSoon) {
  const hunch_options all_options[] = {{}, {.disables_jit = true}, {.stresses_gc = true}};
  std::vector<hunch_runtime> runtimes;
  for (const hunch_options& options : all_options) {
    runtimes.push_back(result_of<hunch_runtime>(hunch_create_runtime, &options));
  }
  using Clock = std::chrono::steady_clock;
  auto end = Clock::now() + std::chrono::seconds(number_in("HUNCH_SECONDS"));
  uint64_t first_seed = number_in("HUNCH_SEED");
  for (uint64_t seed = first_seed; (seed < first_seed + 12 || Clock::now() < end) && !HasFailure();
       seed++) {
    SCOPED_TRACE("HUNCH_SEED=" + std::to_string(seed));
    RandomUser user(runtimes[seed % runtimes.size()], seed);
    user.open_scope();
    user.run(500);
    user.finish();
  }
  for (hunch_runtime runtime : runtimes) EXPECT_OK(hunch_destroy_runtime(runtime));
}

}  // namespace
