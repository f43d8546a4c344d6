// JSON.stringify.

#include <unicode/utf16.h>

#include <cmath>

#include "builtins/active_path.h"
#include "builtins/array/array_like.h"
#include "builtins/json/characters.h"
#include "builtins/json/json.h"
#include "builtins/json/layouts.h"
#include "builtins/object/shape_walk.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

// A copy of a fixed length takes no branch.
template <size_t length, typename From, typename To>
void copy_fixed(const From* __restrict from, To* __restrict to) {
  if constexpr (sizeof(To) == 1) {
    std::memcpy(to, from, length);
  } else {
    for (size_t i = 0; i < length; i++) to[i] = static_cast<uint8_t>(from[i]);
  }
}

class JsonStringifier {
 public:
  explicit JsonStringifier(Runtime& runtime)
      : runtime_(runtime), layouts_(runtime.service<JsonLayouts>()), output_(runtime) {}

  Result<Value> stringify(Value value, Value replacer, Value space) {
    if (replacer.is_object()) TRY(use_replacer(replacer));
    if (!space.is_undefined()) TRY(use_space(space));
    Object* holder = nullptr;
    if (replacer_.is_callable()) {
      holder = Object::create(runtime_);
      holder->define_directly(runtime_.names.empty, value);
    }
    value = TRY(prepare(holder, runtime_.names.empty, value));
    if (value.is_undefined()) return value;
    TRY(write_value(value));
    return output_.finish();
  }

 private:
  // What is being written, in each of the containers around it.
  struct Member {
    Object* holder;
    PropertyKey key;
    Member* outer;
  };

  Result<void> use_replacer(Value replacer) {
    if (replacer.is_callable()) {
      replacer_ = replacer;
      return {};
    }
    if (!TRY(is_array(runtime_, replacer))) return {};
    ArrayLike list = TRY(ArrayLike::from(runtime_, replacer));
    allowed_names_ = Array::create(runtime_);
    Object* seen = Object::create(runtime_, nullptr);
    for (uint64_t i = 0; i < list.length; i++) {
      Value item = TRY(list.get(i));
      if (!item.is_string() && !item.is_number() && !item.has_kind(CellKind::StringObject) &&
          !item.has_kind(CellKind::NumberObject)) {
        continue;
      }
      String* name = TRY(to_string(runtime_, item));
      PropertyKey key = PropertyKey::from_string(name);
      if (TRY(seen->has_own_property(runtime_, key))) continue;
      TRY(seen->create_data_property(runtime_, key, Value()));
      TRY(allowed_names_->append(runtime_, name));
    }
    return {};
  }

  Result<void> use_space(Value space) {
    constexpr std::string_view widest = "          ";
    space = TRY(unwrap(space));
    if (space.is_number()) {
      indent_ =
          widest.substr(0, std::min<uint64_t>(TRY(to_length(runtime_, space)), widest.size()));
    } else if (space.is_string()) {
      Characters text = TRY(space.as_string()->flat())->characters();
      indent_ = text.slice(0, std::min<uint32_t>(text.length(), widest.size()));
    }
    return {};
  }

  Result<Value> unwrap(Value value) {
    if (!value.is_object()) return value;
    switch (value.as_object()->kind()) {
      case CellKind::NumberObject:
        return Value::number(TRY(to_number(runtime_, value)));
      case CellKind::StringObject:
        return to_string(runtime_, value);
      case CellKind::BooleanObject:
      case CellKind::BigIntObject:
        return static_cast<PrimitiveObject*>(value.as_object())->primitive;
      default:
        return value;
    }
  }

  // Applies `toJSON` and the replacer. Undefined if there is nothing to write.
  [[gnu::always_inline]] Result<Value> prepare(Object* holder, PropertyKey key, Value value) {
    bool is_ready = replacer_.is_undefined() &&
                    (!value.is_cell() || value.is_string() || is_plain_container(value));
    return HUNCH_LIKELY(is_ready) ? value : prepare_slowly(holder, key, value);
  }

  [[gnu::always_inline]] bool is_plain_container(Value value) {
    if (!value.has_kind(CellKind::Object) && !value.is<Array>()) return false;
    Shape* shape = value.as_object()->shape();
    return !shape->is_private() && !shape->has_lazy_properties() &&
           layouts_.of(shape)->lacks_to_json();
  }

  [[gnu::noinline]] Result<Value> prepare_slowly(Object* holder, PropertyKey key, Value value) {
    if (value.is_object() || value.is_bigint()) {
      Value to_json = TRY(get_property(runtime_, value, runtime_.names.to_json));
      if (to_json.is_callable()) {
        value = TRY(call_function(runtime_, to_json, value, {key.to_value(runtime_)}));
      }
    }
    if (!replacer_.is_undefined()) {
      value = TRY(call_function(runtime_, replacer_, holder, {key.to_value(runtime_), value}));
    }
    if (value.is_callable() || value.is_symbol()) return Value();
    return unwrap(value);
  }

  [[gnu::always_inline]] Result<void> write_value(Value value) {
    if (value.is_string()) return write_string(TRY(value.as_string()->flat())->characters());
    if (value.is_object()) return write_container(value.as_object());
    if (value.is_int32() || (value.is_number() && std::isfinite(value.as_double()))) {
      output_.append_number(value);
    } else if (value.is_bigint()) {
      return throw_type_error(runtime_, "Do not know how to serialize a BigInt");
    } else {
      write_word(value);
    }
    return {};
  }

  void write_word(Value value) {
    static constexpr char words[][8] = {"null", "false", "true"};
    size_t index = value.is_boolean() ? 1 + value.is_true() : 0;
    output_.append_with(8, [word = &words[index][0], index](auto* to) {
      copy_fixed<8>(word, to);
      return to + (index == 1 ? 5 : 4);
    });
  }

  [[gnu::always_inline]] Result<void> write_string(Characters text) {
    const uint8_t* end = text.narrow() + text.length();
    if (text.is_wide() || skip_plain_characters(text.narrow(), end) != end) {
      return text.visit([&](auto* units) { return write_escaping(units, units + text.length()); });
    }
    output_.append_with(text.length() + 2,
                        [plain = Characters(text.narrow(), text.length())](auto* to) {
                          to[0] = '"';
                          plain.copy_to(to + 1);
                          to[plain.length() + 1] = '"';
                          return to + plain.length() + 2;
                        });
    return {};
  }

  // A lone surrogate is escaped too, so that the output is valid Unicode.
  template <typename Char>
  [[gnu::noinline]] Result<void> write_escaping(const Char* next, const Char* end) {
    auto is_special = [](auto units) {
      if constexpr (sizeof(Char) == 1) {
        return needs_json_escape(units);
      } else {
        return needs_json_escape(units) | ((units & 0xf800) == 0xd800);
      }
    };
    output_.append(u'"');
    for (const Char* run = next; (next = simd::find(next, end, is_special)) != end || run != end;) {
      TRY(runtime_.poll());
      if (end - next >= 2 && U16_IS_LEAD(next[0]) && U16_IS_TRAIL(next[1])) {
        next += 2;
        continue;
      }
      output_.append(Characters(run, next - run));
      if (next != end) write_escape(*next++);
      run = next;
    }
    output_.append(u'"');
    return {};
  }

  void write_escape(char16_t unit) {
    constexpr std::u16string_view meanings = u"\"\\\b\f\n\r\t";
    constexpr std::u16string_view letters = u"\"\\bfnrt";
    output_.append(u'\\');
    if (size_t found = meanings.find(unit); found != meanings.npos) {
      output_.append(letters[found]);
      return;
    }
    output_.append(u'u');
    for (int shift = 12; shift >= 0; shift -= 4) {
      output_.append(u"0123456789abcdef"[unit >> shift & 15]);
    }
  }

  bool is_indented() const { return indent_.length() != 0; }

  [[gnu::noinline]] void start_line() {
    output_.append(u'\n');
    for (size_t i = path_.depth(); i > 0; i--) output_.append(indent_);
  }

  [[gnu::always_inline]] Result<void> start_member(bool is_first) {
    if (HUNCH_UNLIKELY(output_.has_failed())) TRY(output_.finish());
    TRY(runtime_.poll());
    if (!is_first) output_.append(u',');
    if (is_indented()) start_line();
    return {};
  }

  Result<void> write_container(Object* object) {
    if (auto* raw = as_if<RawJson>(object)) {
      output_.append(raw->text);
      return {};
    }
    TRY(runtime_.check_stack());
    if (!path_.enter(object)) return throw_cycle(object);
    bool is_list = is<Array>(object) ||
                   (object->kind() != CellKind::Object && TRY(is_array(runtime_, object)));
    output_.append(is_list ? u'[' : u'{');
    uint32_t start = output_.length();
    Member member = {object, {}, innermost_};
    innermost_ = &member;
    Result<void> written = is_list ? write_elements(member) : write_properties(member);
    innermost_ = member.outer;
    TRY(written);
    path_.leave(object);
    keep_alive(object);
    if (is_indented() && output_.length() != start) start_line();
    output_.append(is_list ? u']' : u'}');
    return {};
  }

  [[gnu::always_inline]] Result<void> write_elements(Member& member) {
    Object* object = member.holder;
    uint64_t length = is<Array>(object) ? as<Array>(object)->length()
                                        : TRY(length_of_array_like(runtime_, object));
    // Each element takes two characters at least.
    if (length > String::max_length) return String::throw_invalid_length(runtime_);
    for (uint32_t i = 0; i < length; i++) {
      TRY(start_member(i == 0));
      member.key = PropertyKey::from_index(i);
      Value element = object->dense_element(i);
      if (HUNCH_UNLIKELY(element.is_hole())) element = TRY(object->get(runtime_, member.key));
      TRY(write_value(TRY(prepare(object, member.key, element))));
    }
    return {};
  }

  // The layout is a snapshot of the keys. Its slots are right while the object keeps its shape.
  [[gnu::always_inline]] Result<void> write_properties(Member& member) {
    Object* object = member.holder;
    if (allowed_names_ != nullptr || !can_walk_shape(object))
      return write_listed_properties(member);
    Shape* shape = object->shape();
    bool is_first = true;
    for (const JsonLayout::Member& property : layouts_.of(shape)->members()) {
      member.key = property.key();
      Value value = HUNCH_LIKELY(object->shape() == shape && !property.is_accessor)
                        ? object->slot(property.location)
                        : TRY(object->get(runtime_, member.key));
      value = TRY(prepare(object, member.key, value));
      if (value.is_undefined()) continue;
      TRY(start_member(std::exchange(is_first, false)));
      if (HUNCH_LIKELY(property.text_length != 0)) {
        output_.append_with(sizeof(property.text), [&](auto* to) {
          copy_fixed<sizeof(property.text)>(property.text, to);
          return to + property.text_length;
        });
      } else {
        TRY(write_name(as<String>(property.name)));
      }
      if (is_indented()) output_.append(u' ');
      TRY(write_value(value));
    }
    keep_alive(shape);
    return {};
  }

  [[gnu::noinline]] Result<void> write_listed_properties(Member& member) {
    Object* object = member.holder;
    std::span<const Value> names = allowed_names_ != nullptr
                                       ? elements_of(allowed_names_)
                                       : TRY(enumerable_own_keys(runtime_, object))->span();
    bool is_first = true;
    for (Value name : names) {
      TRY(runtime_.poll());
      member.key = PropertyKey::from_string(name.as_string());
      Value value = TRY(prepare(object, member.key, TRY(object->get(runtime_, member.key))));
      if (value.is_undefined()) continue;
      TRY(start_member(std::exchange(is_first, false)));
      TRY(write_name(name.as_string()));
      if (is_indented()) output_.append(u' ');
      TRY(write_value(value));
    }
    return {};
  }

  [[gnu::noinline]] Result<void> write_name(String* name) {
    TRY(write_string(name->characters()));
    output_.append(u':');
    return {};
  }

  // Names the properties that lead from the object back to it; of many, only the last few.
  [[gnu::noinline]] Exception throw_cycle(Object* object) {
    constexpr int most_steps = 8;
    std::string path;
    int steps = 0;
    for (const Member* member = innermost_;; member = member->outer) {
      if (++steps > most_steps) {
        path.insert(0, "...");
        break;
      }
      std::string key = member->key.describe();
      path.insert(0, member->key.is_index() ? "[" + key + "]" : "." + key);
      if (member->holder == object) break;
    }
    return throw_type_error(runtime_,
                            "Converting circular structure to JSON: {} contains itself at {}",
                            describe(object), path);
  }

  Member* innermost_ = nullptr;
  Runtime& runtime_;
  JsonLayouts& layouts_;
  StringBuilder output_;
  Value replacer_;
  Array* allowed_names_ = nullptr;
  Characters indent_ = std::string_view("");
  ActivePath path_;
};

}  // namespace

Result<Value> stringify_json(Runtime& runtime, Value value, Value replacer, Value space) {
  return JsonStringifier(runtime).stringify(value, replacer, space);
}

}  // namespace hunch::internal::builtins
