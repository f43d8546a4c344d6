#include "cli/event_log.h"

#include <fmt/core.h>

#include <algorithm>

#include "host/output.h"

namespace hunch::cli {
namespace {

std::string_view trace_of(Event::Kind kind) {
  switch (kind) {
    case Event::Kind::Compiled:
    case Event::Kind::CompilationAbandoned:
    case Event::Kind::Assumed:
    case Event::Kind::WentMegamorphic:
      return "compile";
    case Event::Kind::Inlined:
    case Event::Kind::InliningDeclined:
      return "inline";
    case Event::Kind::AssumptionBroken:
    case Event::Kind::Invalidated:
    case Event::Kind::Deoptimized:
      return "deopt";
  }
  return {};
}

// "[deoptimized] area (shapes.js:3:7): not an int32"
std::string format_event(const Event& event) {
  std::string line = fmt::format("[{}]", to_string(event.kind));
  if (!event.function.empty()) line += " " + event.function;
  const Position& position = event.position;
  if (position.line != 0) {
    line += fmt::format(" ({}:{}:{})", position.file, position.line, position.column);
  }
  if (!event.reason.empty()) line += ": " + event.reason;
  return line + "\n";
}

}  // namespace

void EventLog::on_event(const Event& event) {
  if (keeps_events_) events_.push_back(event);
  if (std::ranges::count(traces_, trace_of(event.kind)) != 0) {
    host::write_error(format_event(event));
  }
}

void EventLog::on_collection(const Collection& collection) {
  if (std::ranges::count(traces_, "gc") == 0) return;
  using Milliseconds = std::chrono::duration<double, std::milli>;
  const Pauses& pauses = collection.pauses;
  host::write_error(
      fmt::format("[gc] {}: {:.1f} MB left; {} pause{}, {:.2f} ms in all, {:.2f} ms at most\n",
                  collection.is_full ? "full" : "young",
                  static_cast<double>(collection.surviving_bytes) / (1 << 20), pauses.count,
                  pauses.count == 1 ? "" : "s", Milliseconds(pauses.total).count(),
                  Milliseconds(pauses.longest).count()));
}

void EventLog::on_listing(std::string_view text) {
  if (keeps_events_) return static_cast<void>(listings_.emplace_back(text));
  host::write_output(text);
  if (!text.ends_with('\n')) host::write_output("\n");
}

}  // namespace hunch::cli
