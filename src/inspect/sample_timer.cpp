#include "inspect/sample_timer.h"

#include <pthread.h>
#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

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

}  // namespace

SampleTimer::SampleTimer(Runtime& runtime)
    : runtime_(runtime),
      frames_end_(runtime.service<interpreter::Stack>().top),
      frames_start_(frames_end_),
      snapshots_(most_waiting_snapshots) {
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
  // A timer on the thread's own clock would fire only at the scheduler's coarse ticks.
  if (sigaction(SIGPROF, &action, nullptr) != 0 ||
      timer_create(CLOCK_MONOTONIC, &event, &timer_) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start the profiler's timer");
  }
}

SampleTimer::~SampleTimer() { timer_delete(timer_); }

void SampleTimer::set_interval(std::chrono::microseconds interval) {
  timespec period = {.tv_sec = interval.count() / 1'000'000,
                     .tv_nsec = interval.count() % 1'000'000 * 1000};
  itimerspec setting = {.it_interval = period, .it_value = period};
  timer_settime(timer_, 0, &setting, nullptr);
}

std::chrono::nanoseconds SampleTimer::thread_time() { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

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

[[gnu::no_sanitize_address]] void SampleTimer::take_snapshot(uintptr_t address,
                                                             uintptr_t stack_pointer) {
  size_t count = count_;
  if (is_draining_ || count == snapshots_.size()) return;
  const Activation* activation = runtime_.activation;
  Chore chore = chore_;
  bool was_outside = count != 0 && !snapshots_[count - 1].is_in_script;
  if (activation == nullptr && was_outside && chore == snapshots_[count - 1].chore) return;

  Snapshot& snapshot = snapshots_[count];
  snapshot.time = read_clock(CLOCK_MONOTONIC);
  snapshot.thread_time = thread_time();
  snapshot.chore = chore;
  snapshot.is_in_script = activation != nullptr;
  snapshot.address = reinterpret_cast<const uint8_t*>(address);
  copy_stack(stack_pointer, stack_pointer, snapshot.stack);

  const Frame* frame = activation != nullptr ? activation->frame : nullptr;
  auto exit = reinterpret_cast<uintptr_t>(runtime_.exit_stack_pointer);
  bool is_compiled = activation != nullptr && frame == nullptr && exit != 0;
  copy_stack(is_compiled ? exit - sizeof(void*) : 0, stack_pointer, snapshot.exit_stack);

  auto frame_address = reinterpret_cast<uintptr_t>(frame);
  bool is_live = frame_address % alignof(Frame) == 0 &&
                 frame_address >= reinterpret_cast<uintptr_t>(frames_start_) &&
                 frame_address <= reinterpret_cast<uintptr_t>(frames_end_) - sizeof(Frame);
  snapshot.code = is_live ? frame->code : nullptr;
  snapshot.instruction = is_live ? frame->pc : nullptr;

  count_ = count + 1;
  // This is the interrupt that stops nothing, and it does no harm when no code is ready.
  runtime_.limits().interrupt(Interrupt::CodeReady);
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
