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

namespace {

void write_file(const std::string& path, std::string_view text) {
  inspect::OutputFile file(path);
  file.write(text);
  file.close();
}

}  // namespace

struct Inspection::Tools {
  Tools(internal::Runtime& engine, const InspectionOptions& wanted)
      : options(wanted), sources(engine, true) {
    for (auto* path : {&options.json_path, &options.page_path, &options.iongraph_path,
                       &options.cpu_profile_path}) {
      if (*path) *path = results.emplace_back(**path).draft_path();
    }
  }

  InspectionOptions options;  // with the paths of the drafts
  std::vector<ResultFile> results;
  inspect::Sources sources;
  std::optional<inspect::Explainer> explainer;
  std::optional<inspect::Disassembler> disassembler;
  std::optional<inspect::IongraphWriter> iongraph;
  std::optional<inspect::PerfMapWriter> perf_map;
  std::optional<inspect::Sampler> sampler;
};

Inspection::Inspection(Runtime& runtime, const InspectionOptions& wanted) {
  internal::Runtime& engine = internal::ApiAccess::engine_of(runtime);
  tools_ = std::make_unique<Tools>(engine, wanted);
  const InspectionOptions& options = tools_->options;
  if (options.maps_stack_traces) tools_->sources.map_stack_traces();
  if (options.explains) {
    inspect::Explainer::Options settings = {
        .is_whole_program = true,
        .makes_page = options.page_path.has_value(),
        .is_text_only = !options.page_path && !options.json_path};
    tools_->explainer.emplace(engine, tools_->sources, settings);
  }
  if (options.print_asm) {
    tools_->disassembler.emplace(
        engine, tools_->sources, *options.print_asm,
        [](const inspect::Disassembly& code) { host::write_output(format(code)); });
  }
  if (options.iongraph_path) tools_->iongraph.emplace(engine, *options.iongraph_path);
  if (options.writes_perf_map) tools_->perf_map.emplace(engine);
  if (options.cpu_profile_path) tools_->sampler.emplace(engine, inspect::SampleClock::Wall).start();
}

Inspection::~Inspection() = default;

int Inspection::finish(int status) {
  try {
    const InspectionOptions& options = tools_->options;
    if (tools_->sampler) {
      tools_->sampler->stop();
      write_file(*options.cpu_profile_path, format_cpu_profile(*tools_->sampler, tools_->sources));
    }
    if (auto& explainer = tools_->explainer) {
      explainer->stop(status != 0);
      if (options.json_path) write_file(*options.json_path, explainer->json());
      if (options.page_path) write_file(*options.page_path, explainer->page());
      host::write_output(explainer->text(options.most_problems));
    }
    if (tools_->disassembler && !tools_->disassembler->has_found_any()) {
      std::string named = options.print_asm->empty() ? "" : " named " + *options.print_asm;
      host::write_error("hunch: --print-asm: no function" + named + " was compiled\n");
    }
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
