/* An addon for the hunch command, or for Node: `require("./addon.node").twice(21)`. */
#include <node_api.h>

static napi_value twice(napi_env env, napi_callback_info info) {
  size_t count = 1;
  napi_value value;
  double number;
  napi_get_cb_info(env, info, &count, &value, NULL, NULL);
  if (napi_get_value_double(env, value, &number) != napi_ok) {
    napi_throw_type_error(env, NULL, "twice needs a number");
    return NULL;
  }
  napi_create_double(env, 2 * number, &value);
  return value;
}

NAPI_MODULE_INIT() {
  napi_property_descriptor method = {.utf8name = "twice", .method = twice};
  napi_define_properties(env, exports, 1, &method);
  return exports;
}
