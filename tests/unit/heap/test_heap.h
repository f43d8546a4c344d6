// A heap without a runtime, and cells to fill it with.
#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "heap/heap.h"

namespace hunch::internal {

inline constexpr auto young = Heap::Collection::Young;
inline constexpr auto full = Heap::Collection::Full;

struct Node : Cell {
  explicit Node(uint32_t id) : Cell(CellKind{}, Tracing::Words, id) {}
  uint32_t id() const { return header_word_; }
  Field<Cell*>& operator[](size_t index) {
    return reinterpret_cast<Field<Cell*>*>(this + 1)[index];
  }
};

// Counts its deaths, and holds cells weakly and as ephemerons.
struct Probe : ManagedCell {
  explicit Probe(int& counter) : ManagedCell(CellKind{}), deaths(counter) {}
  ~Probe() { deaths++; }
  void trace(Tracer& tracer) {
    for (auto [key, value] : pairs) tracer.visit_ephemeron(key, reinterpret_cast<uint64_t>(value));
    tracer.request_weak_pass(this);
  }
  void drop_dead_references(Tracer& tracer) {
    if (!tracer.is_marked(weak)) weak = nullptr;
    std::erase_if(pairs, [&](auto pair) { return !tracer.is_marked(pair.first); });
  }

  int& deaths;
  Cell* weak = nullptr;
  std::vector<std::pair<Cell*, Cell*>> pairs;
};

// Unless a test sets a stack base, the roots are exactly these, and only the test collects.
class HeapTest : public testing::Test, public RootSet {
 protected:
  HeapTest() { heap.add_roots(this); }
  ~HeapTest() override {
    heap.~Heap();
    Heap::release_region(&heap);
  }

  void trace_roots(Tracer& tracer) override {
    for (Cell* cell : roots) tracer.visit(cell);
    tracer.visit_conservatively(ambiguous.data(), ambiguous.data() + ambiguous.size());
  }

  Node* node(size_t slots, uint32_t id = 0) { return new (heap.allocate(8 + slots * 8)) Node(id); }
  Probe* probe() {
    auto* cell = new (heap.allocate(sizeof(Probe))) Probe(deaths);
    cell->managed_class = &managed_class_of<Probe>;
    heap.add_destructible(cell);
    return cell;
  }
  template <typename T>
  T* old_root(T* cell) {
    roots.push_back(cell);
    heap.collect(young);
    return cell;
  }
  size_t surviving_bytes() const { return heap.statistics().surviving_bytes; }

  Heap& heap = *new (Heap::reserve_region()) Heap();
  std::vector<Cell*> roots;
  std::vector<void*> ambiguous;
  int deaths = 0;
};

}  // namespace hunch::internal
