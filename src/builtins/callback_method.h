// Makes the text of a method with a callback for one kind of array. Each kind gets a text of its
// own, and so its own type feedback.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace hunch::internal::builtins {

// The method's call of `$open` is replaced by the body of the kind's `open`, which spares the
// interpreter a call and an object. For a kind without holes, "i in array" becomes "true".
template <const auto& method, const auto& open, bool has_holes>
inline constexpr auto callback_method = [] {
  constexpr std::string_view text = method;
  constexpr std::string_view call = "const { array, length } = $open(this, callback);";
  constexpr size_t call_start = text.find(call);
  static_assert(call_start != text.npos);
  std::string_view body = open;
  body = body.substr(0, body.rfind("return")).substr(body.find('{') + 1);

  std::array<char, sizeof(method) + sizeof(open)> result = {};
  auto end = result.begin();
  for (std::string_view part :
       {text.substr(0, call_start), body, text.substr(call_start + call.size())}) {
    end = std::ranges::copy(part, end).out;
  }
  constexpr std::string_view test = "i in array";
  constexpr std::string_view truth = "true      ";
  while (!has_holes && !std::ranges::search(result, test).empty()) {
    std::ranges::copy(truth, std::ranges::search(result, test).begin());
  }
  return result;
}();

}  // namespace hunch::internal::builtins
