// What the RegExp built-ins keep for each realm: whether scripts have left them alone, the shape of
// a match, and the last match.
#pragma once

#include <algorithm>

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
  // The same, and its `lastIndex` needs no conversion.
  bool is_ready_to_search(Value value) const {
    if (!is_plain(value)) return false;
    Value last_index = value.as_object()->slot(RegExpObject::last_index_slot());
    return last_index.is_int32() && last_index.as_int32() >= 0;
  }

  bool is_original(Runtime& runtime, Hook hook) {
    Lookup* lookup = lookups_[static_cast<size_t>(hook)];
    return HUNCH_LIKELY(lookup != nullptr && lookup->is_valid()) || check_hook(runtime, hook);
  }

  // The value, if calling `exec` on it would run no script, so that a caller may search directly.
  RegExpObject* with_original_exec(Runtime& runtime, Value value) {
    return is_ready_to_search(value) && is_original(runtime, Hook::Exec) ? value.as<RegExpObject>()
                                                                         : nullptr;
  }

  // The same, if reading its flags would run none either.
  RegExpObject* with_original_flags(Runtime& runtime, Value value) {
    RegExpObject* regexp = with_original_exec(runtime, value);
    if (regexp == nullptr) return nullptr;
    return HUNCH_LIKELY(are_flags_known_original()) || check_flags(runtime) ? regexp : nullptr;
  }
  // The same, if copying it through its species would run none either.
  RegExpObject* with_original_species(Runtime& runtime, Value value);

  void record_match(String* subject, Captures captures, uint32_t group_count) {
    // The matcher has just stored these one by one, and a wider load would have to wait for that.
    const volatile int32_t* bounds = captures.bounds();
    for (uint32_t i = 0; i < 2 * std::min(group_count, LastMatch::numbered_groups); i += 2) {
      last_match_.bounds[i] = bounds[i];
      last_match_.bounds[i + 1] = bounds[i + 1];
    }
    last_match_.last_group[0] = bounds[2 * group_count - 2];
    last_match_.last_group[1] = bounds[2 * group_count - 1];
    last_match_.group_count = group_count;
    last_match_.subject = subject;
    set_input(subject);
  }
  const LastMatch& last_match() const { return last_match_; }
  void set_input(String* input) {
    last_match_.input = input;
    write_barrier(this);
  }

  void trace(Tracer& tracer);

  Shape* const literal_shape;
  Shape* const result_shape;  // an array with `index`, `input` and `groups` in inline slots

 private:
  static RegExpState& create(Runtime& runtime);
  bool check_hook(Runtime& runtime, Hook hook);
  bool check_flags(Runtime& runtime);
  bool are_flags_known_original() const {
    if (!has_flag_lookups_) return false;
    bool are_valid = true;
#pragma GCC unroll 9
    for (auto hook = static_cast<size_t>(Hook::Flags); hook < std::size(lookups_); hook++) {
      are_valid &= lookups_[hook]->is_valid();
    }
    return are_valid;
  }

  // While one is valid, its property is the original.
  Lookup* lookups_[static_cast<size_t>(Hook::Count)] = {};
  bool has_flag_lookups_ = false;  // none from `Hook::Flags` on is null
  LastMatch last_match_;
};

}  // namespace hunch::internal::builtins
