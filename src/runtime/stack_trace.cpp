// Attaches traces to errors, and gives `stack` its value.
#include "runtime/stack_trace.h"

#include <algorithm>
#include <vector>

#include "runtime/call_site.h"
#include "runtime/chores.h"
#include "runtime/describe.h"
#include "runtime/functions/native_function.h"
#include "runtime/original_places.h"
#include "runtime/values/conversions.h"
#include "runtime/values/string_builder.h"
#include "syntax/source.h"

namespace hunch::internal {
namespace {

constexpr double most_frames = 1000;

class StackTraces final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::StackTraces;

  explicit StackTraces(Runtime& runtime) {
    Heap::DeferCollection until_traced(runtime.heap);
    trace_key = Symbol::create(runtime, nullptr, Symbol::Private);
    limit_key = PropertyKey::from_ascii(runtime, "stackTraceLimit");
  }
  void trace_roots(Tracer& tracer) override {
    tracer.visit(trace_key.name());
    tracer.visit(limit_key.name());
    for (const CallRecord& record : scratch) {
      tracer.visit(record.function);
      tracer.visit(record.receiver_class);
    }
  }

  PropertyKey trace_key;
  PropertyKey limit_key;
  std::vector<CallRecord> scratch;
  bool is_preparing = false;
  PlaceMapper* mapper = nullptr;
};

Result<Value> get_stack(Runtime& runtime, const Call& call) {
  if (!call.this_value.is_object()) return Value();
  for (Object* holder = call.this_value.as_object(); holder != nullptr;
       holder = holder->shape()->prototype()) {
    if (StackTrace* trace = StackTrace::of(runtime, holder)) return trace->text(runtime, holder);
  }
  return Value();
}

Result<Value> set_stack(Runtime& runtime, const Call& call) {
  if (!call.this_value.is_object()) return Value();
  Object* receiver = call.this_value.as_object();
  if (StackTrace* trace = StackTrace::of(runtime, receiver)) {
    trace->set_text(call[0]);
  } else {
    TRY(receiver->define_own_property(runtime, runtime.names.stack,
                                      PropertyDescriptor::data(call[0]), OnRefusal::ReturnFalse));
  }
  return Value();
}

Accessor* stack_accessor(Runtime& runtime) {
  if (auto* accessor = runtime.realm().slot<Accessor>(RealmSlot::ErrorState)) return accessor;
  Value getter = NativeFunction::create(runtime, get_stack, "", 0);
  Value setter = NativeFunction::create(runtime, set_stack, "", 1);
  return runtime.realm().set_slot(RealmSlot::ErrorState, make<Accessor>(runtime, getter, setter));
}

size_t frame_limit(Runtime& runtime, PropertyKey limit_key) {
  Value limit = peek_property(intrinsic(runtime, Intrinsic::ErrorConstructor), limit_key);
  if (!limit.is_number() || !(limit.as_number() > 0)) return 0;
  return static_cast<size_t>(std::min(limit.as_number(), most_frames));
}

Result<String*> heading_part(Runtime& runtime, Object* holder, PropertyKey key,
                             std::string_view fallback) {
  Value part = TRY(holder->get(runtime, key));
  return part.is_undefined() ? String::create(runtime, fallback) : to_unread_string(runtime, part);
}

}  // namespace

PlaceMapper*& place_mapper_of(Runtime& runtime) { return runtime.service<StackTraces>().mapper; }

class StackTrace::FaultyText : public ManagedCell {
 public:
  FaultyText(std::shared_ptr<const syntax::Source> text, uint32_t offset)
      : ManagedCell(CellKind::Internal), source(std::move(text)), position(offset) {}

  const std::shared_ptr<const syntax::Source> source;
  const uint32_t position;
};

StackTrace::StackTrace(std::span<const CallRecord> records)
    : Cell(CellKind::Internal, Tracing::Words, records.size()) {
  std::ranges::uninitialized_copy(
      records, std::span(reinterpret_cast<CallRecord*>(this + 1), records.size()));
}

void StackTrace::attach(Runtime& runtime, Object* object, Object* skip_through) {
  ChoreScope chore(runtime, Chore::MakingError);
  auto& traces = runtime.service<StackTraces>();
  record_calls(runtime, frame_limit(runtime, traces.limit_key), skip_through, traces.scratch);
  std::span<const CallRecord> records = traces.scratch;
  auto* trace = make_sized<StackTrace>(runtime, sizeof(StackTrace) + records.size_bytes(), records);
  traces.scratch.clear();
  object->define_directly(runtime.names.stack, stack_accessor(runtime), Configurable | IsAccessor);
  object->define_directly(traces.trace_key, trace, Writable);
}

StackTrace* StackTrace::of(Runtime& runtime, Object* object) {
  PropertyInfo property = object->shape()->find(runtime.service<StackTraces>().trace_key);
  if (!property.exists) return nullptr;
  return static_cast<StackTrace*>(object->slot(property.location).as_cell());
}

SourcePoint StackTrace::origin() const {
  if (is_about_text()) return {faulty_text_->source.get(), faulty_text_->position};
  SourcePoint in_library;
  for (const CallRecord& record : records()) {
    if (record.script_code() == nullptr) continue;
    if (!record.script_code()->source().is_library()) return record.point();
    if (in_library.source == nullptr) in_library = record.point();
  }
  return in_library;
}

void StackTrace::set_faulty_text(Runtime& runtime, std::shared_ptr<const syntax::Source> source,
                                 uint32_t position) {
  faulty_text_.set(this, make<FaultyText>(runtime, std::move(source), position));
}

std::string StackTrace::format_frames() const {
  std::string text;
  if (is_about_text()) text += "\n    at " + format_point(origin());
  for (const CallRecord& record : records()) text += "\n    at " + record.format();
  return text;
}

Result<Value> StackTrace::text(Runtime& runtime, Object* holder) {
  if (!text_.get().is_hole()) return text_.get();
  Object* error_constructor = intrinsic(runtime, Intrinsic::ErrorConstructor);
  bool& is_preparing = runtime.service<StackTraces>().is_preparing;
  Value prepare;
  // The hook may well read this stack, or make errors of its own.
  if (!is_preparing) {
    prepare =
        TRY(error_constructor->get(runtime, PropertyKey::from_ascii(runtime, "prepareStackTrace")));
  }
  if (prepare.is_callable()) {
    Array* sites = TRY(create_call_sites(runtime, records()));
    is_preparing = true;
    Result<Value> prepared = call_function(runtime, prepare, error_constructor, {holder, sites});
    is_preparing = false;
    set_text(TRY(prepared));
  } else {
    set_text(TRY(default_text(runtime, holder)));
  }
  return text_.get();
}

Result<Value> StackTrace::default_text(Runtime& runtime, Object* holder) const {
  String* name = TRY(heading_part(runtime, holder, runtime.names.name, "Error"));
  String* message = TRY(heading_part(runtime, holder, runtime.names.message, ""));
  ChoreScope chore(runtime, Chore::WritingStack);
  StringBuilder builder(runtime);
  builder.append(name);
  if (name->length() != 0 && message->length() != 0) builder.append(": ");
  builder.append(message);
  builder.append(String::from_utf8(runtime, format_frames()));
  return builder.finish();
}

}  // namespace hunch::internal
