// Encodes the frame states of a program, with where each of their values is.
#pragma once

#include <vector>

#include "jit/backend/program.h"
#include "jit/deopt/state_format.h"
#include "runtime/frames/compiled_code.h"

namespace hunch::internal::jit {

class StateWriter {
 public:
  explicit StateWriter(Program& program);

  // Returns the offset of the first record of the instruction's state.
  uint32_t write(const Instruction& instruction);
  std::vector<uint8_t> finish();

 private:
  struct Written {
    uint32_t offset = 0;
    uint32_t size = 0;
  };

  void write_frame(const Node* state, uint32_t link);
  void write_fields(const Node* state, uint32_t link);
  void write_value(const Node* value);
  uint32_t allocation_offset(const Node* object);
  uint32_t commit_record(const Node* state);

  Program& program_;
  std::vector<uint8_t> bytes_;
  std::vector<uint8_t> record_;
  std::vector<const Node*> chain_;
  std::vector<Written> written_;          // by node: its latest record
  std::vector<RegisterIndex> registers_;  // by variable, during `write`
};

}  // namespace hunch::internal::jit
