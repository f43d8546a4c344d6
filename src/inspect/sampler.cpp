#include "inspect/sampler.h"

#include <algorithm>
#include <ranges>

#include "inspect/routines.h"
#include "interpreter/slow_paths.h"
#include "jit/backend/code_generator.h"
#include "jit/compilation.h"
#include "runtime/frames/compiled_code.h"

namespace hunch::internal::inspect {

namespace {

constexpr std::chrono::microseconds eager_interval(250);
constexpr size_t eager_sample_count = 60;

const uint8_t* start_of(const CompiledCode* code) {
  return static_cast<const uint8_t*>(code->entry());
}

// Adds a frame, and those that it is inlined into.
void add_frames(const CompiledCode* code, jit::Origin origin, std::vector<StackFrame>& frames) {
  while (true) {
    const FrameTables::Function& function = code->tables().functions[origin.function];
    frames.push_back({function.code, origin.offset});
    if (origin.function == 0) return;
    origin = {function.caller, function.call_offset};
  }
}

}  // namespace

jit::Origin Sampler::CodeRange::origin_at(uint32_t offset) const {
  auto after = std::ranges::upper_bound(origins, offset, {}, [](auto one) { return one.first; });
  return std::prev(after)->second;
}

size_t Sampler::Edge::operator()(const Edge& edge) const {
  return (reinterpret_cast<uintptr_t>(edge.code) + edge.offset) * 31 + size_t{edge.caller} * 8191;
}

Sampler::Sampler(Runtime& runtime, SampleClock clock)
    : Tool(runtime), timer_(runtime, clock), functions_(runtime.heap), compiled_(runtime.heap) {
  runtime.heap.add_roots(this);
  discard_all_code("profiling began");
}

Sampler::~Sampler() {
  leave_compilations();
  runtime_.heap.remove_roots(this);
}

void Sampler::start(std::chrono::microseconds interval) { timer_.set_interval(interval); }

void Sampler::start_eagerly() {
  eager_until_ = samples_.size() + eager_sample_count;
  start(eager_interval);
}

void Sampler::stop() {
  timer_.set_interval({});
  eager_until_ = 0;
  on_interrupt();
}

void Sampler::on_interrupt() {
  timer_.follow_runtime();
  timer_.drain([this](std::span<const Snapshot> snapshots) {
    walked_.clear();
    for_each_frame(runtime_, [&](StackFrame frame) {
      walked_.push_back(frame);
      return walked_.size() < most_frames;
    });
    for (const Snapshot& snapshot : snapshots) samples_.push_back(read(snapshot));
    if (eager_until_ != 0 && samples_.size() >= eager_until_) {
      eager_until_ = 0;
      start();
    }
  });
}

const Sampler::CodeRange* Sampler::find_code(const uint8_t* address) const {
  auto after = code_.upper_bound(address);
  if (after == code_.begin()) return nullptr;
  const CodeRange& range = std::prev(after)->second;
  return range.code->contains(address) ? &range : nullptr;
}

bool Sampler::is_still_running(const FunctionCode* code) const {
  return std::ranges::find(walked_, code, &StackFrame::code) != walked_.end();
}

Sampler::Sample Sampler::read(const Snapshot& snapshot) {
  Sample sample = {.node = root,
                   .chore = snapshot.chore,
                   .is_waiting = snapshot.lap.is_waiting,
                   .is_interpreted = snapshot.is_interpreting,
                   .is_in_runtime = true,
                   .address = snapshot.address,
                   .time = snapshot.lap.end,
                   .weight = snapshot.lap.length};
  if (!snapshot.is_in_script) return sample;

  newest_.clear();
  bool has_met = false;
  if (snapshot.is_interpreting) {
    sample.is_in_runtime =
        start_of_routine(snapshot.address) != reinterpret_cast<const void*>(&interpreter::run);
  } else {
    has_met = read_compiled_frames(snapshot, sample);
  }
  bool has_newest = snapshot.is_interpreting || !newest_.empty();
  if (!has_met && has_newest) has_met = read_interpreted_frames(snapshot);
  if (!has_met && !newest_.empty() && find_code(snapshot.older_stack[0]) != nullptr) {
    has_met = unwind(snapshot.older_stack[0] - 1, std::span(snapshot.older_stack).subspan(1), true);
  }

  std::span<const StackFrame> older = walked_;
  if (has_met) {
    auto shared = std::ranges::find(older, newest_.back().code, &StackFrame::code);
    older = {shared + 1, older.end()};
  } else if (snapshot.has_oldest_frame && !newest_.empty()) {
    older = {};
  }
  descend(0, older);
  descend(older.size(), newest_);
  path_.resize(older.size() + newest_.size());
  sample.node = end_of_path();
  return sample;
}

bool Sampler::read_compiled_frames(const Snapshot& snapshot, Sample& sample) {
  const uint8_t* address = snapshot.address;
  const CodeRange* range = find_code(address);
  std::span<const uint8_t* const> words = snapshot.stack;
  bool has_frame = true;
  if (range != nullptr) {
    sample.is_in_runtime = false;
    has_frame = !range->is_frameless && address >= start_of(range->code) + range->prologue_size &&
                !platform::is_return_instruction(address);
  }
  // Puts a return address that is in a register where a call would have pushed it.
  Snapshot::Words with_link = {snapshot.link};
  if (has_link_register && (range != nullptr ? !has_frame : find_code(snapshot.link) != nullptr)) {
    std::ranges::copy(words.first(words.size() - 1), with_link.begin() + 1);
    words = with_link;
  }
  if (range == nullptr) {
    // A routine that cannot walk the stack is called without noting the exit, but is not deep.
    if (find_code(snapshot.exit_stack[0]) != nullptr) words = snapshot.exit_stack;
    auto word = std::ranges::find_if(words, [this](auto* one) { return find_code(one); });
    if (word == words.end()) return false;
    range = find_code(*word);
    address = std::max(*word - 1, start_of(range->code));
    words = {word + 1, words.end()};
  }
  if (range->is_kept) sample.compiled = range->code;
  sample.offset = address - start_of(range->code);
  return unwind(address, words, has_frame);
}

bool Sampler::unwind(const uint8_t* address, std::span<const uint8_t* const> words,
                     bool has_frame) {
  while (const CodeRange* range = find_code(address)) {
    add_frames(range->code, range->origin_at(address - start_of(range->code)), newest_);
    if (is_still_running(newest_.back().code)) return true;
    size_t skipped = has_frame ? range->code->tables().frame_size / sizeof(void*) : 0;
    if (skipped >= words.size() || words[skipped] == nullptr) break;
    address = words[skipped] - 1;
    words = words.subspan(skipped + 1);
    has_frame = true;
  }
  return false;
}

// The interpreter saves its position only when it calls out, so the newest may be an earlier one.
bool Sampler::read_interpreted_frames(const Snapshot& snapshot) {
  for (auto [code, instruction] : snapshot.frames) {
    if (!functions_.contains(code) && !is_still_running(code)) return false;
    uintptr_t distance = reinterpret_cast<uintptr_t>(instruction) -
                         reinterpret_cast<uintptr_t>(code->first_instruction);
    size_t offset = distance / sizeof(uint16_t);
    bool is_inside = offset < code->bytecode()->code.size();
    newest_.push_back({code, is_inside ? static_cast<uint32_t>(offset) : 0});
    if (is_still_running(code)) return true;
  }
  return false;
}

void Sampler::descend(size_t depth, std::span<const StackFrame> frames) {
  for (StackFrame frame : std::views::reverse(frames)) {
    bool is_shared = depth < path_.size() && path_[depth].first.code == frame.code &&
                     path_[depth].first.offset == frame.offset;
    if (!is_shared) {
      path_.resize(depth);
      Node node = {frame, end_of_path()};
      node.frame.code = functions_.first_copy(frame.code);
      auto [callee, is_new] =
          callees_.try_emplace({node.frame.code, frame.offset, node.caller}, nodes_.size());
      if (is_new) nodes_.push_back(node);
      path_.emplace_back(frame, callee->second);
    }
    depth++;
  }
}

void Sampler::drop_dead_roots(Tracer& tracer) {
  path_.clear();
  std::erase_if(weak_code_, [&](const CompiledCode* code) {
    return !tracer.is_marked(code) && code_.erase(start_of(code)) != 0;
  });
}

// The outer chore is the one that counts, unless the inner is a tool's.
void Sampler::on_chore_started(Chore chore) {
  bool counts = chores_.back() == Chore::None || chore == Chore::Observing;
  chores_.push_back(counts ? chore : chores_.back());
  timer_.set_chore(chores_.back());
}

void Sampler::on_chore_ended() {
  chores_.pop_back();
  timer_.set_chore(chores_.back());
}

void Sampler::on_finished(jit::Compilation& compilation, CompiledCode* code) {
  if (code == nullptr) return;
  bool is_kept = functions_.is_first_compiled(compilation.code);
  is_kept ? compiled_.add(code) : weak_code_.push_back(code);
  CodeRange& range =
      code_[start_of(code)] = {.code = code, .is_kept = is_kept, .origins = {{0, {}}}};
  const std::vector<jit::CodeNote>& notes = compilation.machine_code->notes;
  range.prologue_size = notes[1].offset;
  range.is_frameless = compilation.machine_code->is_frameless;
  for (const jit::CodeNote& note : notes) {
    // What a pass has added comes from no instruction, and counts towards the one before.
    if (note.node == nullptr) continue;
    jit::Origin origin = note.node->origin;
    jit::Origin last = range.origins.back().second;
    bool is_new = origin.function != last.function || origin.offset != last.offset;
    if (is_new && (origin.function != 0 || origin.offset != 0)) {
      range.origins.emplace_back(note.offset, origin);
    }
  }
}

}  // namespace hunch::internal::inspect
