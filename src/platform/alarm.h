// Alarms, which one thread rings for the whole process.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>

#include "platform/clock.h"

namespace hunch::internal::platform {

// One thread uses it at a time. Setting it later and later makes no system call: the timer's thread
// sleeps until the time that it last saw, and then looks again.
class Alarm {
 public:
  static constexpr SteadyTime never = SteadyTime::max();

  // `ring` is called on the timer's thread, and must be quick.
  explicit Alarm(std::function<void()> ring) : ring_(std::move(ring)) {}
  Alarm(const Alarm&) = delete;
  ~Alarm();

  // It rings at once if the time has come, or if the system gives no thread.
  void set(SteadyTime due, SteadyTime now);
  // Returns whether it has rung. It does not ring afterwards.
  bool cancel();
  // False before its first use, and in the child of a `fork`, where it must be set again.
  bool has_thread() const;

 private:
  class Timer;
  using Agenda = std::multimap<SteadyTime, Alarm*>;
  static constexpr SteadyTime rung = SteadyTime::min();

  const std::function<void()> ring_;
  std::atomic<SteadyTime> due_ = never;
  std::atomic<SteadyTime> next_look_ = never;  // the time of its entry, if it has one
  Agenda::iterator entry_;
  std::shared_ptr<Timer> timer_;
};

}  // namespace hunch::internal::platform
