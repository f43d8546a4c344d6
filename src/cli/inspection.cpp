#include "cli/inspection.h"

#include <stdexcept>
#include <vector>

#include "api/access.h"
#include "cli/command_line.h"
#include "cli/result_file.h"
#include "host/output.h"
#include "inspect/cpu_profile.h"
#include "inspect/disassembly.h"
#include "inspect/explain/explainer.h"
#include "inspect/iongraph.h"
#include "inspect/perf_map.h"

namespace hunch::cli {

namespace inspect = internal::inspect;

struct Inspection::Tools {
  // Where a tool is to write the file of this path, if there is one.
  std::optional<std::string> draft_for(const std::optional<std::string>& path) {
    if (!path) return std::nullopt;
    return results.emplace_back(*path).draft_path();
  }

  std::vector<ResultFile> results;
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
    tools_->explainer.emplace(engine, options.most_problems, tools_->draft_for(options.json_path),
                              tools_->draft_for(options.page_path));
  }
  if (options.print_asm) {
    tools_->disassembler.emplace(engine, *options.print_asm, [](const inspect::Disassembly& code) {
      host::write_output(format(code));
    });
  }
  if (auto path = tools_->draft_for(options.iongraph_path)) tools_->iongraph.emplace(engine, *path);
  if (options.writes_perf_map) tools_->perf_map.emplace(engine);
  if (auto path = tools_->draft_for(options.cpu_profile_path)) {
    tools_->cpu_profile.emplace(engine, *path);
  }
}

Inspection::~Inspection() = default;

int Inspection::finish(int status) {
  try {
    if (tools_->explainer) host::write_output(tools_->explainer->finish());
    if (tools_->cpu_profile) tools_->cpu_profile->close();
    if (tools_->perf_map) tools_->perf_map->close();
    if (tools_->iongraph) tools_->iongraph->close();
    for (ResultFile& result : tools_->results) result.commit();
    return status;
  } catch (const std::runtime_error& error) {
    host::write_error("hunch: " + std::string(error.what()) + "\n");
    return static_cast<int>(ExitCode::WrongUsage);
  }
}

}  // namespace hunch::cli
