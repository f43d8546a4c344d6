// What the public interface keeps for each runtime, and for each context.
#pragma once

#include <array>
#include <map>

#include "api/access.h"
#include "api/charge_ledger.h"
#include "api/host_class.h"
#include "runtime/events.h"
#include "runtime/objects/weak_cells.h"

namespace hunch::internal {

// The heads of two rings of the host's values. A copy is linked beside its original, so the old
// ring refers only to cells that have survived a collection, and a young one can skip it.
struct ValueRings {
  ValueRings() {
    ApiAccess::start_ring(young);
    ApiAccess::start_ring(old);
  }

  hunch::Value young;
  hunch::Value old;
};

// What trace hooks have reported. A copy that a hook made and reported leaves the ring when it
// ends.
struct OwnedValues {
  ValueRings set_aside;
  std::unordered_multimap<const hunch::Value*, const Cell*> owners;  // it lives if any of them does
};

class HostData;
// By the address of each object's first byte.
using HostDataTable = std::multimap<const std::byte*, const HostData*, std::greater<>>;

// What a layer above keeps for a runtime, and must let go of while the runtime still works. No call
// is in progress when either function is called.
class ApiExtension {
 public:
  virtual ~ApiExtension() = default;
  virtual void release_context(Realm* realm) = 0;
  virtual void release_all() = 0;
};

class ApiState final : public Service, public Observer {
 public:
  static constexpr ServiceId id = ServiceId::Api;
  explicit ApiState(Runtime& runtime) : runtime_(runtime) {}

  static ApiState& of(const hunch::Value& value) {
    return Runtime::of(ApiAccess::realm_of(value)).service<ApiState>();
  }

  void trace_roots(Tracer& tracer) override;
  void drop_dead_roots(Tracer& tracer) override;
  void on_event(const Event& event) override;
  void on_listing(std::string_view text) override;
  void on_collection(const hunch::Collection& collection) override;

  // A destructor of the host's may use the runtime, so a collection leaves it to run later: when a
  // call from the host ends, before a host function runs, or before another such object is made.
  static void discard(const Cell* dead, std::shared_ptr<const void> object) {
    if (object.use_count() == 0) return;
    auto& state = Runtime::of(dead).service<ApiState>();
    state.discarded_.push_back(std::move(object));
    state.has_discarded_ = true;
  }
  const bool& has_discarded() const { return has_discarded_; }
  void release_discarded() {
    while (has_discarded_) release_batch();
  }

  // An empty realm, for what belongs to the runtime and to no context.
  Realm* neutral_realm();
  // The private key under which an error object has the C++ exception that it stands for.
  PropertyKey host_exception_key();
  // Does what had to wait until no call was in progress. This may destroy the runtime.
  void finish_endings();
  // Cuts the host's values off from a runtime that is about to end.
  void expire_values();

  std::unique_ptr<ApiExtension> node_api;  // null until the C interface is used
  ValueRings values;
  ValueRings weak_values;
  BoundObjects objects;
  HostDataTable host_data;
  ChargeLedger charges;
  // Whose bytes the host asked for last, and may use until script next runs. The newest is first.
  std::array<Cell*, 4> spanned_buffers = {};
  std::vector<Realm*> closing_realms;  // held weakly, since a collection lets go of as much
  bool is_abandoned = false;           // the host destroyed the runtime during a call
  bool has_endings = false;
  // Set when the host is told of a termination. It is all that a direct call need test on return.
  bool may_be_stopped = false;
  bool runs_jobs = true;
  hunch::Observer* observer = nullptr;
  size_t copied_bytes = 0;  // by the conversions in progress; see `detail::Copying`
  uint32_t copying_depth = 0;
  detail::ReadOnlyCopy* read_only_copy = nullptr;
  detail::Binding::MethodCall method_call;

 private:
  [[gnu::noinline]] void release_batch() {
    platform::CancellationHold hold;
    hold.engage();
    has_discarded_ = false;
    std::exchange(discarded_, {});
  }
  const Cell* owner_of(const hunch::Value& value) const;

  Runtime& runtime_;
  bool is_finishing_ = false;
  bool has_discarded_ = false;
  Realm* neutral_realm_ = nullptr;
  Symbol* host_exception_key_ = nullptr;
  std::vector<std::shared_ptr<const void>> discarded_;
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

// One object that the host has attached to a context.
class HostData : public HostOwner<void> {
 public:
  HostData(const detail::TypeKey* own_type, std::shared_ptr<void> data,
           std::span<const std::byte> members, HostData* own_next);
  ~HostData() { release(); }

  // Null for none.
  static std::shared_ptr<void> find(const Realm* realm, const detail::TypeKey* type);
  // Whether an address from the object's first on is inside it, and nothing else holds the object.
  bool owns(const std::byte* address) const { return address < end_ && object.use_count() == 1; }
  void release();
  void trace(Tracer& tracer) { tracer.visit(next); }

  const detail::TypeKey* const type;
  Field<HostData*> next;

 private:
  const std::byte* const end_;
  std::optional<HostDataTable::iterator> row_;
};

class ContextState : public Cell {
 public:
  ContextState() : Cell(CellKind::Internal, Tracing::Words) {}
  static ContextState& of(const Realm* realm) {
    return *realm->slot<ContextState>(RealmSlot::Host);
  }

  Field<HostClass*> newest_class;
  Field<WeakList*> bindings;           // of `BindingOwner`s
  Field<Callable*> rejection_handler;  // takes the reason; null for none
  Field<HostData*> newest_data;
  bool allows_jit_module = false;
  bool allows_eval = true;
};

}  // namespace hunch::internal
