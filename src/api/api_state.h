// What the public interface keeps for each runtime, and for each context.
#pragma once

#include <array>
#include <map>

#include "api/access.h"
#include "api/charge_ledger.h"
#include "api/host_class.h"
#include "api/key_cache.h"
#include "api/reprieve.h"
#include "api/value_rings.h"
#include "runtime/events.h"
#include "runtime/objects/weak_cells.h"

namespace hunch::internal {

// What trace hooks have reported. A copy that a hook made and reported leaves the ring when it
// ends.
struct OwnedValues {
  ValueRing set_aside;
  std::unordered_multimap<const hunch::Value*, const Cell*> owners;  // it lives if any of them does
};

// What a layer above keeps for a runtime, and must let go of while the runtime still works.
class ApiExtension {
 public:
  virtual ~ApiExtension() = default;
  // No call is in progress during these two.
  virtual void release_context(Realm* realm) = 0;
  virtual void release_all() = 0;
  // See `ApiState::note_finalizers`.
  virtual void release_dead() {}
  // See `Reprieve`.
  virtual void clear_weak_references(Tracer& tracer) {}
};

class ApiState final : public Service, public Observer {
 public:
  static constexpr ServiceId id = ServiceId::Api;
  explicit ApiState(Runtime& runtime);

  static ApiState& of(const hunch::Value& value) {
    return Runtime::of(ApiAccess::realm_of(value)).service<ApiState>();
  }

  void trace_roots(Tracer& tracer) override;
  bool trace_for_destructors(Tracer& tracer) override { return reprieve.trace(tracer); }
  void drop_dead_roots(Tracer& tracer) override;
  void on_event(const Event& event) override;
  void on_listing(std::string_view text) override;
  void on_collection(const hunch::Collection& collection) override;

  // A destructor of the host's may use the runtime, so a collection leaves it to run later, but
  // before any other code of the host's: when a call from it ends, or a host function begins.
  static void discard(const Cell* dead, std::shared_ptr<const void> object) {
    if (object.use_count() == 0) return;
    auto& state = Runtime::of(dead).service<ApiState>();
    state.discarded_.push_back(std::move(object));
    state.note_dead_objects();
  }
  void note_dead_objects() { has_dead_objects_ = has_discarded_ = true; }
  bool has_dead_objects() const { return has_dead_objects_; }
  // Neither a destructor nor a finalizer runs unless this holds. One could change the container
  // that is being converted, and could run no script while one is being stopped.
  bool may_release() const {
    return walk_depth == 0 && runtime_.termination() == Termination::None;
  }
  void release_dead_objects() {
    while (has_dead_objects_ && may_release()) release_batch();
  }

  // For finalizers in C, which do not expect to run within every call that their host makes. They
  // wait until script has run, or a host function begins.
  void note_finalizers() { has_finalizers_ = has_discarded_ = true; }
  // These are for both kinds.
  const bool& has_discarded() const { return has_discarded_; }
  // A call must be in progress, or endings be under way: both defer the end of the runtime.
  void release_discarded() {
    if (HUNCH_UNLIKELY(has_discarded_)) release_all_discarded();
  }
  // Where neither need be so. Returns false if a destructor has destroyed the runtime.
  bool release_from_anywhere();
  // What destructors let go of takes another collection, and they could make garbage without end.
  static constexpr int most_release_rounds = 8;

  // As `run_queue`, for the realm in which the call began. Mostly there is nothing to do.
  Result<void> drain_jobs(const Realm* outermost) {
    turns_.end_turn();
    JobQueue* jobs = JobQueue::find(outermost);
    if (HUNCH_LIKELY(jobs == nullptr || (jobs->is_idle() && jobs->rejections.empty()))) return {};
    return run_queue(runtime_, *jobs);
  }

  // An empty realm, for what belongs to the runtime and to no context.
  Realm* neutral_realm();
  // The private key under which an error object has the C++ exception that it stands for.
  PropertyKey host_exception_key();
  // Runs the destructors that wait. If no call is in progress, it also does what had to wait for
  // that. Returns false if that has destroyed the runtime.
  bool finish_endings();
  // Cuts the host's values off from a runtime that is about to end.
  void expire_values();
  template <typename Action>
  void for_each_strong_value(bool includes_old, Action action) const {
    values.for_each(includes_old, action);
    std::lock_guard lock(thrown_values->mutex);
    thrown_values->for_each(includes_old, action);
  }

  std::unique_ptr<ApiExtension> node_api;  // null until the C interface is used
  ApiExtension* profiler = nullptr;        // the host owns it
  ValueRings values;
  ValueRings weak_values;
  const std::shared_ptr<GuardedRings> thrown_values = std::make_shared<GuardedRings>();
  Reprieve reprieve;
  BoundObjects objects;
  KeyCache keys;
  HostDataTable host_data;
  ChargeLedger charges;
  // Whose bytes the host asked for last, and may use until script next runs. The newest is first.
  std::array<Cell*, 4> spanned_buffers = {};
  std::vector<Realm*> closing_realms;  // held weakly, since a collection lets go of as much
  bool is_abandoned = false;           // the host destroyed the runtime during a call
  bool has_endings = false;
  // Those for whose closing a script is being stopped, or last was. They are only compared.
  std::vector<const Realm*> stopping_realms;
  // Set when the host is told of a termination, or takes a span. It is all that a host function
  // need test on return.
  bool has_work_on_return = false;
  bool runs_jobs = true;
  hunch::Observer* observer = nullptr;
  std::shared_ptr<const std::function<bool()>> poll_callback;
  std::chrono::nanoseconds poll_interval = {};
  size_t copied_bytes = 0;  // by the conversions in progress; see `detail::Copying`
  uint32_t copying_depth = 0;
  uint32_t binding_count = 0;
  uint32_t walk_depth = 0;  // see `detail::Walk`
  detail::ReadOnlyCopy* read_only_copy = nullptr;
  detail::Binding::MethodCall method_call;

 private:
  void release_batch();
  void release_all_discarded();
  const Cell* owner_of(const Tracer& tracer, const hunch::Value& value) const;
  template <typename Action>
  void for_each_rings(Action action) {
    action(values);
    action(weak_values);
    std::lock_guard lock(thrown_values->mutex);
    action(*thrown_values);
  }

  Runtime& runtime_;
  Turns& turns_;
  bool is_finishing_ = false;
  bool has_dead_objects_ = false;
  bool has_finalizers_ = false;
  bool has_discarded_ = false;
  Realm* neutral_realm_ = nullptr;
  Symbol* host_exception_key_ = nullptr;
  std::vector<std::shared_ptr<const void>> discarded_;
};

// Surrounds code of the host's that may run during a `detail::ReadOnlyCopy` and is no part of it.
class OutsideCopy {
 public:
  explicit OutsideCopy(ApiState& state)
      : state_(state), copy_(std::exchange(state.read_only_copy, nullptr)) {}
  OutsideCopy(const OutsideCopy&) = delete;
  ~OutsideCopy() { state_.read_only_copy = copy_; }

 private:
  ApiState& state_;
  detail::ReadOnlyCopy* const copy_;
};

template <typename T>
bool is_managed(const Cell* cell) {
  return cell != nullptr && cell->tracing() == Tracing::Managed &&
         static_cast<const ManagedCell*>(cell)->managed_class == &managed_class_of<T>;
}

// For a capturer, which may have died young and been freed. Such a one counts as marked.
template <typename T>
bool is_unreached(const Tracer& tracer, const Cell* cell) {
  return !tracer.is_marked(cell) && is_managed<T>(cell);
}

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

// The capturer of the values of nested errors. It is apart from the exception that they are nested
// in, since later exceptions may nest the same errors.
struct NestedValues : ManagedCell {
  NestedValues() : ManagedCell(CellKind::Internal) {}
};

// One object that the host has attached to a context.
class HostData : public HostOwner<void> {
 public:
  HostData(const detail::TypeKey* own_type, std::shared_ptr<void> data,
           const detail::Attachment& own_attachment, Realm* own_realm);
  ~HostData() { release(); }

  // Null for none.
  static std::shared_ptr<void> find(const Realm* realm, const detail::TypeKey* type);
  bool is_sole_owner() const { return is_owner_ && object.use_count() == 1; }
  // For an address from the object's first on.
  bool owns(const std::byte* address) const {
    return address < attachment.members.data() + attachment.members.size() && is_sole_owner();
  }
  void release();
  void trace(Tracer& tracer) {
    tracer.visit(realm);
    tracer.visit(next);
  }

  const detail::TypeKey* const type;
  const detail::Attachment attachment;
  Realm* const realm;
  Field<HostData*> next;

 private:
  const bool is_owner_;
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

// A context that the host has only ever called from host functions relies on its callers, which
// keep its jobs and rejections.
inline HostEntry::HostEntry(Realm* realm, const void* frame)
    : runtime(check_same_stack(Runtime::of(realm), frame)),
      exit_{runtime.service<ApiState>()},
      entry_(runtime, realm, frame),
      realm_(realm),
      outer_exception_(runtime.pending_exception()) {
  if (runtime.entry_depth() == 1 || realm == runtime.outermost_realm()) return;
  const JobQueue* own = JobQueue::find(realm);
  if (own == nullptr || !own->has_own_calls) return;
  host_queue_ = JobQueue::find(runtime.outermost_realm());
  if (host_queue_ != nullptr) outer_guest_ = host_queue_->set_guest(realm);
}

inline HostEntry::~HostEntry() {
  if (HUNCH_UNLIKELY(!outer_exception_.is_hole()) && runtime.pending_exception().is_hole()) {
    static_cast<void>(runtime.throw_value(outer_exception_));
  }
  if (HUNCH_UNLIKELY(host_queue_ != nullptr)) {
    host_queue_->set_guest(outer_guest_);
    if (runtime.termination() != Termination::None) disown_jobs_if_stopped(*host_queue_);
  }
  JobQueue* jobs = runtime.entry_depth() == 1 ? JobQueue::find(realm_) : nullptr;
  if (jobs == nullptr) return;
  jobs->has_own_calls = true;
  if (HUNCH_UNLIKELY(jobs->has_strays())) jobs->return_strays(runtime);
}

inline hunch::Value HostEntry::wrap(Result<Value> result) {
  return ApiAccess::wrap(exit_.state.values.young.head(), realm_, check(result));
}

inline HostEntry::Exit::~Exit() {
  if (HUNCH_UNLIKELY(state.has_endings || state.has_dead_objects())) state.finish_endings();
}

}  // namespace hunch::internal
