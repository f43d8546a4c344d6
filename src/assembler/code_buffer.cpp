// Chooses the size of each jump, and resolves references to labels and to code elsewhere.
#include "assembler/code_buffer.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "assembler/executable_memory.h"
#include "base/assert.h"

namespace hunch::internal {

namespace {

constexpr uint8_t short_jump_size = 2;
constexpr uint8_t long_jump_size = 5;
constexpr uint8_t long_branch_size = 6;

template <typename T>
void append(std::vector<uint8_t>& bytes, T value) {
  bytes.resize(bytes.size() + sizeof(T));
  std::memcpy(bytes.data() + bytes.size() - sizeof(T), &value, sizeof(T));
}

void write_displacement(std::vector<uint8_t>& bytes, uint32_t end, int64_t displacement) {
  auto narrow = static_cast<int32_t>(displacement);
  std::memcpy(bytes.data() + end - sizeof(narrow), &narrow, sizeof(narrow));
}

void append_nops(std::vector<uint8_t>& bytes, uint32_t size) {
  static constexpr uint8_t nops[8][8] = {
      {0x90},
      {0x66, 0x90},
      {0x0f, 0x1f, 0x00},
      {0x0f, 0x1f, 0x40, 0x00},
      {0x0f, 0x1f, 0x44, 0x00, 0x00},
      {0x66, 0x0f, 0x1f, 0x44, 0x00, 0x00},
      {0x0f, 0x1f, 0x80, 0x00, 0x00, 0x00, 0x00},
      {0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
  };
  while (size != 0) {
    uint32_t length = std::min(size, 8u);
    bytes.insert(bytes.end(), nops[length - 1], nops[length - 1] + length);
    size -= length;
  }
}

// jmp [rip], and the address.
void append_veneer(std::vector<uint8_t>& bytes, const void* target) {
  append<uint16_t>(bytes, 0x25ff);
  append<uint32_t>(bytes, 0);
  append(bytes, target);
}

}  // namespace

CodeBlock AssembledCode::install(ExecutableMemory& memory) {
  CodeBlock block = memory.allocate(bytes_.size());
  if (!block) return block;
  for (const ExternalReference& reference : external_references_) {
    int64_t distance = reinterpret_cast<intptr_t>(reference.target) -
                       reinterpret_cast<intptr_t>(block.address() + reference.end);
    write_displacement(bytes_, reference.end,
                       fits_int32(distance) ? distance : reference.veneer - reference.end);
  }
  if (!block.write(bytes_)) return {};
  return block;
}

void CodeLayout::bind(Label label, uint32_t position) {
  HUNCH_ASSERT(!is_bound(label));
  labels_[label.id] = place_at(position);
}

void CodeLayout::add_jump(uint32_t position, Label target) {
  HUNCH_ASSERT(target);
  insertions_.push_back({Insertion::Kind::Jump, {}, long_jump_size, position, target});
}

void CodeLayout::add_branch(uint32_t position, Condition condition, Label target) {
  HUNCH_ASSERT(target);
  insertions_.push_back({Insertion::Kind::Branch, condition, long_branch_size, position, target});
}

void CodeLayout::add_padding(uint32_t position, uint32_t alignment) {
  HUNCH_ASSERT(alignment <= ExecutableMemory::alignment);
  auto most = static_cast<uint8_t>(alignment - 1);
  insertions_.push_back({Insertion::Kind::Padding, {}, most, position, {}});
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
    if (distance >= INT8_MIN && distance <= INT8_MAX) jump.size = short_jump_size;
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
  bool is_branch = insertion.kind == Insertion::Kind::Branch;
  auto condition = static_cast<uint8_t>(insertion.condition);
  if (insertion.size == short_jump_size) {
    bytes.push_back(is_branch ? 0x70 | condition : 0xeb);
    bytes.push_back(static_cast<uint8_t>(distance));
    return;
  }
  if (is_branch) bytes.push_back(0x0f);
  bytes.push_back(is_branch ? 0x80 | condition : 0xe9);
  append(bytes, distance);
}

void CodeLayout::resolve_references(AssembledCode& code) const {
  std::unordered_map<const void*, uint32_t> veneers;
  for (const Reference& reference : references_) {
    uint32_t end = offset_of(reference.end);
    if (reference.target) {
      write_displacement(code.bytes_, end, int64_t{offset_of(reference.target)} - end);
      continue;
    }
    auto [veneer, is_new] = veneers.try_emplace(reference.external_target, code.bytes_.size());
    if (is_new) append_veneer(code.bytes_, reference.external_target);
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
