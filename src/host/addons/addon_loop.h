// The loop of libuv that addons work with, which runs as a part of the shell's.
#pragma once

#include <deque>
#include <functional>

#include "host/event_loop.h"

namespace hunch::host {

// Addons start handles of their own and run scripts from their callbacks, which the shell's loop
// does not allow. So they get libuv's default loop, which many take for granted, and the shell's
// watches its descriptor and its next timeout.
class AddonLoop {
 public:
  // `around_turn` is given each turn of the loop to run.
  AddonLoop(const Context& context, EventLoop& outer,
            std::function<void(const EventLoop::Task&)> around_turn);
  AddonLoop(const AddonLoop&) = delete;

  uv_loop_t* uv() const { return uv_; }
  // Call it after any code of an addon may have run.
  void watch();
  // Has the shell run this as a task of its own, so that ticks and jobs follow it.
  void post(EventLoop::Task task, bool keeps_alive);
  // For when the shell's loop is over. From then on, what is posted runs at once.
  void part_from_shell() { is_apart_ = true; }
  // Waits for a turn and runs it. False if nothing is left that could bring one.
  bool run_alone();

 private:
  bool is_alive();

  EventLoop& outer_;
  uv_loop_t* const uv_;
  // A loop that nothing keeps alive neither runs nor tells its timeout, even for the handles that
  // it has. This keeps it alive.
  uv_async_t anchor_;
  Value take_turn_;
  Value run_posted_;
  std::deque<EventLoop::Task> posted_;
  EventLoop::Id source_ = 0;
  EventLoop::Id alarm_ = 0;
  bool is_apart_ = false;
};

}  // namespace hunch::host
