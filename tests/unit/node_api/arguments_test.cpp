// Calls every function with arguments drawn at random: null, outlived, or of any type.
#include <map>
#include <random>

#include "fixture.h"

namespace {

constexpr const char* samples =
    R"([undefined, null, true, 1, 0.5, '', 'text', 'é'.repeat(99) + '😀',
  Symbol(), Symbol.for('a'), -5n, 2n ** 70n, {}, Object.freeze({a: 1}), Object.create(null), [1, , 3],
  new Proxy({}, new Proxy({}, {get() { throw new Error('trap') }})), () => 1, class {},
  function () { throw 1 }, new Error, new Date, Promise.resolve(), new ArrayBuffer(8),
  new ArrayBuffer(8, {maxByteLength: 16}), new SharedArrayBuffer(8), new Float32Array(2),
  new DataView(new ArrayBuffer(8)), new String('ab'), {get a() { return {} }}, globalThis])";

// No length is above `longest`, and each pointer that is not null has room for that many.
class Arguments {
 public:
  static constexpr size_t longest = 4;

  Arguments(napi_env env, uint64_t seed) : env_(env), random_(seed) {
    napi_value list = evaluate(env, samples);
    for (uint32_t i = 0; i < result_of<uint32_t>(napi_get_array_length, env, list); i++) {
      values_.push_back(result_of(napi_get_element, env, list, i));
    }
    values_.push_back(result_of(napi_create_external, env, this, nullptr, nullptr));
    Scope scope(env);
    values_.push_back(result_of(napi_create_object, env));
  }

  template <typename... Parameters>
  napi_status call(napi_status (*function)(napi_env, Parameters...)) {
    used_places_ = 0;
    std::tuple<Parameters...> arguments{draw<Parameters>()...};
    return std::apply([&](auto... given) { return function(env_, given...); }, arguments);
  }
  size_t below(size_t limit) { return random_() % limit; }

 private:
  template <typename T>
  T draw() {
    using Pointee = std::remove_pointer_t<T>;
    if constexpr (!std::is_pointer_v<T>) {
      return static_cast<T>(below(std::is_enum_v<T> ? 2 : longest + 1));
    } else if (below(8) == 0) {
      return nullptr;
    } else if constexpr (std::is_same_v<T, napi_value>) {
      return values_[below(values_.size())];
    } else if constexpr (std::is_function_v<Pointee>) {
      return Idle<T>::function;
    } else if constexpr (std::is_void_v<Pointee>) {
      return external_bytes_;
    } else if constexpr (requires { sizeof(Pointee); }) {
      auto* items = reinterpret_cast<std::remove_const_t<Pointee>*>(places_[used_places_++]);
      for (size_t i = 0; i <= longest; i++) fill(items[i]);
      return items;
    } else {
      return draw_handle(T());
    }
  }

  template <typename T>
  struct Idle;
  template <typename Result, typename... Parameters>
  struct Idle<Result (*)(Parameters...)> {
    static Result function(Parameters...) { return Result(); }
  };

  template <typename T>
  void fill(T& item) {
    item = {};
  }
  void fill(size_t& count) { count = draw<size_t>(); }
  void fill(napi_value& value) { value = draw<napi_value>(); }
  void fill(char& letter) {
    letter = &letter == places_[used_places_ - 1] + longest ? '\0' : "a1\xe9("[below(4)];
  }
  void fill(napi_property_descriptor& property) {
    property = {.utf8name = below(2) == 0 ? "a" : nullptr,
                .name = draw<napi_value>(),
                .method = below(2) == 0 ? draw<napi_callback>() : nullptr,
                .getter = below(4) == 0 ? draw<napi_callback>() : nullptr,
                .value = draw<napi_value>(),
                .attributes = below(2) == 0 ? napi_static : napi_default_jsproperty};
  }

  // These may have been deleted, settled or closed since.
  napi_ref draw_handle(napi_ref) {
    if (below(2) == 0) napi_create_reference(env_, draw<napi_value>(), below(2), &reference_);
    return reference_;
  }
  napi_deferred draw_handle(napi_deferred) {
    napi_value promise = nullptr;
    if (below(2) == 0) napi_create_promise(env_, &deferred_, &promise);
    return deferred_;
  }
  template <typename Scope>
  Scope draw_handle(Scope) {
    if (below(2) == 0) napi_open_escapable_handle_scope(env_, &scope_);
    return reinterpret_cast<Scope>(scope_);
  }

  const napi_env env_;
  std::mt19937_64 random_;
  std::vector<napi_value> values_;
  napi_ref reference_ = nullptr;
  napi_deferred deferred_ = nullptr;
  napi_escapable_handle_scope scope_ = nullptr;
  size_t used_places_ = 0;
  alignas(16) char places_[8][sizeof(napi_property_descriptor) * (longest + 1)] = {};
  alignas(16) static inline char external_bytes_[16] = {};
};

struct Row {
  const char* name;
  napi_status (*call)(Arguments& arguments);
};
// clang-format off
#define ROW(function) {#function, [](Arguments& arguments) { return arguments.call(function); }}
const Row rows[] = {
    ROW(napi_get_last_error_info), ROW(napi_get_undefined), ROW(napi_get_null),
    ROW(napi_get_global), ROW(napi_get_boolean), ROW(napi_create_object), ROW(napi_create_array),
    ROW(napi_create_array_with_length), ROW(napi_create_double), ROW(napi_create_int32),
    ROW(napi_create_uint32), ROW(napi_create_int64), ROW(napi_create_string_latin1),
    ROW(napi_create_string_utf8), ROW(napi_create_string_utf16),
    ROW(node_api_create_external_string_latin1), ROW(node_api_create_external_string_utf16),
    ROW(node_api_create_property_key_latin1), ROW(node_api_create_property_key_utf8),
    ROW(node_api_create_property_key_utf16), ROW(napi_create_symbol), ROW(node_api_symbol_for),
    ROW(napi_create_function), ROW(napi_create_error), ROW(napi_create_type_error),
    ROW(napi_create_range_error), ROW(node_api_create_syntax_error), ROW(napi_typeof),
    ROW(napi_get_value_double), ROW(napi_get_value_int32), ROW(napi_get_value_uint32),
    ROW(napi_get_value_int64), ROW(napi_get_value_bool), ROW(napi_get_value_string_latin1),
    ROW(napi_get_value_string_utf8), ROW(napi_get_value_string_utf16), ROW(napi_coerce_to_bool),
    ROW(napi_coerce_to_number), ROW(napi_coerce_to_object), ROW(napi_coerce_to_string),
    ROW(napi_get_prototype), ROW(napi_get_property_names), ROW(napi_set_property),
    ROW(napi_has_property), ROW(napi_get_property), ROW(napi_delete_property),
    ROW(napi_has_own_property), ROW(napi_set_named_property), ROW(napi_has_named_property),
    ROW(napi_get_named_property), ROW(napi_set_element), ROW(napi_has_element),
    ROW(napi_get_element), ROW(napi_delete_element), ROW(napi_define_properties),
    ROW(napi_is_array), ROW(napi_get_array_length), ROW(napi_strict_equals),
    ROW(napi_call_function), ROW(napi_new_instance), ROW(napi_instanceof), ROW(napi_get_cb_info),
    ROW(napi_get_new_target), ROW(napi_define_class), ROW(napi_wrap), ROW(napi_unwrap),
    ROW(napi_remove_wrap), ROW(napi_create_external), ROW(napi_get_value_external),
    ROW(napi_create_reference), ROW(napi_delete_reference), ROW(napi_reference_ref),
    ROW(napi_reference_unref), ROW(napi_get_reference_value), ROW(napi_open_handle_scope),
    ROW(napi_close_handle_scope), ROW(napi_open_escapable_handle_scope),
    ROW(napi_close_escapable_handle_scope), ROW(napi_escape_handle), ROW(napi_throw),
    ROW(napi_throw_error), ROW(napi_throw_type_error), ROW(napi_throw_range_error),
    ROW(node_api_throw_syntax_error), ROW(napi_is_error), ROW(napi_is_exception_pending),
    ROW(napi_get_and_clear_last_exception), ROW(napi_is_arraybuffer),
    ROW(napi_create_arraybuffer), ROW(napi_create_external_arraybuffer),
    ROW(napi_get_arraybuffer_info), ROW(napi_is_typedarray), ROW(napi_create_typedarray),
    ROW(napi_get_typedarray_info), ROW(napi_create_dataview), ROW(napi_is_dataview),
    ROW(napi_get_dataview_info), ROW(napi_get_version), ROW(napi_create_promise),
    ROW(napi_resolve_deferred), ROW(napi_reject_deferred), ROW(napi_is_promise),
    ROW(napi_run_script), ROW(napi_adjust_external_memory), ROW(napi_create_date),
    ROW(napi_is_date), ROW(napi_get_date_value), ROW(napi_add_finalizer),
    ROW(napi_create_bigint_int64), ROW(napi_create_bigint_uint64), ROW(napi_create_bigint_words),
    ROW(napi_get_value_bigint_int64), ROW(napi_get_value_bigint_uint64),
    ROW(napi_get_value_bigint_words), ROW(napi_get_all_property_names),
    ROW(napi_set_instance_data), ROW(napi_get_instance_data), ROW(napi_detach_arraybuffer),
    ROW(napi_is_detached_arraybuffer), ROW(napi_type_tag_object),
    ROW(napi_check_object_type_tag), ROW(napi_object_freeze), ROW(napi_object_seal),
    ROW(hunch_forbid_eval), ROW(hunch_install_web_globals), ROW(hunch_set_console),
    ROW(hunch_eval), ROW(hunch_take_error), ROW(hunch_eval_module), ROW(hunch_import_module),
    ROW(hunch_forget_module), ROW(hunch_set_module_loader), ROW(hunch_run_jobs),
    ROW(hunch_await), ROW(hunch_take_unhandled_rejections),
};
#undef ROW
// clang-format on

TEST_F(CInterface, AnyArgumentsGiveAStatus) {
  std::map<std::string, int> successes;
  for (uint64_t seed = 0; seed < 200; seed++) {
    napi_env context = new_context();
    Arguments arguments(context, seed);
    for (int step = 0; step < 1000; step++) {
      const Row& row = rows[arguments.below(std::size(rows))];
      successes[row.name] += row.call(arguments) == napi_ok ? 1 : 0;
      if (arguments.below(2) == 0) result_of(napi_get_and_clear_last_exception, context);
    }
    result_of(napi_get_and_clear_last_exception, context);
    EXPECT_EQ(text_of(context, evaluate(context, "6 * 7")), "42");
    EXPECT_OK(hunch_close_context(context));
  }
  // So the calls get past the first check. These two need a callback in progress.
  for (const char* name : {"napi_get_cb_info", "napi_get_new_target"})
    EXPECT_EQ(successes[name]++, 0);
  for (const Row& row : rows) EXPECT_GT(successes[row.name], 0) << row.name;
}

}  // namespace
