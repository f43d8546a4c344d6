// Intl.Segmenter, its segments and their iterator.
#include <unicode/brkiter.h>
#include <unicode/uchar.h>
#include <unicode/uchriter.h>

#include "builtins/intl/formatter.h"
#include "runtime/iteration.h"

namespace hunch::internal::builtins {
namespace intl {
namespace {

// ICU cannot be interrupted, and one segment may be the whole of a text. So a long text seems to
// consist of line breaks once the script is to stop.
constexpr uint32_t longest_unwatched_text = 100'000;

// Having gone back, ICU comes forward again whatever it finds, so it must not go back far. What
// lies before `start` seems to be line breaks too.
struct Fence {
  int32_t start = 0;
  bool was_met = false;
};

class WatchedText final : public icu::UCharCharacterIterator {
 public:
  WatchedText(const Limits& limits, Fence& fence, Characters text)
      : UCharCharacterIterator(text.wide(), text.length()), limits_(limits), fence_(fence) {}

  WatchedText* clone() const override { return new WatchedText(*this); }
  char16_t nextPostInc() override {
    bool is_fenced_off = getIndex() < fence_.start;
    fence_.was_met |= is_fenced_off;
    char16_t unit = UCharCharacterIterator::nextPostInc();
    return is_fenced_off || limits_.must_stop() ? u'\n' : unit;
  }

 private:
  const Limits& limits_;
  Fence& fence_;
};

// For scripts without spaces, ICU searches a dictionary over a whole run of letters in one step.
Result<void> check_letter_runs(Runtime& runtime, Characters text) {
  constexpr char16_t first_such_letter = 0xe00;
  if (!text.is_wide() || text.length() <= longest_unwatched_text) return {};
  for (uint32_t index = 0, run = 0; index < text.length(); index++) {
    TRY(runtime.poll());
    char16_t unit = text[index];
    run = unit < first_such_letter || u_ispunct(unit) || u_isspace(unit) ? 0 : run + 1;
    if (run > longest_unwatched_text) {
      return throw_range_error(runtime, "More than {} letters in a row", longest_unwatched_text);
    }
  }
  return {};
}

class Segmenter : public Formatter {
 public:
  static constexpr Intrinsic prototype = Intrinsic::SegmenterPrototype;
  static constexpr size_t footprint = 24 << 10;

  static Result<Segmenter*> create(Runtime& runtime, Value locales, Value given) {
    OptionReader options(runtime);
    TRY(options.open(locales, given, OptionReader::Primitives::Refused));
    std::string_view granularity =
        TRY(options.choice("granularity", {"grapheme", "word", "sentence"}, "grapheme"));
    return find_or_build<Segmenter>(runtime, options.key(), [&](Segmenter& segmenter) {
      ResolvedLocale locale(options.locale());
      segmenter.resolved.add_text("locale", locale.tag());
      segmenter.resolved.add_text("granularity", granularity);
      segmenter.finds_graphemes = granularity == "grapheme";
      segmenter.finds_words = granularity == "word";
      auto open = segmenter.finds_graphemes ? icu::BreakIterator::createCharacterInstance
                  : segmenter.finds_words   ? icu::BreakIterator::createWordInstance
                                            : icu::BreakIterator::createSentenceInstance;
      UErrorCode status = U_ZERO_ERROR;
      segmenter.breaks.reset(open(locale.to_icu(), status));
      return check(runtime, status);
    });
  }

  bool finds_graphemes = false;
  bool finds_words = false;
  // All its texts take turns with this. It points into the last, which may be dead by now, so that
  // is known by a number.
  std::unique_ptr<icu::BreakIterator> breaks;
  int64_t current_text = 0;
  int64_t text_count = 0;
  Fence fence;
};

class Segments : public IntlObject {
 public:
  Segments(Shape* shape, Segmenter* segmenter, String* text)
      : IntlObject(shape, Intrinsic::SegmentsPrototype, segmenter),
        text_(text),
        number_(Value::integer(++segmenter->text_count)) {}

  uint32_t length() const { return text_->length(); }

  // The segment that starts here, which then gives way to the start of the next.
  Result<Value> take(Runtime& runtime, uint32_t& position) {
    uint32_t start = position;
    if (is_lone_character(start)) return describe_segment(runtime, start, ++position, false);
    icu::BreakIterator* breaks = TRY(prepare(runtime));
    bool is_in_place = breaks->current() == static_cast<int32_t>(start);
    int32_t end = is_in_place ? breaks->next() : breaks->following(start);
    TRY(check_for_stop(runtime));
    position = end;
    return describe_segment(runtime, start, end, breaks->getRuleStatus() >= UBRK_WORD_NONE_LIMIT);
  }

  Result<Value> containing(Runtime& runtime, uint32_t position) {
    if (position < last_start_ || position >= last_end_) {
      if (!TRY(find_nearby(runtime, position))) TRY(find_from_start(runtime, position));
    }
    return describe_segment(runtime, last_start_, last_end_, last_is_word_);
  }

 private:
  // False if ICU would have to go back too far.
  Result<bool> find_nearby(Runtime& runtime, uint32_t position) {
    constexpr int32_t reach = 1 << 20;
    icu::BreakIterator* breaks = TRY(prepare(runtime));
    segmenter()->fence = {static_cast<int32_t>(position) - reach};
    int32_t end = breaks->following(position);
    bool is_word = breaks->getRuleStatus() >= UBRK_WORD_NONE_LIMIT;
    int32_t start = breaks->previous();
    bool is_right = !std::exchange(segmenter()->fence, {}).was_met;
    if (!is_right) segmenter()->current_text = 0;
    TRY(check_for_stop(runtime));
    if (is_right) remember(start, end, is_word);
    return is_right;
  }

  Result<void> find_from_start(Runtime& runtime, uint32_t position) {
    icu::BreakIterator* breaks = TRY(prepare(runtime));
    for (uint32_t start = breaks->first();;) {
      uint32_t end = breaks->next();
      TRY(check_for_stop(runtime));
      if (end > position) {
        remember(start, end, breaks->getRuleStatus() >= UBRK_WORD_NONE_LIMIT);
        return {};
      }
      start = end;
    }
  }

  void remember(uint32_t start, uint32_t end, bool is_word) {
    last_start_ = start;
    last_end_ = end;
    last_is_word_ = is_word;
  }

  Segmenter* segmenter() const { return static_cast<Segmenter*>(formatter); }

  // Below the combining marks, only CR and LF join into one grapheme.
  bool is_lone_character(uint32_t start) const {
    constexpr char16_t first_mark = 0x300;
    Characters text = text_->characters();
    return segmenter()->finds_graphemes && text[start] < first_mark && text[start] != '\r' &&
           (start + 1 == text.length() || text[start + 1] < first_mark);
  }

  Result<icu::BreakIterator*> prepare(Runtime& runtime) {
    icu::BreakIterator* breaks = segmenter()->breaks.get();
    auto number = static_cast<int64_t>(number_.as_number());
    if (segmenter()->current_text == number) return breaks;
    if (!wide_text_ && !text_->is_wide()) {
      char16_t* units;
      wide_text_.set(this, TRY(String::allocate_wide(runtime, length(), units)));
      text_->characters().copy_to(units);
    }
    Characters text = (wide_text_ ? wide_text_.get() : text_)->characters();
    UErrorCode status = U_ZERO_ERROR;
    if (length() > longest_unwatched_text) {
      breaks->adoptText(new WatchedText(runtime.limits(), segmenter()->fence, text));
    } else {
      UText view = UTEXT_INITIALIZER;
      breaks->setText(utext_openUChars(&view, text.wide(), length(), &status), status);
      utext_close(&view);
    }
    TRY(check(runtime, status));
    segmenter()->current_text = number;
    return breaks;
  }

  // What ICU has seen of a watched text is then false, and must be forgotten.
  Result<void> check_for_stop(Runtime& runtime) const {
    Result<void> result = runtime.poll_for_stop();
    if (result.threw()) segmenter()->current_text = 0;
    return result;
  }

  Shape* segment_shape(Runtime& runtime) {
    Shape* shape = runtime.realm().object_shape;
    if (segment_shape_ && segment_shape_->prototype() == shape->prototype()) return segment_shape_;
    shape = Shape::root(runtime, shape->prototype(), CellKind::Object, sizeof(Object), 4);
    for (const char* name : {"segment", "index", "input"}) {
      shape = shape->with_property(PropertyKey::from_ascii(runtime, name));
    }
    if (segmenter()->finds_words) {
      shape = shape->with_property(PropertyKey::from_ascii(runtime, "isWordLike"));
    }
    segment_shape_.set(this, shape);
    return shape;
  }

  Value describe_segment(Runtime& runtime, uint32_t start, uint32_t end, bool is_word) {
    Value values[] = {text_->substring(start, end), Value::integer(start), text_,
                      Value::boolean(is_word)};
    Shape* shape = segment_shape(runtime);
    auto* segment = make_object<Object>(runtime, shape);
    for (uint32_t i = 0; i < (segmenter()->finds_words ? 4 : 3); i++) {
      segment->set_slot(shape->location_of_slot(i), values[i]);
    }
    return segment;
  }

  String* const text_;  // flat
  const Value number_;
  Field<Shape*> segment_shape_;
  Field<String*> wide_text_;  // a copy for ICU, if the text is narrow
  // What `containing` last found. Two offsets in one word could look like a pointer.
  uint64_t last_start_ = 0;
  uint64_t last_end_ = 0;
  bool last_is_word_ = false;
};

class SegmentIterator : public IntlObject {
 public:
  SegmentIterator(Shape* shape, Segments* own_segments)
      : IntlObject(shape, Intrinsic::SegmentIteratorPrototype, nullptr), segments(own_segments) {}

  Segments* const segments;
  uint32_t position = 0;
};

template <typename T>
Result<T*> this_object(Runtime& runtime, const Call& call, Intrinsic prototype) {
  if (auto* object = IntlObject::from(call.this_value, prototype)) return static_cast<T*>(object);
  return throw_incompatible_receiver(runtime, call);
}

Result<Value> segment(Runtime& runtime, const Call& call) {
  Segmenter* segmenter = TRY(this_formatter<Segmenter>(runtime, call));
  String* text = TRY(to_string(runtime, call[0]));
  if (segmenter->finds_words) TRY(check_letter_runs(runtime, text->characters()));
  Object* prototype = late_intrinsic(runtime, &runtime.realm(), Intrinsic::SegmentsPrototype);
  return make_object<Segments>(runtime, prototype, segmenter, text);
}

Result<Value> containing(Runtime& runtime, const Call& call) {
  auto* segments = TRY(this_object<Segments>(runtime, call, Intrinsic::SegmentsPrototype));
  double position = TRY(to_integer_or_infinity(runtime, call[0]));
  if (position < 0 || position >= segments->length()) return Value();
  return segments->containing(runtime, static_cast<uint32_t>(position));
}

Result<Value> iterate(Runtime& runtime, const Call& call) {
  auto* segments = TRY(this_object<Segments>(runtime, call, Intrinsic::SegmentsPrototype));
  Object* prototype =
      late_intrinsic(runtime, &runtime.realm(), Intrinsic::SegmentIteratorPrototype);
  return make_object<SegmentIterator>(runtime, prototype, segments);
}

Result<Value> next(Runtime& runtime, const Call& call) {
  auto* iterator =
      TRY(this_object<SegmentIterator>(runtime, call, Intrinsic::SegmentIteratorPrototype));
  bool is_done = iterator->position == iterator->segments->length();
  Value segment = is_done ? Value() : TRY(iterator->segments->take(runtime, iterator->position));
  return create_iterator_result(runtime, segment, is_done);
}

constexpr PropertySpec segments_methods[] = {
    method("containing", 1, containing),
    method("@@iterator", 0, iterate),
};
constexpr PropertySpec iterator_methods[] = {
    method("next", 0, next),
    to_string_tag("Segmenter String Iterator"),
};

}  // namespace
}  // namespace intl

HUNCH_INTL_CLASS(Segmenter, segmenter, 0, construct_only, method("segment", 1, intl::segment));
constinit const BuiltinObject segments_prototype = {.properties = intl::segments_methods};
constinit const BuiltinObject segment_iterator_prototype = {
    .inherits_from = Intrinsic::IteratorPrototype, .properties = intl::iterator_methods};

}  // namespace hunch::internal::builtins
