#include "heap/verifier.h"

#include <cstdio>
#include <cstdlib>

namespace hunch::internal {
namespace {

// Cells trace themselves as for a young collection, where what they hold weakly is often reported.
class Verifier final : public Tracer {
 public:
  Verifier(const BlockSpace& space, const Allocator& allocator, HeapClient* client)
      : Tracer(space.begin(), space.size(), space.marks(), false),
        space_(space),
        allocator_(allocator),
        client_(client) {}

  void visit_conservatively(const void* begin, const void* end) override {}
  void request_weak_pass(Cell* cell) override {}
  void visit_ephemeron(const Cell* key, uint64_t value) override {
    visit(key);
    visit_word(value);
  }

  void check_old_cells() {
    for (BlockIndex index = 0; index < space_.frontier(); index++) {
      if (space_[index].marked_count == 0) continue;
      size_t size = space_[index].cell_size;
      uintptr_t end = space_.address_of(index + 1);
      for (uintptr_t address = space_.address_of(index); address < end; address += size) {
        address = marks_.find_next(address, end);
        if (address != end) check_cell(reinterpret_cast<Cell*>(address), size);
      }
    }
  }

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

  void mark(Cell* cell) override {
    auto address = reinterpret_cast<uintptr_t>(cell);
    if (address % 8 == 0 && marks_.contains(address)) return;
    if (allocator_.find_cell(address, marks_) != cell) fail("a reference to no live cell", cell);
    if (holder_ == nullptr || !holder_->needs_barrier()) return;
    if (slot_ != nullptr && space_.card_of(reinterpret_cast<uintptr_t>(slot_)) != 0) return;
    fail("a missed write barrier", cell);
  }

  void print_cell(const char* role, const Cell* cell) const {
    if (allocator_.find_cell(reinterpret_cast<uintptr_t>(cell), marks_) != cell) {
      std::fprintf(stderr, "  %s: %p\n", role, static_cast<const void*>(cell));
      return;
    }
    std::fprintf(stderr, "  %s: %p, of kind %d, tracing %d and %u bytes\n", role,
                 static_cast<const void*>(cell), static_cast<int>(cell->kind()),
                 static_cast<int>(cell->tracing()), space_.block_of(cell).cell_size);
  }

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
  HeapClient* client_;
  const Cell* holder_ = nullptr;
  const uint64_t* slot_ = nullptr;  // null if it is not known
};

}  // namespace

void verify_heap(const BlockSpace& space, const Allocator& allocator, HeapClient* client,
                 const std::vector<RootSet*>& roots) {
  Verifier verifier(space, allocator, client);
  for (RootSet* set : roots) set->trace_roots(verifier);
  verifier.check_old_cells();
}

}  // namespace hunch::internal
