// Chooses the size of each jump, and resolves references to labels and to code elsewhere.
#include "assembler/code_buffer.h"

#include <algorithm>
#include <unordered_map>

#include "assembler/executable_memory.h"
#include "base/assert.h"

namespace hunch::internal {

namespace {

// Every processor can jump from one end of this to the other.
constexpr size_t max_code_size = size_t{120} << 20;

}  // namespace

CodeBlock AssembledCode::install(ExecutableMemory& memory) {
  if (size() > max_code_size) return {};
  CodeBlock block = memory.allocate(bytes_.size());
  if (!block) return block;
  for (const ExternalReference& reference : external_references_) {
    int64_t distance = reinterpret_cast<intptr_t>(reference.target) -
                       reinterpret_cast<intptr_t>(block.address() + reference.end);
    bool is_linked = try_link(bytes_, reference.end, distance) ||
                     try_link(bytes_, reference.end, reference.veneer - reference.end);
    HUNCH_CHECK(is_linked);
  }
  if (!block.write(bytes_)) return {};
  return block;
}

void CodeLayout::bind(Label label, uint32_t position) {
  HUNCH_ASSERT(!is_bound(label));
  labels_[label.id] = place_at(position);
}

void CodeLayout::add_jump(uint32_t position, JumpOpcode opcode, Label target) {
  HUNCH_ASSERT(target);
  insertions_.push_back({Insertion::Kind::Jump, long_size_of(opcode), opcode, position, target});
}

void CodeLayout::add_padding(uint32_t position, uint32_t alignment) {
  HUNCH_ASSERT(alignment <= ExecutableMemory::alignment);
  auto most = static_cast<uint8_t>(alignment - 1);
  insertions_.push_back({Insertion::Kind::Padding, most, {}, position, {}});
}

void CodeLayout::add_reference(uint32_t position, Label target) {
  references_.push_back({place_at(position), target, nullptr});
}

void CodeLayout::add_external_reference(uint32_t position, const void* target) {
  references_.push_back({place_at(position), {}, target});
}

uint32_t CodeLayout::offset_of(Label label) const {
  HUNCH_ASSERT(is_bound(label));
  return offset_of(labels_[label.id]);
}

void CodeLayout::sum_insertions() {
  inserted_bytes_.resize(insertions_.size() + 1);
  for (size_t i = 0; i < insertions_.size(); i++) {
    inserted_bytes_[i + 1] = inserted_bytes_[i] + insertions_[i].size;
  }
}

// Everything starts at its largest and only shrinks, so a jump that reaches now always will.
void CodeLayout::shorten_jumps() {
  sum_insertions();
  for (size_t i = 0; i < insertions_.size(); i++) {
    Insertion& jump = insertions_[i];
    if (jump.kind == Insertion::Kind::Padding) continue;
    int64_t distance = int64_t{offset_of(jump.target)} - (jump.position + inserted_bytes_[i + 1]);
    jump.size = std::min(jump.size, size_to_reach(jump.opcode, distance));
  }
}

void CodeLayout::settle_padding() {
  uint32_t inserted = 0;
  for (Insertion& insertion : insertions_) {
    if (insertion.kind == Insertion::Kind::Padding) {
      insertion.size &= -(insertion.position + inserted);
    }
    inserted += insertion.size;
  }
  sum_insertions();
}

void CodeLayout::write_insertion(const Insertion& insertion, std::vector<uint8_t>& bytes) const {
  if (insertion.kind == Insertion::Kind::Padding) return append_nops(bytes, insertion.size);
  auto distance = static_cast<int32_t>(offset_of(insertion.target) - bytes.size() - insertion.size);
  append_jump(bytes, insertion.opcode, insertion.size, distance);
}

void CodeLayout::resolve_references(AssembledCode& code) const {
  std::unordered_map<const void*, uint32_t> veneers;
  for (const Reference& reference : references_) {
    uint32_t end = offset_of(reference.end);
    if (reference.target) {
      bool is_linked = try_link(code.bytes_, end, int64_t{offset_of(reference.target)} - end);
      HUNCH_CHECK(is_linked || code.size() > max_code_size);
      continue;
    }
    auto [veneer, is_new] = veneers.try_emplace(reference.external_target);
    if (is_new) veneer->second = append_veneer(code.bytes_, reference.external_target);
    code.external_references_.push_back({end, veneer->second, reference.external_target});
  }
}

AssembledCode CodeLayout::finish(std::span<const uint8_t> instructions) {
  // The second round catches jumps over other jumps. More would find little.
  shorten_jumps();
  shorten_jumps();
  settle_padding();

  AssembledCode code;
  code.bytes_.reserve(instructions.size() + inserted_bytes_.back());
  auto copied = instructions.begin();
  for (const Insertion& insertion : insertions_) {
    code.bytes_.insert(code.bytes_.end(), copied, instructions.begin() + insertion.position);
    copied = instructions.begin() + insertion.position;
    write_insertion(insertion, code.bytes_);
  }
  code.bytes_.insert(code.bytes_.end(), copied, instructions.end());
  resolve_references(code);

  code.label_offsets_.reserve(labels_.size());
  for (Place place : labels_) {
    code.label_offsets_.push_back(place.position == unbound ? unbound : offset_of(place));
  }
  return code;
}

}  // namespace hunch::internal
