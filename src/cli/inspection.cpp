#include "cli/inspection.h"

#include <stdexcept>

#include "api/access.h"
#include "cli/command_line.h"
#include "host/output.h"
#include "inspect/cpu_profile.h"
#include "inspect/disassembly.h"
#include "inspect/explain/explainer.h"
#include "inspect/iongraph.h"
#include "inspect/perf_map.h"

namespace hunch::cli {

namespace inspect = internal::inspect;

struct Inspection::Tools {
  std::optional<inspect::Explainer> explainer;
  std::optional<inspect::Disassembler> disassembler;
  std::optional<inspect::IongraphWriter> iongraph;
  std::optional<inspect::PerfMapWriter> perf_map;
  std::optional<inspect::CpuProfileWriter> cpu_profile;
};

Inspection::Inspection(Runtime& runtime, const InspectionOptions& options)
    : tools_(std::make_unique<Tools>()) {
  internal::Runtime& engine = internal::ApiAccess::engine_of(runtime);
  if (options.explains) {
    tools_->explainer.emplace(engine, options.most_problems, options.json_path, options.page_path);
  }
  if (options.print_asm) {
    tools_->disassembler.emplace(engine, *options.print_asm, [](const inspect::Disassembly& code) {
      host::write_output(format(code));
    });
  }
  if (options.iongraph_path) tools_->iongraph.emplace(engine, *options.iongraph_path);
  if (options.writes_perf_map) tools_->perf_map.emplace(engine);
  if (options.cpu_profile_path) tools_->cpu_profile.emplace(engine, *options.cpu_profile_path);
}

Inspection::~Inspection() = default;

int Inspection::finish(int status) {
  try {
    if (tools_->explainer) host::write_output(tools_->explainer->finish());
    if (tools_->cpu_profile) tools_->cpu_profile->close();
    if (tools_->perf_map) tools_->perf_map->close();
    if (tools_->iongraph) tools_->iongraph->close();
    return status;
  } catch (const std::runtime_error& error) {
    host::write_error("hunch: " + std::string(error.what()) + "\n");
    return static_cast<int>(ExitCode::WrongUsage);
  }
}

}  // namespace hunch::cli
