#include "inspect/perf_map.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "inspect/names.h"
#include "jit/backend/code_generator.h"
#include "jit/compilation.h"

namespace hunch::internal::inspect {

PerfMapWriter::PerfMapWriter(Runtime& runtime)
    : Tool(runtime), file_(fmt::format("/tmp/perf-{}.map", getpid())) {
  runtime.heap.add_roots(this);
}

PerfMapWriter::~PerfMapWriter() { runtime_.heap.remove_roots(this); }

void PerfMapWriter::on_finished(jit::Compilation& compilation, CompiledCode* code) {
  if (code == nullptr) return;
  if (code_.empty()) {
    const CodeBlock& stubs = compilation.machine_code->stubs->block;
    add(stubs.address(), stubs.size(), "(stubs of compiled code)");
  }
  code_.push_back(code);
  add(code->entry(), code->size(), compilation_name(compilation));
}

// Each line is flushed, for `perf top` and for a program that is killed.
void PerfMapWriter::add(const void* address, size_t size, std::string name) {
  std::ranges::replace(name, '\n', ' ');
  file_.write(fmt::format("{:x} {:x} {}\n", reinterpret_cast<uintptr_t>(address), size, name));
  file_.flush();
}

void PerfMapWriter::trace_roots(Tracer& tracer) {
  for (CompiledCode* code : code_) tracer.visit(code);
}

}  // namespace hunch::internal::inspect
