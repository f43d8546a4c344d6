// Several C++ functions as one script function.
#pragma once

#include <tuple>

#include "hunch/detail/typed_binding.hpp"

namespace hunch {

// A call goes to the function whose parameters take all its arguments. Of several, it goes to the
// one with the narrowest types, such as `int` before `double`, and then to the first.
//
//   js.set("show", hunch::Overloads([](int number) { ... }, [](std::string text) { ... }));
template <typename... Functions>
class Overloads {
 public:
  explicit Overloads(Functions... functions) : functions_(std::move(functions)...) {}

  Value make(const Context& context, Text name) const {
    auto bind = [&](const auto& function) {
      return detail::make_bound_function(
          context, name, detail::bind_as<false>(function, detail::signature_of(function)));
    };
    auto bind_all = [&](const auto&... all) { return std::array{bind(all)...}; };
    return detail::make_overloaded_function(context, std::apply(bind_all, functions_));
  }

 private:
  std::tuple<Functions...> functions_;
};

template <typename... Functions>
struct detail::Standard<Overloads<Functions...>> {};

}  // namespace hunch
