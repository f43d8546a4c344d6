// The decisions that the engine makes, reported to whoever wants to know.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hunch::internal {

class FunctionCode;

enum class EventKind : uint8_t {
  Compiled,
  CompilationAbandoned,
  Inlined,
  InliningDeclined,
  Assumed,
  AssumptionBroken,
  Invalidated,
  Deoptimized,
  WentMegamorphic,
};

struct Event {
  EventKind kind;
  FunctionCode* code;  // the function that it happened in; null if no script was running
  uint32_t position;   // in that function's source
  std::string reason;
};

// It is called on the runtime's thread, and must not run script.
class Observer {
 public:
  virtual void on_event(const Event& event) = 0;
  // Bytecode or a graph that the options asked for.
  virtual void on_listing(std::string_view text) = 0;

 protected:
  ~Observer() = default;
};

}  // namespace hunch::internal
