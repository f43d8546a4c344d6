// Marks what the library exports, and names the classes that see inside the public ones.
#pragma once

#define HUNCH_EXPORT __attribute__((visibility("default")))

namespace hunch::internal {
struct ApiAccess;
struct BindingAccess;
}  // namespace hunch::internal
