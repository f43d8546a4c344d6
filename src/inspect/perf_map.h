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
  void close() { file_.close(); }

  void on_finished(jit::Compilation& compilation, CompiledCode* code) override;

 private:
  void trace_roots(Tracer& tracer) override;
  void add(const void* address, size_t size, std::string name);

  OutputFile file_;
  std::vector<CompiledCode*> code_;
};

}  // namespace hunch::internal::inspect
