#include "inspect/explain/report_json.h"

#include "runtime/frames/compiled_code.h"
#include "runtime/watch/assumption.h"

namespace hunch::internal::inspect {

namespace {

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json describe_work(const Operation* operation) {
  if (operation == nullptr) return {};
  constexpr std::string_view units[] = {"",        "items",  "characters", "keys",
                                        "entries", "values", "bits"};
  static_assert(std::size(units) == static_cast<size_t>(Unit::Bits) + 1);
  return {{"kind", words_for(operation->work).name},
          {"runs", operation->runs()},
          {"unit", text_or_null(units[static_cast<size_t>(operation->unit)])},
          {"average", operation->average_size()},
          {"first", operation->first_size()},
          {"last", operation->last_size()},
          {"grows", operation->grows()}};
}

}  // namespace

Json JsonWriter::describe(const Finding& finding) {
  Json related = Json::array();
  for (const auto& [label, place] : finding.related) {
    related.push_back({{"label", label}, {"place", describe(place)}});
  }
  return {
      {"kind", name_of(finding.kind)},
      {"milliseconds", milliseconds(finding.time)},
      {"count", finding.count},
      {"function", finding.site.code != nullptr ? sources_.name_of(finding.site.code) : "(host)"},
      {"place", describe(finding.site.place())},
      {"reason", finding.reason},
      {"advice", text_or_null(finding.advice)},
      {"work", describe_work(finding.operation)},
      {"related", std::move(related)},
      {"discarded", finding.discarded}};
}

Json JsonWriter::describe(const CompilationRecord& record) {
  Json calls = Json::array();
  for (const InliningDecision& decision : record.inlining) {
    calls.push_back({{"callee", sources_.name_of(decision.callee)},
                     {"depth", decision.depth},
                     {"place", describe(decision.site.place())},
                     {"objection", decision.objection ? Json(decision.objection) : Json()}});
  }
  Json assumptions = Json::array();
  for (const Reliance& reliance : record.reliances) {
    assumptions.push_back({{"text", reliance.description},
                           {"place", describe(reliance.site.place())},
                           {"holds", reliance.assumption->is_valid()}});
  }
  return {{"function", sources_.name_of(record.code)},
          {"place", describe(Place::of_function(record.code))},
          {"loop",
           record.loop_offset ? describe(Site{record.code, *record.loop_offset}.place()) : Json()},
          {"milliseconds", milliseconds(record.compile_time)},
          {"bytes", record.compiled != nullptr ? Json(record.compiled->size()) : Json()},
          {"discardedBecause", text_or_null(record.discard_reason)},
          {"calls", std::move(calls)},
          {"assumptions", std::move(assumptions)}};
}

Json JsonWriter::describe(Place place) {
  if (place.code == nullptr || (files == nullptr && !is_in_program(place.code))) return {};
  Spot spot = sources_.locate(place);
  if (files != nullptr) {
    files->insert(spot.file);
    return Json::array({spot.file->id, spot.line, spot.column});
  }
  return {{"file", sources_.name_of(*spot.file)},
          {"line", spot.line},
          {"column", spot.column},
          {"source", sources_.excerpt(spot).text}};
}

Json JsonWriter::describe(const Report& report) {
  Json findings = Json::array();
  for (const Finding& finding : report.findings) {
    if (finding.site.code != nullptr) findings.push_back(describe(finding));
  }
  Json lines = Json::array();
  for (auto [site, time] : report.lines) {
    lines.push_back({{"place", describe(site.place())}, {"milliseconds", milliseconds(time)}});
  }
  Json compilations = Json::array();
  for (const auto& record : report.record.compilations) compilations.push_back(describe(record));
  const Totals& totals = report.ledger.totals;
  return {{"version", report_version},
          {"milliseconds",
           {{"total", milliseconds(totals.in_script())},
            {"compiled", milliseconds(totals.compiled)},
            {"interpreted", milliseconds(totals.interpreted)},
            {"collecting", milliseconds(totals.collecting)},
            {"compiling", milliseconds(totals.compiling)},
            {"waiting", milliseconds(totals.waiting)},
            {"outside", milliseconds(totals.outside)},
            {"run", milliseconds(totals.run())}}},
          {"verdict", text_or_null(verdict_of(report))},
          {"failed", report.has_failed},
          {"warnings", sources_.warnings()},
          {"lines", std::move(lines)},
          {"findings", std::move(findings)},
          {"compilations", std::move(compilations)}};
}

std::string format_report_as_json(const Report& report) {
  return to_text(JsonWriter(report.sources).describe(report), 2) + "\n";
}

}  // namespace hunch::internal::inspect
