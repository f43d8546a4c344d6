// Finds compiled frames from return addresses, and keeps their code alive.
#include "runtime/frames/compiled_code.h"

#include <algorithm>
#include <unordered_set>

#include "runtime/optimizer.h"
#include "runtime/watch/assumption.h"

namespace hunch::internal {

namespace {

// Code keeps a cell for as long as this other cell lives, or for good if it is null. Most cells are
// their own anchors. The rest may have no other holder, and keep alive nothing of weight but their
// anchors: a shared shape that no object has just now would only be made again.
const Cell* anchor_of(Cell* cell) {
  if (auto* assumption = as_if<Assumption>(cell)) return anchor_of(assumption->subject());
  auto* shape = as_if<Shape>(cell);
  if (shape != nullptr && !shape->is_watched() && !shape->is_private()) return shape->prototype();
  return cell->kind() == CellKind::String || cell->kind() == CellKind::BigInt ? nullptr : cell;
}

}  // namespace

CompiledCode::CompiledCode(CodeBlock block, FrameTables tables, std::vector<Cell*> cells)
    : ManagedCell(CellKind::CompiledCode),
      block_(std::move(block)),
      tables_(std::move(tables)),
      cells_(std::move(cells)) {}

CompiledCode* CompiledCode::create(Runtime& runtime, CodeBlock block, FrameTables tables,
                                   std::vector<Cell*> cells) {
  Heap::DeferCollection cells_are_not_rooted(runtime.heap);
  auto* code = make<CompiledCode>(runtime, std::move(block), std::move(tables), std::move(cells));
  runtime.service<CodeMap>().add(code);
  return code;
}

const CallSite& CompiledCode::site_at(const void* return_address) const {
  uint32_t offset = static_cast<const uint8_t*>(return_address) - block_.address();
  auto site = std::ranges::lower_bound(tables_.sites, offset, {}, &CallSite::return_offset);
  HUNCH_CHECK(site != tables_.sites.end() && site->return_offset == offset);
  return *site;
}

void CompiledCode::visit_cells(Tracer& tracer) {
  for (Cell* cell : cells_) tracer.visit(cell);
}

void CompiledCode::trace(Tracer& tracer) {
  tracer.visit(function());
  if (holds_strongly_ || !tracer.is_full_collection()) return visit_cells(tracer);
  for (Cell* cell : cells_) {
    tracer.visit_weakly(this, cell);
    const Cell* anchor = anchor_of(cell);
    if (anchor != cell) tracer.visit_ephemeron(anchor, reinterpret_cast<uintptr_t>(cell));
  }
}

void CompiledCode::drop_dead_references(Tracer& tracer) {
  if (std::ranges::all_of(cells_, [&](Cell* cell) { return tracer.is_marked(cell); })) return;
  cells_ = {};
  if (std::exchange(is_valid_, false)) Runtime::of(this).optimizer->discard_collected(this);
}

void CodeMap::add(CompiledCode* code) {
  by_address_[code->entry()] = code;
  young_.push_back(code);
}

CompiledCode* CodeMap::find(const void* address) const {
  auto after = by_address_.upper_bound(address);
  if (after == by_address_.begin()) return nullptr;
  CompiledCode* code = std::prev(after)->second;
  return code->contains(address) ? code : nullptr;
}

CompiledFrame CodeMap::frame_at(void* stack_pointer) const {
  CompiledFrame frame = {.stack_pointer = stack_pointer};
  auto diverted = diverted_returns_.find(stack_pointer);
  const void* address =
      diverted != diverted_returns_.end() ? diverted->second : frame.return_address();
  frame.code = find(address);
  if (frame.code != nullptr) frame.site = &frame.code->site_at(address);
  return frame;
}

void CodeMap::divert_return(const CompiledFrame& frame, const void* target) {
  diverted_returns_.try_emplace(frame.stack_pointer, frame.return_address());
  frame.return_address() = target;
}

bool CodeMap::end_diversion(const CompiledFrame& frame) {
  return diverted_returns_.erase(frame.stack_pointer) != 0;
}

// Code dies only in full collections, which spares the others a walk over the stack.
void CodeMap::trace_roots(Tracer& tracer) {
  if (tracer.is_full_collection()) {
    std::unordered_set<CompiledCode*> running;
    for_each_frame([&](const CompiledFrame& frame) {
      if (!running.insert(frame.code).second) return;
      tracer.visit(frame.code);
      frame.code->visit_cells(tracer);
    });
  } else {
    for (CompiledCode* code : young_) tracer.visit(code);
  }
}

void CodeMap::drop_dead_roots(Tracer& tracer) {
  young_.clear();
  if (!tracer.is_full_collection()) return;
  std::erase_if(by_address_, [&](const auto& entry) { return !tracer.is_marked(entry.second); });
}

bool walk_compiled_frames(Runtime& runtime, void* exit_stack_pointer, FrameVisitor& visitor) {
  const CodeMap& map = runtime.service<CodeMap>();
  bool is_newest = true;
  for (CompiledFrame frame = map.frame_at(exit_stack_pointer); frame.code != nullptr;
       frame = map.frame_at(frame.caller_stack_pointer())) {
    uint32_t index = frame.site->function;
    uint32_t offset = frame.site->bytecode_offset;
    while (true) {
      const FrameTables::Function& function = frame.code->tables().functions[index];
      LiveFrame live = {{function.code, offset}, nullptr, &frame, index, is_newest};
      if (!visitor.visit(live)) return false;
      is_newest = false;
      if (index == 0) break;
      index = function.caller;
      offset = function.call_offset;
    }
  }
  return true;
}

}  // namespace hunch::internal
