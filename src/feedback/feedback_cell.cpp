// The cell that holds a function's slots, and how the collector treats what they refer to.
#include <vector>

#include "feedback/slots.h"
#include "runtime/events.h"
#include "runtime/functions/function.h"
#include "runtime/optimizer.h"

namespace hunch::internal {

namespace {

using bytecode::Operand;

// A slot that can hold references. Its offset is a multiple of eight, which leaves room for a kind.
class SlotEntry {
 public:
  static_assert(int(Operand::ValueSlot) - int(Operand::TypeSlot) < 8, "the last kind must fit");
  SlotEntry(uint32_t offset, Operand kind) : bits_(offset | (int(kind) - int(Operand::TypeSlot))) {}
  uint32_t offset() const { return bits_ & ~7U; }
  Operand kind() const { return Operand(int(Operand::TypeSlot) + (bits_ & 7)); }

 private:
  uint32_t bits_;
};

std::vector<SlotEntry> find_slots(const bytecode::FunctionBytecode& function) {
  std::vector<SlotEntry> entries;
  for (uint32_t offset = 0; offset < function.code.size();) {
    bytecode::Instruction instruction = function.at(offset);
    const bytecode::OpInfo& info = instruction.info();
    for (size_t i = 0; i < info.operand_count; i++) {
      if (is_slot(info.operands[i]) && info.operands[i] != Operand::TypeSlot) {
        entries.emplace_back(instruction.operand(i), info.operands[i]);
      }
    }
    offset = instruction.next_offset();
  }
  return entries;
}

void trace_records(Cell* owner, PropertySlot& slot, Tracer& tracer) {
  tracer.visit(slot.more_records);
  for (uint32_t index = 0; index < slot.count; index++) {
    const AccessRecord& record = slot.record(index);
    if (!tracer.is_full_collection()) {
      record.trace(tracer);
      continue;
    }
    Shape* shape = record.shape.get(&slot);
    tracer.visit_weakly(owner, shape);
    if (record.lookup) tracer.visit_ephemeron(shape, Value(record.lookup.get(&slot)).bits());
    if (record.field) tracer.visit_ephemeron(shape, Value(record.field.get(&slot)).bits());
  }
}

void drop_dead_records(PropertySlot& slot, Tracer& tracer) {
  uint32_t kept = 0;
  for (uint32_t index = 0; index < slot.count; index++) {
    AccessRecord record = slot.record(index);
    slot.record(index) = {};
    if (tracer.is_marked(record.shape.get(&slot))) slot.record(kept++) = record;
  }
  slot.count = kept;
}

void trace_target(Cell* owner, CellRef<Cell> target, Tracer& tracer) {
  if (!tracer.is_full_collection()) return tracer.visit(target);
  tracer.visit_weakly(owner, target.get(owner));
}

void drop_dead_target(CellRef<Cell>& target, CallSlot::State& state, Tracer& tracer) {
  Cell* cell = target.get(&target);
  if (cell == nullptr || tracer.is_marked(cell)) return;
  Function* function = as_if<Function>(cell);
  if (function != nullptr && tracer.is_marked(function->code)) {
    target = function->code;
    state = CallSlot::State::OneCode;
  } else {
    target = {};
    state = CallSlot::State::Empty;
  }
}

// The slots follow it, and then their entries.
class FeedbackCell : public ManagedCell {
 public:
  FeedbackCell(uint32_t slot_bytes, const std::vector<SlotEntry>& found)
      : ManagedCell(CellKind::Internal), slot_bytes_(slot_bytes), entry_count_(found.size()) {
    std::ranges::copy(found, entries().begin());
  }

  uint8_t* slots() { return reinterpret_cast<uint8_t*>(this + 1); }

  void trace(Tracer& tracer) {
    for (SlotEntry entry : entries()) {
      switch (entry.kind()) {
        case Operand::PropertySlot:
          trace_records(this, slot<PropertySlot>(entry), tracer);
          break;
        case Operand::KeyedSlot:
          trace_records(this, slot<KeyedSlot>(entry).names, tracer);
          tracer.visit(slot<KeyedSlot>(entry).name);
          break;
        case Operand::GlobalSlot:
          tracer.visit(slot<GlobalSlot>(entry).lookup);
          break;
        case Operand::CallSlot:
          trace_target(this, slot<CallSlot>(entry).target, tracer);
          trace_target(this, slot<CallSlot>(entry).second_target, tracer);
          break;
        default:
          tracer.visit(slot<ValueSlot>(entry).cell);
      }
    }
  }

  void drop_dead_references(Tracer& tracer) {
    for (SlotEntry entry : entries()) {
      if (entry.kind() == Operand::PropertySlot) {
        drop_dead_records(slot<PropertySlot>(entry), tracer);
      } else if (entry.kind() == Operand::KeyedSlot) {
        drop_dead_records(slot<KeyedSlot>(entry).names, tracer);
      } else if (entry.kind() == Operand::CallSlot) {
        auto& call = slot<CallSlot>(entry);
        drop_dead_target(call.target, call.state, tracer);
        drop_dead_target(call.second_target, call.second_state, tracer);
      }
    }
  }

 private:
  std::span<SlotEntry> entries() {
    return {reinterpret_cast<SlotEntry*>(slots() + slot_bytes_), entry_count_};
  }
  template <typename Slot>
  Slot& slot(SlotEntry entry) {
    return *reinterpret_cast<Slot*>(slots() + entry.offset());
  }

  uint32_t slot_bytes_;
  uint32_t entry_count_;
};

}  // namespace

Result<void> prepare_to_run(Runtime& runtime, FunctionCode* code) {
  if (code->feedback != nullptr) return {};
  TRY(code->ensure_bytecode(runtime));
  const bytecode::FunctionBytecode& function = *code->bytecode();
  std::vector<SlotEntry> entries = find_slots(function);
  uint32_t slot_bytes = (function.feedback_size + 7) & ~7U;
  size_t bytes = sizeof(FeedbackCell) + slot_bytes + entries.size() * sizeof(SlotEntry);
  void* memory = runtime.heap.try_allocate(bytes);
  if (memory == nullptr) return runtime.throw_out_of_memory();
  auto* cell = new (memory) FeedbackCell(slot_bytes, entries);
  cell->managed_class = &managed_class_of<FeedbackCell>;

  code->feedback_owner.set(code, cell);
  code->feedback = cell->slots();
  code->call_cost = function.code.size() / 4 + 8;
  code->budget = INT32_MAX;
  if (runtime.optimizer != nullptr) runtime.optimizer->prepare(code);
  notify(runtime.observer, &Observer::on_first_run, code);
  return {};
}

}  // namespace hunch::internal
