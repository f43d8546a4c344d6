// The collected heap: allocation, and the collector's public face.
//
// Cells never move. Stacks are scanned conservatively, so C++ and compiled code hold plain
// pointers, to the inside of a cell too. A cell that survives one collection is old: its mark bit
// sticks until a full collection finds it dead, and stores into it are remembered. Collections of
// both kinds advance in short pauses, wherever a cell may be allocated.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "base/limits.h"
#include "heap/managed_cell.h"
#include "hunch/statistics.hpp"

namespace hunch::internal {

class Collector;

// Anything outside the heap that refers to cells. It needs no barrier.
class RootSet {
 public:
  // Called at least once in each collection, the last time in the pause that ends its marking.
  virtual void trace_roots(Tracer& tracer) = 0;
  // Once a full collection has marked all that is alive, this may visit more, for the sake of the
  // host's destructors. It is called again for as long as it returns true.
  virtual bool trace_for_destructors(Tracer& tracer) { return false; }
  // Called in the pause that ends the marking, for weak references.
  virtual void drop_dead_roots(Tracer& tracer) {}
  // For a table that may be too large for that: after the marking of a full collection, this is
  // called until it returns false, while scripts run. See `Heap::is_condemned`.
  virtual bool drop_more_dead_roots(Tracer& tracer) { return false; }

 protected:
  ~RootSet() = default;
};

// The layer above, which knows what cells mean.
class HeapClient : public RootSet {
 public:
  // For cells with `Tracing::Client`.
  virtual void trace(Cell* cell, Tracer& tracer) = 0;
  // The same on the helper thread, while the cell may be changing: see `load_racily`. It may only
  // `visit`. False, having done nothing, leaves the cell to the script's thread.
  virtual bool try_trace_concurrently(Cell* cell, Tracer& tracer) = 0;
  virtual void drop_dead_references(Cell* cell, Tracer& tracer) = 0;
  virtual void on_collection(const hunch::Collection& collection) = 0;

 protected:
  ~HeapClient() = default;
};

// Lives at the start of its region, as the first member of whatever owns it.
class Heap {
 public:
  static constexpr size_t zeros_size = 72;
  // The start of the region, where the owner is constructed, holds no cells.
  static constexpr size_t owner_size = 128 << 10;

  // Null if the system has no address space to give.
  static void* reserve_region();
  static void release_region(void* region);

  Heap();
  ~Heap();
  static Heap& of(const void* in_heap) { return *reinterpret_cast<Heap*>(heap_base_of(in_heap)); }

  Limits& limits() { return limits_; }
  void set_client(HeapClient* client);
  void add_roots(RootSet* roots);
  void remove_roots(RootSet* roots);
  // The highest address to scan, set at each outermost entry. While it is null, allocation does
  // not collect.
  void set_stack_base(const void* address) { stack_base_ = address; }

  // Zeros that a cell's constructor must fill before anything else is allocated. May collect. It
  // cannot fail, so it is for small cells, and for tables, whose sizes the region's reserve covers;
  // see `Limits::charge` and `BlockSpace::set_reserve_open`.
  void* allocate(size_t bytes) {
    if (HUNCH_UNLIKELY(bytes > largest_inline_size)) return allocate_slowly(bytes);
    bytes = (bytes + 7) & ~size_t{7};
    FreeRun& run = free_runs_[bytes / 8];
    if (HUNCH_UNLIKELY(run.next == run.end)) return allocate_slowly(bytes);
    char* cell = run.next;
    run.next = cell + bytes;
    return cell;
  }
  // The same, but null if the budget has no room even after a full collection.
  void* try_allocate(size_t bytes);
  // For memory that the budget has set aside already. Null if the region has no gap for it.
  void* try_allocate_reserved(size_t bytes);
  // Called for a new managed cell that has a destructor.
  void add_destructible(ManagedCell* cell);

  // Memory that a cell owns outside the heap. It counts against the budget, and brings the next
  // collection nearer. `try_add_external` may collect.
  [[nodiscard]] bool try_add_external(size_t bytes);
  void add_external(size_t bytes);
  void remove_external(size_t bytes);
  // As `free`, but a huge block goes back to the system a piece in each pause.
  void free_gradually(void* block, size_t bytes);
  // For work on each entry of a weak list, most of which may be dead. It brings the next collection
  // nearer, so that such work takes linear time in all. May collect.
  void note_weak_visits(size_t count);
  // From a young collection's weak pass: so many entries of a weak table now wait for a full one.
  void note_old_weak_entries(size_t count);
  // From a full collection's weak pass: about so much is marked only for the sake of what it has
  // found dead, and must not put the next one off.
  void note_doomed(size_t bytes);
  // Whether the budget has room, after a full collection if that is what it takes.
  [[nodiscard]] bool make_room_for(size_t bytes);
  // Freed memory stays resident, to be used again. This gives it back to the system if it would
  // not fit in the budget beside what is used and so many more bytes.
  void shed_idle_memory(size_t coming_bytes);

  enum class Collection : uint8_t { Young, Full };
  // In one pause. A full one frees all that is dead now, whatever was under way.
  void collect(Collection collection);
  // Does work that would otherwise fall to later allocations. Returns whether there is more.
  bool collect_for(std::chrono::nanoseconds duration);
  // Lets a thread do most of the marking of full collections.
  void allow_helper_thread();
  // Both collect very often, and check the heap. `Mixed` does so now in one pause, now in slices.
  enum class Stress : uint8_t { None, Mixed, Slices };
  void set_stress(Stress stress);

  // Whether a full collection has found the cell dead. Only a weak table that is cleared while
  // scripts run can still refer to such a cell, and must neither hand it out nor copy it.
  bool is_condemned(const Cell* cell) const {
    return HUNCH_UNLIKELY(is_clearing_) && is_unreached(cell);
  }
  // It grows by one whenever cells are condemned.
  uint32_t condemnation_count() const { return condemnation_count_; }
  // Runs the destructors of all cells, for an owner whose other members they need.
  void destroy_cells();
  // The most that the budget may be, so that a script is stopped before the region is full.
  size_t capacity() const;

  CollectorStatistics statistics() const;
  // Whether the script's thread is working or waiting for the collector. A signal handler on that
  // thread may ask.
  bool is_collecting() const { return is_paused_; }

  // While one exists, allocation grows the heap instead of collecting.
  class DeferCollection {
   public:
    explicit DeferCollection(Heap& heap) : heap_(heap) { heap_.deferrals_++; }
    ~DeferCollection() { heap_.deferrals_--; }

   private:
    Heap& heap_;
  };

  // Generated code allocates as `allocate` does. Each multiple of eight up to this size is a size
  // class, with a run of free cells.
  static constexpr size_t largest_inline_size = 256;
  struct FreeRun {
    char* next = nullptr;
    char* end = nullptr;
    // Old cells cut a block into short runs, so several are found at once. This has the low bits of
    // the next, or zero. Until its turn, such a run starts with a `LaterRun`.
    uint64_t later = 0;
  };
  struct LaterRun {
    uint32_t size;
    uint32_t later;
  };
  static constexpr size_t free_run_offset(size_t bytes) {
    return offsetof(Heap, free_runs_) + bytes / 8 * sizeof(FreeRun);
  }
  // A byte for each `card_size` bytes of the region. While it is set, stores there need no barrier.
  size_t card_table_offset() const;
  static constexpr size_t limits_offset() { return offsetof(Heap, limits_); }

 private:
  friend class Collector;
  friend class Cycle;
  friend class Pause;
  friend void remember_store(const Cell* owner, const void* address);
  friend void remember_stores(const Cell* owner, const void* begin, const void* end);

  void* allocate_slowly(size_t bytes);
  bool is_unreached(const Cell* cell) const;

  [[maybe_unused]] char zeros_[zeros_size] = {};
  Limits limits_;
  FreeRun free_runs_[largest_inline_size / 8 + 1];
  uint32_t deferrals_ = 0;
  uint32_t condemnation_count_ = 0;
  const void* stack_base_ = nullptr;
  Collector* collector_;
  bool is_clearing_ = false;
  volatile bool is_paused_ = false;

 public:
  // Set by allocating while so much of the budget is used that garbage which a stale word keeps
  // alive could make an allocation fail. The owner resets it once it has cleared the dead stack.
  bool fears_stale_words = false;
};

}  // namespace hunch::internal
