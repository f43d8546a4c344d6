#include "host/shell.h"

#include <cstdlib>
#include <cstring>

#include "host/addons/addons.h"
#include "host/globals.h"
#include "host/native.h"
#include "host/output.h"
#include "host/paths.h"

namespace hunch::host {
namespace {

double milliseconds_since_epoch() {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  return Milliseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace

Shell::Shell(Runtime& runtime, const Context& context, Invocation invocation)
    : runtime_(runtime),
      context_(context),
      invocation_(std::move(invocation)),
      library_(context, [this] { return create_native(); }),
      modules_(std::make_shared<ModuleSystem>(context, library_)) {
  EventLoop::now();  // starts the clock
  set_image_store(runtime, cache_);
  context.set_module_loader(modules_);
  context.allow_jit_module();
  install_globals();
  loop_.on_idle = [&runtime] {
    bool has_work = runtime.collect_for({});
    if (has_work) runtime.collect_for(std::chrono::milliseconds(1));
    return has_work;
  };
}

void Shell::install_globals() {
  Value global = context_.global();
  global.set("global", global);
  global.set("scriptArgs", invocation_.arguments);
  global.set("queueMicrotask", [this](const Value& job) { context_.enqueue_job(job); });
  global.set_lazily("performance", [this] { return library_.require("internal/performance"); });
  global.set_lazily("process", [this] { return library_.require("process"); });
  install_library_globals(context_, library_);
}

Value Shell::create_native() {
  Value native = context_.make_object();
  add_module_primitives(native, library_, runtime_);
  hooks_ = context_.make_object();
  native.set("hooks", hooks_);
  native.set("now", EventLoop::now);
  native.set("timeOrigin", milliseconds_since_epoch() - EventLoop::now());
  native.set("addTick", [this](const Value& callback) { loop_.add_tick(callback); });
  native.set("asyncValue", [this] { return context_.async_value(); });
  native.set("setAsyncValue", [this](const Value& value) { context_.set_async_value(value); });
  native.set("runApart", [this](const Value& start) { run_apart(start); });
  native.set("loadAddon", [this](const Value& module, const std::string& path, int flags) {
    if (addons_ == nullptr) {
      addons_ =
          std::make_shared<Addons>(context_, loop_, library_, [this] { run_ticks_and_jobs(); });
    }
    addons_->load(module, path, flags);
  });
  native.set("heapBytes", [this] { return runtime_.memory_used(); });
  native.set("program", invocation_.program);
  native.set("runsFile", invocation_.runs_file);
  native.set_lazily("arguments", [this] {
    std::vector<std::string> arguments = invocation_.arguments;
    if (invocation_.runs_file) arguments[0] = resolve_path(".", arguments[0]);
    return context_.make(arguments);
  });
  native.set_lazily("process", [this] {
    Value process = create_process_primitives(context_);
    process.set("exit", [this](int status) { std::_Exit(finish_output(before_exit(status))); });
    process.set("resetTimeZone", [this] { on_time_zone_change(); });
    return process;
  });
  native.set_lazily("loop", [this] { return create_loop_primitives(context_, loop_); });
  native.set_lazily("modules", [this] { return modules_->create_primitives(); });
  native.set_lazily("machine", [this] { return create_machine_primitives(context_); });
  native.set_lazily("files", [this] { return create_file_primitives(context_); });
  native.set_lazily("cache", [this] { return create_cache_primitives(); });
  return native;
}

Value Shell::create_cache_primitives() {
  Value cache = context_.make_object();
  cache.set("folder", [this] { return cache_->folder(); });
  cache.set("useFolder", [this](const std::string& path) { cache_->use_folder(path); });
  cache.set("save", [this] { save_cache(); });
  return cache;
}

void Shell::use_cache(const std::string& folder) {
  cache_->use_folder(folder);
  was_asked_to_cache_ = true;
}

void Shell::save_cache() {
  if (cache_->folder().empty()) return;
  save_images(runtime_);
  int error = std::exchange(cache_->write_failure, 0);
  if (error == 0 || !was_asked_to_cache_) return;
  write_error("hunch: cannot write to the cache " + cache_->folder() + ": " + std::strerror(error) +
              "\n");
}

Value Shell::call_hook(std::string_view name, std::initializer_list<Value> arguments) {
  Value hook = hooks_.is_object() ? hooks_.get(name) : Value();
  return hook.is_function() ? hook.call(Value(), {arguments.begin(), arguments.size()}) : Value();
}

void Shell::run_ticks_and_jobs() {
  while (true) {
    while (std::optional<EventLoop::Task> tick = loop_.take_tick()) (*tick)();
    context_.run_jobs();
    if (has_reported_rejections_) call_hook("afterJobs", {});
    if (addons_ != nullptr) addons_->after_task();
    if (!loop_.has_ticks()) return;
  }
}

void Shell::run_task(const std::function<void()>& task) {
  for (bool has_started = false;;) {
    try {
      if (!std::exchange(has_started, true)) task();
      run_ticks_and_jobs();
    } catch (const Error& error) {
      if (!error.value() || !call_hook("exception", {*error.value()}).to_boolean()) throw;
      continue;
    }
    std::vector<Value> rejected = context_.take_unhandled_rejections();
    if (rejected.empty() || ignores_rejections) return;
    has_reported_rejections_ = true;
    for (const Value& promise : rejected) {
      Value reason = promise.promise_result();
      if (!call_hook("rejection", {reason, promise}).to_boolean()) throw Error(reason);
    }
  }
}

void Shell::limit_time(std::chrono::nanoseconds limit) {
  runtime_.set_deadline(std::chrono::steady_clock::now() + limit);
  deadline_ = EventLoop::now() + std::chrono::duration<double, std::milli>(limit).count();
  wake_at_deadline(loop_);
}

// Past the deadline any script is stopped, so the alarm need only run one. It must not end by
// itself, since on a busy machine the watchdog may be later than the alarm.
void Shell::wake_at_deadline(EventLoop& loop) {
  if (!deadline_) return;
  Value endless = context_.compile_function("for (;;);", {}, "node:internal/deadline");
  loop.set_keeps_alive(loop.set_alarm(endless, *deadline_ + 1), false);
}

void Shell::run_apart(const Value& start) {
  EventLoop loop(context_);
  Value outer_async_value = context_.async_value();
  wake_at_deadline(loop);
  start(create_loop_primitives(context_, loop));
  while (std::optional<EventLoop::Task> task = loop.take_task()) (*task)();
  context_.set_async_value(outer_async_value);
}

void Shell::run_loop() {
  do {
    while (std::optional<EventLoop::Task> task = loop_.take_task()) {
      if (before_next_task) std::exchange(before_next_task, nullptr)();
      run_task(*task);
    }
    run_task([this] { call_hook("beforeExit", {}); });
  } while (loop_.is_alive());
}

int Shell::announce_exit(std::optional<int> status, int default_status) {
  Value chosen = call_hook("exit", {context_.make(status), context_.make(default_status)});
  if (addons_ != nullptr && !status) addons_->finish();
  return chosen.is_number() ? chosen.as<int>() : status.value_or(default_status);
}

}  // namespace hunch::host
