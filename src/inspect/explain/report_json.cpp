#include "inspect/explain/report_json.h"

#include "base/utf.h"
#include "jit/compilation.h"
#include "runtime/frames/compiled_code.h"
#include "syntax/source.h"

namespace hunch::internal::inspect {

namespace {

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json to_json(const Finding& finding) {
  Json related = Json::array();
  for (const auto& [label, place] : finding.related) {
    related.push_back({{"label", label}, {"place", to_json(place)}});
  }
  return {{"kind", name_of(finding.kind)},
          {"milliseconds", milliseconds(finding.time)},
          {"count", finding.count},
          {"function", jit::display_name(finding.site.code)},
          {"place", to_json(finding.site.place())},
          {"reason", finding.reason},
          {"advice", text_or_null(finding.advice)},
          {"related", std::move(related)},
          {"discarded", finding.discarded}};
}

Json to_json(const CompilationRecord& record) {
  Json calls = Json::array();
  for (const InliningDecision& decision : record.inlining) {
    calls.push_back({{"callee", jit::display_name(decision.callee)},
                     {"depth", decision.depth},
                     {"place", to_json(decision.site.place())},
                     {"objection", decision.objection ? Json(decision.objection) : Json()}});
  }
  Json assumptions = Json::array();
  for (const Reliance& reliance : record.reliances) {
    assumptions.push_back({{"text", reliance.description},
                           {"place", to_json(reliance.site.place())},
                           {"holds", reliance.assumption->is_valid()}});
  }
  return {{"function", jit::display_name(record.code)},
          {"place", to_json(Place::of_function(record.code))},
          {"loop",
           record.loop_offset ? to_json(Site{record.code, *record.loop_offset}.place()) : Json()},
          {"milliseconds", milliseconds(record.compile_time)},
          {"bytes", record.compiled != nullptr ? Json(record.compiled->size()) : Json()},
          {"discardedBecause", text_or_null(record.discard_reason)},
          {"calls", std::move(calls)},
          {"assumptions", std::move(assumptions)}};
}

}  // namespace

Json to_json(Place place) {
  if (place.code == nullptr || !is_in_program(place.code)) return {};
  syntax::Location location = place.code->source().locate(place.position);
  return {{"file", file_name(place.code->source())},
          {"line", location.line},
          {"column", location.column},
          {"source", utf16_to_utf8(place.excerpt().first)}};
}

Json to_json(const Report& report) {
  Json findings = Json::array();
  for (const Finding& finding : report.findings) findings.push_back(to_json(finding));
  Json compilations = Json::array();
  for (const auto& record : report.record.compilations) compilations.push_back(to_json(record));
  return {{"version", report_version},
          {"milliseconds",
           {{"total", milliseconds(report.total())},
            {"compiled", milliseconds(report.compiled)},
            {"interpreted", milliseconds(report.interpreted)},
            {"collecting", milliseconds(report.collecting)},
            {"compiling", milliseconds(report.compiling)}}},
          {"findings", std::move(findings)},
          {"compilations", std::move(compilations)}};
}

}  // namespace hunch::internal::inspect
