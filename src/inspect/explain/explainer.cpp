#include "inspect/explain/explainer.h"

#include "inspect/cpu_profile.h"

namespace hunch::internal::inspect {

Explainer::Explainer(Runtime& runtime, Sources& sources, Options options)
    : runtime_(runtime),
      sources_(sources),
      options_(options),
      sampler_(runtime, options.is_whole_program ? SampleClock::Wall : SampleClock::Processor),
      meter_(runtime, sources, sampler_.functions()),
      recorder_(runtime, sources, sampler_.functions()) {
  if (options.makes_page) recorder_.companion = &page_.emplace(sources);
  sampler_.start_eagerly();
}

void Explainer::stop(bool has_failed) {
  if (report_) return;
  sampler_.stop();
  ledger_.emplace(sampler_, meter_, sources_, options_.is_whole_program);
  const Record& record = recorder_.finish([this](Site site) {
    if (options_.is_text_only && !ledger_->accounts.contains({site, Cause::Compiled})) return false;
    return meter_.find(site) == nullptr;  // what was measured there says more
  });
  report_.emplace(make_report(record, *ledger_, meter_, sources_));
  report_->has_failed = has_failed;
}

std::string Explainer::text(size_t most_findings) {
  stop();
  return format_report(*report_, most_findings);
}

std::string Explainer::json() {
  stop();
  return format_report_as_json(*report_);
}

std::string Explainer::page() {
  stop();
  // The parser needs the bounds of the stack, and the walk over the classes a heap that holds
  // still.
  Runtime::Entry entry(runtime_, nullptr);
  Heap::DeferCollection defer(runtime_.heap);
  return page_->write(*report_);
}

std::string Explainer::cpu_profile() {
  stop();
  return format_cpu_profile(sampler_, sources_);
}

}  // namespace hunch::internal::inspect
