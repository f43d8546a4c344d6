// Compiling patterns for the heap, the cache of them, and making RegExp objects.
#include "runtime/objects/regexp.h"

#include <unordered_map>

#include "hunch/options.hpp"
#include "regexp/tree.h"
#include "runtime/attempts.h"
#include "runtime/chores.h"
#include "runtime/errors.h"
#include "runtime/realm.h"

namespace hunch::internal {
namespace {

// Patterns outlast young collections, so that one built in a loop gets hot.
class RegExpCache : public Service {
 public:
  static constexpr ServiceId id = ServiceId::RegExpCache;

  explicit RegExpCache(Runtime& runtime)
      : matcher(
            runtime.limits(),
            runtime.options().jit == Jit::Off ? nullptr : &runtime.executable_memory(),
            runtime.options().jit == Jit::Eager ? 0 : regexp::Matcher::default_native_threshold) {}

  RegExpCode* find(String* source, regexp::Flags flags) {
    auto entry = codes_.find(key(source, flags));
    RegExpCode* code = entry == codes_.end() ? nullptr : entry->second;
    return code != nullptr && code->source()->equals(source) ? code : nullptr;
  }
  void add(RegExpCode* code) {
    if (codes_.size() == capacity) codes_.clear();
    codes_.insert_or_assign(key(code->source(), code->flags()), code);
  }

  void trace_roots(Tracer& tracer) override {
    if (tracer.is_full_collection()) return;
    for (auto [hash, code] : codes_) tracer.visit(code);
  }
  void drop_dead_roots(Tracer& tracer) override {
    std::erase_if(codes_, [&](const auto& entry) { return !tracer.is_marked(entry.second); });
  }

  regexp::Matcher matcher;

 private:
  static constexpr size_t capacity = 1024;

  static uint64_t key(String* source, regexp::Flags flags) {
    return uint64_t{source->hash()} << 8 | flags.bits();
  }

  std::unordered_map<uint64_t, RegExpCode*> codes_;
};

ValueArray* intern_names(Runtime& runtime, const regexp::Pattern& pattern) {
  if (!pattern.has_named_groups()) return nullptr;
  std::span<const regexp::GroupName> groups = pattern.group_names();
  ValueArray* names = ValueArray::create(runtime, groups.size());
  for (uint32_t i = 0; i < groups.size(); i++) {
    names->set(i, String::intern(runtime, std::u16string_view(groups[i].name)));
  }
  return names;
}

Shape* shape_with_keys(Runtime& runtime, ValueArray* names) {
  if (names == nullptr || names->size() > Shape::max_inline_slots) return nullptr;
  Shape* shape = Shape::root(runtime, nullptr, CellKind::Object, sizeof(Object), names->size());
  for (Value name : names->span())
    shape = shape->with_property(PropertyKey::from_name(name.as_cell()));
  return shape;
}

std::string excerpt(String* text) { return text->excerpt(200); }

Shape* shape_for_prototype(Runtime& runtime, Object* prototype) {
  return Shape::root(runtime, prototype, CellKind::RegExp, sizeof(RegExpObject), 1)
      ->with_property(runtime.names.last_index, Writable);
}

[[gnu::always_inline]] inline RegExpObject* create_with_shape(Runtime& runtime, Shape* shape,
                                                              RegExpCode* code, Realm* realm) {
  auto* object = make_object<RegExpObject>(runtime, shape, code, realm);
  object->set_slot(RegExpObject::last_index_slot(), Value::int32(0));
  return object;
}

}  // namespace

RegExpCode::RegExpCode(std::unique_ptr<regexp::Pattern> pattern, String* source, ValueArray* names,
                       Shape* groups_shape, regexp::Matcher& matcher)
    : ManagedCell(CellKind::Internal),
      pattern_(std::move(pattern)),
      source_(source),
      names_(names),
      groups_shape_(groups_shape),
      matcher_(matcher),
      group_count_(pattern_->group_count()),
      flags_(pattern_->flags()) {}

RegExpCode::~RegExpCode() { Heap::of(this).remove_external(pattern_->size_in_bytes()); }

Result<RegExpCode*> RegExpCode::compile(Runtime& runtime, String* source, String* flags) {
  std::optional<regexp::Flags> parsed;
  if (flags->length() <= regexp::flag_letters.size())
    parsed = regexp::Flags::parse(flags->to_utf16());
  if (!parsed) {
    return throw_syntax_error(runtime, "Invalid regular expression flags '{}'", excerpt(flags));
  }
  return compile(runtime, source, *parsed);
}

Result<RegExpCode*> RegExpCode::compile(Runtime& runtime, String* source, regexp::Flags flags) {
  auto& cache = runtime.service<RegExpCache>();
  if (RegExpCode* cached = cache.find(source, flags)) return cached;

  TRY(runtime.prepare_to_parse(source->length()));
  regexp::Pattern::Compiled compiled;
  TRY(keep_trying(runtime, [&] {
    compiled = regexp::Pattern::compile(source->to_utf16(), flags, runtime.limits());
    return compiled.pattern != nullptr || !runtime.limits().should_stop();
  }));
  auto& [pattern, error] = compiled;
  if (pattern == nullptr) {
    return throw_syntax_error(runtime, "Invalid regular expression: /{}/: {}", excerpt(source),
                              error);
  }
  ValueArray* names = intern_names(runtime, *pattern);
  Shape* groups_shape = shape_with_keys(runtime, names);
  if (!runtime.heap.try_add_external(pattern->size_in_bytes()))
    return runtime.throw_out_of_memory();
  auto* code =
      make<RegExpCode>(runtime, std::move(pattern), source, names, groups_shape, cache.matcher);
  cache.add(code);
  notify(runtime.observer, &Observer::on_pattern_compiled, code);
  return code;
}

uint32_t RegExpCode::group_named(uint32_t name_index, Captures captures) const {
  const std::vector<uint32_t>& groups = pattern_->group_names()[name_index].groups;
  for (uint32_t group : groups) {
    if (captures.is_set(group)) return group;
  }
  return groups[0];
}

// A search cannot be resumed, so it starts over after an interrupt that spares the script.
Result<Captures> RegExpCode::recover(Runtime& runtime, Characters text, uint32_t start,
                                     regexp::MatchResult result) {
  regexp::Subject subject = subject_of(text);
  for (bool has_collected = false;; result = matcher_.match(*pattern_, subject, start)) {
    keep_alive(this);
    switch (result) {
      case regexp::MatchResult::Match:
        return Captures(matcher_.captures());
      case regexp::MatchResult::NoMatch:
        return Captures();
      case regexp::MatchResult::BacktrackLimit:
        return throw_range_error(runtime, "Regular expression needs too much memory to backtrack");
      case regexp::MatchResult::OutOfMemory:
        if (std::exchange(has_collected, true)) return runtime.throw_out_of_memory();
        runtime.heap.collect(Heap::Collection::Full);
        break;
      case regexp::MatchResult::Interrupted:
        TRY(runtime.poll());
        break;
    }
  }
}

void RegExpCode::trace(Tracer& tracer) {
  tracer.visit(source_);
  tracer.visit(names_);
  tracer.visit(groups_shape_);
}

Shape* RegExpObject::literal_shape(Runtime& runtime) {
  Realm& realm = runtime.realm();
  if (auto* shape = realm.slot<Shape>(RealmSlot::RegExpShape)) return shape;
  Object* prototype = realm.intrinsic(Intrinsic::RegExpPrototype);
  return realm.set_slot(RealmSlot::RegExpShape, shape_for_prototype(runtime, prototype));
}

RegExpObject* RegExpObject::create(Runtime& runtime, RegExpCode* code) {
  Realm& realm = runtime.realm();
  auto* shape = realm.slot<Shape>(RealmSlot::RegExpShape);
  return create_with_shape(runtime, HUNCH_LIKELY(shape != nullptr) ? shape : literal_shape(runtime),
                           code, &realm);
}

RegExpObject* RegExpObject::create(Runtime& runtime, RegExpCode* code, Object* prototype) {
  return create_with_shape(runtime, shape_for_prototype(runtime, prototype), code, nullptr);
}

}  // namespace hunch::internal
