// The resources of a scope with `using` declarations.
#include "runtime/language/resources.h"

#include "runtime/errors.h"
#include "runtime/language/entries.h"
#include "runtime/objects/operations.h"

namespace hunch::internal::language {

namespace {

enum class Disposal : uint8_t {
  Sync,
  Async,
  // An `await using` of something that has only Symbol.dispose: its result is not awaited.
  AsyncThroughSync,
};

class Resource : public Cell {
 public:
  Resource(Resource* earlier, Value resource, Value dispose, Disposal disposal)
      : Cell(CellKind::Internal, Tracing::Words, static_cast<uint32_t>(disposal)),
        previous(earlier),
        value(resource),
        method(dispose) {}

  Disposal disposal() const { return static_cast<Disposal>(header_word_); }

  Resource* const previous;
  const Value value;
  const Value method;  // undefined for an `await using` of null or undefined
};

class ResourceList : public Cell {
 public:
  ResourceList() : Cell(CellKind::Internal, Tracing::Words), error(Value::hole()) {}

  Field<Resource*> last;
  Field<Value> error;  // the hole if there is none
  // A nullish `await using` awaits once, unless some other resource has awaited.
  uint64_t needs_await : 1 = false;
  uint64_t has_awaited : 1 = false;
};

ResourceList* list_of(Value value) { return static_cast<ResourceList*>(value.as_cell()); }

void add_error(Runtime& runtime, ResourceList* list, Value error) {
  if (!list->error.get().is_hole()) {
    Object* both =
        ErrorObject::create(runtime, intrinsic(runtime, Intrinsic::SuppressedErrorPrototype),
                            String::from_utf8(runtime, "An error was suppressed during disposal"));
    both->define_directly(PropertyKey::from_ascii(runtime, "error"), error, MethodAttributes);
    both->define_directly(PropertyKey::from_ascii(runtime, "suppressed"), list->error,
                          MethodAttributes);
    error = both;
  }
  list->error.set(list, error);
}

}  // namespace

Result<Value> new_resource_list(Runtime& runtime, Arguments arguments) {
  return make<ResourceList>(runtime);
}

Result<Value> add_resource(Runtime& runtime, Arguments arguments) {
  ResourceList* list = list_of(arguments[0]);
  Value value = arguments[1];
  bool is_async = arguments[2].is_true();
  if (value.is_nullish() && !is_async) return Value();
  Disposal disposal = is_async ? Disposal::Async : Disposal::Sync;
  Value method;
  if (!value.is_nullish()) {
    if (!value.is_object())
      return throw_type_error(runtime, "{} is not disposable", describe(value));
    if (is_async) method = TRY(get_method(runtime, value, runtime.symbols.async_dispose));
    if (method.is_undefined()) {
      method = TRY(get_method(runtime, value, runtime.symbols.dispose));
      if (is_async) disposal = Disposal::AsyncThroughSync;
    }
    if (method.is_undefined()) {
      return throw_type_error(runtime, "{} is not disposable", describe(value));
    }
  }
  list->last.set(list, make<Resource>(runtime, list->last.get(), value, method, disposal));
  return Value();
}

void add_disposer(Runtime& runtime, Value list, Value callable, bool is_async) {
  ResourceList* resources = list_of(list);
  resources->last.set(resources, make<Resource>(runtime, resources->last.get(), Value(), callable,
                                                is_async ? Disposal::Async : Disposal::Sync));
}

Result<Value> add_disposal_error(Runtime& runtime, Arguments arguments) {
  add_error(runtime, list_of(arguments[0]), arguments[1]);
  return Value();
}

Result<Value> dispose_resources(Runtime& runtime, Arguments arguments) {
  ResourceList* list = list_of(arguments[0]);
  while (true) {
    Resource* resource = list->last;
    bool is_sync_next = resource == nullptr || resource->disposal() == Disposal::Sync;
    if (is_sync_next && list->needs_await && !list->has_awaited) {
      list->needs_await = false;
      return Value();
    }
    if (resource == nullptr) break;
    list->last.set(list, resource->previous);
    if (resource->method.is_undefined()) {
      list->needs_await = true;
      continue;
    }
    Result<Value> result = call_function(runtime, resource->method, resource->value);
    if (result.threw()) add_error(runtime, list, TRY(runtime.catch_exception()));
    if (resource->disposal() == Disposal::Sync) continue;
    if (resource->disposal() == Disposal::Async && result.threw()) continue;
    list->has_awaited = true;
    return resource->disposal() == Disposal::Async ? result : Value();
  }
  if (list->error.get().is_hole()) return Value::hole();
  return runtime.throw_value(list->error);
}

}  // namespace hunch::internal::language
