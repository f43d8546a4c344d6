// Starts and joins the threads of the library.
#include "platform/background_thread.h"

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <new>

#include "platform/cancellation.h"
#include "platform/memory.h"

namespace hunch::internal::platform {

BackgroundThread::~BackgroundThread() {
  if (is_running()) {
    {
      std::lock_guard guard(state_->mutex);
      state_->should_exit = true;
    }
    state_->wakeup.notify_one();
    CancellationHold hold;
    hold.engage();
    pthread_join(state_->thread, nullptr);
    state_->~State();
  }
  if (state_ != nullptr) unmap({state_, sizeof(State)});
}

bool BackgroundThread::is_running() const {
  return state_ != nullptr && state_->process != 0 &&
         (is_wiped_by_fork_ || state_->process == getpid());
}

bool BackgroundThread::start(void* (*body)(void*), void* argument) {
  void* page = state_;
  if (page == nullptr) {
    page = map_pages(sizeof(State), Access::ReadWrite).base;
    if (page == nullptr) return false;
    is_wiped_by_fork_ = madvise(page, sizeof(State), MADV_WIPEONFORK) == 0;
  }
  state_ = new (page) State;

  // The host may have chosen a small stack for threads in general.
  constexpr size_t smallest_stack = 8 << 20;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  size_t stack_size = 0;
  pthread_attr_getstacksize(&attributes, &stack_size);
  pthread_attr_setstacksize(&attributes, std::max(stack_size, smallest_stack));

  sigset_t all_signals;
  sigset_t blocked_before;
  sigfillset(&all_signals);
  pthread_sigmask(SIG_SETMASK, &all_signals, &blocked_before);
  bool has_started = pthread_create(&state_->thread, &attributes, body, argument) == 0;
  pthread_sigmask(SIG_SETMASK, &blocked_before, nullptr);
  pthread_attr_destroy(&attributes);
  if (has_started) state_->process = getpid();
  return has_started;
}

void BackgroundThread::wake_for_work() {
  state_->processor_of_waker = sched_getcpu();
  state_->wakeup.notify_all();
}

void BackgroundThread::leave_processor_of_waker() {
  int processor = state_->processor_of_waker;
  cpu_set_t allowed;
  if (processor < 0 || processor != sched_getcpu() ||
      sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
    return;
  }
  cpu_set_t others = allowed;
  CPU_CLR(processor, &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0)
    sched_setaffinity(0, sizeof allowed, &allowed);
}

bool has_several_processors() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) > 1;
}

void stop_preempting() {
  sched_param parameters = {};
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &parameters);
}

}  // namespace hunch::internal::platform
