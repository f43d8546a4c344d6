#include "runtime/values/symbol.h"

#include <string_view>
#include <unordered_map>
#include <vector>

#include "runtime/runtime.h"

namespace hunch::internal {
namespace {

// A registered symbol cannot be held weakly, so no script can tell that an unused one was dropped.
class SymbolRegistry final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::SymbolRegistry;

  explicit SymbolRegistry(Runtime& runtime) : runtime_(runtime) {}

  Symbol* find_or_add(String* atom) {
    if (auto found = symbols_.find(atom); found != symbols_.end()) {
      if (!runtime_.heap.is_condemned(found->second)) return found->second;
      remove(atom);
    }
    Symbol* symbol = Symbol::create(runtime_, atom, Symbol::Registered);
    symbols_.emplace(atom, symbol);
    young_.push_back(symbol);
    runtime_.limits().charge(entry_size);
    return symbol;
  }

  void trace_roots(Tracer& tracer) override {
    if (tracer.is_full_collection()) return;
    for (Symbol* symbol : young_) tracer.visit(symbol);
  }

  void drop_dead_roots(Tracer& tracer) override {
    young_.clear();
    if (tracer.is_full_collection()) start_clearing();
  }

  bool drop_more_dead_roots(Tracer& tracer) override {
    constexpr size_t buckets_in_piece = 512;
    if (uncleared_count_ == 0) return false;
    if (bucket_count_ != symbols_.bucket_count()) start_clearing();
    for (size_t i = 0; i < buckets_in_piece && uncleared_count_ != 0; i++) {
      size_t bucket = --uncleared_count_;
      for (auto next = symbols_.begin(bucket); next != symbols_.end(bucket);) {
        auto [atom, symbol] = *next++;
        if (!tracer.is_marked(symbol)) remove(atom);
      }
    }
    return true;
  }

 private:
  static constexpr size_t entry_size = 48;

  void start_clearing() { uncleared_count_ = bucket_count_ = symbols_.bucket_count(); }
  void remove(String* atom) {
    symbols_.erase(atom);
    runtime_.limits().release(entry_size);
  }

  Runtime& runtime_;
  std::unordered_map<String*, Symbol*> symbols_;
  std::vector<Symbol*> young_;
  // The first so many buckets may hold condemned symbols, unless the number of all has changed.
  size_t uncleared_count_ = 0;
  size_t bucket_count_ = 0;
};

}  // namespace

Symbol::Symbol(Runtime& runtime, String* description, uint8_t flags)
    : Cell(CellKind::Symbol, Tracing::Words, CellRef<Shape>(runtime.symbol_shape).bits(), flags),
      description_(description) {}

Symbol* Symbol::create(Runtime& runtime, String* description, uint8_t flags) {
  return new (runtime.heap.allocate(sizeof(Symbol))) Symbol(runtime, description, flags);
}

Symbol* Symbol::registered(Runtime& runtime, String* name) {
  return runtime.service<SymbolRegistry>().find_or_add(name->intern());
}

PropertyKey WellKnownSymbols::find(Characters name) const {
#define HUNCH_ROW(member, text) \
  if (name == Characters(std::string_view(text))) return member;
  HUNCH_WELL_KNOWN_SYMBOLS(HUNCH_ROW)
#undef HUNCH_ROW
  HUNCH_UNREACHABLE();
}

}  // namespace hunch::internal
