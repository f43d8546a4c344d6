// What the public interface keeps for each runtime.
#pragma once

#include "api/access.h"
#include "runtime/events.h"

namespace hunch::internal {

class ApiState final : public Service, public Observer {
 public:
  static constexpr ServiceId id = ServiceId::Api;

  explicit ApiState(Runtime& runtime) { ApiAccess::start_ring(values); }

  void trace_roots(Tracer& tracer) override { ApiAccess::trace_ring(values, tracer); }
  void on_event(const Event& event) override;
  void on_listing(std::string_view text) override { observer->on_listing(text); }

  hunch::Value values;  // the head of the ring
  hunch::Observer* observer = nullptr;
  uint32_t entry_depth = 0;
  bool runs_jobs = true;
};

}  // namespace hunch::internal
