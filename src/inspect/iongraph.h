// Writes every compilation, after every pass, as Iongraph JSON of schema version 1.
#pragma once

#include <string>

#include "inspect/graph_history.h"
#include "inspect/output_file.h"
#include "inspect/tool.h"

namespace hunch::internal::inspect {

// It holds one compilation at a time. The constructor and `close` throw as `OutputFile` does.
class IongraphWriter final : public Tool {
 public:
  IongraphWriter(Runtime& runtime, std::string path);
  void close();

  void on_pass(jit::Compilation& compilation, std::string_view name) override;
  void on_lowered(jit::Compilation& compilation, jit::Program& program, bool is_allocated) override;
  void on_finished(jit::Compilation& compilation, CompiledCode* code) override;

 private:
  OutputFile file_;
  GraphHistory history_;
  const char* separator_ = "\n";
};

}  // namespace hunch::internal::inspect
