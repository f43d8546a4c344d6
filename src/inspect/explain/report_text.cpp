// The report as a terminal shows it.
#include <fmt/core.h>

#include <algorithm>

#include "inspect/explain/report.h"
#include "inspect/printable.h"

namespace hunch::internal::inspect {

namespace {

constexpr size_t most_related = 6;
constexpr size_t width = 100;
constexpr std::string_view indent = "    ";

// Indented, and broken at spaces.
std::string format_paragraph(std::string_view raw) {
  std::string text = printable(raw);
  std::string lines;
  for (std::string_view rest = text; !rest.empty();) {
    size_t room = width - indent.size();
    size_t end = rest.size() <= room ? rest.size() : rest.rfind(' ', room);
    if (end == rest.npos) end = std::min(rest.find(' '), rest.size());
    lines += fmt::format("{}{}\n", indent, rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return lines;
}

class TextWriter {
 public:
  explicit TextWriter(const Report& report)
      : report_(report), totals_(report.ledger.totals), sources_(report.sources) {}

  std::string write(size_t most_findings) {
    std::string text = format_heading();
    std::vector<const Finding*> findings = main_findings(report_);
    size_t shown = std::min(findings.size(), most_findings);
    for (size_t i = 0; i < shown; i++) text += format_finding(*findings[i], i + 1);
    if (findings.size() > shown) {
      text += fmt::format("\n{} more cost less; --top shows them.\n", findings.size() - shown);
    }
    for (const std::string& warning : sources_.warnings()) text += "\n" + printable(warning) + "\n";
    return text;
  }

 private:
  std::string format_heading() const {
    std::string parts;
    for (auto [time, words] : {std::pair(totals_.compiled, "in compiled code"),
                               {totals_.interpreted, "in the interpreter"},
                               {totals_.collecting, "collecting garbage"},
                               {totals_.compiling, "compiling"},
                               {totals_.outside, "loading and handling events"},
                               {totals_.waiting, "waiting"}}) {
      if (milliseconds(time) < 0.5) continue;
      parts += fmt::format("{} {:.0f} {}", parts.empty() ? ":" : ",", milliseconds(time), words);
    }
    std::string text =
        fmt::format("\nThe program took {:.0f} ms{}.\n", milliseconds(totals_.run()), parts);
    if (report_.has_failed) text += "It failed, so this may not be all of its work.\n";
    std::string_view verdict = verdict_of(report_);
    return verdict.empty() ? text : fmt::format("{}{}\n", text, verdict);
  }

  std::string format_spot(Spot spot) {
    return fmt::format("{}:{}:{}", printable(sources_.name_of(*spot.file)), spot.line, spot.column);
  }

  std::string format_finding(const Finding& finding, size_t rank) {
    Spot spot = sources_.locate(finding.site.place());
    std::string times = finding.count > 1 ? fmt::format(", {} times", finding.count) : "";
    std::string text =
        fmt::format("\n{:2}. {}  [{}: {:.1f} ms, {:.0f}%{}]\n", rank, format_spot(spot),
                    name_of(finding.kind), milliseconds(finding.time),
                    100 * milliseconds(finding.time) / milliseconds(totals_.run()), times);
    text += format_paragraph(finding.reason);
    if (auto [line, column] = sources_.excerpt(spot); !line.empty()) {
      text += fmt::format("{0}| {1}\n{0}| {2:>{3}}\n", indent, printable(line), "^", column + 1);
    }
    for (size_t i = 0; i < std::min(finding.related.size(), most_related); i++) {
      const auto& [label, place] = finding.related[i];
      text += fmt::format("{}- {}", indent, printable(label));
      if (place.code != nullptr) {
        Spot other = sources_.locate(place);
        text +=
            fmt::format(" ({}): {}", format_spot(other), printable(sources_.excerpt(other).text));
      }
      text += "\n";
    }
    if (finding.related.size() > most_related) {
      text += fmt::format("{}- and {} more\n", indent, finding.related.size() - most_related);
    }
    return finding.is_problem() ? text + format_paragraph("To change: " + finding.advice) : text;
  }

  const Report& report_;
  const Totals& totals_;
  Sources& sources_;
};

}  // namespace

std::string format_report(const Report& report, size_t most_findings) {
  return TextWriter(report).write(most_findings);
}

}  // namespace hunch::internal::inspect
