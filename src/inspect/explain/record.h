// What `hunch explain` learns about a run. A `Recorder` keeps all of its cells alive, and names
// each function by its first copy.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "inspect/names.h"
#include "platform/ticker.h"

namespace hunch::internal::inspect {

using platform::Duration;
using platform::SampleClock;

inline Duration now() { return std::chrono::steady_clock::now().time_since_epoch(); }

inline double milliseconds(Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

// An instruction.
struct Site {
  FunctionCode* code = nullptr;
  uint32_t offset = 0;

  auto operator<=>(const Site&) const = default;
  Place place() const { return code != nullptr ? Place::of_instruction(code, offset) : Place(); }
};

// Where times are equal, an earlier kind comes first.
#define HUNCH_FINDING_KINDS(X)                 \
  X(Package, "package")                        \
  X(BuiltinWork, "built-in-work")              \
  X(Backtracking, "backtracking")              \
  X(PatternCompilation, "pattern-compilation") \
  X(Exception, "exception")                    \
  X(StringFlattening, "string-flattening")     \
  X(Waiting, "waiting")                        \
  X(Computation, "computation")                \
  X(BrokenAssumption, "broken-assumption")     \
  X(Deoptimization, "deoptimization")          \
  X(PolymorphicAccess, "polymorphic-access")   \
  X(IndirectCall, "indirect-call")             \
  X(GenericOperation, "generic-operation")     \
  X(DirectCall, "direct-call")                 \
  X(Allocation, "allocation")                  \
  X(Interpreted, "interpreted")                \
  X(Compiling, "compiling")                    \
  X(Loading, "loading")                        \
  X(BuiltinCall, "built-in-call")              \
  X(Hierarchy, "hierarchy")                    \
  X(InlinedCall, "inlined-call")

class Operation;

struct Finding {
  enum class Kind : uint8_t {
#define HUNCH_ROW(Name, text) Name,
    HUNCH_FINDING_KINDS(HUNCH_ROW)
#undef HUNCH_ROW
  };
  struct Related {
    std::string label;
    Place place;  // may be unknown
  };

  bool is_problem() const { return !advice.empty(); }

  Kind kind;
  Site site;
  std::string reason;
  std::string advice;  // empty if there is nothing to change
  std::vector<Related> related;
  uint32_t count = 1;  // how often an assumption broke, or a guard failed
  Duration time = {};
  std::vector<size_t> discarded;         // the compilations that were thrown away for it
  std::optional<size_t> compilation;     // in which it was seen, if it is about one
  const Operation* operation = nullptr;  // what was measured there, if anything
  double share = 1;  // of its instruction's time, the part that it can be blamed for
  // False for a note on time that another finding accounts for.
  bool is_cause = true;
};

// A call that the compiler thought of inlining. They come in the order of a walk over their tree.
struct InliningDecision {
  Site site;
  FunctionCode* callee;
  const char* objection;  // null if it was inlined
  uint32_t depth;         // 1 for a call in the function that was compiled
};

// What assumptions said when code first relied on them.
using Descriptions = std::unordered_map<const Assumption*, std::string>;

// An assumption, and the first instruction that relies on it.
struct Reliance {
  Assumption* assumption;
  Site site;
  std::string_view description;
  // If it is that a method is not overridden: "`area` was inlined for all 12 subclasses of Shape".
  std::string gain;
};

// What the graph has for one instruction, in all the places where it is inlined.
struct Treatment {
  bool compares_shapes = false;
  bool tests_slot = false;
  bool uses_method_table = false;
  bool is_generic = false;    // on some path
  bool calls_helper = false;  // one that may throw
  bool calls_native = false;
  bool calls_indirectly = false;
  const Reliance* hierarchy = nullptr;
  const InliningDecision* generator = nullptr;  // that a `next` which was inlined here resumes
  std::vector<const InliningDecision*> callees;
};

struct CompilationRecord {
  FunctionCode* code;
  std::optional<uint32_t> loop_offset;
  CompiledCode* compiled = nullptr;  // null if it was abandoned
  Duration compile_time = {};
  Duration time_on_script_thread = {};  // the part of that which held the program up
  // On the steady clock.
  Duration finished_at = {};
  std::optional<Duration> discarded_at;
  std::string discard_reason;

  std::set<FunctionCode*> functions;  // its own, and those that it has inlined
  std::vector<InliningDecision> inlining;
  std::vector<Reliance> reliances;
  std::map<Site, Treatment> treatments;  // by the copy that was compiled, for its feedback
};

struct Record {
  std::vector<CompilationRecord> compilations;
  Descriptions descriptions;
  std::vector<Finding> setbacks;         // broken assumptions and deoptimizations
  std::map<Site, Finding> instructions;  // how they were compiled
};

}  // namespace hunch::internal::inspect
