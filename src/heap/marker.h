// What the markers of young and of full collections share: following references, for as long as a
// budget lasts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/sanitizer.h"
#include "heap/allocator.h"
#include "heap/native_stack.h"
#include "heap/waiting_ephemerons.h"

namespace hunch::internal {

// The derived class has these:
//
//   claim(bits, address)    marks a cell, and returns whether it is to be traced
//   trace_entry(entry)      traces what was on the stack, and returns the work that this took
//   has_more_work(), take_more_work(budget)    for lists of its own
template <typename Derived>
class Marker : public Tracer {
 public:
  [[gnu::no_sanitize_address]] void visit_conservatively(const void* begin, const void* end) final {
    for (const auto* word = static_cast<const uintptr_t*>(begin); word < end; word++) {
      if (is_in_heap(*word)) visit_if_cell(*word);
    }
  }
  void visit_ephemeron(const Cell* key, uint64_t value) override {
    if (is_marked(reinterpret_cast<const Cell*>(value))) return;
    if (is_marked(key)) return visit_word(value);
    ephemerons_.push({low_bits_of(key), static_cast<uint32_t>(value)});
  }
  void request_weak_pass(Cell* cell) final {
    if (weak_holders_.empty() || weak_holders_.back() != low_bits_of(cell)) {
      weak_holders_.push(low_bits_of(cell));
    }
  }

  void visit_native_stack(const void* top, const void* base) {
    scan_native_stack(top, base, first_cell_, cell_space_size_, [this](uintptr_t address) {
      visit_if_cell(address);
      space_.shun(address);
      // A C++ compiler may keep only the end of an array that it is walking. No object is walked
      // so, and a dead one that lies before a live cell may hold much.
      Cell* before = allocator_.find_cell(address - 1);
      bool is_end = before != nullptr && before != allocator_.find_cell(address);
      if (is_end && before->tracing() != Tracing::Object) mark(before);
    });
  }

  // Once marking is over.
  void drop_dead_references() {
    for (uint32_t holder : weak_holders_) drop_dead_references_of(cell_at(holder));
    HUNCH_ASSERT(stack_.empty());
    weak_holders_.clear();
  }

 protected:
  // How many entries of a list to take at once.
  static constexpr size_t batch_size = 64;

  Marker(BlockSpace& space, const Allocator& allocator, MarkBits bits, bool is_full)
      : Tracer(space.begin(), space.size(), bits, is_full), space_(space), allocator_(allocator) {}

  bool has_work() const {
    return !stack_.empty() || !stretches_.empty() || !ephemerons_.empty() ||
           static_cast<const Derived*>(this)->has_more_work();
  }
  // False if the budget ran out first.
  bool do_work(Budget& budget) {
    while (has_work()) {
      if (budget.is_spent()) return false;
      if (!stack_.empty()) {
        drain_stack(budget);
      } else if (!stretches_.empty()) {
        trace_some_words(budget);
      } else if (derived().has_more_work()) {
        derived().take_more_work(budget);
      } else {
        // Most keys are reached without any ephemeron, so only now are the rest looked up.
        sort_some_ephemerons(budget);
      }
    }
    return true;
  }

  void mark(Cell* cell) final {
    auto address = reinterpret_cast<uintptr_t>(cell);
    if (derived().claim(bits_, address)) stack_.push(static_cast<uint32_t>(address & ~7));
  }

  // The next three take what to do with each reference: a function like `claim`.
  auto claiming() {
    return [this](MarkBits bits, uintptr_t address)
               __attribute__((always_inline)) { return derived().claim(bits, address); };
  }

  // The hottest loop of a collection. It works on copies, which its stores cannot be taken to
  // change.
  [[gnu::always_inline]] void visit_words(uintptr_t begin, uintptr_t end, auto claim) {
    stack_.reserve_more((end - begin) / 8);
    const uintptr_t first_cell = first_cell_;
    const size_t cell_space_size = cell_space_size_;
    const MarkBits bits = bits_;
    uint32_t* top = stack_.top;
    // Backwards, so that the first field is traced first: that is usually the order of allocation.
    while (end != begin) {
      end -= 8;
      auto word = load_racily<uint64_t>(reinterpret_cast<const void*>(end));
      if (word - first_cell < cell_space_size && claim(bits, word)) {
        *top++ = static_cast<uint32_t>(word & ~7);
      }
    }
    stack_.top = top;
  }
  [[gnu::always_inline]] void visit_reference(uintptr_t address, auto claim) {
    auto reference = load_racily<uint32_t>(reinterpret_cast<const void*>(address));
    if (reference != 0 && claim(bits_, heap_base_ + reference)) stack_.push(reference & ~7);
  }
  // For a cell without code of its own. Returns the work that it took.
  [[gnu::always_inline]] size_t trace_words(Cell* cell, Tracing tracing, size_t size, auto claim) {
    auto address = reinterpret_cast<uintptr_t>(cell);
    if (HUNCH_LIKELY(tracing == Tracing::Object)) {
      visit_reference(address, claim);
      visit_reference(address + 8, claim);
      visit_reference(address + 12, claim);
      visit_words(address + 16, address + size, claim);
    } else if (tracing == Tracing::Pair) {
      visit_reference(address + size - 4, claim);
      visit_reference(address + size - 8, claim);
    } else if (HUNCH_UNLIKELY(is_traced_in_pieces(tracing, size))) {
      stretches_.push({low_bits_of(cell + 1), static_cast<uint32_t>(address + size)});
      return smallest_work;
    } else if (tracing == Tracing::Words) {
      visit_words(address + sizeof(Cell), address + size, claim);
    } else {
      return smallest_work;
    }
    return size;
  }
  void visit_words(Stretch stretch) {
    visit_words(heap_base_ + stretch.begin, heap_base_ + stretch.end, claiming());
  }

  static bool has_code(Tracing tracing) {
    return tracing == Tracing::Client || tracing == Tracing::Managed;
  }
  static bool is_traced_in_pieces(Tracing tracing, size_t size) {
    return tracing == Tracing::Words && size > Allocator::largest_small_size;
  }
  void trace_with_code(Cell* cell) {
    if (cell->tracing() == Tracing::Client) return client_->trace(cell, *this);
    auto* managed = static_cast<ManagedCell*>(cell);
    managed->managed_class->trace(managed, *this);
  }
  void drop_dead_references_of(Cell* cell) {
    if (cell->tracing() == Tracing::Client) return client_->drop_dead_references(cell, *this);
    auto* managed = static_cast<ManagedCell*>(cell);
    managed->managed_class->drop_dead_references(managed, *this);
  }

  static constexpr size_t smallest_work = 32;

  BlockSpace& space_;
  const Allocator& allocator_;
  HeapClient* client_ = nullptr;

  // Cells that are marked but not yet traced. The lowest three bits are the derived class's.
  WorkStack<uint32_t> stack_;
  // Large cells are traced a piece at a time, which keeps the stack and the pauses short.
  WorkStack<Stretch> stretches_;
  WorkStack<Ephemeron> ephemerons_;
  WaitingEphemerons waiting_for_key_;
  WorkStack<uint32_t> weak_holders_;

 private:
  Derived& derived() { return *static_cast<Derived*>(this); }

  void visit_if_cell(uintptr_t address) {
    if (Cell* cell = allocator_.find_cell(address)) mark(cell);
  }

  // Cells wait in a short queue between the stack and being traced, while the processor fetches
  // them.
  [[gnu::noinline]] void drain_stack(Budget& budget) {
    constexpr size_t queue_size = 16;
    uint32_t queue[queue_size];
    size_t added = 0;
    size_t taken = 0;
    while (HUNCH_LIKELY(!budget.is_spent())) {
      const uint32_t* bottom = stack_.begin();
      uint32_t* top = stack_.top;
      while (top != bottom && added - taken < queue_size) {
        uint32_t entry = *--top;
        __builtin_prefetch(cell_at(entry));
        __builtin_prefetch(cell_at(entry) + 4);
        queue[added++ % queue_size] = entry;
      }
      stack_.top = top;
      if (added == taken) return;

      uint32_t entry = queue[taken++ % queue_size];
      budget.spend(derived().trace_entry(entry));
      if (HUNCH_UNLIKELY(!waiting_for_key_.empty())) wake_ephemerons(entry);
    }
    while (added != taken) stack_.push(queue[--added % queue_size]);
  }

  void trace_some_words(Budget& budget) {
    Stretch piece = stretches_.pop();
    if (piece.end - piece.begin > Allocator::largest_small_size) {
      uint32_t middle = piece.begin + Allocator::largest_small_size;
      stretches_.push({middle, std::exchange(piece.end, middle)});
    }
    visit_words(piece);
    budget.spend(piece.end - piece.begin);
  }

  // Looking keys up is slow, so for a script that is being stopped, every value is kept this once.
  bool keeps_all_ephemerons() const { return Heap::of(cell_at(0)).limits().must_stop(); }

  void sort_some_ephemerons(Budget& budget) {
    for (size_t i = 0; i < batch_size && !ephemerons_.empty(); i++) {
      Ephemeron pair = ephemerons_.pop();
      if (is_marked(cell_at(pair.key)) || keeps_all_ephemerons()) {
        visit(cell_at(pair.value));
      } else if (!is_marked(cell_at(pair.value))) {
        waiting_for_key_.add(pair);
      }
      budget.spend(smallest_work);
    }
  }

  void wake_ephemerons(uint32_t key) {
    auto visit_value = [this](uint32_t value) { visit(cell_at(value)); };
    if (keeps_all_ephemerons()) return waiting_for_key_.take_all_values(visit_value);
    waiting_for_key_.take_values(key, visit_value);
  }
};

}  // namespace hunch::internal
