// Marks what the library exports, and names the one class that sees inside the public ones.
#pragma once

#define HUNCH_EXPORT __attribute__((visibility("default")))

namespace hunch::internal {
struct ApiAccess;
}
