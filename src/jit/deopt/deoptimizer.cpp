// Reads a frame state, makes the objects that were never allocated, and rebuilds frames.
#include "jit/deopt/deoptimizer.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <ranges>

#include "interpreter/interpreter.h"
#include "jit/backend/stubs.h"
#include "jit/deopt/state_format.h"
#include "runtime/frames/compiled_code.h"

namespace hunch::internal::jit {

namespace {

struct FrameRecord {
  FunctionCode* code;
  uint32_t offset;
  std::vector<std::pair<uint32_t, Value>> registers;
  Value constructed;
  std::vector<Value> arguments;
};

// Nothing may be collected while one exists: it holds values in plain containers, and fills new
// cells without barriers.
class StateReader {
 public:
  StateReader(Runtime& runtime, const FrameTables& tables, const ExitState& exit)
      : runtime_(runtime), tables_(tables), exit_(exit) {}

  // The newest comes first.
  std::vector<FrameRecord> read(uint32_t offset);

 private:
  struct RawValue {
    uint64_t bits;
    Representation representation;
  };
  struct MadeObject {
    char* cell = nullptr;
    bool is_filled = false;
  };

  uint64_t next() { return read_number(cursor_); }
  FrameRecord read_frame();
  void read_fields();
  RawValue read_raw_value();
  Value read_value();
  MadeObject& object_at(uint64_t allocation_offset);
  uint64_t cell_bits(uint64_t ref) const { return reinterpret_cast<uintptr_t>(&runtime_) + ref; }

  Runtime& runtime_;
  const FrameTables& tables_;
  const ExitState& exit_;
  const uint8_t* cursor_ = nullptr;
  std::map<uint64_t, MadeObject> objects_;
};

std::vector<FrameRecord> StateReader::read(uint32_t offset) {
  std::vector<FrameRecord> frames;
  for (uint64_t link = offset + 1; link != 0;) {
    cursor_ = &tables_.states[link - 1];
    auto kind = static_cast<RecordKind>(next());
    link = next();
    if (kind == RecordKind::Frame) {
      frames.push_back(read_frame());
    } else {
      read_fields();
    }
  }
  return frames;
}

FrameRecord StateReader::read_frame() {
  FrameRecord frame;
  frame.code = tables_.functions[next()].code;
  frame.offset = next();
  for (uint64_t count = next(); count > 0; count--) {
    uint32_t index = next();
    frame.registers.emplace_back(index, read_value());
  }
  if (next() != 0) frame.constructed = read_value();
  for (uint64_t count = next(); count > 0; count--) frame.arguments.push_back(read_value());
  return frame;
}

// If a state describes an object twice, the outer description is the later one.
void StateReader::read_fields() {
  MadeObject& object = object_at(next());
  if (std::exchange(object.is_filled, true)) return;
  for (uint64_t count = next(); count > 0; count--) {
    char* field = object.cell + next();
    auto type = static_cast<MemoryType>(next());
    HUNCH_ASSERT(type != MemoryType::Float32);
    uint64_t bits = type == MemoryType::Tagged ? read_value().bits() : read_raw_value().bits;
    std::memcpy(field, &bits, size_of(type));
  }
}

StateReader::RawValue StateReader::read_raw_value() {
  uint64_t kind = next();
  uint64_t number = next();
  Representation representation = packed_representation(kind);
  switch (source_of(kind)) {
    case ValueSource::Register:
      return {exit_.registers[number], representation};
    case ValueSource::Stack:
      return {static_cast<const uint64_t*>(exit_.stack_pointer)[number], representation};
    case ValueSource::Bits:
      return {number, representation};
    case ValueSource::Ref:
      return {cell_bits(number), representation};
    case ValueSource::Virtual:
      return {reinterpret_cast<uintptr_t>(object_at(number).cell), Representation::Tagged};
  }
  HUNCH_UNREACHABLE();
}

Value StateReader::read_value() {
  auto [bits, representation] = read_raw_value();
  return box_bits(bits, representation);
}

// An object is allocated when it is first named and filled later, so objects may form cycles.
StateReader::MadeObject& StateReader::object_at(uint64_t allocation_offset) {
  MadeObject& object = objects_[allocation_offset];
  if (object.cell == nullptr) {
    const uint8_t* allocation = &tables_.states[allocation_offset];
    uint64_t header = read_number(allocation);
    object.cell = static_cast<char*>(runtime_.heap.allocate(read_number(allocation)));
    std::memcpy(object.cell, &header, sizeof(header));
  }
  return object;
}

void fill_frame(Frame* frame, const FrameRecord& record) {
  const bytecode::FunctionBytecode& bytecode = *record.code->bytecode();
  frame->pc = bytecode.code.data() + record.offset;
  frame->constructed = record.constructed;
  // The callee register is never written, so a frame that entered a loop has it right already.
  std::fill(frame->registers() + bytecode::callee_register + 1,
            frame->registers() + bytecode.register_count, Value());
  for (auto [index, value] : record.registers) frame->registers()[index] = value;
}

std::span<const Value> actual_arguments(const CompiledFrame& frame) {
  if (!frame.code->function()->bytecode()->reads_actual_arguments) return {};
  // The count is the last word of the frame, below the return address.
  const auto* arguments = static_cast<const Value*>(frame.caller_stack_pointer());
  return {arguments, static_cast<uint32_t>(arguments[-2].bits())};
}

// Returns the newest frame, or null if the interpreter's stack is full.
Frame* rebuild_frames(Runtime& runtime, const CompiledFrame& compiled, const ExitState& exit) {
  Heap::DeferCollection no_collection(runtime.heap);
  std::vector<FrameRecord> records =
      StateReader(runtime, compiled.code->tables(), exit).read(compiled.site->state);
  Frame* frame = nullptr;
  for (const FrameRecord& record : std::views::reverse(records)) {
    if (frame != nullptr) {
      frame = push_rebuilt_frame(runtime, record.code, frame, record.arguments);
    } else if (compiled.code->is_loop_entry()) {
      frame = runtime.activation->replaced_frame;
    } else {
      frame = push_rebuilt_frame(runtime, record.code, nullptr, actual_arguments(compiled));
    }
    if (frame == nullptr) return nullptr;
    fill_frame(frame, record);
  }
  return frame;
}

}  // namespace

void Deoptimizer::deoptimize(ExitState& exit) {
  CodeMap& map = runtime_.service<CodeMap>();
  CompiledFrame compiled = map.frame_at(exit.stack_pointer);
  const CallSite site = *compiled.site;
  auto reason = static_cast<DeoptReason>(site.deopt_reason);
  exit.has_run = map.end_diversion(compiled) || reason == DeoptReason::Exception;
  exit.result =
      exit.has_run ? Value::from_bits(exit.registers[index_of(result_register)]) : Value();
  if (reason == DeoptReason::Stress) rearm_stress_counter();

  // From here on, the compiled frame is gone as far as walks of the stack can tell.
  runtime_.exit_stack_pointer = compiled.caller_stack_pointer();
  runtime_.current_realm = compiled.code->function()->realm;
  exit.frame = rebuild_frames(runtime_, compiled, exit);
  exit.stack_pointer = runtime_.exit_stack_pointer;
  if (exit.frame == nullptr) {
    if (runtime_.termination() == Termination::None) {
      static_cast<void>(runtime_.throw_stack_overflow());
    }
    exit.result = Value::from_bits(0);
    return;
  }
  if (compiled.code->is_loop_entry()) {
    auto* activation = static_cast<CompiledActivation*>(runtime_.activation);
    activation->resumed_frame = std::exchange(exit.frame, nullptr);
    activation->has_run = exit.has_run;
  }
  if (reason == DeoptReason::StillHot) {
    Frame* oldest = exit.frame != nullptr ? exit.frame : runtime_.activation->replaced_frame;
    while (exit.frame != nullptr && oldest->caller != nullptr) oldest = oldest->caller;
    return listener_.on_still_hot(compiled.code,
                                  oldest->registers()[bytecode::callee_register].as<Function>());
  }
  listener_.on_deoptimized(compiled.code, compiled.code->tables().functions[site.function].code,
                           site.bytecode_offset, reason, static_cast<Guess>(site.guess));
}

// The gaps vary, so that every guard gets its turn, and widen, so that long runs still end.
void Deoptimizer::rearm_stress_counter() {
  stress_failures_++;
  uint32_t longest = std::min(16 + stress_failures_, 1u << 16);
  stress_counter_ = static_cast<int32_t>((stress_failures_ * 0x9e3779b1 >> 8) % longest);
}

}  // namespace hunch::internal::jit
