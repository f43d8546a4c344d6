// Recognizes the original properties of RegExp.prototype, and watches them.
#include "builtins/regexp/state.h"

#include <algorithm>

#include "builtins/builtin.h"
#include "builtins/regexp/methods.h"

namespace hunch::internal::builtins {
namespace {

struct Original {
  PropertyKey key;
  Entry entry;  // of the method or the getter
  bool is_getter = false;
};

Original original_of(Runtime& runtime, Hook hook) {
  switch (hook) {
    case Hook::Exec:
      return {runtime.names.exec, regexp_exec};
    case Hook::Match:
      return {runtime.symbols.match, regexp_match};
    case Hook::MatchAll:
      return {runtime.symbols.match_all, regexp_match_all};
    case Hook::Replace:
      return {runtime.symbols.replace, regexp_replace};
    case Hook::Search:
      return {runtime.symbols.search, regexp_search};
    case Hook::Split:
      return {runtime.symbols.split, regexp_split};
    case Hook::Constructor:
      return {runtime.names.constructor, regexp_constructor.entry};
    case Hook::Species:
      return {runtime.symbols.species, return_this, true};
    case Hook::Flags:
      return {runtime.names.flags, regexp_flags, true};
    default:
      FlagGetter getter = flag_getters[static_cast<int>(hook) - static_cast<int>(Hook::Flags) - 1];
      return {PropertyKey::from_ascii(runtime, getter.name), getter.entry, true};
  }
}

}  // namespace

RegExpState& RegExpState::create(Runtime& runtime) {
  Object* array_prototype = intrinsic(runtime, Intrinsic::ArrayPrototype);
  Shape* result_shape = Shape::root(runtime, array_prototype, CellKind::Array, sizeof(Array), 3)
                            ->with_property(runtime.names.index)
                            ->with_property(runtime.names.input)
                            ->with_property(runtime.names.groups);
  auto* state = make<RegExpState>(runtime, RegExpObject::literal_shape(runtime), result_shape);
  return *runtime.realm().set_slot(RealmSlot::RegExpState, state);
}

bool RegExpState::check_hook(Runtime& runtime, Hook hook) {
  Original original = original_of(runtime, hook);
  Object* start = intrinsic(
      runtime, hook == Hook::Species ? Intrinsic::RegExpConstructor : Intrinsic::RegExpPrototype);
  Lookup* lookup = watch_lookup(runtime, start, original.key);
  if (lookup == nullptr || !lookup->is_found()) return false;
  bool is_accessor = (lookup->attributes() & IsAccessor) != 0;
  if (is_accessor != original.is_getter) return false;

  Value value = is_accessor ? lookup->value().as<Accessor>()->getter : lookup->value();
  auto* function = value.as_if<NativeFunction>();
  if (function == nullptr || function->entry != original.entry ||
      function->realm != &runtime.realm()) {
    return false;
  }
  // In any other state the value can change without breaking the assumption.
  if (lookup->state() == BindingState::Constant) {
    lookups_[static_cast<size_t>(hook)] = lookup;
    write_barrier(this);
  }
  return true;
}

bool RegExpState::check_flags(Runtime& runtime) {
  for (auto hook = static_cast<int>(Hook::Flags); hook < static_cast<int>(Hook::Count); hook++) {
    if (!is_original(runtime, static_cast<Hook>(hook))) return false;
  }
  std::span flag_lookups = std::span(lookups_).subspan(static_cast<size_t>(Hook::Flags));
  has_flag_lookups_ = std::ranges::count(flag_lookups, nullptr) == 0;
  return true;
}

RegExpObject* RegExpState::with_original_species(Runtime& runtime, Value value) {
  // The constructor reads Symbol.match of the pattern that it is given.
  for (Hook hook : {Hook::Constructor, Hook::Species, Hook::Match}) {
    if (!is_original(runtime, hook)) return nullptr;
  }
  return with_original_flags(runtime, value);
}

void RegExpState::trace(Tracer& tracer) {
  tracer.visit(literal_shape);
  tracer.visit(result_shape);
  for (Lookup* lookup : lookups_) tracer.visit(lookup);
  tracer.visit(last_match_.subject);
  tracer.visit(last_match_.input);
}

}  // namespace hunch::internal::builtins
