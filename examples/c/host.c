/* A host in C99: it gives scripts a function, and runs one under a time limit. */
#include <hunch/hunch.h>
#include <stdio.h>

static napi_value print(napi_env env, napi_callback_info info) {
  size_t count = 1;
  napi_value text;
  char line[256];
  napi_get_cb_info(env, info, &count, &text, NULL, NULL);
  if (napi_coerce_to_string(env, text, &text) != napi_ok) return NULL;
  napi_get_value_string_utf8(env, text, line, sizeof line, NULL);
  puts(line);
  return NULL;
}

int main(void) {
  hunch_options options = {.memory_limit = 64 << 20, .time_limit_ms = 500};
  hunch_runtime runtime;
  hunch_error error;
  napi_env env;
  napi_value global, function;
  if (hunch_create_runtime(&options, &runtime) != napi_ok) return 1;
  hunch_create_context(runtime, &env);
  napi_get_global(env, &global);
  napi_create_function(env, "print", NAPI_AUTO_LENGTH, print, NULL, &function);
  napi_set_named_property(env, global, "print", function);
  if (hunch_eval(env, "print(6 * 7); for (;;);", NAPI_AUTO_LENGTH, "app.js", NULL) != napi_ok) {
    hunch_take_error(env, &error);
    puts(error.summary);
  }
  hunch_destroy_runtime(runtime);
}
