// Errors with the `code` that programs written for Node test for.
#pragma once

#include <string_view>

#include "hunch/hunch.hpp"

namespace hunch::host {

[[noreturn]] inline void throw_coded(const Context& context, std::string_view code,
                                     std::string_view message, std::string_view type = "Error") {
  Value error = context.make_error(type, message);
  error.set("code", code);
  throw Error(error);
}

}  // namespace hunch::host
