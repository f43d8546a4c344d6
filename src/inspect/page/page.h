// Writes the report, and all that lies behind it, as one web page that needs no other file.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "inspect/decoder.h"
#include "inspect/explain/report.h"
#include "inspect/graph_history.h"
#include "inspect/output_file.h"
#include "jit/observer.h"

namespace hunch::internal::inspect {

// It is the companion of a `Recorder`. The constructor and `write` throw std::runtime_error.
class PageWriter final : public jit::CompilerObserver {
 public:
  explicit PageWriter(const std::string& path);

  void write(const Report& report);

  void on_pass(jit::Compilation& compilation, std::string_view name) override;
  void on_lowered(jit::Compilation& compilation, jit::Program& program, bool is_allocated) override;
  void on_finished(jit::Compilation& compilation, CompiledCode* code) override;

 private:
  struct Extent {
    long start;
    size_t size;
  };

  // Empty if it could not be saved.
  std::string read_details(size_t compilation);
  void write_data(std::string_view id, std::string_view json);

  Decoder decoder_;
  std::optional<OutputFile> file_;
  GraphHistory history_;
  // The graphs and machine code of a large program are too much for memory, and for a browser. They
  // wait in a temporary file until it is known which are the hottest.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> details_;
  std::vector<Extent> extents_;  // by compilation
};

}  // namespace hunch::internal::inspect
