#include "host/event_loop.h"

#include <uv.h>

#include <algorithm>

#include "host/output.h"

namespace hunch::host {

struct EventLoop::Timer {
  uv_timer_t handle;
  EventLoop* owner;
  uint64_t id;
};

EventLoop::EventLoop(const Context& context) : charge_(context) {}

EventLoop::~EventLoop() {
  while (!tasks_.empty()) stop(tasks_.begin()->first);
  if (loop_ == nullptr) return;
  uv_run(loop_.get(), UV_RUN_DEFAULT);
  uv_loop_close(loop_.get());
}

size_t EventLoop::footprint() const {
  constexpr size_t block_overhead = 16;  // of malloc
  constexpr size_t map_links = 4 * sizeof(void*);
  return tasks_.size() * (sizeof(decltype(tasks_)::value_type) + map_links + block_overhead) +
         timer_count_ * (sizeof(Timer) + block_overhead) +
         (due_.size() + immediates_.size()) * sizeof(uint64_t) + ticks_.size() * sizeof(Value);
}

void EventLoop::lower_charge() { charge_.set(std::min(charge_.bytes(), footprint())); }

void EventLoop::add_tick(const Value& callback) {
  charge_.set(footprint());
  ticks_.push_back(callback);
}

uint64_t EventLoop::start(const Value& callback, std::optional<uint64_t> milliseconds) {
  charge_.set(footprint());
  if (milliseconds && loop_ == nullptr) {
    auto loop = std::make_unique<uv_loop_t>();
    if (int error = uv_loop_init(loop.get())) {
      throw Error("Error", std::string("Cannot start the event loop: ") + uv_strerror(error));
    }
    loop_ = std::move(loop);
  }
  uint64_t id = ++last_id_;
  Task& task = tasks_[id] = {callback};
  alive_count_++;
  if (!milliseconds) {
    immediates_.push_back(id);
    return id;
  }

  task.timer = new Timer{.owner = this, .id = id};
  timer_count_++;
  uv_timer_init(loop_.get(), &task.timer->handle);
  task.timer->handle.data = task.timer;
  uv_update_time(loop_.get());
  auto fire = [](uv_timer_t* handle) {
    const auto* timer = static_cast<Timer*>(handle->data);
    timer->owner->due_.push_back(timer->id);
    uv_stop(handle->loop);  // or it would go on to wait for the next one
  };
  uv_timer_start(&task.timer->handle, fire, *milliseconds, 0);
  return id;
}

void EventLoop::stop(uint64_t id) {
  auto found = tasks_.find(id);
  if (found == tasks_.end()) return;
  set_keeps_alive(id, false);
  if (Timer* timer = found->second.timer) {
    uv_close(reinterpret_cast<uv_handle_t*>(&timer->handle), [](uv_handle_t* handle) {
      auto* closed = static_cast<Timer*>(handle->data);
      closed->owner->timer_count_--;
      delete closed;
    });
  }
  tasks_.erase(found);
  lower_charge();
}

void EventLoop::set_keeps_alive(uint64_t id, bool keeps_alive) {
  auto found = tasks_.find(id);
  if (found == tasks_.end() || found->second.keeps_alive == keeps_alive) return;
  found->second.keeps_alive = keeps_alive;
  alive_count_ = keeps_alive ? alive_count_ + 1 : alive_count_ - 1;
}

std::optional<Value> EventLoop::take_tick() {
  if (ticks_.empty()) return std::nullopt;
  Value callback = ticks_.front();
  ticks_.pop_front();
  lower_charge();
  return callback;
}

// Rounds of timers and of immediates take turns, so that neither can starve the other.
std::optional<Value> EventLoop::take_task(bool may_wait) {
  while (true) {
    for (; !due_.empty(); due_.pop_front()) {
      auto found = tasks_.find(due_.front());
      if (found == tasks_.end()) continue;
      Value callback = found->second.callback;
      stop(found->first);
      return callback;
    }
    if (std::exchange(immediates_are_next_, false)) {
      due_.swap(immediates_);
      continue;
    }
    if (may_wait && !is_alive()) return std::nullopt;
    collect_due_timers(may_wait && immediates_.empty());
    if (!may_wait && due_.empty() && immediates_.empty()) return std::nullopt;
    immediates_are_next_ = true;
  }
}

void EventLoop::collect_due_timers(bool may_wait) {
  if (loop_ == nullptr) return;
  if (may_wait) flush_output();
  uv_run(loop_.get(), may_wait ? UV_RUN_ONCE : UV_RUN_NOWAIT);
}

}  // namespace hunch::host
