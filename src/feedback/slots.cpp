// How slots widen as an instruction meets new shapes and targets.
#include "feedback/slots.h"

#include "runtime/events.h"
#include "runtime/frames/stack_walk.h"
#include "runtime/iteration.h"
#include "runtime/objects/typed_array.h"
#include "runtime/realm.h"

namespace hunch::internal {

namespace {

// A dictionary that gains and loses keys would otherwise take a new record for ever.
constexpr uint32_t max_replacements = 24;

void report_megamorphic(FunctionCode* code, const char* reason) {
  Runtime& runtime = Runtime::of(code);
  if (runtime.observer == nullptr) return;
  std::optional<StackFrame> frame = newest_frame(runtime);
  uint32_t position = frame && frame->code == code
                          ? code->bytecode()->position_of(frame->offset).position
                          : code->source_start();
  notify(runtime.observer, &Observer::on_event,
         Event{EventKind::WentMegamorphic, code, position, reason});
}

AccessRecord* find_stale_record(PropertySlot& slot) {
  for (uint32_t index = 0; index < slot.count; index++) {
    if (slot.record(index).shape.get_or_zeros(&slot)->is_retired()) return &slot.record(index);
  }
  return nullptr;
}

void widen(FunctionCode* code, CellRef<Cell>& target, CallSlot::State& state, Value callee) {
  using enum CallSlot::State;
  Cell* known = target.get(code);
  if (state == Many || (known != nullptr && callee == known)) return;
  if (state == Empty && callee.is_callable()) {
    target = callee.as_cell();
    state = OneCallable;
    feedback_barrier(code);
    return;
  }
  if (state == OneCallable && is<Function>(known)) known = as<Function>(known)->code;
  if (callee.is<Function>() && callee.as<Function>()->code == known) {
    target = known;
    state = OneCode;
    feedback_barrier(code);
    return;
  }
  target = {};
  state = Many;
}

}  // namespace

void PropertySlot::add(FunctionCode* code, AccessRecord added) {
  flags |= HasRun;
  AccessRecord* place = find(added.shape);
  if (place == nullptr && (place = find_stale_record(*this)) != nullptr &&
      ++replacements >= max_replacements) {
    flags |= Megamorphic;
    report_megamorphic(code, "an object keeps changing its keys");
  }
  if (place == nullptr && count == max_records) {
    flags |= Megamorphic;
    report_megamorphic(code, "it saw more than 16 shapes");
    return;
  }
  if (place == nullptr) {
    if (count == 2 && !more_records) {
      // The collector would not recognize the references in `added`.
      Heap::DeferCollection deferral(Heap::of(code));
      more_records = make<MoreRecords>(Runtime::of(code));
    }
    place = &record(count++);
  }
  *place = added;
  feedback_barrier(code);
}

ShapeList PropertySlot::shapes() const {
  ShapeList found;
  for (uint32_t index = 0; index < count; index++) {
    Shape* shape = record(index).shape.get(this);
    if (shape != nullptr && !shape->is_retired()) found.push_back(shape);
  }
  return found;
}

void CallSlot::record_target(FunctionCode* code, Value callee) {
  widen(code, target, state, callee);
}

void CallSlot::record_second_target(FunctionCode* code, Value callee) {
  widen(code, second_target, second_state, callee);
}

Object* global_lookup_start(FunctionCode* code, PropertyKey name) {
  Realm* realm = code->realm;
  if (code->is_builtin()) return realm->intrinsic(Intrinsic::ScriptHelpers);
  Object* lexicals = realm->global_lexicals;
  return lexicals->shape()->find(name).exists ? lexicals : realm->global();
}

Lookup* resolve_global(Runtime& runtime, FunctionCode* code, PropertyKey name) {
  return watch_lookup(runtime, global_lookup_start(code, name), name);
}

int32_t TypeSlot::bit_for_iterator(Value iterator, Value next) {
  if (!is_builtin_iterator(iterator, next)) return OtherIterator;
  if (auto* stepped = iterator.as_if<SteppedIterator>())
    return stepped->methods->second != nullptr ? SteppedPairs : SteppedItems;
  switch (iterator.as<ArrayIterator>()->mode.as_int32()) {
    case ArrayIterator::Keys:
      return DenseArrayKeys;
    case ArrayIterator::Entries:
      return DenseArrayEntries;
    default:
      return OtherBuiltinIterator;
  }
}

uint16_t TypeSlot::bits_for_step(Value iterator, Value next) {
  auto bit = static_cast<uint16_t>(bit_for_iterator(iterator, next));
  if (bit != OtherBuiltinIterator) return bit;
  Value target = iterator.as<ArrayIterator>()->target;
  if (auto* typed = target.as_if<TypedArray>()) {
    int place = static_cast<int>(typed->kind()) - static_cast<int>(typed_array_kinds.first);
    return TypedArrayValues | place << typed_array_shift;
  }
  bool is_dense = target.is<Array>() && !target.as_object()->has_flags(Object::Sparse);
  return is_dense ? DenseArrayValues | ArrayHoles : bit;
}

}  // namespace hunch::internal
