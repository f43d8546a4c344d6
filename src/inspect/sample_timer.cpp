#include "inspect/sample_timer.h"

#include <algorithm>
#include <system_error>
#include <thread>
#include <utility>

#include "interpreter/stack.h"

namespace hunch::internal::inspect {

namespace {

// When no poll comes in time, the last snapshot stands for the rest of the wait.
constexpr size_t most_waiting_snapshots = 512;
constexpr size_t most_threads = 64;

}  // namespace

SampleTimer::SampleTimer(Runtime& runtime, SampleClock clock)
    : runtime_(runtime),
      clock_(clock),
      frames_end_(runtime.service<interpreter::Stack>().top),
      frames_start_(frames_end_),
      snapshots_(std::make_unique_for_overwrite<Snapshot[]>(most_waiting_snapshots)) {
  follow_runtime();
  if (int error = ticker_->error()) {
    throw std::system_error(error, std::generic_category(), "cannot start the profiler's timer");
  }
}

void SampleTimer::SpinLock::lock() {
  while (!try_lock()) std::this_thread::yield();
}

void SampleTimer::follow_runtime() {
  if (ticker_ != nullptr && ticker_->is_of_this_thread()) return;
  std::lock_guard guard(lock_);
  auto found = std::ranges::find_if(tickers_, &Ticker::is_of_this_thread);
  if (found != tickers_.end()) {
    ticker_ = &*found;
    return;
  }
  if (tickers_.size() == most_threads) tickers_.pop_front();
  ticker_ = &tickers_.emplace_back(static_cast<Listener&>(*this), clock_);
  ticker_->set_interval(interval_);
}

void SampleTimer::set_interval(std::chrono::microseconds interval) {
  if (std::exchange(interval_, interval).count() == 0) {
    follow_runtime();
    ticker_->take_lap();
  }
  for (Ticker& ticker : tickers_) ticker.set_interval(interval);
}

void SampleTimer::on_tick(Ticker& ticker, platform::Interruption where) {
  std::unique_lock guard(lock_, std::try_to_lock);
  if (!guard) return;
  Ticker::Lap lap = ticker.take_lap();
  if (&ticker == ticker_) take_snapshot(lap, where);
}

// That of the call in progress, which may be a fiber's.
bool SampleTimer::is_on_stack(uintptr_t address) const {
  return runtime_.entry_depth() != 0 &&
         !runtime_.is_on_other_stack(reinterpret_cast<const void*>(address));
}

[[gnu::no_sanitize_address]] void SampleTimer::take_snapshot(Ticker::Lap lap,
                                                             platform::Interruption where) {
  auto [address, stack_pointer, link] = where;
  size_t count = count_;
  Snapshot& snapshot = snapshots_[count];
  snapshot.lap = lap;
  // A host may be on another fiber, or have just handed the runtime to another thread.
  bool is_elsewhere = clock_ == SampleClock::Processor && !is_on_stack(stack_pointer);
  const Activation* activation = is_elsewhere ? nullptr : runtime_.activation;
  snapshot.chore = runtime_.heap.is_collecting() ? Chore::Collecting : chore_.load();
  snapshot.is_in_script = activation != nullptr;
  snapshot.address = reinterpret_cast<const uint8_t*>(address);
  snapshot.link = reinterpret_cast<const uint8_t*>(link);

  if (count != 0) {
    Snapshot& last = snapshots_[count - 1];
    bool is_same = last.is_in_script == snapshot.is_in_script && last.chore == snapshot.chore &&
                   last.lap.is_waiting == lap.is_waiting &&
                   (!snapshot.is_in_script || lap.is_waiting);
    if (is_same || count + 1 == most_waiting_snapshots) {
      last.lap.end = lap.end;
      last.lap.length += lap.length;
      return;
    }
  }

  snapshot.is_interpreting = activation != nullptr && activation->frame != nullptr;
  auto exit = reinterpret_cast<uintptr_t>(runtime_.exit_stack_pointer);
  bool has_exit = activation != nullptr && !snapshot.is_interpreting && exit != 0;
  copy_stack(activation != nullptr ? stack_pointer : 0, stack_pointer, snapshot.stack);
  copy_stack(has_exit ? exit - sizeof(void*) : 0, stack_pointer, snapshot.exit_stack);
  bool has_older = copy_frames(activation, snapshot);
  if (has_older && !snapshot.is_interpreting) {
    exit = reinterpret_cast<uintptr_t>(activation->previous_exit_stack_pointer);
  }
  copy_stack(has_older && exit != 0 ? exit - sizeof(void*) : 0, stack_pointer,
             snapshot.older_stack);
  count_ = count + 1;
  // This is the interrupt that stops nothing, and it does no harm when no code is ready.
  runtime_.limits().interrupt(Interrupt::CodeReady);
}

[[gnu::no_sanitize_address]] bool SampleTimer::copy_frames(const Activation* activation,
                                                           Snapshot& snapshot) const {
  snapshot.frames = {};
  snapshot.has_oldest_frame = false;
  if (activation == nullptr) return false;
  const Frame* hidden = nullptr;
  if (activation->frame == nullptr) {
    hidden = activation->replaced_frame;
    activation = activation->previous;
    if (!is_on_stack(reinterpret_cast<uintptr_t>(activation))) return false;
  }
  const Frame* frame = activation->frame;
  for (size_t count = 0; count < snapshot.frames.size();) {
    auto address = reinterpret_cast<uintptr_t>(frame);
    bool is_live = address % alignof(Frame) == 0 &&
                   address >= reinterpret_cast<uintptr_t>(frames_start_) &&
                   address <= reinterpret_cast<uintptr_t>(frames_end_) - sizeof(Frame);
    if (!is_live) return frame == nullptr;
    if (frame != std::exchange(hidden, nullptr))
      snapshot.frames[count++] = {frame->code, frame->pc};
    frame = frame->caller;
    if (frame != nullptr) continue;
    activation = activation->previous;
    snapshot.has_oldest_frame = activation == nullptr;
    if (!is_on_stack(reinterpret_cast<uintptr_t>(activation))) return false;
    frame = activation->frame;
  }
  return false;
}

[[gnu::no_sanitize_address]] void SampleTimer::copy_stack(uintptr_t from, uintptr_t stack_pointer,
                                                          Snapshot::Words& words) const {
  bool is_mapped = from >= stack_pointer && is_on_stack(stack_pointer);
  for (const uint8_t*& word : words) {
    is_mapped = is_mapped && is_on_stack(from + sizeof(word));
    word = is_mapped ? *reinterpret_cast<const uint8_t* const volatile*>(from) : nullptr;
    from += sizeof(word);
  }
}

}  // namespace hunch::internal::inspect
