// Prints each instruction from its row in the op table.
#include "bytecode/printer.h"

#include <fmt/format.h>

#include <vector>

#include "base/assert.h"
#include "bytecode/runtime_functions.h"

namespace hunch::internal::bytecode {

namespace {

std::string escape(std::u16string_view text) {
  constexpr size_t longest = 60;
  std::string result;
  for (char16_t unit : text.substr(0, longest)) {
    if (unit == '"' || unit == '\\') result += '\\';
    if (unit >= ' ' && unit <= '~') {
      result += static_cast<char>(unit);
    } else {
      result += fmt::format("\\u{:04x}", static_cast<uint32_t>(unit));
    }
  }
  return text.size() > longest ? result + "..." : result;
}

std::string print_constant(const Constant& constant) {
  switch (constant.kind) {
    case Constant::Kind::Undefined:
      return "undefined";
    case Constant::Kind::Null:
      return "null";
    case Constant::Kind::False:
      return "false";
    case Constant::Kind::True:
      return "true";
    case Constant::Kind::Hole:
      return "hole";
    case Constant::Kind::Number:
      return fmt::format("{}", constant.number);
    case Constant::Kind::String:
      return '"' + escape(constant.text) + '"';
    case Constant::Kind::BigInt:
      return escape(constant.text) + 'n';
  }
  HUNCH_UNREACHABLE();
}

std::string print_source(const FunctionBytecode& function, Source source) {
  constexpr const char* fixed[] = {"callee", "this", "new.target", "scope"};
  if (source < 0) return print_constant(function.constants[~source]);
  return source < first_parameter_register ? fixed[source] : fmt::format("r{}", source);
}

template <typename Items, typename Function>
std::string print_list(const Items& items, Function print_item) {
  std::vector<std::string> parts;
  for (const auto& item : items) parts.push_back(print_item(item));
  return fmt::format("[{}]", fmt::join(parts, ", "));
}

// What a `Small` or an `Index` stands for depends on the op.
std::string print_number(const FunctionBytecode& function, Op op, uint32_t number) {
  constexpr const char* generator_fields[] = {"State", "ResumeMode", "ResumeValue"};
  auto constant = [&](uint32_t index) { return print_constant(function.constants[index]); };
  switch (op) {
    case Op::LoadConstant:
      return constant(number);
    case Op::JumpIfTypeOf:
      return escape(type_names[number]);
    case Op::GetGeneratorField:
      return generator_fields[number];
    case Op::CallRuntime:
      return name_of(static_cast<RuntimeFunction>(number));
    case Op::NewObject:
      return print_list(function.object_layouts[number].keys, constant);
    case Op::NewScope:
      return print_list(function.scope_layouts[number].slots,
                        [](const ScopeLayout::Slot& slot) { return escape(slot.name); });
    case Op::Switch: {
      const SwitchTable& table = function.switch_tables[number];
      auto target = [](uint32_t offset) { return fmt::format("@{}", offset); };
      return fmt::format("from {} {}", table.low, print_list(table.targets, target));
    }
    default:
      return std::to_string(number);
  }
}

}  // namespace

std::string print_instruction(const FunctionBytecode& function, uint32_t offset) {
  Instruction instruction = function.at(offset);
  const OpInfo& info = instruction.info();
  std::string name = info.name;
  std::vector<std::string> parts;
  for (size_t i = 0; i < info.operand_count; i++) {
    Operand kind = info.operands[i];
    uint32_t operand = instruction.operand(i);
    if (kind == Operand::Out || kind == Operand::In) {
      parts.push_back(print_source(function, instruction.source(i)));
    } else if (kind == Operand::Small || kind == Operand::Index) {
      parts.push_back(print_number(function, instruction.op(), operand));
    } else if (kind == Operand::Sense && operand == 0) {
      name.insert(instruction.has_target() ? std::size("JumpIf") - 1 : 0, "Not");
    } else if (kind == Operand::InList) {
      parts.push_back(print_list(instruction.list(),
                                 [&](Source item) { return print_source(function, item); }));
    } else if (kind == Operand::Name) {
      parts.push_back(print_constant(function.constants[operand]));
    } else if (kind == Operand::Target) {
      parts.push_back(fmt::format("@{}", instruction.target()));
    }
  }
  return parts.empty() ? name : fmt::format("{} {}", name, fmt::join(parts, ", "));
}

std::string print(const FunctionBytecode& function) {
  std::string text;
  for (uint32_t offset = 0; offset < function.code.size();
       offset = function.at(offset).next_offset()) {
    text += fmt::format("{:4}  {}\n", offset, print_instruction(function, offset));
  }
  for (const Handler& handler : function.handlers) {
    text +=
        fmt::format("      [@{}, @{}) throws to @{}\n", handler.start, handler.end, handler.target);
  }
  return text;
}

}  // namespace hunch::internal::bytecode
