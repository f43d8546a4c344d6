// The module `hunch:jit`: whether a function is compiled, and what the engine decided about it.
#include <deque>
#include <vector>

#include "builtins/tuning/tuning.h"
#include "runtime/errors.h"
#include "runtime/events.h"
#include "runtime/functions/function.h"
#include "runtime/functions/native_function.h"
#include "runtime/objects/array.h"
#include "syntax/source.h"

namespace hunch::internal::builtins {
namespace {

constexpr size_t most_events = 10'000;

class EventRecord final : public ManagedCell {
 public:
  explicit EventRecord(Runtime& runtime)
      : ManagedCell(CellKind::Internal), realm(&runtime.realm()) {
    add_observer(runtime, &listener_);
  }
  EventRecord(const EventRecord&) = delete;
  ~EventRecord() { remove_observer(Runtime::of(this), &listener_); }

  void trace(Tracer& tracer) {
    tracer.visit(realm);
    for (const Event& event : events) tracer.visit(event.code);
  }

  Realm* const realm;  // it sees nothing of any other
  std::deque<Event> events;

 private:
  struct Listener final : Observer {
    explicit Listener(EventRecord& owner) : record(owner) {}

    void on_event(const Event& event) override {
      if (Heap::of(&record).is_condemned(&record)) return;
      if (event.code == nullptr || event.code->is_builtin()) return;
      if (event.code->realm != record.realm) return;
      if (record.events.size() == most_events) record.events.pop_front();
      record.events.push_back(event);
      write_barrier(&record);
    }

    EventRecord& record;
  };

  Listener listener_{*this};
};

Result<FunctionCode*> code_of(Runtime& runtime, Value function) {
  if (function.is<Function>()) return function.as<Function>()->code;
  return throw_subject_is_not(runtime, function, "a function that is written in JavaScript");
}

Object* create_event_object(Runtime& runtime, const Event& event) {
  Object* object = Object::create(runtime);
  auto add = [&](const char* name, Value value) {
    object->define_directly(PropertyKey::from_ascii(runtime, name), value);
  };
  syntax::Location location = event.code->source().locate(event.position);
  add("kind", String::from_utf8(runtime, name_of(event.kind)));
  add("function", event.code->name_string());
  add("file", String::from_utf8(runtime, event.code->source().name()));
  add("line", Value::int32(static_cast<int32_t>(location.line)));
  add("column", Value::int32(static_cast<int32_t>(location.column)));
  add("reason", String::from_utf8(runtime, event.reason));
  return object;
}

Result<Value> is_compiled(Runtime& runtime, const Call& call) {
  TRY(runtime.poll());  // installs code that is ready
  return Value::boolean(TRY(code_of(runtime, call[0]))->compiled.get() != nullptr);
}

Result<Value> events(Runtime& runtime, const Call& call) {
  FunctionCode* wanted = call[0].is_undefined() ? nullptr : TRY(code_of(runtime, call[0]));
  // Making the objects may add events, and push out those that keep these functions alive.
  Heap::DeferCollection copies_are_not_rooted(runtime.heap);
  std::vector<Event> found;
  for (const Event& event : static_cast<EventRecord*>(capture(call, 0).as_cell())->events) {
    if (wanted == nullptr || event.code == wanted) found.push_back(event);
  }
  Array* array = Array::create(runtime);
  for (const Event& event : found) TRY(array->append(runtime, create_event_object(runtime, event)));
  return array;
}

}  // namespace

Result<Object*> create_jit_exports(Runtime& runtime) {
  Object* exports = Object::create(runtime);
  Value record(make<EventRecord>(runtime, runtime));
  auto add = [&](const char* name, Entry entry) {
    exports->define_directly(PropertyKey::from_ascii(runtime, name),
                             NativeFunction::create(runtime, entry, name, 1, {record}));
  };
  add("isCompiled", is_compiled);
  add("events", events);
  return exports;
}

}  // namespace hunch::internal::builtins
