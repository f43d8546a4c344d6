// A script that is compiled once, to run many times.
#pragma once

#include <string_view>

#include "hunch/context.hpp"

namespace hunch {

// Any context of the same runtime can run it. They share its parse and its bytecode, and each has
// machine code of its own. It does not depend on the context that it was made in.
class HUNCH_EXPORT Script {
 public:
  // Throws a SyntaxError as `Context::eval` would.
  Script(const Context& context, Text source, Text name = "<script>");

  Value run(const Context& context) const;

  static Result<Script> try_compile(const Context& context, Text source, Text name = "<script>");
  Result<Value> try_run(const Context& context) const;

 private:
  Value compiled_;
};

}  // namespace hunch
