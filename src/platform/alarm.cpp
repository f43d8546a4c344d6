// The timer's thread lasts for as long as any alarm that has been set.
#include "platform/alarm.h"

#include <unistd.h>

#include <thread>

#include "platform/background_thread.h"

namespace hunch::internal::platform {

class Alarm::Timer {
 public:
  Timer() = default;
  Timer(const Timer&) = delete;
  ~Timer() {
    // NOLINTNEXTLINE(bugprone-unused-return-value): a fork may have copied it half changed
    if (has_started_ && !thread.is_running()) agenda_.release();
  }

  // Null if the system gives no thread.
  static std::shared_ptr<Timer> find_or_start();

  // These need the thread's lock.
  void look_at(Alarm& alarm, SteadyTime time) {
    forget(alarm);
    alarm.entry_ = agenda_->emplace(time, &alarm);
    alarm.next_look_.store(time);
  }
  void forget(Alarm& alarm) {
    if (alarm.next_look_.exchange(never) != never) agenda_->erase(alarm.entry_);
  }
  bool is_first(const Alarm& alarm) const { return agenda_->begin()->second == &alarm; }

  void run();

 private:
  bool has_started_ = false;
  std::unique_ptr<Agenda> agenda_ = std::make_unique<Agenda>();

 public:
  BackgroundThread thread;  // last, so that it stops first
};

std::shared_ptr<Alarm::Timer> Alarm::Timer::find_or_start() {
  // A lock that names its holder's process, so that the child of a fork does not wait for it.
  static std::atomic<pid_t> holder = 0;
  // It is never destroyed, since runtimes may outlive static variables.
  alignas(std::weak_ptr<Timer>) static char storage[sizeof(std::weak_ptr<Timer>)];
  static std::weak_ptr<Timer>* shared = nullptr;

  for (pid_t self = getpid(); holder.exchange(self) == self;) std::this_thread::yield();
  if (shared == nullptr) shared = new (storage) std::weak_ptr<Timer>;
  std::shared_ptr timer = shared->lock();
  if (timer == nullptr || !timer->thread.is_running()) {
    timer = std::make_shared<Timer>();
    timer->has_started_ = timer->thread.start(timer.get());
    if (!timer->has_started_) timer = nullptr;
    *shared = timer;
  }
  holder.store(0);
  return timer;
}

void Alarm::Timer::run() {
  auto lock = thread.lock();
  while (!thread.should_exit()) {
    if (agenda_->empty()) {
      thread.wakeup().wait(lock);
      continue;
    }
    auto [time, alarm] = *agenda_->begin();
    SteadyTime now = steady_time();
    if (time > now) {
      thread.wakeup().wait_until(lock, time);
      continue;
    }
    // In this order, either this sees a new time or `set` sees that it must make an entry.
    forget(*alarm);
    SteadyTime due = alarm->due_.load();
    if (due == never || due == rung) continue;
    if (due > now) {
      look_at(*alarm, due);
    } else if (alarm->due_.compare_exchange_strong(due, rung)) {
      alarm->ring_();
    }
  }
}

Alarm::~Alarm() {
  if (!has_thread()) return;
  auto lock = timer_->thread.lock();
  timer_->forget(*this);
}

bool Alarm::has_thread() const { return timer_ != nullptr && timer_->thread.is_running(); }

void Alarm::set(SteadyTime due, SteadyTime now) {
  if (due > now && !has_thread()) {
    timer_ = Timer::find_or_start();
    next_look_.store(never);
  }
  if (due <= now || timer_ == nullptr) {
    due_.store(rung);
    return ring_();
  }
  due_.store(due);
  if (due >= next_look_.load()) return;
  auto lock = timer_->thread.lock();
  timer_->look_at(*this, due);
  if (timer_->is_first(*this)) timer_->thread.wakeup().notify_one();
}

bool Alarm::cancel() {
  if (due_.exchange(never) != rung) return false;
  // The thread holds the lock from finding it due until it has rung.
  if (has_thread()) timer_->thread.lock();
  return true;
}

}  // namespace hunch::internal::platform
