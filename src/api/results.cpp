// The forms that return their errors. The exception is caught here, inside the library, so it never
// passes through the caller's code.
#include "hunch/hunch.hpp"

namespace hunch {

template <typename T>
Result<T> Value::try_as() const {
  return attempt([&] { return as<T>(); });
}

template Result<bool> Value::try_as() const;
template Result<char> Value::try_as() const;
template Result<signed char> Value::try_as() const;
template Result<unsigned char> Value::try_as() const;
template Result<short> Value::try_as() const;
template Result<unsigned short> Value::try_as() const;
template Result<int> Value::try_as() const;
template Result<unsigned> Value::try_as() const;
template Result<long> Value::try_as() const;
template Result<unsigned long> Value::try_as() const;
template Result<long long> Value::try_as() const;
template Result<unsigned long long> Value::try_as() const;
template Result<float> Value::try_as() const;
template Result<double> Value::try_as() const;
template Result<std::string> Value::try_as() const;

Result<Value> Value::try_get(Text key) const {
  return attempt([&] { return get(key); });
}

Result<Value> Value::try_get(int64_t index) const {
  return attempt([&] { return get(index); });
}

Result<void> Value::try_set(Text key, const Value& value) const {
  return attempt([&] { set_value(key, value); });
}

Result<Value> Value::try_await() const {
  return attempt([&] { return await(); });
}

Result<Value> Context::try_eval(Text source, Text name) const {
  return attempt([&] { return eval(source, name); });
}

Result<Value> Context::try_eval_module(Text source, Text name) const {
  return attempt([&] { return eval_module(source, name); });
}

Result<Value> Context::try_make_string(Text text) const {
  return attempt([&] { return make_string(text); });
}

Result<void> Context::try_run_jobs() const {
  return attempt([&] { run_jobs(); });
}

Result<Script> Script::try_compile(const Context& context, Text source, Text name) {
  return attempt([&] { return Script(context, source, name); });
}

Result<Value> Script::try_run(const Context& context) const {
  return attempt([&] { return run(context); });
}

}  // namespace hunch
