#include "base/background_thread.h"

#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <new>

namespace hunch::internal {

BackgroundThread::~BackgroundThread() {
  if (is_running()) {
    {
      std::lock_guard guard(state_->mutex);
      state_->should_exit = true;
    }
    state_->wakeup.notify_one();
    pthread_join(state_->thread, nullptr);
    state_->~State();
  }
  if (state_ != nullptr) munmap(state_, sizeof(State));
}

bool BackgroundThread::is_running() const {
  return state_ != nullptr && state_->process != 0 &&
         (is_wiped_by_fork_ || state_->process == getpid());
}

bool BackgroundThread::start(void* (*body)(void*), void* argument) {
  void* page = state_;
  if (page == nullptr) {
    page = mmap(nullptr, sizeof(State), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) return false;
    is_wiped_by_fork_ = madvise(page, sizeof(State), MADV_WIPEONFORK) == 0;
  }
  state_ = new (page) State;

  sigset_t all_signals;
  sigset_t blocked_before;
  sigfillset(&all_signals);
  pthread_sigmask(SIG_SETMASK, &all_signals, &blocked_before);
  bool has_started = pthread_create(&state_->thread, nullptr, body, argument) == 0;
  pthread_sigmask(SIG_SETMASK, &blocked_before, nullptr);
  if (has_started) state_->process = getpid();
  return has_started;
}

}  // namespace hunch::internal
