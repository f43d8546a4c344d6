// The callbacks that wait for their turn: alarms, events from the system, immediates and ticks.
#pragma once

#include <uv.h>

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "hunch/hunch.hpp"

namespace hunch::host {

// It hands callbacks out and runs none, so no script runs inside libuv, and no exception crosses
// it. A round has the alarms that are due, then the events, then the immediates; what is added
// during its own phase waits for the next round.
class EventLoop {
 public:
  using Id = uint64_t;
  using Task = std::function<void()>;

  // The arguments of a source's callback.
  struct Event {
    int64_t status = 0;
    int detail = 0;
    std::string name = {};
  };

  // A handle of libuv, whose `data` leads back here. It frees itself once it is stopped.
  struct Source {
    uv_any_handle uv;
    EventLoop* loop;
    Id id;
    int descriptor = -1;  // closed with it

    template <typename Handle>
    static Source& of(Handle* handle) {
      return *static_cast<Source*>(handle->data);
    }
    void report(Event event) const { loop->events_.push_back({id, false, std::move(event)}); }
    void report_last(Event event) const { loop->events_.push_back({id, true, std::move(event)}); }
  };

  explicit EventLoop(const Context& context);
  EventLoop(const EventLoop&) = delete;
  ~EventLoop();

  // Milliseconds since the first call.
  static double now();

  // Each of these is called once. `post` is for work that is done already, and counts as an event.
  Id set_alarm(const Value& callback, double time);
  Id set_immediate(const Value& callback);
  Id post(const Value& callback);
  // `start` must initialize the handle, or else leave it zeroed, and returns a status of libuv. If
  // that is negative, so is the result.
  int64_t add_source(const Value& callback, const std::function<int(uv_loop_t*, Source&)>& start);

  // These ignore an id that is over.
  void stop(Id id);
  void set_keeps_alive(Id id, bool keeps_alive);

  void add_tick(const Value& callback);
  bool has_ticks() const { return !ticks_.empty(); }
  std::optional<Task> take_tick();

  bool is_alive() const { return alive_count_ != 0; }
  // It waits for a task. There is none once nothing keeps the loop alive, or if none is due and it
  // may not wait.
  std::optional<Task> take_task(bool may_wait = true);
  // How long it has waited in all.
  double idle_time() const { return idle_time_; }

  // Called instead of waiting, for a millisecond of work. False if it found none.
  std::function<bool()> on_idle;

 private:
  enum class Phase { Alarms, Events, Immediates, Idle };
  // It runs with the async value that was set when it was given.
  struct Callback {
    const Context& context;
    Value function;
    Value async_value;

    template <typename... Arguments>
    void operator()(const Arguments&... arguments) const {
      context.set_async_value(async_value);
      function(arguments...);
    }
  };
  struct Entry {
    Callback callback;
    double time = 0;  // of an alarm
    Source* source = nullptr;
    bool keeps_alive = true;
  };
  struct Report {
    Id id;
    bool is_last;
    Event event;
  };
  struct Poller {
    uv_loop_t loop;
    uv_timer_t timeout;
  };

  Id add(const Value& function, double time = 0);
  Task take(Id id);
  std::optional<Task> take_from_phase();
  bool spend_idle_time();
  void begin_next_phase(bool may_wait);
  void poll(bool may_wait);
  Poller& poller();
  size_t footprint() const;
  void lower_charge();

  Context context_;
  std::unique_ptr<Poller> poller_;  // null until it is needed
  std::map<Id, Entry> entries_;
  std::set<std::pair<double, Id>> alarms_;
  std::deque<Report> events_;
  std::set<Id> immediates_;
  std::deque<Callback> ticks_;

  Phase phase_ = Phase::Idle;
  // Where each phase of this round ends.
  double round_time_ = 0;
  size_t events_left_ = 0;
  Id last_immediate_ = 0;

  Id last_id_ = 0;
  size_t alive_count_ = 0;
  size_t source_count_ = 0;  // with those that are being closed
  double idle_time_ = 0;
  Charge charge_;  // for all of the above
};

}  // namespace hunch::host
