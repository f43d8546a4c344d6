#include "host/addons/addon_loop.h"

namespace hunch::host {
namespace {

int check(int status) {
  if (status >= 0) return status;
  throw Error("Error", std::string("Cannot start the loop of addons: ") + uv_strerror(status));
}

}  // namespace

AddonLoop::AddonLoop(const Context& context, EventLoop& outer,
                     std::function<void(const EventLoop::Task&)> around_turn)
    : outer_(outer), uv_(uv_default_loop()) {
  check(uv_ != nullptr ? 0 : UV_EMFILE);
  take_turn_ = context.make([this, around_turn = std::move(around_turn)] {
    around_turn([this] { uv_run(uv_, UV_RUN_NOWAIT); });
  });
  run_posted_ = context.make([this] {
    EventLoop::Task task = std::move(posted_.front());
    posted_.pop_front();
    task();
  });
  int64_t id = outer.add_source(take_turn_, [&](uv_loop_t* shell_loop, EventLoop::Source& source) {
    if (int error = uv_poll_init(shell_loop, &source.uv.poll, uv_backend_fd(uv_))) return error;
    auto report = [](uv_poll_t* handle, int, int) { EventLoop::Source::of(handle).report({}); };
    return uv_poll_start(&source.uv.poll, UV_READABLE, report);
  });
  check(id < 0 ? static_cast<int>(id) : 0);
  source_ = id;
  check(uv_async_init(uv_, &anchor_, nullptr));
}

bool AddonLoop::is_alive() {
  auto* anchor = reinterpret_cast<uv_handle_t*>(&anchor_);
  uv_unref(anchor);
  bool has_work = uv_loop_alive(uv_) != 0;
  uv_ref(anchor);
  return has_work;
}

void AddonLoop::watch() {
  outer_.set_keeps_alive(source_, is_alive());
  outer_.stop(std::exchange(alarm_, 0));
  uv_update_time(uv_);
  if (int timeout = uv_backend_timeout(uv_); timeout >= 0) {
    alarm_ = outer_.set_alarm(take_turn_, EventLoop::now() + timeout);
    outer_.set_keeps_alive(alarm_, false);
  }
}

void AddonLoop::post(EventLoop::Task task, bool keeps_alive) {
  if (is_apart_) return task();
  outer_.set_keeps_alive(outer_.post(run_posted_), keeps_alive);
  posted_.push_back(std::move(task));
}

bool AddonLoop::run_alone() {
  if (!is_alive()) return false;
  uv_run(uv_, UV_RUN_ONCE);
  return true;
}

}  // namespace hunch::host
