// Machine code as text, annotated with the source lines, inlined calls and graph nodes behind it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "inspect/decoder.h"
#include "inspect/tool.h"

namespace hunch::internal::inspect {

struct AssemblyLine {
  enum class Kind : uint8_t { Label, Source, Node, Instruction };
  Kind kind;
  uint32_t offset;  // of the instruction, or of the next one
  std::string text;
  std::string comment;
};

// It refers to no cell, so it may outlive the code.
struct Disassembly {
  std::string name;
  uintptr_t address = 0;
  size_t size = 0;
  std::vector<AssemblyLine> lines;
};

// For `CompilerObserver::on_finished`.
Disassembly disassemble(const Decoder& decoder, jit::Compilation& compilation,
                        const CompiledCode& code);

// Without a line break.
std::string format(const AssemblyLine& line);
std::string format(const Disassembly& disassembly);

// Hands over the disassembly of each function that is compiled, or of those with one name.
class Disassembler final : public Tool {
 public:
  using Receiver = std::function<void(Disassembly)>;
  // Throws as `Decoder` does.
  Disassembler(Runtime& runtime, std::string name, Receiver receiver)
      : Tool(runtime), name_(std::move(name)), receiver_(std::move(receiver)) {}

  void on_finished(jit::Compilation& compilation, CompiledCode* code) override;

 private:
  Decoder decoder_;
  std::string name_;
  Receiver receiver_;
};

}  // namespace hunch::internal::inspect
