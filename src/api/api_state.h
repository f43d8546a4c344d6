// What the public interface keeps for each runtime.
#pragma once

#include "api/access.h"
#include "api/charge_ledger.h"
#include "api/host_class.h"
#include "runtime/events.h"

namespace hunch::internal {

class ApiState final : public Service, public Observer {
 public:
  static constexpr ServiceId id = ServiceId::Api;

  explicit ApiState(Runtime& runtime) {
    ApiAccess::start_ring(values);
    ApiAccess::start_ring(weak_values);
  }

  static ApiState& of(const hunch::Value& value) {
    return Runtime::of(ApiAccess::realm_of(value)).service<ApiState>();
  }

  void trace_roots(Tracer& tracer) override;
  void drop_dead_roots(Tracer& tracer) override;
  void on_event(const Event& event) override;
  void on_listing(std::string_view text) override;

  // A destructor of the host's may use the runtime, so a collection leaves it to run later: when a
  // call from the host ends, or before another such object is made.
  static void discard(const Cell* dead, std::shared_ptr<const void> object) {
    Runtime::of(dead).service<ApiState>().discarded_.push_back(std::move(object));
  }
  bool has_discarded() const { return !discarded_.empty(); }
  void release_discarded() {
    while (!discarded_.empty()) release_batch();
  }

  // The heads of the rings.
  hunch::Value values;
  hunch::Value weak_values;
  InstanceTable instances;
  ChargeLedger charges;
  // Set when the host is told of a termination. It is all that a direct call need test on return.
  bool may_be_stopped = false;
  hunch::Observer* observer = nullptr;
  size_t copied_bytes = 0;  // by the conversions in progress; see `detail::Copying`
  uint32_t copying_depth = 0;
  uint32_t entry_depth = 0;
  bool runs_jobs = true;

 private:
  [[gnu::noinline]] void release_batch() {
    platform::CancellationHold hold;
    hold.engage();
    std::exchange(discarded_, {});
  }

  class OwnedValueFinder;
  struct OwnedValue {
    const hunch::Value* value;
    const HostInstance* owner;
  };

  std::vector<OwnedValue> owned_values_;  // during a collection
  std::vector<std::shared_ptr<const void>> discarded_;
};

// What the public interface keeps for each context.
class ContextState : public Cell {
 public:
  ContextState() : Cell(CellKind::Internal, Tracing::Words) {}
  static ContextState& of(const Realm* realm) {
    return *realm->slot<ContextState>(RealmSlot::Host);
  }

  Field<HostClass*> newest_class;
  Field<Callable*> rejection_handler;  // takes the reason; null for none
};

// Keeps something of the host's for as long as it lives.
template <typename T, typename Base = ManagedCell>
class HostOwner : public Base {
 public:
  template <typename... Arguments>
  explicit HostOwner(std::shared_ptr<T> own_object, Arguments&&... arguments)
      : Base(std::forward<Arguments>(arguments)...), object(std::move(own_object)) {}
  ~HostOwner() { ApiState::discard(this, std::move(object)); }

  std::shared_ptr<T> object;
};

}  // namespace hunch::internal
