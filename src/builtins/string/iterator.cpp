// The iterator over the code points of a string.
#include "builtins/string/methods.h"
#include "runtime/iteration.h"

namespace hunch::internal::builtins {
namespace {

class StringIterator : public SteppedIterator {
 public:
  static constexpr KindRange kinds = CellKind::StringIterator;

  StringIterator(Shape* shape, const Methods* own_methods, String* string)
      : SteppedIterator(shape, own_methods), string_(string) {}

  static Result<Value> advance(Runtime& runtime, SteppedIterator* iterator) {
    auto* self = as<StringIterator>(iterator);
    uint32_t start = self->index_;
    if (start == self->string_->length()) return Value::hole();
    char32_t character = code_point_at(self->string_->characters(), start);
    self->index_ += units_in(character);
    if (character <= 0xffff)
      return String::from_code_unit(runtime, static_cast<char16_t>(character));
    return self->string_->substring(start, self->index_);
  }

 private:
  String* const string_;
  uint32_t index_ = 0;
};

Result<Value> next(Runtime& runtime, const Call& call) {
  Value item = TRY(TRY(this_as<StringIterator>(runtime, call))->step(runtime));
  return create_iterator_result(runtime, item.is_hole() ? Value() : item, item.is_hole());
}

constexpr SteppedIterator::Methods iterator_methods = {next, StringIterator::advance};

constexpr PropertySpec iterator_properties[] = {
    method("next", 0, next),
    to_string_tag("String Iterator"),
};

}  // namespace

Result<Value> string_iterator(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  Object* prototype = intrinsic(runtime, Intrinsic::StringIteratorPrototype);
  return make_object<StringIterator>(runtime, prototype, &iterator_methods, string);
}

constinit const BuiltinObject string_iterator_prototype = {
    .inherits_from = Intrinsic::IteratorPrototype, .properties = iterator_properties};

}  // namespace hunch::internal::builtins
