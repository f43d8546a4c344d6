// RegExp.prototype[Symbol.replace].
#include <algorithm>
#include <array>

#include "builtins/regexp/exec.h"
#include "builtins/regexp/methods.h"
#include "builtins/string/substitution.h"
#include "runtime/long_work.h"

namespace hunch::internal::builtins {
namespace {

// A match as the matcher reports it, from which a replacement is built without making any string.
class DirectMatch final : public SubstitutionSource {
 public:
  DirectMatch(RegExpCode* code, Characters text, Captures captures)
      : SubstitutionSource(text, captures.start(), captures.end(), code->group_count(),
                           code->names() != nullptr),
        code_(code),
        captures_(captures) {}

  Characters group(uint32_t index) const override {
    if (!captures_.is_set(index)) return subject.slice(0, 0);
    return subject.slice(captures_.start(index), captures_.end(index));
  }
  Result<void> append_named_group(Runtime& runtime, StringBuilder& builder,
                                  String* name) const override {
    for (uint32_t i = 0; i < code_->names()->size(); i++) {
      if (code_->names()->at(i).as_string()->equals(name)) {
        builder.append(group(code_->group_named(i, captures_)));
      }
    }
    return {};
  }

 private:
  RegExpCode* code_;
  Captures captures_;
};

// A match as any `exec` reports it.
class GenericMatch final : public SubstitutionSource {
 public:
  GenericMatch(Characters text, uint32_t position, std::span<const Value> groups, Object* named)
      : SubstitutionSource(text, position,
                           std::min(position + groups[0].as_string()->length(), text.length()),
                           groups.size(), named != nullptr),
        groups_(groups),
        named_(named) {}

  Characters group(uint32_t index) const override {
    Value value = groups_[index];
    return value.is_string() ? value.as_string()->characters() : subject.slice(0, 0);
  }
  Result<void> append_named_group(Runtime& runtime, StringBuilder& builder,
                                  String* name) const override {
    Value value = TRY(named_->get(runtime, PropertyKey::from_string(name)));
    if (!value.is_undefined()) builder.append(TRY(to_string(runtime, value)));
    return {};
  }

 private:
  std::span<const Value> groups_;
  Object* named_;
};

// `arguments` holds the groups, and gains the rest.
Result<String*> call_replacer(Runtime& runtime, Value replacer, ValueList& arguments,
                              uint32_t position, String* subject, Value named_groups) {
  arguments.push_back(Value::integer(position));
  arguments.push_back(subject);
  if (!named_groups.is_undefined()) arguments.push_back(named_groups);
  return to_unread_string(runtime, TRY(call_function(runtime, replacer, {}, arguments.span())));
}

Result<String*> call_replacer(Runtime& runtime, Value replacer, RegExpCode* code, String* subject,
                              Captures captures) {
  uint32_t count = code->group_count();
  std::array<Value, 8> few;
  Value* arguments = few.data();
  ValueArray* many = nullptr;
  if (count + 3 > few.size()) {
    many = TRY(ValueArray::try_create(runtime, count + 3));
    arguments = many->data();
  }
  auto pass = [&, next = uint32_t{0}](Value value) mutable {
    if (many != nullptr) return many->set(next++, value);
    few[next++] = value;
  };
  for (uint32_t group = 0; group < count; group++) pass(captures.text(subject, group));
  pass(Value::integer(captures.start()));
  pass(subject);
  bool has_names = code->names() != nullptr;
  if (has_names) pass(create_groups(runtime, code, captures, arguments));
  std::span<const Value> passed(arguments, count + (has_names ? 3 : 2));
  return to_unread_string(runtime, TRY(call_function(runtime, replacer, {}, passed)));
}

Result<String*> replace_first(Runtime& runtime, RegExpObject* regexp, String* subject,
                              Value replacement) {
  Captures captures = TRY(search_plain(runtime, RegExpState::of(runtime), regexp, subject));
  if (!captures) return subject;
  DirectMatch match(regexp->code, subject->characters(), captures);
  if (replacement.is_string())
    return substitute_once(runtime, subject, replacement.as_string(), match);
  String* text = TRY(call_replacer(runtime, replacement, regexp->code, subject, captures));
  return splice_string(runtime, subject, match.start, match.end, text);
}

[[gnu::noinline]] Result<String*> replace_all_by_template(Runtime& runtime, RegExpObject* regexp,
                                                          String* subject, String* replacement) {
  Splicer splicer(runtime, subject);
  Template pattern(replacement);
  bool has_matched = TRY(for_each_match(runtime, regexp, subject, [&](Captures captures) {
    StringBuilder& builder = splicer.replace(captures.start(), captures.end());
    if (!pattern.has_references()) {
      builder.append(replacement);
      return Result<void>();
    }
    return pattern.expand_references(runtime, builder,
                                     DirectMatch(regexp->code, splicer.text(), captures));
  }));
  return has_matched ? splicer.finish() : subject;
}

// The bounds of many matches. It must live on the stack, where the first of them wait.
class BoundList {
 public:
  explicit BoundList(Runtime& runtime) : runtime_(runtime) {}
  BoundList(const BoundList&) = delete;

  const int32_t* data() const { return data_; }
  size_t size() const { return size_; }
  Result<void> append(std::span<const int32_t> bounds) {
    if (size_ + bounds.size() > capacity_) TRY(grow(2 * (size_ + bounds.size())));
    for (int32_t bound : bounds) data_[size_++] = bound;
    return {};
  }

 private:
  Result<void> grow(size_t capacity) {
    size_t bytes = sizeof(Storage) + capacity * sizeof(int32_t);
    void* memory = runtime_.heap.try_allocate(bytes);
    if (memory == nullptr) return runtime_.throw_out_of_memory();
    auto* larger = reinterpret_cast<int32_t*>(new (memory) Storage() + 1);
    TRY(move_bytes(runtime_, larger, data_, size_ * sizeof(int32_t)));
    data_ = larger;
    capacity_ = capacity;
    return {};
  }

  struct Storage : Cell {
    Storage() : Cell(CellKind::Internal, Tracing::None) {}
  };

  Runtime& runtime_;
  int32_t first_[64];
  int32_t* data_ = first_;
  size_t size_ = 0;
  size_t capacity_ = std::size(first_);
};

// All the searching comes before the first call, which can tell through RegExp.lastMatch.
[[gnu::noinline]] Result<String*> replace_all_by_function(Runtime& runtime, RegExpObject* regexp,
                                                          String* subject, Value replacer) {
  RegExpCode* code = regexp->code;
  size_t bound_count = size_t{2} * code->group_count();
  BoundList bounds(runtime);
  bool has_matched = TRY(for_each_match(runtime, regexp, subject, [&](Captures captures) {
    return bounds.append({captures.bounds(), bound_count});
  }));
  if (!has_matched) return subject;

  Splicer splicer(runtime, subject);
  for (size_t next = 0; next < bounds.size(); next += bound_count) {
    TRY(runtime.poll());
    Captures captures(bounds.data() + next);
    String* text = TRY(call_replacer(runtime, replacer, code, subject, captures));
    splicer.replace(captures.start(), captures.end()).append(text);
  }
  return splicer.finish();
}

Result<void> collect_results(Runtime& runtime, Object* regexp, String* subject,
                             ValueList& results) {
  FlagsText flags = TRY(FlagsText::of(runtime, regexp));
  bool is_global = flags.has('g');
  bool is_unicode = flags.is_unicode();
  if (is_global) TRY(set_last_index(runtime, regexp, 0));
  while (true) {
    TRY(runtime.poll());
    Value result = TRY(call_exec(runtime, regexp, subject));
    if (result.is_null()) return {};
    TRY(results.append(result));
    if (!is_global) return {};
    TRY(step_past_empty_match(runtime, regexp, result.as_object(), subject, is_unicode));
  }
}

Result<void> replace_result(Runtime& runtime, Object* result, String* subject, Value replacement,
                            Splicer& splicer) {
  uint64_t count = TRY(length_of_array_like(runtime, result));
  String* matched = TRY(to_string(runtime, TRY(result->get(runtime, PropertyKey::from_index(0)))));
  double index =
      TRY(to_integer_or_infinity(runtime, TRY(result->get(runtime, runtime.names.index))));
  auto position = static_cast<uint32_t>(std::clamp<double>(index, 0, subject->length()));
  ValueList groups(runtime);
  TRY(groups.append(matched));
  for (uint64_t group = 1; group < count; group++) {
    TRY(runtime.poll());
    Value value = TRY(result->get(runtime, PropertyKey::from_integer(runtime, group)));
    TRY(groups.append(value.is_undefined() ? value : TRY(to_string(runtime, value))));
  }
  Value named = TRY(result->get(runtime, runtime.names.groups));

  String* text;
  if (replacement.is_string()) {
    Object* named_object = named.is_undefined() ? nullptr : TRY(to_object(runtime, named));
    GenericMatch match(splicer.text(), position, groups.span(), named_object);
    text = TRY(Template(replacement.as_string()).expand(runtime, match));
  } else {
    text = TRY(call_replacer(runtime, replacement, groups, position, subject, named));
  }
  // A result that goes backward is ignored.
  if (position >= splicer.position()) {
    splicer.replace(position, position + matched->length()).append(text);
  }
  return {};
}

[[gnu::noinline]] Result<Value> replace_generically(Runtime& runtime, Object* regexp,
                                                    String* subject, Value replacement) {
  ValueList results(runtime);
  TRY(collect_results(runtime, regexp, subject, results));
  Splicer splicer(runtime, subject);
  for (Value result : results) {
    TRY(runtime.poll());
    TRY(replace_result(runtime, result.as_object(), subject, replacement, splicer));
  }
  return splicer.finish();
}

}  // namespace

Result<Value> regexp_replace(Runtime& runtime, const Call& call) {
  Object* regexp = TRY(this_as<Object>(runtime, call));
  String* subject = TRY(to_string(runtime, call[0]));
  Value replacement = call[1].is_callable() ? call[1] : TRY(to_string(runtime, call[1]));

  if (RegExpObject* plain = RegExpState::of(runtime).with_original_flags(runtime, regexp)) {
    if (!plain->code->has(regexp::Flag::Global)) {
      return replace_first(runtime, plain, subject, replacement);
    }
    return replacement.is_string()
               ? replace_all_by_template(runtime, plain, subject, replacement.as_string())
               : replace_all_by_function(runtime, plain, subject, replacement);
  }

  return replace_generically(runtime, regexp, subject, replacement);
}

}  // namespace hunch::internal::builtins
