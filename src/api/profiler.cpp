// The public face of `inspect::Explainer`.
#include "hunch/profiler.hpp"

#include <optional>
#include <stdexcept>

#include "api/api_state.h"
#include "inspect/explain/explainer.h"

namespace hunch {

using internal::ApiState;

// It lets go of the runtime when either of the two ends.
class Profiler::Session final : public internal::ApiExtension {
 public:
  Session(internal::Runtime& engine, const ProfilerOptions& options)
      : engine_(internal::check_same_stack(engine)),
        state_(&engine.service<ApiState>()),
        options_(options) {
    if (state_->profiler != nullptr) internal::throw_misuse("The runtime has a profiler already");
    sources_.emplace(engine, options.reads_files);
    try {
      explainer_.emplace(engine, *sources_,
                         internal::inspect::Explainer::Options{.makes_page = options.makes_page});
    } catch (const std::runtime_error& error) {
      throw Error("Error", error.what());
    }
    state_->profiler = this;
  }
  Session(const Session&) = delete;
  ~Session() override { release_all(); }

  void release_context(internal::Realm* realm) override {}
  void release_all() override {
    if (state_ == nullptr) return;
    explainer_.reset();
    sources_.reset();
    std::exchange(state_, nullptr)->profiler = nullptr;
  }

  // The engine cannot be entered from a poll callback, or while its fiber is suspended. So there,
  // the session is left for the runtime to end.
  static void end(std::unique_ptr<Session> session) {
    ApiState* state = session->state_;
    if (state != nullptr && session->engine_.is_on_other_stack()) {
      ApiState::discard(state->neutral_realm(), std::move(session));
    }
  }

  Profile stop() {
    if (state_ == nullptr) internal::throw_misuse("The profiler or its runtime has ended");
    internal::check_same_stack(engine_);
    Profile profile = {explainer_->text(options_.most_findings), explainer_->json(),
                       explainer_->cpu_profile(), options_.makes_page ? explainer_->page() : ""};
    release_all();
    return profile;
  }

 private:
  internal::Runtime& engine_;
  ApiState* state_;  // null once the session has ended
  const ProfilerOptions options_;
  std::optional<internal::inspect::Sources> sources_;
  std::optional<internal::inspect::Explainer> explainer_;
};

Profiler::Profiler(Runtime& runtime, const ProfilerOptions& options)
    : session_(std::make_unique<Session>(internal::ApiAccess::engine_of(runtime), options)) {}

Profiler::~Profiler() { Session::end(std::move(session_)); }

Profile Profiler::stop() { return session_->stop(); }

}  // namespace hunch
