// Decodes AArch64 through VIXL, which the assembler needs anyway.
#include "inspect/decoder.h"

#include <aarch64/disasm-aarch64.h>
#include <fmt/core.h>

namespace hunch::internal::inspect {

namespace {

namespace a64 = vixl::aarch64;

// What a register holds after this move, if the ones just before it have set its other pieces.
std::optional<uint64_t> moved_number(const a64::Instruction* move, const a64::Instruction* first) {
  uint64_t number = 0;
  for (int destination = move->GetRd(); move->GetRd() == destination;) {
    bool keeps_rest = move->Mask(a64::MoveWideImmediateMask & ~a64::SixtyFourBits) == a64::MOVK_w;
    bool zeros_rest = move->Mask(a64::MoveWideImmediateMask & ~a64::SixtyFourBits) == a64::MOVZ_w;
    number |= static_cast<uint64_t>(move->GetImmMoveWide()) << 16 * move->GetShiftMoveWide();
    if (zeros_rest) return number;
    if (!keeps_rest || move == first) break;
    move = move->GetInstructionAtOffset(-int{a64::kInstructionSize});
  }
  return {};
}

}  // namespace

struct Decoder::Library {
  a64::Decoder decoder;
  a64::Disassembler formatter;
};

Decoder::Decoder() : library_(std::make_unique<Library>()) {
  library_->decoder.AppendVisitor(&library_->formatter);
}

Decoder::~Decoder() = default;

DecodedInstruction Decoder::decode(std::span<const uint8_t> code, uint32_t offset) const {
  const auto* first = reinterpret_cast<const a64::Instruction*>(code.data());
  const a64::Instruction* instruction = first->GetInstructionAtOffset(offset);
  library_->decoder.Decode(instruction);
  DecodedInstruction decoded = {a64::kInstructionSize, library_->formatter.GetOutput()};
  auto drop_last_operand = [&](std::string_view start) {
    decoded.text.resize(decoded.text.rfind(start));
  };
  if (instruction->IsImmBranch()) {
    decoded.target = instruction->GetImmPCOffsetTarget() - first;
    drop_last_operand(" #");
  } else if (instruction->IsLoadLiteral()) {
    uint64_t bits = instruction->GetLiteral64();
    decoded.numbers.push_back(bits);
    drop_last_operand(" pc");
    decoded.text += fmt::format(" ={:#x}", bits);
  } else if (std::optional<uint64_t> number = moved_number(instruction, first)) {
    decoded.numbers.push_back(*number);
  }
  return decoded;
}

}  // namespace hunch::internal::inspect
