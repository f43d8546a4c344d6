// Finds compiled frames from return addresses, and keeps their code alive.
#include "runtime/frames/compiled_code.h"

#include <algorithm>

namespace hunch::internal {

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

void CompiledCode::trace(Tracer& tracer) {
  for (const FrameTables::Function& function : tables_.functions) tracer.visit(function.code);
  for (Cell* cell : cells_) tracer.visit(cell);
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
    for_each_frame([&](const CompiledFrame& frame) { tracer.visit(frame.code); });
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
