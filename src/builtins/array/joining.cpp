// The methods that turn an array into text.

#include "builtins/active_path.h"
#include "builtins/array/array_like.h"
#include "builtins/array/methods.h"
#include "builtins/object/prototype.h"
#include "builtins/string/text.h"
#include "runtime/long_work.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

// The arrays that are being joined, each of which a native frame keeps alive.
class ActiveJoins : public Service {
 public:
  static constexpr ServiceId id = ServiceId::CycleDetection;
  explicit ActiveJoins(Runtime&) {}

  ActivePath arrays;
};

// `Result<void> append(StringBuilder&, Value)` is given each element that is not nullish.
template <typename Append>
Result<Value> join_elements(Runtime& runtime, const ArrayLike& array, Characters separator,
                            Append append) {
  StringBuilder builder(runtime);
  for (uint64_t i = 0; i < array.length && !builder.has_failed(); i++) {
    if (i > 0) builder.append(separator);
    Value element = TRY(array.get(i));
    if (!element.is_nullish()) TRY(append(builder, element));
  }
  return builder.finish();
}

// The standard would recurse for ever into an array that contains itself. Browsers give an empty
// string there, and programs rely on it.
template <typename Append>
Result<Value> join(Runtime& runtime, const ArrayLike& array, Characters separator, Append append) {
  TRY(runtime.check_stack());
  ActivePath& active = runtime.service<ActiveJoins>().arrays;
  if (!active.enter(array.object)) return runtime.names.empty.name();
  Result<Value> text = join_elements(runtime, array, separator, append);
  active.leave(array.object);
  keep_alive(array.object);
  return text;
}

Result<void> append_as_string(Runtime& runtime, StringBuilder& builder, Value element) {
  if (element.is_number()) {
    builder.append_number(element);
  } else {
    builder.append(TRY(to_string(runtime, element)));
  }
  return {};
}

// Measures first, and so writes each character once. The hole unless all elements are strings,
// and the work needs no poll.
Result<Value> try_join_strings(Runtime& runtime, const ArrayLike& array, Characters separator) {
  Elements* dense = array.object->elements();
  if (array.length == 0 || array.length > items_in_piece || array.length != dense->length())
    return Value::hole();
  std::span<const Value> elements(dense->data(), dense->length());
  uint64_t length = (elements.size() - 1) * separator.length();
  bool is_wide = separator.is_wide();
  for (Value element : elements) {
    if (!element.is_string()) return Value::hole();
    length += element.as_string()->length();
    is_wide |= element.as_string()->is_wide();
  }
  if (elements.size() == 1) return elements[0];
  if (length > items_in_piece) return Value::hole();
  return create_string(runtime, length, is_wide, [&](auto* next) {
    for (size_t i = 0;; next += separator.length()) {
      String* string = elements[i].as_string();
      string->copy_to(next);
      next += string->length();
      if (++i == elements.size()) return;
      separator.copy_to(next);
    }
  });
}

constexpr std::string_view comma = ",";

}  // namespace

Result<Value> join_strings(Runtime& runtime, const ArrayLike& array, const Call& call) {
  Characters separator = comma;
  if (!call[0].is_undefined()) separator = TRY(to_string(runtime, call[0]))->characters();
  if (Value text = TRY(try_join_strings(runtime, array, separator)); !text.is_hole()) return text;
  return join(runtime, array, separator, [&](StringBuilder& builder, Value element) {
    return append_as_string(runtime, builder, element);
  });
}

Result<Value> join_locale_strings(Runtime& runtime, const ArrayLike& array, const Call& call) {
  PropertyKey key = PropertyKey::from_ascii(runtime, "toLocaleString");
  return join(runtime, array, comma, [&](StringBuilder& builder, Value element) -> Result<void> {
    Value text = TRY(invoke(runtime, element, key, {call[0], call[1]}));
    return append_as_string(runtime, builder, text);
  });
}

Result<Value> array_join(Runtime& runtime, const Call& call) {
  return join_strings(runtime, TRY(ArrayLike::from(runtime, call.this_value)), call);
}

Result<Value> array_to_locale_string(Runtime& runtime, const Call& call) {
  return join_locale_strings(runtime, TRY(ArrayLike::from(runtime, call.this_value)), call);
}

Result<Value> array_to_string(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call.this_value));
  Value join_method = TRY(object->get(runtime, runtime.names.join));
  if (join_method.is_callable()) return call_function(runtime, join_method, object);
  return tagged_object_string(runtime, object);
}

}  // namespace hunch::internal::builtins
