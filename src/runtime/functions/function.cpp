// Makes closures, and the objects that constructors start with.
#include "runtime/functions/function.h"

#include "runtime/language/async.h"
#include "runtime/objects/operations.h"
#include "runtime/watch/watch.h"
#include "runtime/watch/watch_state.h"

namespace hunch::internal {

// The root shape of what one function's code constructs under one prototype, or of its generators.
// Closures share it, so a throwaway constructor for a lasting prototype makes no new shapes.
class ConstructorInfo : public Cell {
 public:
  // Most of the inline slots go after a few objects. The last spare ones are kept for longer, since
  // a constructor that recurses makes many objects before it has finished one.
  static constexpr uint32_t initial_slots = 62;
  static constexpr uint32_t first_trim_count = 4;
  static constexpr uint32_t spare_slots = 8;
  static constexpr uint32_t last_trim_count = 64;

  ConstructorInfo(FunctionCode* code, SlotLocation location, Value prototype, Shape* root)
      : Cell(CellKind::Internal, Tracing::Words, location.bits()),
        shape(root),
        prototype_(prototype),
        code_(code) {}

  // A constructor's `prototype` can be neither deleted nor made an accessor, so it stays in its
  // slot.
  bool is_current_for(const Function* function) const {
    return function->slot(location()) == prototype_;
  }
  SlotLocation location() const { return SlotLocation::from_bits(header_word_); }

  void count_instance() {
    if (HUNCH_LIKELY(instance_count_ == last_trim_count)) return;
    instance_count_++;
    if (instance_count_ == first_trim_count) shape->trim_inline_slots(spare_slots);
    if (instance_count_ == last_trim_count) shape->trim_inline_slots(0);
  }
  void settle() {
    if (instance_count_ == last_trim_count) return;
    shape->trim_inline_slots(instance_count_ < 2 ? spare_slots : 0);
    instance_count_ = last_trim_count;
  }

  Shape* const shape;

 private:
  const Value prototype_;
  [[maybe_unused]] FunctionCode* const code_;  // kept alive, as the key that this is found by
  uint64_t instance_count_ = 0;
};

namespace {

Intrinsic default_prototype_for(const FunctionCode* code) {
  if (!code->is_generator()) return Intrinsic::ObjectPrototype;
  return code->is_async() ? Intrinsic::AsyncGeneratorPrototype : Intrinsic::GeneratorPrototype;
}

Shape* create_instance_shape(Runtime& runtime, FunctionCode* code, Object* prototype) {
  if (!code->is_generator())
    return Shape::for_instances(runtime, prototype, ConstructorInfo::initial_slots);
  Shape::Layout layout = {CellKind::Generator, sizeof(Generator), 0};
  if (code->is_async()) layout = {CellKind::AsyncGenerator, sizeof(AsyncGenerator), 0};
  return Shape::for_generators(runtime, prototype, layout, code);
}

ConstructorInfo* learn_constructor_info(Runtime& runtime, Function* function) {
  watch_object(runtime, function);
  function->install_lazy_properties();
  PropertyInfo property = function->shape()->find(runtime.names.prototype);
  HUNCH_ASSERT(property.exists && !(property.attributes & (Configurable | IsAccessor)));
  Value value = function->slot(property.location);
  Object* prototype = value.is_object()
                          ? value.as_object()
                          : function->realm->intrinsic(default_prototype_for(function->code));

  WatchState* state = ensure_watch_state(runtime, prototype);
  WeakTable::Key key = {function->code, property.location.bits()};
  auto* info = WeakTable::find<ConstructorInfo>(state->roots, key);
  if (info == nullptr || !info->is_current_for(function)) {
    info = make<ConstructorInfo>(runtime, function->code, property.location, value,
                                 create_instance_shape(runtime, function->code, prototype));
    state->roots.set(state, WeakTable::put(runtime, state->roots, key, info));
  }
  function->constructor_info.set(function, info);
  return info;
}

ConstructorInfo* constructor_info_of(Runtime& runtime, Function* function) {
  ConstructorInfo* info = function->constructor_info;
  if (HUNCH_LIKELY(info != nullptr && info->is_current_for(function))) return info;
  return learn_constructor_info(runtime, function);
}

}  // namespace

Shape* Function::initial_shape(Runtime& runtime, Realm* realm, bool is_async, bool is_generator) {
  Intrinsic prototype = Intrinsic::FunctionPrototype;
  if (is_generator) {
    prototype = is_async ? Intrinsic::AsyncGeneratorFunctionPrototype
                         : Intrinsic::GeneratorFunctionPrototype;
  } else if (is_async) {
    prototype = Intrinsic::AsyncFunctionPrototype;
  }
  return Shape::lazy_root(runtime, realm->intrinsic(prototype), CellKind::Function,
                          sizeof(Function));
}

Function* Function::create(Runtime& runtime, FunctionCode* code, Value scope) {
  code->note_closure();
  return make<Function>(runtime, code->closure_shape(), runtime.script_entry, code, scope);
}

Result<Object*> create_this(Runtime& runtime, Object* new_target) {
  if (auto* function = as_if<Function>(new_target); HUNCH_LIKELY(function != nullptr)) {
    ConstructorInfo* info = constructor_info_of(runtime, function);
    info->count_instance();
    return make_object<Object>(runtime, info->shape);
  }
  return Object::create(
      runtime, TRY(prototype_from_constructor(runtime, new_target, Intrinsic::ObjectPrototype)));
}

Shape* generator_shape_of(Runtime& runtime, Function* function) {
  FunctionCode* code = function->code;
  if (!code->is_builtin()) return constructor_info_of(runtime, function)->shape;
  // No script sees such a function, so its closures, each called once, need no prototypes.
  Object* prototype = function->realm->intrinsic(default_prototype_for(code));
  WatchState* state = ensure_watch_state(runtime, prototype);
  auto* shape = WeakTable::find<Shape>(state->roots, {code, 0});
  if (shape == nullptr) {
    shape = create_instance_shape(runtime, code, prototype);
    state->roots.set(state, WeakTable::put(runtime, state->roots, {code, 0}, shape));
  }
  return shape;
}

InstanceShape watch_instance_shape(Runtime& runtime, Function* new_target) {
  ConstructorInfo* info = constructor_info_of(runtime, new_target);
  Lookup* lookup = watch_lookup(runtime, new_target, runtime.names.prototype);
  if (lookup->state() != BindingState::Constant) return {};
  info->settle();
  return {info->shape, lookup};
}

}  // namespace hunch::internal
