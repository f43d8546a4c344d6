#include "platform/ticker.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <mutex>
#include <thread>
#include <utility>

namespace hunch::internal::platform {

namespace {

constexpr size_t most_tickers = 4096;

struct sigaction earlier_action;

Duration read_clock(clockid_t clock) {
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

void pass_on(int signal, siginfo_t* info, void* context) {
  // The other handler may pass it back.
  static constinit thread_local bool is_passing = false;
  bool has_handler = earlier_action.sa_handler != SIG_DFL && earlier_action.sa_handler != SIG_IGN;
  if (!has_handler || std::exchange(is_passing, true)) return;
  if ((earlier_action.sa_flags & SA_SIGINFO) != 0) {
    earlier_action.sa_sigaction(signal, info, context);
  } else {
    earlier_action.sa_handler(signal);
  }
  is_passing = false;
}

}  // namespace

// A signal names one of these, which are never freed, and not the ticker.
struct Ticker::Slot {
  std::atomic<Ticker*> ticker = nullptr;
  std::atomic<int> handler_count = 0;
};
constinit Ticker::Slot Ticker::slots_[most_tickers];

void Ticker::install_handler() {
  static std::mutex mutex;
  std::lock_guard lock(mutex);
  struct sigaction action = {};
  sigaction(SIGPROF, nullptr, &action);
  if (action.sa_sigaction == handle_signal) return;
  earlier_action = std::exchange(action, {});
  action.sa_sigaction = handle_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
}

Ticker::Ticker(Listener& listener, SampleClock clock)
    : listener_(listener), clock_(clock), process_(getpid()), thread_(gettid()) {
  install_handler();
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPROF);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  take_lap();

  Slot* slot = std::ranges::find_if(slots_, [this](Slot& each) {
    Ticker* none = nullptr;
    return each.ticker.compare_exchange_strong(none, this);
  });
  if (slot == std::end(slots_)) {
    error_ = EAGAIN;
    return;
  }
  slot_ = slot;
  sigevent event = {};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGPROF;
  event.sigev_value.sival_ptr = slot;
  event._sigev_un._tid = thread_;
  clockid_t id = clock == SampleClock::Wall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
  if (timer_create(id, &event, &timer_) != 0) error_ = errno;
}

// The child of a fork has neither the timer nor the other threads.
Ticker::~Ticker() {
  if (slot_ == nullptr) return;
  slot_->ticker = nullptr;
  if (getpid() != process_) return;
  if (error_ == 0) timer_delete(timer_);
  while (slot_->handler_count != 0) std::this_thread::yield();
}

bool Ticker::is_of_this_thread() const { return gettid() == thread_; }

void Ticker::set_interval(std::chrono::microseconds interval) {
  if (error_ != 0 || getpid() != process_) return;
  timespec period = {.tv_sec = interval.count() / 1'000'000,
                     .tv_nsec = interval.count() % 1'000'000 * 1000};
  itimerspec setting = {.it_interval = period, .it_value = period};
  timer_settime(timer_, 0, &setting, nullptr);
}

void Ticker::handle_signal(int signal, siginfo_t* info, void* context) {
  auto* slot = static_cast<Slot*>(info->si_value.sival_ptr);
  bool is_own = info->si_code == SI_TIMER && std::less_equal()(slots_ + 0, slot) &&
                std::less()(slot, std::end(slots_));
  if (!is_own) return pass_on(signal, info, context);
  slot->handler_count++;
  if (Ticker* ticker = slot->ticker; ticker != nullptr && ticker->is_of_this_thread()) {
    ticker->is_in_system_call_ = is_in_system_call(context);
    ticker->listener_.on_tick(*ticker, interruption_of(context));
  }
  slot->handler_count--;
}

// Time off the processor is waiting only if the thread asked for it. The rest is that of other
// programs, of paging, or of a pause that the user or a debugger made.
Ticker::Lap Ticker::take_lap() {
  Duration time = read_clock(CLOCK_MONOTONIC);
  Duration thread_time = read_clock(CLOCK_THREAD_CPUTIME_ID);
  Duration elapsed = time - std::exchange(last_time_, time);
  Duration worked = thread_time - std::exchange(last_thread_time_, thread_time);
  bool is_waiting = false;
  if (clock_ == SampleClock::Wall) {
    long wait_count = count_waits();
    bool has_waited = std::exchange(last_wait_count_, wait_count) != wait_count;
    is_waiting = has_waited && is_in_system_call_ && worked < elapsed / 2;
  }
  return {time, is_waiting ? elapsed : worked, is_waiting};
}

}  // namespace hunch::internal::platform
