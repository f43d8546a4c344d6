// A script that is compiled once, to run many times.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "hunch/context.hpp"
#include "hunch/images.hpp"

namespace hunch {

// Any context of the same runtime can run it. They share its parse and its bytecode, and each has
// machine code of its own. It does not depend on the context that it was made in.
class HUNCH_EXPORT Script {
 public:
  // Throws a SyntaxError as `Context::eval` would. With an image that `save` made from the same
  // text, it parses nothing; with any other bytes, it compiles the text afresh.
  Script(const Context& context, Text source, Text name = "<script>",
         std::span<const uint8_t> image = {});

  Value run(const Context& context) const;

  // An image for another runtime or process; see images.hpp.
  std::vector<uint8_t> save(Saved saved = Saved::Everything) const;
  // Whether the image that it was given was good.
  bool was_loaded() const { return was_loaded_; }

  static Result<Script> try_compile(const Context& context, Text source, Text name = "<script>");
  Result<Value> try_run(const Context& context) const;

 private:
  Value compiled_;
  bool was_loaded_ = false;
};

}  // namespace hunch
