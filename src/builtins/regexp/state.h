// What the RegExp built-ins keep for each realm: whether scripts have left them alone, the shape of
// a match, and the last match.
#pragma once

#include "runtime/objects/regexp.h"
#include "runtime/realm.h"
#include "runtime/watch/watch.h"

namespace hunch::internal::builtins {

// A built-in property that the standard's algorithms read, and that a script may have replaced.
enum class Hook : uint8_t {
  Exec,
  Match,
  MatchAll,
  Replace,
  Search,
  Split,
  Constructor,
  Species,
  Flags,  // the getters of the eight flags follow
  Count = Flags + 9,
};

// The subject and bounds behind RegExp.$1 and its like.
struct LastMatch {
  static constexpr uint32_t numbered_groups = 10;

  String* subject = nullptr;
  String* input = nullptr;  // RegExp.input, which a script may set
  uint32_t group_count = 0;
  int32_t bounds[2 * numbered_groups] = {};
  int32_t last_group[2] = {};
};

class RegExpState : public ManagedCell {
 public:
  RegExpState(Shape* own_literal_shape, Shape* own_result_shape)
      : ManagedCell(CellKind::Internal),
        literal_shape(own_literal_shape),
        result_shape(own_result_shape) {}

  static RegExpState& of(Runtime& runtime) {
    auto* state = runtime.realm().slot<RegExpState>(RealmSlot::RegExpState);
    return HUNCH_LIKELY(state != nullptr) ? *state : create(runtime);
  }

  // Whether the value is a RegExp with this realm's prototype and no property but `lastIndex`.
  bool is_plain(Value value) const {
    return value.is<RegExpObject>() && shape_of(value.as_cell()) == literal_shape;
  }
  bool is_original(Runtime& runtime, Hook hook) {
    Lookup* lookup = lookups_[static_cast<size_t>(hook)];
    return HUNCH_LIKELY(lookup != nullptr && lookup->is_valid()) || check_hook(runtime, hook);
  }

  // The value, if calling `exec` on it would run no script, so that a caller may search directly.
  RegExpObject* with_original_exec(Runtime& runtime, Value value) {
    if (!is_plain(value) || !is_original(runtime, Hook::Exec)) return nullptr;
    auto* regexp = value.as<RegExpObject>();
    Value last_index = regexp->slot(RegExpObject::last_index_slot());
    return last_index.is_int32() && last_index.as_int32() >= 0 ? regexp : nullptr;
  }
  // The same, if reading its flags would run none either.
  RegExpObject* with_original_flags(Runtime& runtime, Value value);
  // The same, if copying it through its species would run none either.
  RegExpObject* with_original_species(Runtime& runtime, Value value);

  void record_match(String* subject, Captures captures, uint32_t group_count);
  const LastMatch& last_match() const { return last_match_; }
  void set_input(String* input);

  void trace(Tracer& tracer);

  Shape* const literal_shape;
  Shape* const result_shape;  // an array with `index`, `input` and `groups` in inline slots

 private:
  static RegExpState& create(Runtime& runtime);
  bool check_hook(Runtime& runtime, Hook hook);

  // While one is valid, its property is the original.
  Lookup* lookups_[static_cast<size_t>(Hook::Count)] = {};
  LastMatch last_match_;
};

}  // namespace hunch::internal::builtins
