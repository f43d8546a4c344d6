// The report as a terminal shows it.
#include <fmt/core.h>

#include <algorithm>

#include "base/utf.h"
#include "inspect/explain/report.h"
#include "inspect/printable.h"
#include "syntax/source.h"

namespace hunch::internal::inspect {

namespace {

constexpr size_t most_notes = 5;
constexpr size_t most_related = 6;

std::string format_place(Place place) {
  syntax::Location location = place.code->source().locate(place.position);
  return fmt::format("{}:{}:{}", printable(file_name(place.code->source())), location.line,
                     location.column);
}

std::string format_time(Duration time, const Report& report) {
  double share = time.count() == 0 ? 0 : 100 * milliseconds(time) / milliseconds(report.total());
  return fmt::format("{:.1f} ms, {:.0f}%", milliseconds(time), share);
}

std::string format_problem(const Finding& finding, size_t rank, const Report& report) {
  Place place = finding.site.place();
  auto [line, column] = place.excerpt();
  std::string times = finding.count > 1 ? fmt::format(", {} times", finding.count) : "";
  std::string text = fmt::format(
      "\n{:2}. {}  [{}: {}{}]\n    {}\n    | {}\n    | {:>{}}\n", rank, format_place(place),
      name_of(finding.kind), format_time(finding.time, report), times, printable(finding.reason),
      printable(utf16_to_utf8(line)), "^", column + 1);
  for (size_t i = 0; i < std::min(finding.related.size(), most_related); i++) {
    const auto& [label, other] = finding.related[i];
    text += "    - " + printable(label);
    if (other.code != nullptr) {
      text += fmt::format(" ({}): {}", format_place(other),
                          printable(utf16_to_utf8(other.excerpt().first)));
    }
    text += "\n";
  }
  if (finding.related.size() > most_related) {
    text += fmt::format("    - and {} more\n", finding.related.size() - most_related);
  }
  return text + fmt::format("    To change: {}\n", printable(finding.advice));
}

}  // namespace

std::string format_report(const Report& report, size_t most_problems) {
  const auto& compilations = report.record.compilations;
  std::string text = fmt::format(
      "\nThe program took {:.0f} ms: {:.0f} in compiled code, {:.0f} in the interpreter, {:.0f} "
      "collecting garbage and {:.0f} compiling.\nCompilations: {}, of which {} thrown away.\n",
      milliseconds(report.total()), milliseconds(report.compiled), milliseconds(report.interpreted),
      milliseconds(report.collecting), milliseconds(report.compiling), compilations.size(),
      std::ranges::count_if(compilations, [](const auto& one) { return !!one.discarded_at; }));

  size_t problem_count = 0;
  size_t note_count = 0;
  std::string notes;
  for (const Finding& finding : report.findings) {
    if (finding.is_problem()) {
      if (++problem_count <= most_problems) text += format_problem(finding, problem_count, report);
    } else if (++note_count <= most_notes) {
      notes += fmt::format("    {}  [{}] {}\n", format_place(finding.site.place()),
                           format_time(finding.time, report), printable(finding.reason));
    }
  }
  if (problem_count == 0) text += "\nThere is nothing to change.\n";
  if (problem_count > most_problems) {
    text += fmt::format("\n{} more cost less; --top shows them.\n", problem_count - most_problems);
  }
  return notes.empty() ? text : text + "\nAlso worth knowing:\n" + notes;
}

}  // namespace hunch::internal::inspect
