// JSON.stringify.
#include <double-conversion/double-to-string.h>
#include <unicode/utf16.h>

#include <charconv>
#include <cmath>

#include "builtins/active_path.h"
#include "builtins/array/array_like.h"
#include "builtins/json/characters.h"
#include "builtins/json/json.h"
#include "builtins/object/shape_walk.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

class JsonStringifier {
 public:
  explicit JsonStringifier(Runtime& runtime) : runtime_(runtime), output_(runtime) {}

  Result<Value> stringify(Value value, Value replacer, Value space) {
    TRY(use_replacer(replacer));
    TRY(use_space(space));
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
  Result<Value> prepare(Object* holder, PropertyKey key, Value value) {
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

  Result<void> write_value(Value value) {
    if (value.is_object()) return write_container(value.as_object());
    if (value.is_string()) return write_string(TRY(value.as_string()->flat()));
    if (value.is_number()) {
      write_number(value);
    } else if (value.is_boolean()) {
      output_.append(value.is_true() ? "true" : "false");
    } else if (value.is_bigint()) {
      return throw_type_error(runtime_, "Do not know how to serialize a BigInt");
    } else {
      output_.append("null");
    }
    return {};
  }

  void write_number(Value number) {
    char text[32];
    if (number.is_int32()) {
      char* end = std::to_chars(text, std::end(text), number.as_int32()).ptr;
      output_.append(std::string_view(text, end));
    } else if (std::isfinite(number.as_double())) {
      double_conversion::StringBuilder builder(text, sizeof(text));
      double_conversion::DoubleToStringConverter::EcmaScriptConverter().ToShortest(
          number.as_double(), &builder);
      output_.append(std::string_view(builder.Finalize()));
    } else {
      output_.append("null");
    }
  }

  Result<void> write_string(String* string) {
    output_.append(u'"');
    TRY(string->characters().visit([&](auto* next) -> Result<void> {
      auto* end = next + string->length();
      while (true) {
        auto* stop = skip_plain_characters(next, end);
        write_run(next, stop - next);
        if (stop == end) return {};
        TRY(runtime_.poll());
        write_escape(*stop);
        next = stop + 1;
      }
    }));
    output_.append(u'"');
    return {};
  }

  void write_run(const uint8_t* text, uint32_t length) { output_.append(Characters(text, length)); }

  // A lone surrogate is escaped, so that the output is valid Unicode.
  void write_run(const char16_t* text, uint32_t length) {
    uint32_t start = 0;
    for (uint32_t i = 0; i < length; i++) {
      if (!U16_IS_SURROGATE(text[i])) continue;
      if (U16_IS_LEAD(text[i]) && i + 1 < length && U16_IS_TRAIL(text[i + 1])) {
        i++;
        continue;
      }
      output_.append(Characters(text + start, i - start));
      write_escape(text[i]);
      start = i + 1;
    }
    output_.append(Characters(text + start, length - start));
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

  void start_line() {
    if (indent_.length() == 0) return;
    output_.append(u'\n');
    for (size_t i = path_.depth(); i > 0; i--) output_.append(indent_);
  }

  Result<void> start_member(bool is_first) {
    if (HUNCH_UNLIKELY(output_.has_failed())) TRY(output_.finish());
    TRY(runtime_.poll());
    if (!is_first) output_.append(u',');
    start_line();
    return {};
  }

  Result<void> write_container(Object* object) {
    if (auto* raw = as_if<RawJson>(object)) {
      output_.append(raw->text);
      return {};
    }
    TRY(runtime_.check_stack());
    TRY(runtime_.poll());
    if (!path_.enter(object)) return throw_cycle(object);
    bool is_list = TRY(is_array(runtime_, object));
    output_.append(is_list ? u'[' : u'{');
    uint32_t start = output_.length();

    Member member = {object, {}, innermost_};
    innermost_ = &member;
    Result<void> written = is_list ? write_elements(object) : write_properties(object);
    innermost_ = member.outer;
    TRY(written);
    path_.leave(object);
    keep_alive(object);

    if (output_.length() != start) start_line();
    output_.append(is_list ? u']' : u'}');
    return {};
  }

  Result<void> write_elements(Object* object) {
    ArrayLike array = TRY(ArrayLike::from(runtime_, object));
    // Each element takes two characters at least.
    if (array.length > String::max_length) return String::throw_invalid_length(runtime_);
    for (uint32_t i = 0; i < array.length; i++) {
      TRY(start_member(i == 0));
      Value element = TRY(array.get(i));
      innermost_->key = PropertyKey::from_index(i);
      TRY(write_value(TRY(prepare(object, PropertyKey::from_index(i), element))));
    }
    return {};
  }

  Result<void> write_properties(Object* object) {
    uint32_t start = output_.length();
    if (allowed_names_ == nullptr && can_walk_shape(object)) {
      Shape* shape = object->shape();
      for (const PropertyEntry& entry : shape->properties()) {
        if ((entry.attributes & Enumerable) == 0 || entry.key().is_symbol()) continue;
        TRY(write_property(object, entry.key(), read_entry(object, shape, entry), start));
      }
      return {};
    }
    std::span<const Value> names = allowed_names_ != nullptr
                                       ? elements_of(allowed_names_)
                                       : TRY(enumerable_own_keys(runtime_, object))->span();
    for (Value name : names) {
      TRY(runtime_.poll());
      TRY(write_property(object, PropertyKey::from_string(name.as_string()), Value::hole(), start));
    }
    return {};
  }

  // The value is the hole if it is yet to be read. The object's members begin at `start`.
  Result<void> write_property(Object* object, PropertyKey key, Value value, uint32_t start) {
    if (value.is_hole()) value = TRY(object->get(runtime_, key));
    value = TRY(prepare(object, key, value));
    if (value.is_undefined()) return {};
    TRY(start_member(output_.length() == start));
    TRY(write_string(key.to_value(runtime_).as_string()));
    output_.append(u':');
    if (indent_.length() != 0) output_.append(u' ');
    innermost_->key = key;
    return write_value(value);
  }

  // Names the properties that lead from the object back to it; of many, only the last few.
  Exception throw_cycle(Object* object) {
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

  // What is being written, in each of the containers around it.
  struct Member {
    Object* holder;
    PropertyKey key;
    Member* outer;
  };

  Member* innermost_ = nullptr;
  Runtime& runtime_;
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
