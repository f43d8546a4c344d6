// A thread of the library's own, with the lock and the condition that it waits on.
#pragma once

#include <pthread.h>
#include <sys/types.h>

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "platform/float_mode.h"

namespace hunch::internal::platform {

// It receives none of the host's signals. The child of a `fork` inherits no thread, and perhaps a
// lock that will never be released: there `is_running` is false, and `start` makes both anew.
class BackgroundThread {
 public:
  BackgroundThread() = default;
  BackgroundThread(const BackgroundThread&) = delete;
  // Asks the thread to exit, and waits until it has.
  ~BackgroundThread();

  // Calls `owner->run()` on a new thread. False if the system gives none.
  template <typename Owner>
  [[nodiscard]] bool start(Owner* owner) {
    auto body = [](void* argument) -> void* {
      StandardFloatMode mode;  // a thread inherits that of its maker
      static_cast<Owner*>(argument)->run();
      return nullptr;
    };
    return start(body, owner);
  }
  bool is_running() const;

  // These need a running thread.
  std::unique_lock<std::mutex> lock() { return std::unique_lock(state_->mutex); }
  std::condition_variable& wakeup() { return state_->wakeup; }
  bool should_exit() const { return state_->should_exit; }  // under the lock
  // The system may wake the thread on its waker's processor although another is idle, and the two
  // then take turns of several milliseconds. So one who gives it work calls the first of these, and
  // the thread the second before it starts on that.
  void wake_for_work();
  void leave_processor_of_waker();

 private:
  struct State {
    pid_t process = 0;  // that has the thread
    pthread_t thread = {};
    std::mutex mutex;
    std::condition_variable wakeup;
    bool should_exit = false;
    std::atomic<int> processor_of_waker = -1;
  };

  bool start(void* (*body)(void*), void* argument);

  // In a page of its own, which a child sees as zeros: asking for the process costs a system call.
  State* state_ = nullptr;
  bool is_wiped_by_fork_ = false;
};

// Whether this process may use more than one.
bool has_several_processors();
// From now on, waking the calling thread never takes a processor away from another.
void stop_preempting();

}  // namespace hunch::internal::platform
