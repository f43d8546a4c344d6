#include "heap/verifier.h"

#include <cstdio>
#include <cstdlib>

namespace hunch::internal {
namespace {

// Shows each reference of the old cells to `mark`.
class Verifier : public Tracer {
 public:
  void visit_conservatively(const void* begin, const void* end) override {}
  void request_weak_pass(Cell* cell) override {}

  template <typename Predicate>
  void check_old_cells(Predicate is_checked) {
    for (BlockIndex index = 0; index < space_.frontier(); index++) {
      if (space_[index].marked_count == 0) continue;
      size_t size = space_[index].cell_size;
      uintptr_t end = space_.address_of(index + 1);
      for (uintptr_t address = space_.address_of(index); address < end; address += size) {
        address = space_.marks().find_next(address, end);
        auto* cell = reinterpret_cast<Cell*>(address);
        if (address != end && is_checked(cell)) check_cell(cell, size);
      }
    }
  }

  bool is_unreached(const Cell* cell) const {
    return space_.unreached().contains(reinterpret_cast<uintptr_t>(cell));
  }

 protected:
  Verifier(const BlockSpace& space, const Allocator& allocator, HeapClient* client, bool is_full)
      : Tracer(space.begin(), space.size(), is_full ? space.unreached() : space.marks(), is_full),
        space_(space),
        allocator_(allocator),
        client_(client) {}
  ~Verifier() = default;

  [[noreturn]] void fail(const char* fault, const Cell* target) const {
    std::fprintf(stderr, "The heap verifier found %s in %s\n", fault,
                 holder_ != nullptr ? "an old cell" : "a root");
    if (holder_ != nullptr) print_cell("from", holder_);
    if (slot_ != nullptr) {
      std::fprintf(stderr, "  at offset %td\n",
                   8 * (slot_ - reinterpret_cast<const uint64_t*>(holder_)));
    }
    print_cell("to", target);
    std::abort();
  }

  const BlockSpace& space_;
  const Allocator& allocator_;
  const Cell* holder_ = nullptr;
  const uint64_t* slot_ = nullptr;  // null if it is not known

 private:
  void check_cell(Cell* cell, size_t size) {
    holder_ = cell;
    slot_ = nullptr;
    switch (cell->tracing()) {
      case Tracing::None:
        return;
      case Tracing::Object:
        for (size_t half_word : {0, 2, 3}) visit(reinterpret_cast<CellRef<Cell>*>(cell)[half_word]);
        return check_words(2, size / 8);
      case Tracing::Pair:
        for (size_t half_word : {size / 4 - 2, size / 4 - 1})
          visit(reinterpret_cast<CellRef<Cell>*>(cell)[half_word]);
        return;
      case Tracing::Words:
        return check_words(1, size / 8);
      case Tracing::Client:
        return client_->trace(cell, *this);
      case Tracing::Managed:
        auto* managed = static_cast<ManagedCell*>(cell);
        return managed->managed_class->trace(managed, *this);
    }
    fail("a corrupt header", cell);
  }

  void check_words(size_t first, size_t end) {
    const auto* words = reinterpret_cast<const uint64_t*>(holder_);
    for (slot_ = words + first; slot_ != words + end; slot_++) visit_word(*slot_);
  }

  void print_cell(const char* role, const Cell* cell) const {
    if (allocator_.find_cell(reinterpret_cast<uintptr_t>(cell)) != cell) {
      std::fprintf(stderr, "  %s: %p\n", role, static_cast<const void*>(cell));
      return;
    }
    std::fprintf(stderr, "  %s: %p, of kind %d, tracing %d and %u bytes\n", role,
                 static_cast<const void*>(cell), static_cast<int>(cell->kind()),
                 static_cast<int>(cell->tracing()), space_.block_of(cell).cell_size);
  }

  HeapClient* client_;
};

// Cells trace themselves as for a young collection, where what they hold weakly is often reported.
class GenerationVerifier final : public Verifier {
 public:
  GenerationVerifier(const BlockSpace& space, const Allocator& allocator, HeapClient* client,
                     Unreached unreached)
      : Verifier(space, allocator, client, false), unreached_(unreached) {}

  void visit_ephemeron(const Cell* key, uint64_t value) override {
    visit(key);
    visit_word(value);
  }

 private:
  void mark(Cell* cell) override {
    auto address = reinterpret_cast<uintptr_t>(cell);
    if (address % 8 == 0 && bits_.contains(address)) {
      if (unreached_ == Unreached::Forgotten && is_unreached(cell)) {
        fail("a reference to a cell that was found dead", cell);
      }
      return;
    }
    if (allocator_.find_cell(address) != cell) fail("a reference to no live cell", cell);
    if (holder_ == nullptr || !holder_->needs_barrier()) return;
    if (slot_ != nullptr && space_.card_of(reinterpret_cast<uintptr_t>(slot_)) != 0) return;
    fail("a missed write barrier", cell);
  }

  const Unreached unreached_;
};

class MarkingVerifier final : public Verifier {
 public:
  MarkingVerifier(const BlockSpace& space, const Allocator& allocator, HeapClient* client,
                  const std::unordered_set<const Cell*>* pending)
      : Verifier(space, allocator, client, true), pending_(pending) {}

  void visit_ephemeron(const Cell* key, uint64_t value) override {
    if (pending_ == nullptr && is_marked(key)) visit_word(value);
  }

 private:
  void mark(Cell* cell) override {
    if (is_marked(cell) || (pending_ != nullptr && pending_->contains(cell))) return;
    fail("a reached cell's reference to an unreached one", cell);
  }

  const std::unordered_set<const Cell*>* const pending_;  // null once marking is finished
};

}  // namespace

void verify_generations(const BlockSpace& space, const Allocator& allocator, const Roots& roots,
                        Unreached unreached) {
  GenerationVerifier verifier(space, allocator, roots.client, unreached);
  for (RootSet* set : roots.sets) set->trace_roots(verifier);
  verifier.check_old_cells([&](const Cell* cell) {
    return unreached == Unreached::Undecided || !verifier.is_unreached(cell);
  });
}

void verify_marking(const BlockSpace& space, const Allocator& allocator, const Roots& roots,
                    const std::unordered_set<const Cell*>& pending) {
  MarkingVerifier verifier(space, allocator, roots.client, &pending);
  verifier.check_old_cells(
      [&](const Cell* cell) { return !verifier.is_unreached(cell) && !pending.contains(cell); });
}

void verify_finished_marking(const BlockSpace& space, const Allocator& allocator,
                             const Roots& roots) {
  MarkingVerifier verifier(space, allocator, roots.client, nullptr);
  verifier.check_old_cells([&](const Cell* cell) { return !verifier.is_unreached(cell); });
}

}  // namespace hunch::internal
