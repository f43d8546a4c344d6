// The methods of String.prototype that make a longer string.
#include <cmath>

#include "builtins/string/methods.h"
#include "runtime/values/rope_reserve.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

template <typename Unit>
void fill_cyclically(Unit* units, size_t length, Characters piece) {
  if (sizeof(Unit) == 1 && piece.length() == 1) {
    std::memset(units, piece[0], length);
    return;
  }
  size_t filled = std::min<size_t>(piece.length(), length);
  piece.slice(0, filled).copy_to(units);
  for (; filled < length; filled *= 2) {
    copy_bytes(units + filled, units, std::min(filled, length - filled) * sizeof(Unit));
  }
}

Result<String*> repeat_flat(Runtime& runtime, Characters piece, uint32_t length) {
  return create_string(runtime, length, piece.is_wide(),
                       [&](auto* units) { fill_cyclically(units, length, piece); });
}

// A rope whose parts are shared, in time for the logarithm of the length.
Result<String*> repeat_by_doubling(Runtime& runtime, Characters piece, uint32_t length) {
  constexpr uint32_t shortest_leaf = 512;
  uint32_t leaf_length = (shortest_leaf + piece.length() - 1) / piece.length() * piece.length();
  String* run = TRY(repeat_flat(runtime, piece, leaf_length));
  String* result = run->substring(0, length % leaf_length);
  for (uint32_t leaves = length / leaf_length; leaves != 0; leaves /= 2) {
    if (leaves % 2 != 0) result = TRY(String::concatenate(runtime, run, result));
    if (leaves > 1) run = TRY(String::concatenate(runtime, run, run));
  }
  return result;
}

// Copies of a piece that is not empty, the last of which may be cut short.
Result<String*> repeat_to_length(Runtime& runtime, String* piece, double wanted) {
  if (wanted > String::max_length) return String::throw_invalid_length(runtime);
  auto length = static_cast<uint32_t>(wanted);
  if (length <= piece->length()) return piece->substring(0, length);
  // A longer rope would hold room in the budget for its flat form, and so spare nothing.
  constexpr uint32_t shortest_doubled = 4096;
  bool is_rope = length >= shortest_doubled && length < RopeReserve::shortest_covered;
  return (is_rope ? repeat_by_doubling : repeat_flat)(runtime, piece->characters(), length);
}

Result<Value> pad(Runtime& runtime, const Call& call, bool at_start) {
  String* string = TRY(this_unread_string(runtime, call));
  uint64_t length = TRY(to_length(runtime, call[0]));
  if (length <= string->length()) return string;
  String* filler = call[1].is_undefined() ? String::from_code_unit(runtime, ' ')
                                          : TRY(to_string(runtime, call[1]));
  if (filler->length() == 0) return string;
  String* padding =
      TRY(repeat_to_length(runtime, filler, static_cast<double>(length - string->length())));
  return at_start ? String::concatenate(runtime, padding, string)
                  : String::concatenate(runtime, string, padding);
}

}  // namespace

Result<Value> string_concat(Runtime& runtime, const Call& call) {
  String* result = TRY(this_unread_string(runtime, call));
  for (Value argument : call.from(0)) {
    result = TRY(String::concatenate(runtime, result, TRY(to_unread_string(runtime, argument))));
  }
  return result;
}

Result<Value> string_pad_end(Runtime& runtime, const Call& call) {
  return pad(runtime, call, false);
}

Result<Value> string_pad_start(Runtime& runtime, const Call& call) {
  return pad(runtime, call, true);
}

Result<Value> string_repeat(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  double count = TRY(to_integer_or_infinity(runtime, call[0]));
  if (count < 0 || std::isinf(count)) {
    return throw_range_error(runtime, "Invalid count value: {}", describe(call[0]));
  }
  return repeat_to_length(runtime, string, count * string->length());
}

Result<Value> wrap_in_html(Runtime& runtime, const Call& call, std::string_view tag,
                           std::string_view attribute) {
  String* string = TRY(this_string(runtime, call));
  StringBuilder builder(runtime);
  builder.append(fmt::format("<{}", tag));
  if (!attribute.empty()) {
    Characters value = TRY(to_string(runtime, call[0]))->characters();
    builder.append(fmt::format(" {}=\"", attribute));
    for (uint32_t i = 0; i < value.length(); i++) {
      TRY(runtime.poll());
      if (value[i] == '"') {
        builder.append("&quot;");
      } else {
        builder.append(value[i]);
      }
    }
    builder.append('"');
  }
  builder.append('>');
  builder.append(string);
  builder.append(fmt::format("</{}>", tag));
  return builder.finish();
}

}  // namespace hunch::internal::builtins
