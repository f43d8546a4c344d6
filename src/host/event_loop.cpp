#include "host/event_loop.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace hunch::host {

EventLoop::EventLoop(const Context& context) : context_(context), charge_(context) {}

EventLoop::~EventLoop() {
  while (!entries_.empty()) stop(entries_.begin()->first);
  if (poller_ == nullptr) return;
  uv_close(reinterpret_cast<uv_handle_t*>(&poller_->timeout), nullptr);
  uv_run(&poller_->loop, UV_RUN_DEFAULT);
  uv_loop_close(&poller_->loop);
}

double EventLoop::now() {
  using Clock = std::chrono::steady_clock;
  static const Clock::time_point start = Clock::now();
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

EventLoop::Poller& EventLoop::poller() {
  if (poller_ == nullptr) {
    auto poller = std::make_unique<Poller>();
    if (int error = uv_loop_init(&poller->loop)) {
      throw Error("Error", std::string("Cannot start the event loop: ") + uv_strerror(error));
    }
    uv_timer_init(&poller->loop, &poller->timeout);
    poller_ = std::move(poller);
  }
  return *poller_;
}

size_t EventLoop::footprint() const {
  constexpr size_t node_bytes = 64;  // the links of a tree, a key, and what malloc adds
  return entries_.size() * (sizeof(Entry) + 2 * node_bytes) + source_count_ * sizeof(Source) +
         events_.size() * sizeof(Report) + ticks_.size() * sizeof(Callback);
}

void EventLoop::lower_charge() { charge_.set(std::min(charge_.bytes(), footprint())); }

EventLoop::Id EventLoop::add(const Value& function, double time) {
  charge_.set(footprint());
  entries_.emplace_hint(entries_.end(), ++last_id_,
                        Entry{{context_, function, context_.async_value()}, time});
  alive_count_++;
  return last_id_;
}

EventLoop::Id EventLoop::set_alarm(const Value& callback, double time) {
  Id id = add(callback, time);
  alarms_.emplace(time, id);
  return id;
}

EventLoop::Id EventLoop::set_immediate(const Value& callback) {
  return *immediates_.emplace_hint(immediates_.end(), add(callback));
}

EventLoop::Id EventLoop::post(const Value& callback) {
  Id id = add(callback);
  events_.push_back({id, true, {}});
  return id;
}

int64_t EventLoop::add_source(const Value& callback,
                              const std::function<int(uv_loop_t*, Source&)>& start) {
  uv_loop_t* loop = &poller().loop;
  Id id = add(callback);
  Source* source = entries_.at(id).source = new Source{.uv = {}, .loop = this, .id = id};
  source_count_++;
  int status = start(loop, *source);
  source->uv.handle.data = source;
  if (status >= 0) return static_cast<int64_t>(id);
  stop(id);
  return status;
}

void EventLoop::stop(Id id) {
  auto found = entries_.find(id);
  if (found == entries_.end()) return;
  const Entry& entry = found->second;
  if (entry.keeps_alive) alive_count_--;
  alarms_.erase({entry.time, id});
  immediates_.erase(id);
  if (Source* source = entry.source) {
    auto release = [](uv_handle_t* handle) {
      std::unique_ptr<Source> closed(&Source::of(handle));
      closed->loop->source_count_--;
    };
    int descriptor = source->descriptor;
    uv_handle_t* handle = &source->uv.handle;
    handle->type == UV_UNKNOWN_HANDLE ? release(handle) : uv_close(handle, release);
    if (descriptor >= 0) close(descriptor);
  }
  entries_.erase(found);
  lower_charge();
}

void EventLoop::set_keeps_alive(Id id, bool keeps_alive) {
  auto found = entries_.find(id);
  if (found == entries_.end() || found->second.keeps_alive == keeps_alive) return;
  found->second.keeps_alive = keeps_alive;
  alive_count_ = keeps_alive ? alive_count_ + 1 : alive_count_ - 1;
}

void EventLoop::add_tick(const Value& callback) {
  charge_.set(footprint());
  ticks_.push_back({context_, callback, context_.async_value()});
}

std::optional<EventLoop::Task> EventLoop::take_tick() {
  if (ticks_.empty()) return std::nullopt;
  Task task = ticks_.front();
  ticks_.pop_front();
  lower_charge();
  return task;
}

EventLoop::Task EventLoop::take(Id id) {
  Task task = entries_.at(id).callback;
  stop(id);
  return task;
}

std::optional<EventLoop::Task> EventLoop::take_from_phase() {
  if (phase_ == Phase::Alarms && !alarms_.empty() && alarms_.begin()->first <= round_time_) {
    return take(alarms_.begin()->second);
  }
  if (phase_ == Phase::Immediates && !immediates_.empty() &&
      *immediates_.begin() <= last_immediate_) {
    return take(*immediates_.begin());
  }
  while (phase_ == Phase::Events && events_left_ > 0) {
    Report report = std::move(events_.front());
    events_.pop_front();
    events_left_--;
    auto found = entries_.find(report.id);
    if (found == entries_.end()) continue;
    Task task = [callback = found->second.callback, event = std::move(report.event)] {
      callback(event.status, event.detail, event.name);
    };
    if (report.is_last) stop(report.id);
    return task;
  }
  return std::nullopt;
}

bool EventLoop::spend_idle_time() {
  constexpr double least_milliseconds = 2;
  bool has_time = alarms_.empty() || alarms_.begin()->first - now() >= least_milliseconds;
  return has_time && on_idle && on_idle();
}

void EventLoop::begin_next_phase(bool may_wait) {
  switch (phase_) {
    case Phase::Idle:
      phase_ = Phase::Alarms;
      round_time_ = now();
      break;
    case Phase::Alarms:
      phase_ = Phase::Events;
      poll(may_wait && is_alive() && events_.empty() && immediates_.empty() && !spend_idle_time());
      events_left_ = events_.size();
      break;
    case Phase::Events:
      phase_ = Phase::Immediates;
      last_immediate_ = last_id_;
      break;
    case Phase::Immediates:
      phase_ = Phase::Idle;
      break;
  }
}

std::optional<EventLoop::Task> EventLoop::take_task(bool may_wait) {
  for (bool has_begun_round = false;; begin_next_phase(may_wait)) {
    if (std::optional<Task> task = take_from_phase()) return task;
    if (phase_ != Phase::Idle) continue;
    if (may_wait ? !is_alive() : std::exchange(has_begun_round, true)) return std::nullopt;
  }
}

void EventLoop::poll(bool may_wait) {
  if (!may_wait && source_count_ == 0) return;
  auto& [loop, timeout] = poller();
  double start = now();
  if (may_wait && !alarms_.empty()) {
    double delay = std::max(std::ceil(alarms_.begin()->first - start), 0.0);
    uv_update_time(&loop);
    // A timeout that is due before the wait begins would not end it.
    auto end_wait = [](uv_timer_t* handle) { uv_stop(handle->loop); };
    uv_timer_start(&timeout, end_wait, static_cast<uint64_t>(delay), 0);
  }
  uv_run(&loop, may_wait ? UV_RUN_ONCE : UV_RUN_NOWAIT);
  uv_timer_stop(&timeout);
  idle_time_ += now() - start;
}

}  // namespace hunch::host
