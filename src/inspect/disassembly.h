// Machine code as text, annotated with the source lines, inlined calls and graph nodes behind it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "inspect/decoder.h"
#include "inspect/sources.h"
#include "inspect/tool.h"

namespace hunch::internal::inspect {

struct AssemblyLine {
  enum class Kind : uint8_t { Label, Source, Node, Instruction };
  Kind kind;
  uint32_t offset;  // of the instruction, or of the next one
  std::string text;
  std::string comment;
  std::vector<Spot> spots;  // of a source line, and of the calls that it is inlined into
};

// It refers to no cell, so it may outlive the code, though not the `Sources`.
struct Disassembly {
  std::string name;
  uintptr_t address = 0;
  size_t size = 0;
  std::vector<AssemblyLine> lines;
};

// For `CompilerObserver::on_finished`.
Disassembly disassemble(const Decoder& decoder, Sources& sources, jit::Compilation& compilation,
                        const CompiledCode& code);

// Without a line break.
std::string format(const AssemblyLine& line);
std::string format(const Disassembly& disassembly);

// Hands over the disassembly of each function that is compiled, or of those with one name.
class Disassembler final : public Tool {
 public:
  using Receiver = std::function<void(Disassembly)>;
  // Throws as `Decoder` does.
  Disassembler(Runtime& runtime, Sources& sources, std::string name, Receiver receiver)
      : Tool(runtime), sources_(sources), name_(std::move(name)), receiver_(std::move(receiver)) {}

  bool has_found_any() const { return has_found_any_; }

  void on_finished(jit::Compilation& compilation, CompiledCode* code) override;

 private:
  Sources& sources_;
  Decoder decoder_;
  bool has_found_any_ = false;
  std::string name_;
  Receiver receiver_;
};

}  // namespace hunch::internal::inspect
