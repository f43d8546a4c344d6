// One function's bytecode in an image.
//
// Instructions hold no address, so they are copied whole, whatever the ops are. Each table is taken
// apart by a structured binding, so that a new field does not compile until it is listed here.
#include "bytecode/image.h"

namespace hunch::internal::bytecode {

namespace {

using syntax::ArchiveReader;
using syntax::ArchiveWriter;
using syntax::FunctionInfo;
using syntax::HeapScope;

// A scope is named by the steps out to its function, counted from one, and its place there.
void transfer_scope(ArchiveWriter& archive, const HeapScope* scope, const FunctionInfo* owner) {
  if (scope == nullptr) return archive(0);
  uint32_t steps = 1;
  for (; owner != scope->function; owner = owner->parent) steps++;
  auto key_of = [](const HeapScope* each) { return std::pair(each->start, each->kind); };
  auto found = std::ranges::lower_bound(owner->heap_scopes, key_of(scope), {}, key_of);
  HUNCH_CHECK(*found == scope);
  archive(steps, static_cast<uint32_t>(found - owner->heap_scopes.begin()));
}

void transfer_scope(ArchiveReader& archive, const HeapScope*& scope, const FunctionInfo* owner) {
  uint32_t steps = archive.read();
  for (uint32_t i = 1; i < steps; i++) owner = owner->parent;
  scope = steps != 0 ? owner->heap_scopes[archive.read()] : nullptr;
}

void transfer_numbers(auto& archive, auto& numbers) {
  for (auto& number : archive.sized(numbers)) archive(number);
}

void transfer_constants(auto& archive, auto& constants) {
  for (auto& [kind, number, text] : archive.sized(constants)) {
    archive(kind);
    if (kind == Constant::Kind::Number) archive.raw(&number, sizeof(number));
    if (kind == Constant::Kind::String || kind == Constant::Kind::BigInt) archive.text(text);
  }
}

void transfer_positions(auto& archive, auto& positions) {
  SourcePosition last = {};
  for (auto& entry : archive.sized(positions)) {
    auto& [offset, position, subject_start, subject_end] = entry;
    archive.near(offset, last.offset);
    archive.near(position, last.position);
    bool has_subject = subject_start != 0 || subject_end != 0;
    archive(has_subject);
    if (has_subject) {
      archive.near(subject_start, position);
      archive.near(subject_end, position);
    }
    last = entry;
  }
}

void transfer(auto& archive, auto& bytecode, const FunctionInfo& function) {
  // An image has no `compiled_copies`, which is about one runtime, and the `inner_functions` are
  // those of the summary.
  auto& [code, register_count, parameter_count, feedback_size, is_strict, reads_actual_arguments,
         names_receiver, compiled_copies, constants, handlers, switch_tables, scope_layouts,
         object_layouts, templates, inner_functions, eval_calls, global_declarations, positions] =
      bytecode;
  archive(register_count, parameter_count, feedback_size, is_strict, reads_actual_arguments,
          names_receiver);
  archive.sized(code);
  archive.raw(code.data(), code.size() * sizeof(code[0]));
  transfer_constants(archive, constants);
  transfer_positions(archive, positions);
  for (auto& [start, end, target] : archive.sized(handlers)) archive(start, end, target);
  for (auto& [low, targets] : archive.sized(switch_tables)) {
    archive(low);
    transfer_numbers(archive, targets);
  }
  for (auto& [slots] : archive.sized(scope_layouts)) {
    for (auto& [name, starts_undefined] : archive.sized(slots)) {
      archive.text(name);
      archive(starts_undefined);
    }
  }
  for (auto& [keys, property_count] : archive.sized(object_layouts)) {
    transfer_numbers(archive, keys);
    archive(property_count);
  }
  for (auto& [cooked, raw] : archive.sized(templates)) {
    transfer_numbers(archive, cooked);
    transfer_numbers(archive, raw);
  }
  for (auto& [scope, is_strict_call] : archive.sized(eval_calls)) {
    transfer_scope(archive, scope, &function);
    archive(is_strict_call);
  }
  for (auto& [kind, name] : archive.sized(global_declarations)) archive(kind, name);
}

}  // namespace

void write_bytecode(const FunctionBytecode& code, const FunctionInfo& function,
                    ArchiveWriter& archive) {
  transfer(archive, code, function);
}

std::unique_ptr<FunctionBytecode> read_bytecode(std::span<const uint8_t> bytes,
                                                const FunctionInfo& function, Arena& arena) {
  auto code = std::make_unique<FunctionBytecode>();
  ArchiveReader archive(bytes, arena);
  transfer(archive, *code, function);
  code->inner_functions.assign(function.inner_functions.begin(), function.inner_functions.end());
  return code;
}

}  // namespace hunch::internal::bytecode
