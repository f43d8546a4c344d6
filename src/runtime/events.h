// The decisions that the engine makes, reported to whoever wants to know.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "hunch/observer.hpp"

namespace hunch::internal {

namespace jit {
class CompilerObserver;
}
class Assumption;
class FunctionCode;
class RegExpCode;
class Runtime;
class Shape;
enum class Chore : uint8_t;

using EventKind = hunch::Event::Kind;

// Such as "compiled" or "inlining-declined".
std::string_view name_of(EventKind kind);

struct Event {
  EventKind kind;
  FunctionCode* code;  // the function that it happened in; null if no script was running
  uint32_t position;   // in that function's source
  std::string reason;
};

// It is called on the runtime's thread, and must not run script. A runtime's observers form a list.
class Observer {
 public:
  virtual void on_event(const Event& event) {}
  // Bytecode or a graph that the options asked for.
  virtual void on_listing(std::string_view text) {}
  virtual void on_collection(const hunch::Collection& collection) {}

  // These two come in the middle of a change, and must change nothing.
  virtual void on_shared_shape_created(Shape* shape) {}
  // Only for an assumption that compiled code depends on, before that code is invalidated.
  virtual void on_broken(Assumption* assumption, std::string_view reason) {}

  // Before the function's first instruction ever runs.
  virtual void on_first_run(FunctionCode* code) {}
  // A poll has found an interrupt. The stack can be walked.
  virtual void on_interrupt() {}
  // See runtime/chores.h. The stack can be walked only as a pattern's compilation starts.
  virtual void on_chore_started(Chore chore) {}
  virtual void on_chore_ended() {}
  // It gets its machine code later, if at all.
  virtual void on_pattern_compiled(RegExpCode* code) {}

  // For one that wants to see inside the compiler.
  virtual jit::CompilerObserver* compiler_observer() { return nullptr; }

  Observer* next_observer = nullptr;

 protected:
  ~Observer() = default;
};

void add_observer(Runtime& runtime, Observer* observer);
// Does nothing if it is not in the list.
void remove_observer(Runtime& runtime, Observer* observer);

// Calls a method of each observer in a list, which may be empty.
template <typename Method, typename... Arguments>
void notify(Observer* list, Method method, const Arguments&... arguments) {
  for (; list != nullptr; list = list->next_observer) (list->*method)(arguments...);
}

}  // namespace hunch::internal
