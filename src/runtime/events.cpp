#include "runtime/events.h"

#include "runtime/runtime.h"

namespace hunch::internal {

std::string_view name_of(EventKind kind) {
  constexpr std::string_view names[] = {
      "compiled",          "compilation-abandoned", "inlined",     "inlining-declined", "assumed",
      "assumption-broken", "invalidated",           "deoptimized", "went-megamorphic"};
  return names[static_cast<size_t>(kind)];
}

void add_observer(Runtime& runtime, Observer* observer) {
  observer->next_observer = std::exchange(runtime.observer, observer);
}

void remove_observer(Runtime& runtime, Observer* observer) {
  Observer** link = &runtime.observer;
  while (*link != nullptr && *link != observer) link = &(*link)->next_observer;
  if (*link != nullptr) *link = observer->next_observer;
}

}  // namespace hunch::internal
