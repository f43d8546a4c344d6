#include "inspect/perf_map.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "inspect/names.h"
#include "jit/backend/code_generator.h"
#include "jit/compilation.h"
#include "runtime/objects/regexp.h"

namespace hunch::internal::inspect {

PerfMapWriter::PerfMapWriter(Runtime& runtime)
    : Tool(runtime), file_(fmt::format("/tmp/perf-{}.map", getpid())) {
  runtime.heap.add_roots(this);
}

PerfMapWriter::~PerfMapWriter() {
  leave_compilations();
  runtime_.heap.remove_roots(this);
}

void PerfMapWriter::close() {
  add_patterns();
  is_closed_ = true;
  file_.close();
}

void PerfMapWriter::add_patterns() {
  constexpr uint32_t longest_shown = 100;
  for (auto& [code, is_named] : patterns_) {
    for (bool is_narrow : {false, true}) {
      std::span<const uint8_t> bytes = code->pattern().native_code(is_narrow);
      if (bytes.empty() || std::exchange(is_named[is_narrow], true)) continue;
      add(bytes.data(), bytes.size(), fmt::format("/{}/", code->source()->excerpt(longest_shown)));
    }
  }
}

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
  if (is_closed_) return;
  std::ranges::replace(name, '\n', ' ');
  file_.write(fmt::format("{:x} {:x} {}\n", reinterpret_cast<uintptr_t>(address), size, name));
  file_.flush();
}

void PerfMapWriter::trace_roots(Tracer& tracer) {
  for (CompiledCode* code : code_) tracer.visit(code);
  add_patterns();
  for (const Pattern& pattern : patterns_) {
    if (pattern.code->pattern().has_native_code()) tracer.visit(pattern.code);
  }
}

void PerfMapWriter::drop_dead_roots(Tracer& tracer) {
  std::erase_if(patterns_, [&](const Pattern& pattern) { return !tracer.is_marked(pattern.code); });
}

}  // namespace hunch::internal::inspect
