#include "runtime/stack_trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "runtime/describe.h"
#include "runtime/functions/native_function.h"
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
  }

  PropertyKey trace_key;
  PropertyKey limit_key;
  std::vector<StackTrace::Entry> scratch;  // the running frames keep their code alive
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

void collect_frames(Runtime& runtime, size_t limit, Object* skip_through,
                    std::vector<StackTrace::Entry>& entries) {
  entries.clear();
  if (limit == 0) return;
  auto* skipped = skip_through != nullptr ? as_if<Function>(skip_through) : nullptr;
  size_t frame_count = 0;
  for_each_frame(runtime, [&](StackFrame frame) {
    if (skipped != nullptr && frame.code == skipped->code) {
      skipped = nullptr;
      entries.clear();
    } else if (!frame.code->is_builtin() && entries.size() < limit) {
      entries.push_back({frame.code, frame.offset});
    }
    // The skipped function need not be running at all, and then nothing is left out.
    return entries.size() < limit || (skipped != nullptr && ++frame_count < most_frames);
  });
}

std::string format_point(SourcePoint point) {
  syntax::Location location = point.source->locate(point.position);
  return fmt::format("{}:{}:{}", point.source->name(), location.line, location.column);
}

Result<String*> heading_part(Runtime& runtime, Object* holder, PropertyKey key, Value captured,
                             std::string_view fallback) {
  Value part = captured.is_hole() ? TRY(holder->get(runtime, key)) : captured;
  return part.is_undefined() ? String::create(runtime, fallback) : to_unread_string(runtime, part);
}

}  // namespace

class StackTrace::FaultyText : public ManagedCell {
 public:
  FaultyText(std::shared_ptr<const syntax::Source> text, uint32_t offset)
      : ManagedCell(CellKind::Internal), source(std::move(text)), position(offset) {}

  const std::shared_ptr<const syntax::Source> source;
  const uint32_t position;
};

SourcePoint locate_instruction(FunctionCode* code, uint32_t offset) {
  if (code == nullptr) return {};
  return {&code->source(), code->bytecode()->position_of(offset).position};
}

StackTrace::StackTrace(Value name, Value message, std::span<const Entry> entries)
    : Cell(CellKind::Internal, Tracing::Words, entries.size()), name_(name), message_(message) {
  std::ranges::copy(entries, reinterpret_cast<Entry*>(this + 1));
}

void StackTrace::attach(Runtime& runtime, Object* object, Value message, Object* skip_through) {
  auto& traces = runtime.service<StackTraces>();
  Value name = peek_property(object, runtime.names.name);
  collect_frames(runtime, frame_limit(runtime, traces.limit_key), skip_through, traces.scratch);
  std::span<const Entry> entries = traces.scratch;
  auto* trace = make_sized<StackTrace>(runtime, sizeof(StackTrace) + entries.size_bytes(), name,
                                       message, entries);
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
  if (entries().empty()) return {};
  return locate_instruction(entries()[0].code, entries()[0].offset);
}

void StackTrace::set_faulty_text(Runtime& runtime, std::shared_ptr<const syntax::Source> source,
                                 uint32_t position) {
  faulty_text_.set(this, make<FaultyText>(runtime, std::move(source), position));
}

std::string StackTrace::format_frames() const {
  std::string text;
  if (is_about_text()) text += "\n    at " + format_point(origin());
  for (auto [code, offset] : entries()) {
    std::string place = format_point(locate_instruction(code, offset));
    std::string name = code->name();
    text += "\n    at ";
    text += name.empty() ? place : fmt::format("{} ({})", name, place);
  }
  return text;
}

Result<Value> StackTrace::text(Runtime& runtime, Object* holder) {
  if (!text_.get().is_hole()) return text_.get();
  String* name = TRY(heading_part(runtime, holder, runtime.names.name, name_, "Error"));
  String* message = TRY(heading_part(runtime, holder, runtime.names.message, message_, ""));
  StringBuilder builder(runtime);
  builder.append(name);
  if (name->length() != 0 && message->length() != 0) builder.append(": ");
  builder.append(message);
  builder.append(String::from_utf8(runtime, format_frames()));
  set_text(TRY(builder.finish()));
  return text_.get();
}

}  // namespace hunch::internal
