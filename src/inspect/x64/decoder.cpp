// Decodes x86-64 through Zydis. Debian has no static one, and linking to the shared one would slow
// every start of the shell. So this loads it.
#include "inspect/decoder.h"

#include <Zydis/Zydis.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include <stdexcept>

namespace hunch::internal::inspect {

namespace {

void* checked(void* loaded) {
  if (loaded != nullptr) return loaded;
  throw std::runtime_error(fmt::format("disassembling needs the Zydis library: {}", dlerror()));
}

void* open_zydis() {
  std::string name = fmt::format("libZydis.so.{}.{}", ZYDIS_VERSION_MAJOR(ZYDIS_VERSION),
                                 ZYDIS_VERSION_MINOR(ZYDIS_VERSION));
  return checked(dlopen(name.c_str(), RTLD_NOW));
}

}  // namespace

struct Decoder::Library {
  void* handle = open_zydis();
#define HUNCH_LOAD(name, symbol) \
  decltype(&symbol) name = reinterpret_cast<decltype(&symbol)>(checked(dlsym(handle, #symbol)))
  HUNCH_LOAD(start_decoder, ZydisDecoderInit);
  HUNCH_LOAD(decode, ZydisDecoderDecodeFull);
  HUNCH_LOAD(start_formatter, ZydisFormatterInit);
  HUNCH_LOAD(set_property, ZydisFormatterSetProperty);
  HUNCH_LOAD(format, ZydisFormatterFormatInstruction);
#undef HUNCH_LOAD
  ZydisDecoder decoder;
  ZydisFormatter formatter;
};

Decoder::Decoder() : library_(std::make_unique<Library>()) {
  Library& zydis = *library_;
  zydis.start_decoder(&zydis.decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  zydis.start_formatter(&zydis.formatter, ZYDIS_FORMATTER_STYLE_INTEL);
  zydis.set_property(&zydis.formatter, ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYAN_FALSE);
  for (auto padding : {ZYDIS_FORMATTER_PROP_DISP_PADDING, ZYDIS_FORMATTER_PROP_IMM_PADDING}) {
    zydis.set_property(&zydis.formatter, padding, ZYDIS_PADDING_DISABLED);
  }
}

Decoder::~Decoder() { dlclose(library_->handle); }

DecodedInstruction Decoder::decode(std::span<const uint8_t> code, uint32_t offset) const {
  const Library& zydis = *library_;
  ZydisDecodedInstruction instruction;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
  char text[256];
  if (ZYAN_FAILED(zydis.decode(&zydis.decoder, &code[offset], code.size() - offset, &instruction,
                               operands)) ||
      ZYAN_FAILED(zydis.format(&zydis.formatter, &instruction, operands,
                               instruction.operand_count_visible, text, sizeof(text),
                               ZYDIS_RUNTIME_ADDRESS_NONE, nullptr))) {
    return {1, fmt::format("db {:#x}", code[offset])};
  }

  DecodedInstruction decoded = {instruction.length, text};
  for (const auto& operand : std::span(operands, instruction.operand_count_visible)) {
    if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) {
      decoded.numbers.push_back(operand.mem.disp.value);
    } else if (operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE && operand.imm.is_relative) {
      decoded.target = offset + instruction.length + operand.imm.value.s;
      decoded.text.resize(decoded.text.rfind(' '));
    } else if (operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
      decoded.numbers.push_back(operand.imm.value.u);
    }
  }
  return decoded;
}

}  // namespace hunch::internal::inspect
