#include "runtime/events.h"

#include "runtime/runtime.h"

namespace hunch::internal {

std::string_view name_of(EventKind kind) {
  switch (kind) {
    case EventKind::Compiled:
      return "compiled";
    case EventKind::CompilationAbandoned:
      return "compilation-abandoned";
    case EventKind::Inlined:
      return "inlined";
    case EventKind::InliningDeclined:
      return "inlining-declined";
    case EventKind::Assumed:
      return "assumed";
    case EventKind::AssumptionBroken:
      return "assumption-broken";
    case EventKind::Invalidated:
      return "invalidated";
    case EventKind::Deoptimized:
      return "deoptimized";
    case EventKind::WentMegamorphic:
      return "went-megamorphic";
  }
  HUNCH_UNREACHABLE();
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
