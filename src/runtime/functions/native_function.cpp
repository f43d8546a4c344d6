// Makes native and bound functions, and calls the bound ones.
#include "runtime/functions/native_function.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/functions/function.h"
#include "runtime/values/conversions.h"

namespace hunch::internal {
namespace {

constexpr std::string_view bound_prefix = "bound ";

Result<Value> call_target(Runtime& runtime, const Call& call, std::span<const Value> arguments) {
  auto* bound = as<BoundFunction>(call.callee);
  Value target = bound->target.get();
  if (!call.is_construct()) return call_function(runtime, target, bound->bound_this, arguments);
  return construct(runtime, target, arguments,
                   call.new_target == Value(bound) ? target : call.new_target);
}

Result<Value> call_bound_function(Runtime& runtime, const Call& call) {
  std::span<const Value> leading = as<BoundFunction>(call.callee)->bound_arguments->span();
  if (leading.empty()) return call_target(runtime, call, call.from(0));

  size_t count = leading.size() + call.count;
  Value few[8];
  Value* arguments = few;
  if (count > std::size(few)) arguments = TRY(ValueArray::try_create(runtime, count))->data();
  std::ranges::copy(call.from(0), std::ranges::copy(leading, arguments).out);
  return call_target(runtime, call, {arguments, count});
}

Result<Value> bound_length(Runtime& runtime, Callable* target, size_t bound_count) {
  if (!TRY(target->has_own_property(runtime, runtime.names.length))) return Value::int32(0);
  Value length = TRY(target->get(runtime, runtime.names.length));
  if (!length.is_number()) return Value::int32(0);
  double whole = TRY(to_integer_or_infinity(runtime, length));
  return Value::number(std::max(0.0, whole - static_cast<double>(bound_count)));
}

Result<String*> bound_name(Runtime& runtime, Callable* target) {
  Value name = TRY(target->get(runtime, runtime.names.name));
  String* prefix = String::intern(runtime, bound_prefix);
  return name.is_string() ? String::concatenate(runtime, prefix, name.as_string()) : prefix;
}

}  // namespace

[[gnu::flatten]] NativeFunction* NativeFunction::create(Runtime& runtime, Entry entry,
                                                        const char* name, uint32_t length,
                                                        std::initializer_list<Value> captures) {
  return create(runtime, &runtime.realm(), entry, {name, static_cast<uint16_t>(length)}, captures);
}

NativeFunction* NativeFunction::create(Runtime& runtime, Realm* realm, Entry entry,
                                       Identity identity, std::initializer_list<Value> captures) {
  Shape* shape = Shape::lazy_root(runtime, realm->intrinsic(Intrinsic::FunctionPrototype),
                                  CellKind::NativeFunction,
                                  sizeof(NativeFunction) + captures.size() * sizeof(Value));
  auto* function = make_object<NativeFunction>(runtime, shape, entry, realm, 0, identity);
  std::ranges::copy(captures, function->captures());
  return function;
}

std::string NativeFunction::initial_name() const {
  std::string_view name = identity_.name;
  std::string_view prefix = role() == Role::Getter ? "get " : role() == Role::Setter ? "set " : "";
  if (name.starts_with("@@")) return fmt::format("{}[Symbol.{}]", prefix, name.substr(2));
  return fmt::format("{}{}", prefix, name);
}

constinit const Entry BoundFunction::usual_entry = call_bound_function;

BoundFunction::BoundFunction(Shape* shape, Callable* function, Value this_value,
                             ValueArray* arguments)
    : Callable(shape, call_bound_function, nullptr, is_constructor(function) ? IsConstructor : 0),
      target(function),
      bound_this(this_value),
      bound_arguments(arguments) {}

Result<BoundFunction*> BoundFunction::create(Runtime& runtime, Callable* target, Value this_value,
                                             std::span<const Value> arguments) {
  Value parent = TRY(target->get_prototype_of(runtime));
  Object* prototype = parent.is_null() ? nullptr : parent.as_object();
  ValueArray* values = TRY(ValueArray::try_create(runtime, arguments.size()));
  std::ranges::copy(arguments, values->data());

  // While the target's `length` and `name` are untouched, this function's follow from its code.
  if (target->shape()->has_lazy_properties() && !is<BoundFunction>(target)) {
    Shape* shape = Shape::lazy_root(runtime, prototype, kinds.first, sizeof(BoundFunction));
    return make_object<BoundFunction>(runtime, shape, target, this_value, values);
  }
  Shape* shape = Shape::root(runtime, prototype, kinds.first, sizeof(BoundFunction), 2);
  auto* bound = make_object<BoundFunction>(runtime, shape, target, this_value, values);
  bound->define_directly(runtime.names.length, TRY(bound_length(runtime, target, arguments.size())),
                         Configurable);
  bound->define_directly(runtime.names.name, TRY(bound_name(runtime, target)), Configurable);
  return bound;
}

uint32_t initial_length_of(Callable* function) {
  if (auto* script = as_if<Function>(function)) return script->code->length();
  if (auto* native = as_if<NativeFunction>(function)) return native->initial_length();
  auto* bound = as<BoundFunction>(function);
  uint32_t length = initial_length_of(bound->target);
  return length - std::min(length, bound->bound_arguments->size());
}

String* initial_name_of(Runtime& runtime, Callable* function) {
  if (auto* script = as_if<Function>(function)) return script->code->name_string();
  if (auto* native = as_if<NativeFunction>(function)) {
    return String::from_utf8(runtime, native->initial_name());
  }
  std::u16string name(bound_prefix.begin(), bound_prefix.end());
  name += initial_name_of(runtime, as<BoundFunction>(function)->target)->to_utf16();
  return String::create(runtime, std::u16string_view(name));
}

}  // namespace hunch::internal
