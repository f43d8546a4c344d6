// Compiling the body of a function from text that stays where it is.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "hunch/context.hpp"

namespace hunch::internal {

// As `Context::compile_function`, but the text is not copied until something reads it, which a
// body that has an image may never need. The owner is null if the text is never freed.
hunch::Value compile_kept_function(const hunch::Context& context, std::string_view body,
                                   std::shared_ptr<const void> owner,
                                   std::span<const std::string_view> parameters,
                                   std::string_view name);

}  // namespace hunch::internal
