#include "inspect/disassembly.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "inspect/names.h"
#include "inspect/printable.h"
#include "jit/backend/code_generator.h"
#include "jit/compilation.h"
#include "jit/ir/printer.h"

namespace hunch::internal::inspect {

namespace {

using jit::CodeNote;
using Kind = AssemblyLine::Kind;

constexpr std::array slow_path_names = {"handle an interrupt",  "allocate",
                                        "write barrier",        "read a rope",
                                        "make a string",        "compare two values",
                                        "convert to a boolean", "convert to int32",
                                        "compute an ancestry",  "fill a method table",
                                        "report a false claim"};
static_assert(slow_path_names.size() == static_cast<size_t>(jit::SlowPath::Count));

class Annotator {
 public:
  Annotator(const Decoder& decoder, Sources& sources, jit::Compilation& compilation,
            const CompiledCode& code)
      : decoder_(decoder),
        sources_(sources),
        runtime_(compilation.runtime),
        graph_(compilation.graph),
        machine_code_(*compilation.machine_code),
        code_(code),
        bytes_(static_cast<const uint8_t*>(code.entry()), code.size()) {}

  std::vector<AssemblyLine> annotate() {
    std::span<const CodeNote> notes = machine_code_.notes;
    for (const CodeNote& note : notes) {
      if (note.kind == CodeNote::Kind::Block) targets_[note.offset] = label_of(note.block);
    }
    for (size_t i = 0; i + 1 < notes.size(); i++) {
      bool has_code = notes[i].offset != notes[i + 1].offset;
      if (has_code || notes[i].kind == CodeNote::Kind::Block) add_headings(notes[i]);
      for (offset_ = notes[i].offset; offset_ < notes[i + 1].offset;) add_instruction();
    }
    // Only now is it known what each exit is for.
    for (auto [line, target] : jumps_) {
      if (targets_.contains(target)) lines_[line].comment = targets_[target];
    }
    return std::move(lines_);
  }

 private:
  static std::string label_of(const jit::Block* block) { return fmt::format("b{}", block->id); }

  void add(Kind kind, std::string_view text, std::string_view comment = {}) {
    lines_.push_back({kind, offset_, printable(text), printable(comment)});
  }

  void add_headings(const CodeNote& note) {
    offset_ = note.offset;
    switch (note.kind) {
      case CodeNote::Kind::Prologue:
        return add(Kind::Label, "prologue");
      case CodeNote::Kind::Block:
        return add(Kind::Label, label_of(note.block),
                   note.block->is_loop_header() ? "loop"
                   : note.block->is_cold        ? "cold"
                                                : "");
      case CodeNote::Kind::SlowPath:
        add(Kind::Label, targets_[offset_] = "slow path");
        [[fallthrough]];
      case CodeNote::Kind::Instruction:
        if (note.node != nullptr) add_node(note);
        return;
      case CodeNote::Kind::Exits:
        return add(Kind::Label, "exits to the interpreter");
      case CodeNote::Kind::End:
        return;
    }
  }

  void add_node(const CodeNote& note) {
    const jit::Node* node = note.node;
    // Jumps and conversions that a pass has added come from no instruction.
    if (node->origin.offset != 0 || node->origin.function != 0) add_source(node->origin);
    std::string text = describe(graph_, node);
    if (note.test != nullptr && note.test != node) {
      text = fmt::format("{} on {}", node->info().name, describe(graph_, note.test));
    }
    if (node->representation != jit::Representation::None) {
      text = fmt::format("v{} = {}", node->id, text);
    }
    add(Kind::Node, text);
  }

  void add_source(jit::Origin origin) {
    const jit::InlinedFunction* function = graph_.functions[origin.function];
    Place place = Place::of_instruction(function->code, origin.offset);
    std::vector<Spot> spots = {sources_.locate(place)};
    std::pair line(origin.function, spots[0].line);
    if (std::exchange(last_line_, line) == line) return;
    std::string where = sources_.file_and_line(place);
    if (function->caller != nullptr) where += ", in " + sources_.name_of(function->code);
    for (; function->caller != nullptr; function = function->caller) {
      FunctionCode* caller = function->caller->code;
      where += ", inlined into " + sources_.name_of(caller);
      spots.push_back(sources_.locate(Place::of_instruction(caller, function->call_offset)));
    }
    add(Kind::Source, sources_.excerpt(spots[0]).text, where);
    lines_.back().spots = std::move(spots);
  }

  void add_instruction() {
    DecodedInstruction decoded = decoder_.decode(bytes_, offset_);
    std::string comment;
    if (decoded.target && static_cast<uint64_t>(*decoded.target) < bytes_.size()) {
      decoded.text += fmt::format(" {:04x}", *decoded.target);
      jumps_.emplace_back(lines_.size(), *decoded.target);
    } else if (decoded.target) {
      uintptr_t address = reinterpret_cast<uintptr_t>(bytes_.data()) + *decoded.target;
      decoded.text += fmt::format(" {:#x}", address);
      comment = name_callee(reinterpret_cast<const void*>(address), offset_ + decoded.length);
    }
    for (uint64_t number : decoded.numbers) {
      if (comment.empty()) comment = name_cell(number);
    }
    add(Kind::Instruction, decoded.text, comment);
    previous_offset_ = std::exchange(offset_, offset_ + decoded.length);
  }

  // The number may be an address or a `CellRef`.
  std::string name_cell(uint64_t number) const {
    uint64_t high_bits = number >> 32 << 32;
    if (high_bits != 0 && high_bits != reinterpret_cast<uintptr_t>(&runtime_)) return {};
    auto name = graph_.cell_names.find(static_cast<uint32_t>(number));
    return name != graph_.cell_names.end() ? name->second : "";
  }

  std::string name_callee(const void* callee, uint32_t return_offset) {
    const jit::Stubs& stubs = *machine_code_.stubs;
    if (callee == stubs.deoptimize) {
      const CallSite& site = code_.site_at(&bytes_[return_offset]);
      Place place =
          Place::of_instruction(graph_.functions[site.function]->code, site.bytecode_offset);
      std::string reason = describe(static_cast<jit::DeoptReason>(site.deopt_reason));
      // Code that has no frame makes one first.
      uint32_t start = machine_code_.is_frameless ? previous_offset_ : offset_;
      targets_.try_emplace(start, "exit: " + reason);
      return fmt::format("deoptimize at {}: {}", sources_.file_and_line(place), reason);
    }
    if (callee == stubs.generic_entry) return "call any value";
    if (has_link_register && callee == stubs.call_out) return "call C++";
    for (size_t i = 0; i < slow_path_names.size(); i++) {
      if (std::ranges::count(stubs.slow_paths[i], callee) != 0) return slow_path_names[i];
    }
    CompiledCode* compiled = runtime_.service<CodeMap>().find(callee);
    return compiled != nullptr ? jit::display_name(compiled->function()) : "";
  }

  const Decoder& decoder_;
  Sources& sources_;
  Runtime& runtime_;
  const jit::Graph& graph_;
  const jit::MachineCode& machine_code_;
  const CompiledCode& code_;
  std::span<const uint8_t> bytes_;

  uint32_t offset_ = 0;
  uint32_t previous_offset_ = 0;
  std::pair<uint32_t, uint32_t> last_line_;  // an inlined function, and a line
  std::map<uint32_t, std::string> targets_;
  std::vector<std::pair<size_t, uint32_t>> jumps_;  // a line, and its target
  std::vector<AssemblyLine> lines_;
};

}  // namespace

Disassembly disassemble(const Decoder& decoder, Sources& sources, jit::Compilation& compilation,
                        const CompiledCode& code) {
  name_cells(compilation);
  return {printable(compilation_name(compilation)), reinterpret_cast<uintptr_t>(code.entry()),
          code.size(), Annotator(decoder, sources, compilation, code).annotate()};
}

std::string format(const AssemblyLine& line) {
  switch (line.kind) {
    case Kind::Label:
      return line.comment.empty() ? line.text + ":"
                                  : fmt::format("{} ({}):", line.text, line.comment);
    case Kind::Source:
      return fmt::format("  ; {}: {}", line.comment, line.text);
    case Kind::Node:
      return "        ; " + line.text;
    case Kind::Instruction:
      if (line.comment.empty()) return fmt::format("  {:04x}  {}", line.offset, line.text);
      return fmt::format("  {:04x}  {:<40} ; {}", line.offset, line.text, line.comment);
  }
  HUNCH_UNREACHABLE();
}

std::string format(const Disassembly& disassembly) {
  std::string text = fmt::format("machine code of {}, {} bytes at {:#x}\n", disassembly.name,
                                 disassembly.size, disassembly.address);
  for (const AssemblyLine& line : disassembly.lines) text += format(line) + "\n";
  return text;
}

void Disassembler::on_finished(jit::Compilation& compilation, CompiledCode* code) {
  if (code == nullptr || (!name_.empty() && name_ != compilation.code->name())) return;
  has_found_any_ = true;
  receiver_(disassemble(decoder_, sources_, compilation, *code));
}

}  // namespace hunch::internal::inspect
