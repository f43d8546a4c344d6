// Machine code that is not yet tied to an address, and the labels and jumps in it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "assembler/jumps.h"
#include "assembler/operands.h"

namespace hunch::internal {

class CodeBlock;
class ExecutableMemory;

// Finished code. It can be made on any thread.
class AssembledCode {
 public:
  size_t size() const { return bytes_.size(); }
  uint32_t offset_of(Label label) const { return label_offsets_[label.id]; }

  // Copies it into executable memory, on the runtime's thread. The block is empty if that fails.
  CodeBlock install(ExecutableMemory& memory);

 private:
  friend class CodeLayout;

  // An instruction that ends at `end`. A target out of reach is reached through `veneer`.
  struct ExternalReference {
    uint32_t end;
    uint32_t veneer;
    const void* target;
  };

  std::vector<uint8_t> bytes_;
  std::vector<uint32_t> label_offsets_;
  std::vector<ExternalReference> external_references_;
};

// Jumps and padding are kept beside the other instructions until every label is bound, so that each
// jump can take its short form if that reaches. Positions count the other instructions alone.
class CodeLayout {
 public:
  Label new_label() {
    labels_.push_back({});
    return {static_cast<uint32_t>(labels_.size() - 1)};
  }
  void bind(Label label, uint32_t position);
  bool is_bound(Label label) const { return labels_[label.id].position != unbound; }

  void add_jump(uint32_t position, JumpOpcode opcode, Label target);
  void add_padding(uint32_t position, uint32_t alignment);
  // For the instruction that ends at the position.
  void add_reference(uint32_t position, Label target);
  void add_external_reference(uint32_t position, const void* target);

  AssembledCode finish(std::span<const uint8_t> instructions);

 private:
  static constexpr uint32_t unbound = UINT32_MAX;

  struct Place {
    uint32_t position = unbound;
    uint32_t insertions_before = 0;
  };
  struct Insertion {
    enum class Kind : uint8_t { Jump, Padding };
    Kind kind;
    uint8_t size;
    JumpOpcode opcode;
    uint32_t position;
    Label target;
  };
  struct Reference {
    Place end;
    Label target;
    const void* external_target;
  };

  Place place_at(uint32_t position) const {
    return {position, static_cast<uint32_t>(insertions_.size())};
  }
  uint32_t offset_of(Place place) const {
    return place.position + inserted_bytes_[place.insertions_before];
  }
  uint32_t offset_of(Label label) const;
  void sum_insertions();
  void shorten_jumps();
  void settle_padding();
  void write_insertion(const Insertion& insertion, std::vector<uint8_t>& bytes) const;
  void resolve_references(AssembledCode& code) const;

  std::vector<Place> labels_;
  std::vector<Insertion> insertions_;
  std::vector<Reference> references_;
  std::vector<uint32_t> inserted_bytes_;  // by the first so many insertions
};

}  // namespace hunch::internal
