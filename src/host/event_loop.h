// The callbacks that wait for their turn: timers, immediates and ticks.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "hunch/hunch.hpp"

struct uv_loop_s;

namespace hunch::host {

// It hands callbacks out and runs none, so no script runs inside libuv, and no exception crosses
// it.
class EventLoop {
 public:
  explicit EventLoop(const Context& context);
  EventLoop(const EventLoop&) = delete;
  ~EventLoop();

  // A timer fires once. Without a delay it is an immediate, which follows the timers that are due.
  // These ignore an id that has fired or been stopped.
  uint64_t start(const Value& callback, std::optional<uint64_t> milliseconds);
  void stop(uint64_t id);
  void set_keeps_alive(uint64_t id, bool keeps_alive);

  void add_tick(const Value& callback);
  bool has_ticks() const { return !ticks_.empty(); }
  std::optional<Value> take_tick();

  bool is_alive() const { return alive_count_ != 0; }
  // The next timer or immediate. It waits for one, and there is none once nothing keeps the loop
  // alive, or if none is due and it may not wait.
  std::optional<Value> take_task(bool may_wait = true);

 private:
  struct Timer;
  struct Task {
    Value callback;
    Timer* timer = nullptr;  // frees itself once it is closed
    bool keeps_alive = true;
  };

  void collect_due_timers(bool may_wait);
  size_t footprint() const;
  void lower_charge();

  std::unique_ptr<uv_loop_s> loop_;  // null until the first timer
  std::map<uint64_t, Task> tasks_;
  std::deque<uint64_t> due_;
  std::deque<uint64_t> immediates_;
  std::deque<Value> ticks_;
  uint64_t last_id_ = 0;
  size_t alive_count_ = 0;
  size_t timer_count_ = 0;  // with those that are being closed
  Charge charge_;           // for all of the above
  bool immediates_are_next_ = false;
};

}  // namespace hunch::host
