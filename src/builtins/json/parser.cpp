// The JSON parser.
//
// The members of an array or an object wait on a stack until it ends, so that it is allocated once
// and at its exact size. Objects repeat, so one is expected to go on like the last that began with
// the same name. For the others, a small cache spares most names the table of atoms.
#include <algorithm>

#include "base/ascii.h"
#include "builtins/builtin.h"
#include "builtins/json/characters.h"
#include "builtins/json/json.h"
#include "builtins/json/layouts.h"
#include "runtime/long_work.h"
#include "runtime/objects/named_properties.h"
#include "runtime/values/number_text.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

// It lives on the stack, where the collector sees its lists. With `keeps_records`, each value that
// is parsed is a `ParseRecord`.
template <typename Char>
class JsonParser {
 public:
  JsonParser(Runtime& runtime, const Char* text, uint32_t length, bool keeps_records)
      : runtime_(runtime),
        layouts_(runtime.service<JsonLayouts>()),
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

  [[gnu::always_inline]] int skip_white_space() {
    return HUNCH_LIKELY(next_ != end_ && *next_ > ' ') ? *next_ : skip_some_white_space();
  }

  [[gnu::noinline]] int skip_some_white_space() {
    if (end_ - next_ > 1 && next_[0] == ' ' && next_[1] > ' ') return *++next_;
    skip_run([](Char unit) { return unit == ' ' || unit == '\n' || unit == '\r' || unit == '\t'; });
    return peek();
  }

  [[gnu::always_inline]] bool accept(char punctuator) {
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

  [[gnu::always_inline]] Result<Value> parse_value() {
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
        if (peek() != '-' && !is_ascii_digit(peek())) return fail_on_token();
        Value number = try_parse_short_number();
        return number.is_hole() ? parse_any_number() : number;
    }
  }

  Result<Value> parse_word(std::string_view word, Value value) {
    for (char letter : word) {
      if (peek() != letter) return fail_on_token();
      next_++;
    }
    return value;
  }

  // False if there are none.
  bool skip_digits() {
    const Char* start = next_;
    // This much holds the digits of nearly any number, and needs no poll.
    const Char* near_end = next_ + std::min<size_t>(end_ - next_, 2 * simd::lane_count<Char>);
    next_ = simd::find(next_, near_end, [](auto units) { return units - '0' > 9; });
    if (next_ == near_end) skip_run([](Char unit) { return is_ascii_digit(unit); });
    return next_ != start;
  }

  // Those of a few digits, with no exponent. The hole for any other, and for what is wrong.
  Value try_parse_short_number() {
    constexpr ptrdiff_t most_digits = 15;
    bool is_negative = *next_ == '-';
    const Char* first = next_ + is_negative;
    const Char* limit = first + std::min(end_ - first, most_digits);
    const Char* next = first;
    int64_t significand = 0;
    auto read = [&] {
      for (; next != limit && is_ascii_digit(*next); next++)
        significand = significand * 10 + *next - '0';
    };
    read();
    if (next == first || (*first == '0' && next - first > 1)) return Value::hole();
    ptrdiff_t fraction_digits = 0;
    if (next != limit && *next == '.') {
      const Char* fraction = ++next;
      read();
      fraction_digits = next - fraction;
      if (fraction_digits == 0) return Value::hole();
    }
    if (next != end_ && (next == limit || (*next | 0x20) == 'e')) return Value::hole();
    next_ = next;
    if (fraction_digits == 0 && significand != 0) {
      return Value::integer(is_negative ? -significand : significand);
    }
    // Both operands are exact, so the one rounding is the right one.
    static constexpr double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                        1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    double magnitude = static_cast<double>(significand) / powers[fraction_digits];
    return Value::number(is_negative ? -magnitude : magnitude);
  }

  [[gnu::noinline]] Result<Value> parse_any_number() {
    const Char* start = next_;
    if (peek() == '-') next_++;
    if (peek() == '0') {
      next_++;
    } else if (!skip_digits()) {
      return fail("No number after minus sign in JSON");
    }
    if (peek() == '.') {
      next_++;
      if (!skip_digits()) return fail("Unterminated fractional number in JSON");
    }
    if (peek() == 'e' || peek() == 'E') {
      next_++;
      if (peek() == '+' || peek() == '-') next_++;
      if (!skip_digits()) return fail("Exponent part is missing a number in JSON");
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
      if (!is_ascii_digit(peek()) && (letter < 'a' || letter > 'f')) {
        return fail("Bad Unicode escape in JSON");
      }
      unit = unit * 16 + (is_ascii_digit(peek()) ? peek() - '0' : letter - 'a' + 10);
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
    if (HUNCH_UNLIKELY(length > Heap::largest_inline_size))
      return PropertyKey::from_string(TRY(String::try_create(runtime_, run)));
    size_t hash = length * 5 + text[0] * 3 + text[length / 2] * 29 + text[length - 1] * 11;
    String*& cached = layouts_.recent_name(hash);
    if (cached != nullptr && cached->length() == length) {
      Characters known = cached->characters();
      bool is_same = sizeof(Char) == 1 && !known.is_wide()
                         ? equal_bytes(known.narrow(), text, length)
                         : known == run;
      if (is_same) return PropertyKey::from_name(cached);
    }

    PropertyKey key = PropertyKey::from_string(String::intern(runtime_, run));
    if (!key.is_index()) cached = as<String>(key.name());
    return key;
  }

  [[gnu::noinline]] Result<Value> parse_array() {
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

  // With its colon.
  Result<PropertyKey> parse_name() {
    if (skip_white_space() != '"') return fail("Expected double-quoted property name in JSON");
    PropertyKey key = TRY(parse_key());
    if (!accept(':')) return fail("Expected ':' after property name in JSON");
    return key;
  }

  bool is_at(const JsonLayout::Member& member) const {
    size_t room = end_ - next_;
    if constexpr (sizeof(Char) == 1) {
      if (HUNCH_LIKELY(room >= sizeof(member.text))) {
        auto agreeing = [&](size_t offset) {
          return simd::byte_mask(simd::load(next_ + offset) == simd::load(member.text + offset));
        };
        return std::countr_one(agreeing(0) | agreeing(16) << 16) >= member.text_length;
      }
    }
    return room >= member.text_length &&
           Characters(next_, member.text_length) == Characters(member.text, member.text_length);
  }

  // Passes a comma, this name and a colon, or else nothing.
  [[gnu::always_inline]] bool accept_name(const JsonLayout::Member& member) {
    const Char* start = next_;
    if (member.text_length != 0 && accept(',') && skip_white_space() == '"' && is_at(member)) {
      next_ += member.text_length;
      return true;
    }
    next_ = start;
    return false;
  }

  [[gnu::noinline]] Result<Value> parse_object() {
    TRY(runtime_.check_stack());
    next_++;
    if (accept('}')) return Object::create(runtime_);
    uint32_t first_value = values_.size();
    PropertyKey first_name = TRY(parse_name());
    TRY(values_.append(TRY(parse_member())));

    JsonLayout* layout =
        first_name.is_index() ? nullptr : layouts_.expected_after(first_name.name());
    if (layout == nullptr || layout->shape->prototype() != object_prototype()) {
      return finish_object(first_name, {}, first_value);
    }
    Shape* shape = layout->shape;
    std::span<const JsonLayout::Member> expected = layout->members().subspan(1);
    size_t count = 0;
    for (; count < expected.size() && accept_name(expected[count]); count++) {
      TRY(values_.append(TRY(parse_member())));
    }
    Result<Value> object = count == expected.size() && accept('}')
                               ? Result<Value>(take_values(shape, first_value))
                               : finish_object(first_name, expected.first(count), first_value);
    keep_alive(shape);
    return object;
  }

  // Goes on from the members that have been read, whatever the others are.
  [[gnu::noinline]] Result<Value> finish_object(PropertyKey first_name,
                                                std::span<const JsonLayout::Member> later_names,
                                                uint32_t first_value) {
    uint32_t first_key = keys_.size();
    TRY(keys_.append(first_name));
    for (const JsonLayout::Member& member : later_names) TRY(keys_.append(member.key()));
    while (accept(',')) {
      TRY(keys_.append(TRY(parse_name())));
      TRY(values_.append(TRY(parse_member())));
    }
    if (!accept('}')) return fail("Expected ',' or '}' after property value in JSON");
    std::span<const PropertyKey> keys = keys_.span().subspan(first_key);
    keys_.truncate(first_key);
    if (Shape* shape = shape_for(keys)) return take_values(shape, first_value);

    Object* object = Object::create(runtime_);
    for (uint32_t i = 0; i < keys.size(); i++) {
      TRY(runtime_.poll());
      TRY(object->create_data_property(runtime_, keys[i], values_[first_value + i]));
    }
    values_.truncate(first_value);
    return object;
  }

  Object* object_prototype() const { return intrinsic(runtime_, Intrinsic::ObjectPrototype); }

  // With every key in an inline slot. Null if there are too many, an index or a repeat, or if
  // objects begin in too many ways.
  Shape* shape_for(std::span<const PropertyKey> keys) {
    if (keys.size() > Shape::max_inline_slots) return nullptr;
    Shape* shape =
        Shape::root(runtime_, object_prototype(), CellKind::Object, sizeof(Object), keys.size());
    bool is_new = false;
    for (auto key = keys.begin(); key != keys.end(); ++key) {
      if (key->is_index()) return nullptr;
      Shape* known = shape->find_transition(*key);
      is_new = known == nullptr;
      if (is_new &&
          (NamedProperties::is_crowded(shape) || std::find(keys.begin(), key, *key) != key))
        return nullptr;
      shape = is_new ? shape->with_property(*key) : known;
    }
    // A layout for a shape that never comes again would be wasted.
    if (!is_new) layouts_.expect(layouts_.of(shape));
    return shape;
  }

  Object* take_values(Shape* shape, uint32_t first_value) {
    auto* object = make_object<Object>(runtime_, shape);
    uint32_t offset = sizeof(Object);
    for (Value value : values_.span().subspan(first_value)) {
      object->set_slot(SlotLocation::in_object(offset), value);
      offset += sizeof(Value);
    }
    values_.truncate(first_value);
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
  JsonLayouts& layouts_;
  const Char* const begin_;
  const Char* next_;
  const Char* const end_;
  const bool keeps_records_;
  KeyList keys_;
  ValueList values_;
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
