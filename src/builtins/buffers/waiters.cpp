// Keeps the waiters of each place in a shared buffer, and settles their promises.
#include "builtins/buffers/waiters.h"

#include <cmath>
#include <map>

#include "base/charged.h"
#include "runtime/promises/promise.h"

namespace hunch::internal::builtins {
namespace {

struct WaiterKey {
  ArrayBuffer* buffer;
  size_t byte_offset;
  uint64_t serial;

  auto operator<=>(const WaiterKey&) const = default;
};

// It is also the job that times it out.
class Waiter : public Job {
 public:
  Waiter(Action time_out, Realm* own_realm, WaiterKey own_key, Promise* own_promise,
         JobQueue* queue)
      : Job(time_out, own_realm), key(own_key), promise(own_promise), jobs(queue) {}

  const WaiterKey key;
  Promise* const promise;
  JobQueue* const jobs;
};

class Waiters : public Service {
 public:
  static constexpr ServiceId id = ServiceId::Waiters;
  explicit Waiters(Runtime& runtime) : entries(runtime.limits()) {}

  struct Entry {
    Waiter* waiter;
    JobQueue::Time deadline;
  };

  // Only a script that has the buffer can wake a waiter.
  void trace_roots(Tracer& tracer) override {
    for (const auto& [key, entry] : entries) {
      tracer.visit_ephemeron(key.buffer, Value(entry.waiter).bits());
    }
  }
  void drop_dead_roots(Tracer& tracer) override {
    std::erase_if(entries, [&](const auto& row) { return !tracer.is_marked(row.second.waiter); });
  }

  std::map<WaiterKey, Entry, std::less<WaiterKey>,
           ChargedAllocator<std::pair<const WaiterKey, Entry>>>
      entries;
  uint64_t next_serial = 0;
};

Result<void> release(Runtime& runtime, Waiter* waiter, std::string_view outcome) {
  auto node = runtime.service<Waiters>().entries.extract(waiter->key);
  waiter->jobs->cancel(node.mapped().deadline, waiter);
  return waiter->promise->resolve(runtime, String::intern(runtime, outcome));
}

Result<void> time_out(Runtime& runtime, Job* job) {
  return release(runtime, static_cast<Waiter*>(job), "timed-out");
}

}  // namespace

Object* add_waiter(Runtime& runtime, ArrayBuffer* buffer, size_t byte_offset, double milliseconds) {
  Waiters& waiters = runtime.service<Waiters>();
  WaiterKey key = {buffer, byte_offset, waiters.next_serial++};
  auto* waiter = make<Waiter>(runtime, time_out, &runtime.realm(), key, Promise::create(runtime),
                              &JobQueue::current(runtime));
  JobQueue::Time deadline = JobQueue::now() + milliseconds;
  waiters.entries[key] = {waiter, deadline};
  if (std::isfinite(deadline)) waiter->jobs->enqueue_at(deadline, waiter);
  return waiter->promise;
}

Result<uint64_t> wake_waiters(Runtime& runtime, ArrayBuffer* buffer, size_t byte_offset,
                              double most) {
  auto& entries = runtime.service<Waiters>().entries;
  uint64_t count = 0;
  for (; static_cast<double>(count) < most; count++) {
    auto oldest = entries.lower_bound({buffer, byte_offset, 0});
    if (oldest == entries.lower_bound({buffer, byte_offset + 1, 0})) break;
    TRY(release(runtime, oldest->second.waiter, "ok"));
  }
  return count;
}

}  // namespace hunch::internal::builtins
