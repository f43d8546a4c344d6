// Names compiled code for Linux perf, which looks for /tmp/perf-PID.map.
#pragma once

#include <vector>

#include "inspect/output_file.h"
#include "inspect/tool.h"
#include "runtime/runtime.h"

namespace hunch::internal::inspect {

// The format cannot say that an address has been reused, so this keeps all code alive. The
// constructor and `close` throw as `OutputFile` does.
class PerfMapWriter final : public Tool, RootSet {
 public:
  explicit PerfMapWriter(Runtime& runtime);
  ~PerfMapWriter() override;
  void close();

  bool watches_passes() const override { return false; }
  void on_pattern_compiled(RegExpCode* code) override { patterns_.push_back({code}); }
  void on_finished(jit::Compilation& compilation, CompiledCode* code) override;

 private:
  struct Pattern {
    RegExpCode* code;
    bool is_named[2] = {};  // its machine code for wide and for narrow text
  };

  void trace_roots(Tracer& tracer) override;
  void drop_dead_roots(Tracer& tracer) override;
  void add_patterns();
  void add(const void* address, size_t size, std::string name);

  OutputFile file_;
  std::vector<CompiledCode*> code_;
  std::vector<Pattern> patterns_;  // held weakly, until they have machine code
  bool is_closed_ = false;
};

}  // namespace hunch::internal::inspect
