// The life of the addons in a program, and the ways in which the shell calls them.
#include "host/addons/addons.h"

#include <cstdio>
#include <ranges>

#include "node_api/environment.h"

namespace hunch::host {
namespace {

using internal::ApiAccess;
using internal::node_api::Environment;

Addons* the_addons = nullptr;

}  // namespace

Addons::Addons(const Context& own_context, EventLoop& outer, Library& library,
               std::function<void()> run_ticks_and_jobs)
    : context(own_context),
      loop(context, outer, [this](const EventLoop::Task& turn) { take_turn(turn); }),
      outer_(outer),
      library_(library),
      run_ticks_and_jobs_(std::move(run_ticks_and_jobs)) {
  the_addons = this;
  // What an addon prints must keep its place among the script's lines, and nothing flushes at exit.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
}

Addons::~Addons() {
  finish();
  if (state_ != nullptr) state_->on_uncaught = nullptr;
  the_addons = nullptr;
}

Addons& Addons::only() { return *the_addons; }

void Addons::after_task() {
  if (state_ != nullptr) state_->run_finalizers();
  loop.watch();
}

void Addons::finish() {
  std::vector<napi_env> ending = std::exchange(environments_, {});
  for (napi_env env : ending) Environment::find(env)->is_ending = true;
  loop.part_from_shell();
  run_hooks();
  for (napi_env env : ending | std::views::reverse) Environment::find(env)->end();
}

void Addons::call(napi_env handle, const Value& async_value, const std::function<void()>& action) {
  Environment* env = Environment::find(handle);
  if (env == nullptr) return;
  context.set_async_value(async_value);
  internal::HostEntry entry(env->realm);
  internal::Result<internal::Value> result = env->call_user([&] {
    action();
    return nullptr;
  });
  if (!env->is_ending) entry.check(result);
}

void Addons::throw_later(const Value& thrown) {
  outer_.add_tick(context.make([thrown] { throw Error(thrown); }));
}

// The callbacks of an addon's own handles run here, with no scope of ours around each.
void Addons::take_turn(const EventLoop::Task& turn) {
  if (state_ == nullptr) return turn();
  is_in_turn_ = true;
  state_->user_call_depth++;
  turn();
  state_->user_call_depth--;
  is_in_turn_ = false;
  for (napi_env handle : environments_) {
    Environment* env = Environment::find(handle);
    internal::Value thrown = std::exchange(env->exception, internal::Value::hole());
    if (!thrown.is_hole()) throw_later(ApiAccess::wrap(env->realm, thrown));
  }
}

Value Addons::buffer_prototype() {
  if (buffer_prototype_.is_undefined()) {
    buffer_prototype_ = library_.require("buffer").get("Buffer").get("prototype");
  }
  return buffer_prototype_;
}

}  // namespace hunch::host
