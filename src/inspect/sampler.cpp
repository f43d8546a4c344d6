#include "inspect/sampler.h"

#include <algorithm>
#include <ranges>

#include "jit/backend/code_generator.h"
#include "jit/compilation.h"
#include "runtime/frames/compiled_code.h"

namespace hunch::internal::inspect {

namespace {

constexpr uint8_t return_opcode = 0xc3;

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

auto find_frame(const std::vector<StackFrame>& frames, const FunctionCode* code) {
  return std::ranges::find(frames, code, &StackFrame::code);
}

}  // namespace

Sampler::Sampler(Runtime& runtime) : Tool(runtime), timer_(runtime) {
  runtime.heap.add_roots(this);
}

Sampler::~Sampler() { runtime_.heap.remove_roots(this); }

void Sampler::start(std::chrono::microseconds interval) { timer_.set_interval(interval); }

void Sampler::stop() {
  timer_.set_interval({});
  on_interrupt();
  weigh_last_sample(SampleTimer::thread_time());
}

void Sampler::on_interrupt() {
  timer_.drain([this](std::span<const Snapshot> snapshots) {
    Frames walked;
    for_each_frame(runtime_, [&](StackFrame frame) {
      functions_.insert(frame.code);
      walked.push_back(frame);
      return walked.size() < most_frames;
    });
    for (const Snapshot& snapshot : snapshots) {
      weigh_last_sample(snapshot.thread_time);
      last_thread_time_ = snapshot.thread_time;
      const CodeRange* range = find_code(snapshot.address);
      samples_.push_back(
          {.node = snapshot.is_in_script ? node_for(newest_frames(snapshot, walked), walked) : root,
           .chore = snapshot.chore,
           .is_interpreted = range == nullptr && snapshot.code != nullptr,
           .compiled = range != nullptr ? range->code : nullptr,
           .address = snapshot.address,
           .time = snapshot.time});
    }
  });
}

void Sampler::weigh_last_sample(std::chrono::nanoseconds thread_time) {
  if (last_thread_time_) samples_.back().weight = thread_time - *last_thread_time_;
  last_thread_time_.reset();
}

const Sampler::CodeRange* Sampler::find_code(const uint8_t* address) const {
  auto after = code_.upper_bound(address);
  if (after == code_.begin()) return nullptr;
  const CodeRange& range = std::prev(after)->second;
  return range.code->contains(address) ? &range : nullptr;
}

Sampler::Frames Sampler::newest_frames(const Snapshot& snapshot, const Frames& walked) const {
  Frames frames;
  if (const CodeRange* range = find_code(snapshot.address)) {
    uint32_t offset = snapshot.address - start_of(range->code);
    add_frames(range->code, std::prev(range->origins.upper_bound(offset))->second, frames);
    bool has_frame = offset >= range->prologue_size && *snapshot.address != return_opcode;
    size_t skipped = has_frame ? range->code->tables().frame_size / sizeof(void*) : 0;
    unwind(std::span(snapshot.stack).subspan(std::min(skipped, snapshot.stack.size())), walked,
           frames);
  } else if (functions_.contains(snapshot.code)) {
    // The interpreter saves its position only when it calls out, so this may be an earlier one.
    uintptr_t distance = reinterpret_cast<uintptr_t>(snapshot.instruction) -
                         reinterpret_cast<uintptr_t>(snapshot.code->first_instruction);
    size_t offset = distance / sizeof(uint16_t);
    bool is_inside = offset < snapshot.code->bytecode()->code.size();
    frames.push_back({snapshot.code, is_inside ? static_cast<uint32_t>(offset) : 0});
  } else {
    unwind(snapshot.exit_stack, walked, frames);
  }
  return frames;
}

// Follows return addresses, from the first word, up to a function that is still running.
void Sampler::unwind(std::span<const uint8_t* const> words, const Frames& walked,
                     Frames& frames) const {
  for (size_t index = 0; index < words.size();) {
    if (!frames.empty() && find_frame(walked, frames.back().code) != walked.end()) return;
    const CodeRange* range = find_code(words[index]);
    if (range == nullptr) return;
    const FrameTables& tables = range->code->tables();
    uint32_t offset = words[index] - start_of(range->code);
    auto site = std::ranges::lower_bound(tables.sites, offset, {}, &CallSite::return_offset);
    if (site == tables.sites.end() || site->return_offset != offset) return;
    add_frames(range->code, {site->function, site->bytecode_offset}, frames);
    index += 1 + tables.frame_size / sizeof(void*);
  }
}

uint32_t Sampler::node_for(const Frames& newest, const Frames& walked) {
  auto older = walked.begin();
  if (!newest.empty()) {
    auto shared = find_frame(walked, newest.back().code);
    if (shared != walked.end()) older = shared + 1;
  }
  uint32_t node = root;
  auto descend = [&](std::span<const StackFrame> frames) {
    for (StackFrame frame : std::views::reverse(frames)) {
      auto [callee, is_new] = callees_.try_emplace({node, frame.code, frame.offset}, nodes_.size());
      if (is_new) nodes_.push_back({frame, node});
      node = callee->second;
    }
  };
  descend({older, walked.end()});
  descend(newest);
  return node;
}

void Sampler::on_started(jit::Compilation& compilation) {
  is_compiling_ = true;
  timer_.set_chore(Chore::Compiling);
}

void Sampler::on_finished(jit::Compilation& compilation, CompiledCode* code) {
  if (code != nullptr) {
    CodeRange& range = code_[start_of(code)] = {.code = code, .origins = {{0, {}}}};
    const std::vector<jit::CodeNote>& notes = compilation.machine_code->notes;
    range.prologue_size = notes[1].offset;
    for (const jit::CodeNote& note : notes) {
      // What a pass has added comes from no instruction, and counts towards the one before.
      if (note.node == nullptr) continue;
      jit::Origin origin = note.node->origin;
      if (origin.function != 0 || origin.offset != 0) range.origins[note.offset] = origin;
    }
  }
  is_compiling_ = false;
  timer_.set_chore(Chore::None);
}

void Sampler::trace_roots(Tracer& tracer) {
  timer_.set_chore(Chore::Collecting);
  for (FunctionCode* code : functions_) tracer.visit(code);
  for (const auto& [address, range] : code_) tracer.visit(range.code);
}

void Sampler::drop_dead_roots(Tracer& tracer) {
  timer_.set_chore(is_compiling_ ? Chore::Compiling : Chore::None);
}

}  // namespace hunch::internal::inspect
