#include "inspect/hot_instructions.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "assembler/executable_memory.h"
#include "inspect/printable.h"
#include "jit/compilation.h"
#include "runtime/frames/compiled_code.h"

namespace hunch::internal::inspect {

namespace {

using Kind = AssemblyLine::Kind;
using Shares = std::map<uint32_t, double>;  // percentages, by offset

constexpr std::chrono::microseconds interval(250);
// Percentages of all samples.
constexpr double least_for_listing = 5;
constexpr double least_for_mention = 0.5;
// Lines that are shown on each side of a hot instruction.
constexpr size_t context = 6;

struct Hotspot {
  double share = 0;
  std::string name;
  const Disassembly* listing = nullptr;
  Shares instructions;
};

std::string format_hot_parts(const Disassembly& listing, const Shares& shares) {
  const std::vector<AssemblyLine>& lines = listing.lines;
  auto share_of = [&](const AssemblyLine& line) {
    auto found = shares.find(line.offset);
    return line.kind == Kind::Instruction && found != shares.end() ? found->second : 0;
  };
  std::vector<bool> is_shown(lines.size());
  for (size_t i = 0; i < lines.size(); i++) {
    if (share_of(lines[i]) < least_for_mention) continue;
    size_t end = std::min(i + context + 1, lines.size());
    for (size_t near = i - std::min(i, context); near < end; near++) is_shown[near] = true;
  }

  std::string text;
  auto add = [&](const AssemblyLine& line) {
    double share = share_of(line);
    text += fmt::format("{:>7} {}\n", share > 0 ? fmt::format("{:.1f}%", share) : "", format(line));
  };
  const AssemblyLine* hidden_source = nullptr;
  for (size_t i = 0; i < lines.size(); i++) {
    if (lines[i].kind == Kind::Source) hidden_source = is_shown[i] ? nullptr : &lines[i];
    if (!is_shown[i]) continue;
    if (i != 0 && !is_shown[i - 1]) text += "        ...\n";
    if (hidden_source != nullptr) add(*std::exchange(hidden_source, nullptr));
    add(lines[i]);
  }
  return text;
}

}  // namespace

HotInstructions::HotInstructions(Runtime& runtime)
    : runtime_(runtime),
      sources_(runtime, true),
      sampler_(runtime, SampleClock::Wall),
      disassembler_(runtime, sources_, "", [this](Disassembly listing) {
        uintptr_t address = listing.address;
        listings_[address] = std::move(listing);
      }) {}

void HotInstructions::start() { sampler_.start(interval); }

std::string HotInstructions::name_elsewhere(const Sampler::Sample& sample) {
  if (sample.chore == Chore::Collecting) return "the garbage collector";
  if (sample.chore == Chore::Compiling) return "the compiler";
  if (sample.is_waiting) return "waiting";
  std::string routine = routines_.name_of(sample.address);
  if (!sample.is_interpreted && !sample.is_in_runtime) {
    routine = "another context's copy of the machine code";
  } else if (runtime_.executable_memory().contains(sample.address)) {
    routine = "a regular expression or a stub, in machine code";
  } else if (sample.is_interpreted && !sample.is_in_runtime) {
    routine = "the interpreter";
  } else if (routine.empty()) {
    routine = "the system";
  }
  if (sample.node == Sampler::root) return routine + ", for the host";
  return printable(routine + ", for " + sources_.name_of(sampler_.nodes()[sample.node].frame.code));
}

std::string HotInstructions::take_report() {
  stop();
  auto samples = std::span(sampler_.samples()).subspan(reported_count_);
  reported_count_ += samples.size();
  std::map<std::pair<const Disassembly*, std::string>, Hotspot> found;
  for (const Sampler::Sample& sample : samples) {
    const Disassembly* listing = nullptr;
    if (sample.compiled != nullptr && !sample.is_in_runtime) {
      listing = &listings_.at(reinterpret_cast<uintptr_t>(sample.compiled->entry()));
    }
    std::string name = listing != nullptr ? listing->name : name_elsewhere(sample);
    Hotspot& spot =
        found.try_emplace({listing, name}, Hotspot{.name = name, .listing = listing}).first->second;
    double share = 100.0 / static_cast<double>(samples.size());
    spot.share += share;
    if (listing == nullptr) continue;
    spot.instructions[reinterpret_cast<uintptr_t>(sample.address) - listing->address] += share;
  }
  std::vector<const Hotspot*> spots;
  for (const auto& [key, spot] : found) spots.push_back(&spot);
  std::ranges::sort(spots, std::greater(), &Hotspot::share);

  std::string summary = fmt::format("Of {} samples:\n", samples.size());
  std::string listings;
  for (const Hotspot* spot : spots) {
    if (spot->share < least_for_mention) break;
    summary += fmt::format("{:6.1f}%  {}\n", spot->share, spot->name);
    if (spot->listing == nullptr || spot->share < least_for_listing) continue;
    listings += fmt::format("\nThe hottest instructions of {}:\n{}", spot->name,
                            format_hot_parts(*spot->listing, spot->instructions));
  }
  return summary + listings;
}

}  // namespace hunch::internal::inspect
