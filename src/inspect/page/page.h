// Writes the report, and all that lies behind it, as one web page that needs no other file.
#pragma once

#include <string>
#include <vector>

#include "inspect/decoder.h"
#include "inspect/explain/report.h"
#include "inspect/graph_history.h"
#include "inspect/page/packer.h"
#include "jit/observer.h"

namespace hunch::internal::inspect {

// What is kept of a compilation for the page.
struct CompilationDetails {
  // Machine code, from an offset up to the next, and the lines that it comes from.
  struct Stretch {
    uint32_t offset;
    std::vector<Spot> spots;
  };

  std::vector<Stretch> stretches;
  // Packed.
  std::string assembly;
  std::string graphs;
};

// It is the companion of a `Recorder`. The constructor throws std::runtime_error if a tool is
// missing.
class PageWriter final : public jit::CompilerObserver {
 public:
  explicit PageWriter(Sources& sources);

  std::string write(const Report& report);

  void on_pass(jit::Compilation& compilation, std::string_view name) override;
  void on_lowered(jit::Compilation& compilation, jit::Program& program, bool is_allocated) override;
  void on_finished(jit::Compilation& compilation, CompiledCode* code) override;

 private:
  Sources& sources_;
  Decoder decoder_;
  Packer packer_;
  GraphHistory history_;
  std::vector<CompilationDetails> details_;
};

}  // namespace hunch::internal::inspect
