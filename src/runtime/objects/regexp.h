// RegExp objects, and the compiled patterns that they share.
#pragma once

#include <memory>

#include "regexp/pattern.h"
#include "runtime/objects/object.h"

namespace hunch::internal {

class Realm;

// Where the groups of a match are, in code units. The whole match is group 0.
class Captures {
 public:
  Captures() = default;  // no match
  explicit Captures(const int32_t* bounds) : bounds_(bounds) {}

  explicit operator bool() const { return bounds_ != nullptr; }
  bool is_set(uint32_t group) const { return bounds_[2 * group] >= 0; }
  uint32_t start(uint32_t group = 0) const { return bounds_[2 * group]; }
  uint32_t end(uint32_t group = 0) const { return bounds_[2 * group + 1]; }
  const int32_t* bounds() const { return bounds_; }
  // Undefined if the group took no part.
  Value text(String* subject, uint32_t group) const {
    return is_set(group) ? subject->substring(start(group), end(group)) : Value::undefined();
  }

 private:
  const int32_t* bounds_ = nullptr;
};

// It belongs to no realm, and never changes.
class RegExpCode : public ManagedCell {
 public:
  RegExpCode(std::unique_ptr<regexp::Pattern> pattern, String* source, ValueArray* names,
             Shape* groups_shape, regexp::Matcher& matcher);
  ~RegExpCode();

  // From a cache if they were compiled lately. Throws a SyntaxError.
  static Result<RegExpCode*> compile(Runtime& runtime, String* source, String* flags);
  static Result<RegExpCode*> compile(Runtime& runtime, String* source, regexp::Flags flags);

  String* source() const { return source_; }
  const regexp::Pattern& pattern() const { return *pattern_; }
  regexp::Flags flags() const { return flags_; }
  bool has(regexp::Flag flag) const { return flags_.has(flag); }
  uint32_t group_count() const { return group_count_; }

  // The names of the groups as atoms, or null if there are none.
  ValueArray* names() const { return names_; }
  // Of the `groups` of a match, with each name in an inline slot. Null if there are none or too
  // many.
  Shape* groups_shape() const { return groups_shape_; }
  // Of the groups that share a name, the one that is set, if any is.
  uint32_t group_named(uint32_t name_index, Captures captures) const;

  // Runs no script. The captures last until the runtime's next search, so until a script runs.
  [[gnu::always_inline]] Result<Captures> search(Runtime& runtime, Characters text,
                                                 uint32_t start) {
    regexp::MatchResult result = matcher_.match(*pattern_, subject_of(text), start);
    return is_final(result) ? captures_of(result) : recover(runtime, text, start, result);
  }

  // The same, with the earlier matches in `batch`, as `Matcher::match_many` gives them.
  [[gnu::always_inline]] Result<Captures> search_many(Runtime& runtime, Characters text,
                                                      uint32_t start, std::span<int32_t>& batch) {
    regexp::MatchResult result = matcher_.match_many(*pattern_, subject_of(text), start, batch);
    if (is_final(result)) return captures_of(result);
    batch = {};
    return recover(runtime, text, start, result);
  }

  void trace(Tracer& tracer);

 private:
  static regexp::Subject subject_of(Characters text) {
    return {text.narrow(), text.length(), !text.is_wide()};
  }
  static bool is_final(regexp::MatchResult result) {
    return result == regexp::MatchResult::Match || result == regexp::MatchResult::NoMatch;
  }
  Captures captures_of(regexp::MatchResult result) const {
    keep_alive(this);
    return result == regexp::MatchResult::Match ? Captures(matcher_.captures()) : Captures();
  }

  Result<Captures> recover(Runtime& runtime, Characters text, uint32_t start,
                           regexp::MatchResult result);

  std::unique_ptr<regexp::Pattern> pattern_;
  String* source_;
  ValueArray* names_;
  Shape* groups_shape_;
  regexp::Matcher& matcher_;
  uint32_t group_count_;
  regexp::Flags flags_;
};

class RegExpObject : public Object {
 public:
  static constexpr KindRange kinds = CellKind::RegExp;

  RegExpObject(Shape* shape, RegExpCode* initial_code, Realm* realm)
      : Object(shape), code(initial_code), legacy_realm(realm) {}

  // What a literal makes, in the current realm.
  static RegExpObject* create(Runtime& runtime, RegExpCode* code);
  // For a subclass.
  static RegExpObject* create(Runtime& runtime, RegExpCode* code, Object* prototype);

  // The shape of a literal. While an object has it, `lastIndex` is writable and is in this slot.
  static Shape* literal_shape(Runtime& runtime);
  static constexpr SlotLocation last_index_slot() {
    return SlotLocation::in_object(sizeof(RegExpObject));
  }

  Field<RegExpCode*> code;
  Realm* const legacy_realm;  // whose `compile` may replace the code; null in a subclass
};

}  // namespace hunch::internal
