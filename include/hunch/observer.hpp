// What the engine decided and why, for a host that wants to know.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "hunch/export.hpp"
#include "hunch/statistics.hpp"

namespace hunch {

// Lines and columns count from one. The line is zero if the place is not known.
struct Position {
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
};

struct Event {
  enum class Kind {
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

  Kind kind;
  std::string function;  // empty if it has no name, or no script was running
  Position position;
  std::string reason;
};

// Such as "compiled" or "inlining-declined".
HUNCH_EXPORT std::string_view to_string(Event::Kind kind);

// It is called on the runtime's thread. It must not use the runtime, or throw.
class HUNCH_EXPORT Observer {
 public:
  virtual ~Observer() = default;
  virtual void on_event(const Event& /*event*/) {}
  // Bytecode or a graph that the options asked for.
  virtual void on_listing(std::string_view /*text*/) {}
  virtual void on_collection(const Collection& /*collection*/) {}
};

}  // namespace hunch
