#include "inspect/sample_timer.h"

#include <pthread.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "interpreter/stack.h"

namespace hunch::internal::inspect {

namespace {

// When no poll comes in time, the last snapshot stands for the rest of the wait.
constexpr size_t most_waiting_snapshots = 512;

std::chrono::nanoseconds read_clock(clockid_t clock) {
  timespec time = {};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

// How often the thread has given up the processor of its own accord.
long count_waits() {
  rusage usage = {};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nvcsw;
}

}  // namespace

SampleTimer::SampleTimer(Runtime& runtime, SampleClock clock)
    : runtime_(runtime),
      clock_(clock),
      frames_end_(runtime.service<interpreter::Stack>().top),
      frames_start_(frames_end_),
      snapshots_(std::make_unique_for_overwrite<Snapshot[]>(most_waiting_snapshots)) {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void* start = nullptr;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &start, &size);
    pthread_attr_destroy(&attributes);
    stack_start_ = reinterpret_cast<uintptr_t>(start);
    stack_end_ = stack_start_ + size;
  }

  struct sigaction action = {};
  action.sa_sigaction = handle_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigevent event = {};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGPROF;
  event.sigev_value.sival_ptr = this;
  event._sigev_un._tid = gettid();
  clockid_t id = clock == SampleClock::Wall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
  if (sigaction(SIGPROF, &action, nullptr) != 0 || timer_create(id, &event, &timer_) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start the profiler's timer");
  }
}

SampleTimer::~SampleTimer() { timer_delete(timer_); }

void SampleTimer::set_interval(std::chrono::microseconds interval) {
  if (!std::exchange(is_running_, interval.count() != 0)) {
    last_time_ = read_clock(CLOCK_MONOTONIC);
    last_thread_time_ = read_clock(CLOCK_THREAD_CPUTIME_ID);
    last_wait_count_ = count_waits();
  }
  timespec period = {.tv_sec = interval.count() / 1'000'000,
                     .tv_nsec = interval.count() % 1'000'000 * 1000};
  itimerspec setting = {.it_interval = period, .it_value = period};
  timer_settime(timer_, 0, &setting, nullptr);
}

void SampleTimer::handle_signal(int signal, siginfo_t* info, void* context) {
  if (info->si_code != SI_TIMER) return;
  auto* timer = static_cast<SampleTimer*>(info->si_value.sival_ptr);
#ifdef __x86_64__
  const auto& registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  timer->take_snapshot(registers[REG_RIP], registers[REG_RSP]);
#else
  timer->take_snapshot(0, 0);  // there is no compiled code to find
#endif
}

// Time off the processor is waiting only if the thread asked for it. On a busy machine, the rest is
// that of other programs.
void SampleTimer::read_clocks(Snapshot& snapshot) {
  snapshot.time = read_clock(CLOCK_MONOTONIC);
  Duration thread_time = read_clock(CLOCK_THREAD_CPUTIME_ID);
  Duration elapsed = snapshot.time - std::exchange(last_time_, snapshot.time);
  Duration worked = thread_time - std::exchange(last_thread_time_, thread_time);
  snapshot.is_waiting = false;
  if (clock_ == SampleClock::Wall) {
    long wait_count = count_waits();
    bool has_waited = std::exchange(last_wait_count_, wait_count) != wait_count;
    snapshot.is_waiting = has_waited && worked < elapsed / 2;
  }
  snapshot.weight = snapshot.is_waiting ? elapsed : worked;
}

bool SampleTimer::is_on_stack(uintptr_t address) const {
  return address >= stack_start_ && address < stack_end_;
}

[[gnu::no_sanitize_address]] void SampleTimer::take_snapshot(uintptr_t address,
                                                             uintptr_t stack_pointer) {
  if (is_draining_) return;
  size_t count = count_;
  Snapshot& snapshot = snapshots_[count];
  read_clocks(snapshot);
  const Activation* activation = runtime_.activation;
  // The host may have handed the runtime to another thread.
  if (is_on_stack(stack_pointer) && !is_on_stack(reinterpret_cast<uintptr_t>(activation))) {
    activation = nullptr;
  }
  snapshot.chore = runtime_.heap.is_collecting() ? Chore::Collecting : chore_.load();
  snapshot.is_in_script = activation != nullptr;
  snapshot.address = reinterpret_cast<const uint8_t*>(address);

  if (count != 0) {
    Snapshot& last = snapshots_[count - 1];
    bool is_same = last.is_in_script == snapshot.is_in_script && last.chore == snapshot.chore &&
                   last.is_waiting == snapshot.is_waiting &&
                   (!snapshot.is_in_script || snapshot.is_waiting);
    if (is_same || count + 1 == most_waiting_snapshots) {
      last.time = snapshot.time;
      last.weight += snapshot.weight;
      return;
    }
  }

  snapshot.is_interpreting = activation != nullptr && activation->frame != nullptr;
  auto exit = reinterpret_cast<uintptr_t>(runtime_.exit_stack_pointer);
  bool has_exit = activation != nullptr && !snapshot.is_interpreting && exit != 0;
  copy_stack(stack_pointer, stack_pointer, snapshot.stack);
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
  bool is_mapped = stack_pointer >= stack_start_ && from >= stack_pointer;
  for (const uint8_t*& word : words) {
    is_mapped = is_mapped && from + sizeof(word) <= stack_end_;
    word = is_mapped ? *reinterpret_cast<const uint8_t* const volatile*>(from) : nullptr;
    from += sizeof(word);
  }
}

}  // namespace hunch::internal::inspect
