// Machine code made from a function, and the tables that describe its frames.
//
// A compiled frame has a fixed size and no frame pointer. A return address names a call site, the
// site's code knows the size, and above the frame lies the next return address.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "assembler/executable_memory.h"
#include "runtime/frames/stack_walk.h"

namespace hunch::internal {

// A call out of compiled code: to a function, to the runtime, or to deoptimize.
struct CallSite {
  static constexpr uint32_t no_state = UINT32_MAX;
  static constexpr int8_t no_call = INT8_MAX;

  uint32_t return_offset;
  uint32_t function;  // in `FrameTables::functions`
  uint32_t bytecode_offset;
  uint32_t state = no_state;  // in `FrameTables::states`
  uint8_t deopt_reason = 0;
  uint8_t guess = 0;
  // Where the `Call` that C++ is given lies, in bytes from the stack pointer.
  int8_t call_offset = no_call;

  bool operator==(const CallSite&) const = default;
};

struct FrameTables {
  struct Function {
    FunctionCode* code;
    uint32_t caller;  // the first function has none, and the others are inlined
    uint32_t call_offset;
  };

  uint32_t frame_size = 0;  // without the return address
  bool is_loop_entry = false;
  std::vector<Function> functions;
  std::vector<CallSite> sites;  // in order of address
  std::vector<uint8_t> states;  // see jit/deopt/state_format.h
};

// It keeps nothing alive that the interpreter would not, except while it has a live frame. When a
// cell that it refers to dies, it is discarded.
class CompiledCode : public ManagedCell {
 public:
  static constexpr KindRange kinds = CellKind::CompiledCode;

  CompiledCode(CodeBlock block, FrameTables tables, std::vector<Cell*> cells);
  // The cells are those that the code refers to, with the functions that it has inlined.
  static CompiledCode* create(Runtime& runtime, CodeBlock block, FrameTables tables,
                              std::vector<Cell*> cells);

  FunctionCode* function() const { return tables_.functions[0].code; }
  const void* entry() const { return block_.address(); }
  size_t size() const { return block_.size(); }
  bool contains(const void* address) const { return block_.contains(address); }
  bool is_loop_entry() const { return tables_.is_loop_entry; }
  const FrameTables& tables() const { return tables_; }
  const CallSite& site_at(const void* return_address) const;

  bool is_valid() const { return is_valid_; }
  void mark_invalid() { is_valid_ = false; }
  // Returns how often it has been left for the interpreter, this time included.
  uint32_t count_exit() { return ++header_word_; }

  void hold_cells_strongly() {
    holds_strongly_ = true;
    write_barrier(this);
  }
  void visit_cells(Tracer& tracer);
  void trace(Tracer& tracer);
  void drop_dead_references(Tracer& tracer);

 private:
  CodeBlock block_;
  FrameTables tables_;
  std::vector<Cell*> cells_;
  bool is_valid_ = true;
  bool holds_strongly_ = false;
};

struct CompiledFrame {
  CompiledCode* code = nullptr;  // null past the oldest frame of an activation
  const CallSite* site = nullptr;
  void* stack_pointer = nullptr;  // just above the address that returns into this frame

  const void*& return_address() const { return static_cast<const void**>(stack_pointer)[-1]; }
  void* caller_stack_pointer() const {
    return static_cast<char*>(stack_pointer) + code->tables().frame_size + sizeof(void*);
  }
};

// Finds code by address. It holds code weakly, unless the code has a live frame.
class CodeMap : public Service {
 public:
  static constexpr ServiceId id = ServiceId::CodeMap;
  explicit CodeMap(Runtime& runtime) : runtime_(runtime) {}

  void add(CompiledCode* code);
  CompiledCode* find(const void* address) const;
  CompiledFrame frame_at(void* stack_pointer) const;

  template <typename Function>
  void for_each_code(Function function) const {
    for (auto [address, code] : by_address_) function(code);
  }
  // Calls a function on each compiled frame of every activation.
  template <typename Function>
  void for_each_frame(Function function) const {
    void* exit = runtime_.exit_stack_pointer;
    for (Activation* entry = runtime_.activation; entry != nullptr; entry = entry->previous) {
      if (entry->frame != nullptr) continue;
      for (auto frame = frame_at(exit); frame.code;
           frame = frame_at(frame.caller_stack_pointer())) {
        function(frame);
      }
      exit = entry->previous_exit_stack_pointer;
    }
  }

  // Makes the frame's callee return somewhere else. `frame_at` still finds the frame, until
  // `end_diversion`, which says whether there was one.
  void divert_return(const CompiledFrame& frame, const void* target);
  bool end_diversion(const CompiledFrame& frame);

  void trace_roots(Tracer& tracer) override;
  void drop_dead_roots(Tracer& tracer) override;

  const class HelperCall* newest_helper_call = nullptr;

 private:
  Runtime& runtime_;
  std::map<const void*, CompiledCode*> by_address_;
  std::vector<CompiledCode*> young_;
  std::map<void*, const void*> diverted_returns_;  // by stack pointer
};

// Visits the frames of one activation, inlined ones too. False if the visitor stopped the walk.
bool walk_compiled_frames(Runtime& runtime, void* exit_stack_pointer, FrameVisitor& visitor);

}  // namespace hunch::internal
