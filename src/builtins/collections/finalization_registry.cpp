// FinalizationRegistry. Each registration is a cell, so a young collection looks only at new ones,
// and registering, unregistering and finalizing each take constant time.
#include "builtins/collections/collections.h"
#include "runtime/jobs.h"
#include "runtime/objects/ephemeron_table.h"

namespace hunch::internal::builtins {
namespace {

class Registration;

class Registry : public Object {
 public:
  static constexpr KindRange kinds = CellKind::FinalizationRegistry;
  Registry(Shape* shape, Value cleanup_callback, JobQueue* queue)
      : Object(shape), callback(cleanup_callback), jobs(queue) {}

  // A collection calls this, and so it makes no cell.
  void schedule_cleanup() { jobs->enqueue_captured(cleanup_job); }

  const Value callback;
  JobQueue* const jobs;  // of the call that made it, not of whichever happens to collect
  Field<Job*> cleanup_job;
  Field<Registration*> all;       // the head of a ring
  Field<EphemeronTable*> tokens;  // each to the head of a ring
  Field<Registration*> dead;      // a stack of those whose target was collected
};

// It is in the ring of its registry and that of its token. A ring's head is one without a target.
class Registration : public ManagedCell {
 public:
  static constexpr KindRange kinds = CellKind::Internal;
  enum Ring : uint8_t { OfRegistry, OfToken };

  explicit Registration(Registry* registry, Cell* target = nullptr, Value held = Value::hole())
      : ManagedCell(CellKind::Internal), registry_(registry), target_(target), held_(held) {
    for (Links& links : links_) links = {this, this};
  }

  Registration* next_in(Ring ring) const { return links_[ring].next; }
  Registration* next_dead() const { return next_dead_; }

  void join(Ring ring, Registration* head) {
    link(ring, head->links_[ring].previous, this);
    link(ring, this, head);
  }

  // Returns the held value, or the hole if it was cancelled before.
  Value cancel() {
    for (Ring ring : {OfRegistry, OfToken}) {
      link(ring, links_[ring].previous, links_[ring].next);
      links_[ring] = {this, this};
    }
    target_ = nullptr;
    return std::exchange(held_, Value::hole());
  }

  void trace(Tracer& tracer) {
    tracer.visit(registry_);
    tracer.visit(next_dead_);
    tracer.visit_word(held_.bits());
    for (const Links& links : links_) {
      tracer.visit(links.previous);
      tracer.visit(links.next);
    }
    if (!tracer.is_marked(target_)) tracer.request_late_weak_pass(this);
  }

  void drop_dead_references(Tracer& tracer) {
    if (tracer.is_marked(target_)) return;
    // With its held value and its token's entry. Too high a guess only hastens one collection.
    constexpr size_t guessed_bytes = 512;
    if (tracer.is_full_collection()) Heap::of(this).note_doomed(guessed_bytes);
    target_ = nullptr;
    next_dead_ = registry_->dead;
    write_barrier(this);
    registry_->dead.set(registry_, this);
    registry_->schedule_cleanup();
  }

 private:
  struct Links {
    Registration* previous;
    Registration* next;
  };

  static void link(Ring ring, Registration* first, Registration* second) {
    first->links_[ring].next = second;
    second->links_[ring].previous = first;
    write_barrier(first);
    write_barrier(second);
  }

  Registry* const registry_;
  Cell* target_;
  Value held_;
  Links links_[2];
  Registration* next_dead_ = nullptr;
};

// One callback for each job, so that one which throws does not hold up the rest.
class CleanupJob : public Job {
 public:
  CleanupJob(Realm* realm, Registry* registry) : Job(run, realm), registry_(registry) {}

 private:
  static Result<void> run(Runtime& runtime, Job* job) {
    Registry* registry = static_cast<CleanupJob*>(job)->registry_;
    Registration* registration = registry->dead;
    registry->dead.set(registry, registration->next_dead());
    if (registry->dead != nullptr) registry->schedule_cleanup();
    Value held = registration->cancel();
    if (!held.is_hole()) TRY(call_function(runtime, registry->callback, Value(), {held}));
    return {};
  }

  Registry* const registry_;
};

Result<Value> construct_registry(Runtime& runtime, const Call& call) {
  TRY(require_new(runtime, call));
  TRY(require_callable(runtime, call[0]));
  Object* prototype = TRY(prototype_from_constructor(runtime, call.new_target,
                                                     Intrinsic::FinalizationRegistryPrototype));
  auto* registry = make_object<Registry>(runtime, prototype, call[0], &JobQueue::current(runtime));
  registry->cleanup_job.set(registry, make<CleanupJob>(runtime, &runtime.realm(), registry));
  registry->all.set(registry, make<Registration>(runtime, registry));
  return registry;
}

Result<Cell*> require_token(Runtime& runtime, Value token) {
  return require_weak_target(runtime, token, "an unregister token");
}

Result<Registration*> ring_of_token(Runtime& runtime, Registry* registry, Cell* token) {
  Value known = EphemeronTable::find(registry->tokens, token);
  if (!known.is_hole()) return known.as<Registration>();
  auto* head = make<Registration>(runtime, registry);
  TRY(EphemeronTable::put(runtime, registry, registry->tokens, token, head));
  return head;
}

Result<Value> register_target(Runtime& runtime, const Call& call) {
  Registry* registry = TRY(this_as<Registry>(runtime, call));
  Cell* target = TRY(require_weak_target(runtime, call[0], "registered for finalization"));
  if (call[1] == call[0]) return throw_type_error(runtime, "The held value must not be the target");
  Registration* token_ring = nullptr;
  if (!call[2].is_undefined()) {
    token_ring = TRY(ring_of_token(runtime, registry, TRY(require_token(runtime, call[2]))));
  }
  runtime.heap.note_weak_visits(1);
  auto* registration = make<Registration>(runtime, registry, target, call[1]);
  registration->join(Registration::OfRegistry, registry->all);
  if (token_ring != nullptr) registration->join(Registration::OfToken, token_ring);
  return Value();
}

Result<Value> unregister(Runtime& runtime, const Call& call) {
  Registry* registry = TRY(this_as<Registry>(runtime, call));
  Cell* token = TRY(require_token(runtime, call[0]));
  Value known = EphemeronTable::find(registry->tokens, token);
  if (known.is_hole()) return Value::boolean(false);
  EphemeronTable::remove(registry->tokens, token);
  auto* head = known.as<Registration>();
  auto first = [head] { return head->next_in(Registration::OfToken); };
  bool had_any = first() != head;
  while (first() != head) first()->cancel();
  return Value::boolean(had_any);
}

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::FinalizationRegistryPrototype),
};

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::FinalizationRegistryConstructor),
    method("register", 2, register_target),
    method("unregister", 1, unregister),
    to_string_tag("FinalizationRegistry"),
};

}  // namespace

constinit const BuiltinObject finalization_registry_constructor =
    builtin_constructor("FinalizationRegistry", 1, construct_registry, constructor_properties);
constinit const BuiltinObject finalization_registry_prototype = {.properties =
                                                                     prototype_properties};

}  // namespace hunch::internal::builtins
