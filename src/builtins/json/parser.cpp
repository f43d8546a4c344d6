// The JSON parser.
//
// The members of an array or an object wait on a stack until it ends, so that it is allocated once
// and at its exact size. Keys repeat, so a small cache spares most of them the table of atoms.
#include <algorithm>

#include "builtins/builtin.h"
#include "builtins/json/characters.h"
#include "builtins/json/json.h"
#include "runtime/long_work.h"
#include "runtime/values/number_text.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

constexpr bool is_digit(int unit) { return unit >= '0' && unit <= '9'; }

// It lives on the stack, where the collector sees its caches. With `keeps_records`, each value that
// is parsed is a `ParseRecord`.
template <typename Char>
class JsonParser {
 public:
  JsonParser(Runtime& runtime, const Char* text, uint32_t length, bool keeps_records)
      : runtime_(runtime),
        begin_(text),
        next_(text),
        end_(text + length),
        keeps_records_(keeps_records),
        keys_(runtime),
        values_(runtime) {}

  Result<Value> parse() {
    Value value = TRY(parse_member());
    if (skip_white_space() != end_of_text) {
      return fail("Unexpected non-whitespace character after JSON");
    }
    return value;
  }

 private:
  static constexpr int end_of_text = -1;
  static constexpr size_t key_cache_size = 128;

  int peek() const { return next_ != end_ ? *next_ : end_of_text; }

  // A script that must stop sees the text end in a long run; `run_parser` then polls.
  template <typename Test>
  void skip_run(Test test) {
    for (const Char* next = next_;;) {
      const Char* piece_end = next + std::min<size_t>(end_ - next, items_in_piece);
      while (next != piece_end && test(*next)) next++;
      next_ = next;
      if (HUNCH_LIKELY(next != piece_end || next == end_)) return;
      if (runtime_.limits().must_stop()) next = end_;
    }
  }

  int skip_white_space() {
    if (next_ != end_ && *next_ > ' ') return *next_;
    skip_run([](Char unit) { return unit == ' ' || unit == '\n' || unit == '\r' || unit == '\t'; });
    return peek();
  }

  bool accept(char punctuator) {
    if (skip_white_space() != punctuator) return false;
    next_++;
    return true;
  }

  Result<Value> parse_member() {
    TRY(runtime_.poll());
    skip_white_space();
    const Char* start = next_;
    Value value = TRY(parse_value());
    if (HUNCH_LIKELY(!keeps_records_)) return value;
    return make_record(value, start);
  }

  Result<Value> parse_value() {
    switch (peek()) {
      case '{':
        return parse_object();
      case '[':
        return parse_array();
      case '"':
        return parse_string();
      case 't':
        return parse_word("true", Value::boolean(true));
      case 'f':
        return parse_word("false", Value::boolean(false));
      case 'n':
        return parse_word("null", Value::null());
      default:
        if (peek() == '-' || is_digit(peek())) return parse_number();
        return fail_on_token();
    }
  }

  Result<Value> parse_word(std::string_view word, Value value) {
    for (char letter : word) {
      if (peek() != letter) return fail_on_token();
      next_++;
    }
    return value;
  }

  // Appends them to `significand`, which wraps, and returns how many there were.
  size_t read_digits(uint64_t& significand) {
    const Char* start = next_;
    skip_run([&](Char unit) {
      if (is_digit(unit)) significand = significand * 10 + (unit - '0');
      return is_digit(unit);
    });
    return next_ - start;
  }

  Result<Value> parse_number() {
    const Char* start = next_;
    bool is_negative = *next_ == '-';
    if (is_negative) next_++;
    uint64_t significand = 0;
    size_t whole_digits = 1;
    if (peek() == '0') {
      next_++;
    } else if ((whole_digits = read_digits(significand)) == 0) {
      return fail("No number after minus sign in JSON");
    }
    size_t fraction_digits = 0;
    if (peek() == '.') {
      next_++;
      fraction_digits = read_digits(significand);
      if (fraction_digits == 0) return fail("Unterminated fractional number in JSON");
    }
    if (peek() == 'e' || peek() == 'E') {
      next_++;
      if (peek() == '+' || peek() == '-') next_++;
      if (read_digits(significand) == 0) return fail("Exponent part is missing a number in JSON");
    } else if (whole_digits + fraction_digits <= 15) {
      // Both operands are exact, so the one rounding is the right one.
      static constexpr double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                          1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
      double magnitude = static_cast<double>(significand) / powers[fraction_digits];
      return Value::number(is_negative ? -magnitude : magnitude);
    }
    return Value::number(
        TRY(parse_decimal_prefix(runtime_, Characters(start, next_ - start))).value);
  }

  // From the opening quote, or the end of an escape, to the next character that is not plain.
  Characters read_plain_run() {
    const Char* start = next_;
    next_ = skip_plain_characters(start, end_);
    return Characters(start, next_ - start);
  }

  Result<String*> parse_string() {
    next_++;
    Characters run = read_plain_run();
    if (peek() != '"') return parse_escaped_string(run);
    next_++;
    return String::try_create(runtime_, run);
  }

  [[gnu::noinline]] Result<String*> parse_escaped_string(Characters first_run) {
    StringBuilder builder(runtime_);
    builder.append(first_run);
    while (peek() == '\\') {
      TRY(runtime_.poll());
      next_++;
      builder.append(TRY(parse_escape()));
      builder.append(read_plain_run());
    }
    if (peek() == end_of_text) return fail("Unterminated string in JSON");
    if (peek() != '"') return fail("Bad control character in string literal in JSON");
    next_++;
    return builder.finish();
  }

  Result<char16_t> parse_escape() {
    constexpr std::u16string_view letters = u"\"\\/bfnrt";
    constexpr std::u16string_view meanings = u"\"\\/\b\f\n\r\t";
    size_t found = letters.find(static_cast<char16_t>(peek()));
    if (found == letters.npos && peek() != 'u') return fail("Bad escaped character in JSON");
    next_++;
    if (found != letters.npos) return meanings[found];

    char16_t unit = 0;
    for (int i = 0; i < 4; i++, next_++) {
      int letter = peek() | 0x20;
      if (!is_digit(peek()) && (letter < 'a' || letter > 'f')) {
        return fail("Bad Unicode escape in JSON");
      }
      unit = unit * 16 + (is_digit(peek()) ? peek() - '0' : letter - 'a' + 10);
    }
    return unit;
  }

  Result<PropertyKey> parse_key() {
    next_++;
    const Char* text = next_;
    Characters run = read_plain_run();
    if (peek() != '"') return PropertyKey::from_string(TRY(parse_escaped_string(run)));
    next_++;

    uint32_t length = run.length();
    if (length == 0) return runtime_.names.empty;
    size_t hash = length * 5 + text[0] * 3 + text[length / 2] * 29 + text[length - 1] * 11;
    String*& cached = key_cache_[hash % key_cache_size];
    if (cached != nullptr && cached->length() == length &&
        cached->characters().visit(
            [&](auto* known) { return std::equal(text, text + length, known); })) {
      return PropertyKey::from_name(cached);
    }
    PropertyKey key = PropertyKey::from_string(String::intern(runtime_, run));
    if (!key.is_index()) cached = as<String>(key.name());
    return key;
  }

  Result<Value> parse_array() {
    TRY(runtime_.check_stack());
    next_++;
    uint32_t first = values_.size();
    if (!accept(']')) {
      do {
        TRY(values_.append(TRY(parse_member())));
      } while (accept(','));
      if (!accept(']')) return fail("Expected ',' or ']' after array element in JSON");
    }
    Array* array = TRY(Array::create(runtime_, values_.span().subspan(first)));
    values_.truncate(first);
    return array;
  }

  Result<Value> parse_object() {
    TRY(runtime_.check_stack());
    next_++;
    if (accept('}')) return Object::create(runtime_);
    uint32_t first_key = keys_.size();
    uint32_t first_value = values_.size();
    do {
      if (skip_white_space() != '"') return fail("Expected double-quoted property name in JSON");
      TRY(keys_.append(TRY(parse_key())));
      if (!accept(':')) return fail("Expected ':' after property name in JSON");
      TRY(values_.append(TRY(parse_member())));
    } while (accept(','));
    if (!accept('}')) return fail("Expected ',' or '}' after property value in JSON");

    Object* object =
        TRY(build_object(keys_.span().subspan(first_key), values_.span().subspan(first_value)));
    keys_.truncate(first_key);
    values_.truncate(first_value);
    return object;
  }

  // With every key in an inline slot. Null if there are too many, or an index, or a repeat.
  Shape* shape_for(std::span<const PropertyKey> keys) {
    if (keys.size() > Shape::max_inline_slots) return nullptr;
    Shape*& root = root_shapes_[keys.size()];
    if (root == nullptr) {
      root = Shape::root(runtime_, intrinsic(runtime_, Intrinsic::ObjectPrototype),
                         CellKind::Object, sizeof(Object), keys.size());
    }
    Shape* shape = root;
    for (auto key = keys.begin(); key != keys.end(); ++key) {
      if (key->is_index()) return nullptr;
      Shape* known = shape->find_transition(*key);
      if (known == nullptr && std::find(keys.begin(), key, *key) != key) return nullptr;
      shape = known != nullptr ? known : shape->with_property(*key);
    }
    return shape;
  }

  Result<Object*> build_object(std::span<const PropertyKey> keys, std::span<const Value> values) {
    if (Shape* shape = shape_for(keys)) {
      auto* object = make_object<Object>(runtime_, shape);
      for (uint32_t i = 0; i < values.size(); i++) {
        object->set_slot(shape->location_of_slot(i), values[i]);
      }
      return object;
    }
    Object* object = Object::create(runtime_);
    for (size_t i = 0; i < keys.size(); i++) {
      TRY(object->create_data_property(runtime_, keys[i], values[i]));
    }
    return object;
  }

  // An array or an object comes filled with records, and is copied with their values.
  [[gnu::noinline]] Result<Value> make_record(Value parsed, const Char* start) {
    auto* children = parsed.as_if<Object>();
    if (children != nullptr) {
      Object* copy = is<Array>(children) ? Array::create(runtime_) : Object::create(runtime_);
      KeyList keys(runtime_);
      TRY(children->own_keys(runtime_, keys));
      for (PropertyKey key : keys) {
        if (is<Array>(children) && !key.is_index()) continue;
        auto* record = static_cast<ParseRecord*>(TRY(children->get(runtime_, key)).as_cell());
        TRY(copy->create_data_property(runtime_, key, record->value));
      }
      parsed = copy;
    }
    return make<ParseRecord>(runtime_, parsed, children, start - begin_, next_ - begin_);
  }

  [[gnu::noinline]] Exception fail(std::string_view problem) {
    const Char* line_start = next_;
    while (line_start != begin_ && line_start[-1] != '\n') line_start--;
    return throw_syntax_error(runtime_, "{} at position {} (line {} column {})", problem,
                              next_ - begin_, std::count(begin_, next_, '\n') + 1,
                              next_ - line_start + 1);
  }

  [[gnu::noinline]] Exception fail_on_token() {
    if (next_ == end_) return throw_syntax_error(runtime_, "Unexpected end of JSON input");
    std::string token = String::from_code_unit(runtime_, *next_)->to_utf8();
    return fail("Unexpected token '" + token + "' in JSON");
  }

  Runtime& runtime_;
  const Char* const begin_;
  const Char* next_;
  const Char* const end_;
  const bool keeps_records_;
  KeyList keys_;
  ValueList values_;
  String* key_cache_[key_cache_size] = {};
  Shape* root_shapes_[Shape::max_inline_slots + 1] = {};  // by the number of inline slots
};

Result<Value> run_parser(Runtime& runtime, String* text, bool keeps_records) {
  Result<Value> result = text->characters().visit([&](auto* characters) {
    return JsonParser(runtime, characters, text->length(), keeps_records).parse();
  });
  keep_alive(text);
  TRY(runtime.poll_for_stop());
  return result;
}

}  // namespace

Result<Value> parse_json(Runtime& runtime, String* text) {
  return run_parser(runtime, text, false);
}

Result<ParseRecord*> parse_json_with_records(Runtime& runtime, String* text) {
  return static_cast<ParseRecord*>(TRY(run_parser(runtime, text, true)).as_cell());
}

}  // namespace hunch::internal::builtins
