// All that the shell adds to a context, and the life of a program in it.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "host/event_loop.h"
#include "host/image_cache.h"
#include "host/module_system.h"

namespace hunch::host {

class Addons;

struct Invocation {
  std::string program;
  std::vector<std::string> arguments;  // the file, if one is run, and what follows it
  bool runs_file = false;
};

// The runtime's `runs_jobs` must be off, since ticks come before jobs. No script may run in the
// context once this is gone.
class Shell {
 public:
  Shell(Runtime& runtime, const Context& context, Invocation invocation);
  Shell(const Shell&) = delete;

  ModuleSystem& modules() { return *modules_; }
  Library& library() { return library_; }
  EventLoop& loop() { return loop_; }

  // Keeps the bytecode of the files that are loaded from now on. Throws std::system_error.
  void use_cache(const std::string& folder);
  // Writes what is new to that folder, and says so if it cannot.
  void save_cache();

  // Stops the program after this long, whether it is running or waiting for a timer.
  void limit_time(std::chrono::nanoseconds limit);

  // Runs a callback, and then the ticks and jobs that it leaves. It throws an exception or a
  // rejection that no listener of `process` takes.
  void run_task(const std::function<void()>& task);
  // Runs tasks until nothing keeps the program alive.
  void run_loop();
  // Tells the listeners of "exit", and returns the status. Without one of its own, that is
  // `process.exitCode`, or else the default.
  int announce_exit(std::optional<int> status, int default_status = 0);

  // Called if the script ends the process. It may change the status.
  std::function<int(int)> before_exit = std::identity();

  // Called after the script has changed $TZ.
  std::function<void()> on_time_zone_change = [] {};

  // Called once, and forgotten, when the loop next stands between two tasks.
  std::function<void()> before_next_task;

  bool ignores_rejections = false;  // those that nothing handles

 private:
  void install_globals();
  Value create_native();
  Value create_cache_primitives();
  void wake_at_deadline(EventLoop& loop);
  // Gives `start` the primitives of a new loop, and runs that to its end while all else waits.
  // They must not be used afterwards.
  void run_apart(const Value& start);
  void run_ticks_and_jobs();
  // Calls a function of `native.hooks`, which `process` defines if it is loaded.
  Value call_hook(std::string_view name, std::initializer_list<Value> arguments);

  Runtime& runtime_;
  Context context_;
  const Invocation invocation_;
  std::optional<double> deadline_;  // by the loop's clock
  std::shared_ptr<ImageCache> cache_ = std::make_shared<ImageCache>();
  bool was_asked_to_cache_ = false;  // by its user, and not only by the program
  EventLoop loop_{context_};
  Library library_;
  std::shared_ptr<ModuleSystem> modules_;
  Value hooks_;
  bool has_reported_rejections_ = false;
  std::shared_ptr<Addons> addons_;  // null until one is loaded
};

}  // namespace hunch::host
