#include "inspect/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "jit/compilation.h"
#include "runtime/describe.h"
#include "runtime/frames/stack_walk.h"
#include "runtime/functions/function.h"
#include "runtime/functions/native_function.h"
#include "runtime/functions/scope.h"
#include "runtime/watch/watch_state.h"
#include "syntax/source.h"

namespace hunch::internal::inspect {

namespace {

constexpr size_t most_keys_shown = 6;

// Empty for anything but a function.
std::string function_name(Value value) {
  if (auto* function = value.as_if<Function>()) return jit::display_name(function->code);
  auto* native = value.as_if<NativeFunction>();
  return native != nullptr ? native->initial_name() : "";
}

std::string inherited_class_name(Object* prototype) {
  for (; prototype != nullptr; prototype = prototype->shape()->prototype()) {
    if (std::string name = class_name(prototype); !name.empty()) return name;
  }
  return "Object";
}

std::string cell_name(Cell* cell) {
  if (auto* code = as_if<FunctionCode>(cell)) return "code of " + jit::display_name(code);
  if (auto* shape = as_if<Shape>(cell)) return shape_name(shape);
  if (cell->kind() < CellKind::String) return is<Scope>(cell) ? "a scope" : "";
  auto* object = as_if<Object>(cell);
  if (object == nullptr) return describe(Value(cell));
  if (std::string name = function_name(object); !name.empty()) return name;
  if (std::string name = class_name(object); !name.empty()) return name + ".prototype";
  return "an instance of " + inherited_class_name(object->shape()->prototype());
}

}  // namespace

bool is_in_program(const FunctionCode* code) {
  if (code->is_builtin()) return false;
  const std::string& file = code->source().name();
  return !file.starts_with("node:") && !file.starts_with("hunch:");
}

bool is_generated(const FunctionCode* code) {
  return code->source().name() == "<eval>" || code->source().name() == "<function>";
}

std::string short_name(const std::string& path) {
  std::error_code error;
  std::string folder = std::filesystem::current_path(error).string() + "/";
  bool is_inside = !error && path.starts_with(folder);
  return path.substr(is_inside ? folder.size() : 0);
}

Place Place::of_instruction(FunctionCode* code, uint32_t offset) {
  return {code, code->bytecode()->position_of(offset).position};
}

Place Place::running(Runtime& runtime) {
  Place place;
  for_each_frame(runtime, [&](StackFrame frame) {
    if (is_in_program(frame.code)) place = of_instruction(frame.code, frame.offset);
    return place.code == nullptr;
  });
  return place;
}

uint32_t Place::line() const { return code->source().locate(position).line; }

std::string Place::file_and_line() const {
  if (code == nullptr) return "an unknown place";
  if (code->is_builtin()) return "the built-in " + code->name();
  return fmt::format("{}:{}", short_name(code->source().name()), line());
}

Value own_value(Object* object, PropertyKey key) {
  PropertyInfo info = object->shape()->find(key);
  bool is_data = info.exists && (info.attributes & IsAccessor) == 0;
  return is_data ? object->slot(info.location) : Value::undefined();
}

FunctionCode* constructor_of(Object* prototype) {
  WatchState* state = prototype->shape()->watch_state();
  Value own = own_value(prototype, Runtime::of(prototype).names.constructor);
  if (own.is<Function>()) return own.as<Function>()->code;
  if (state == nullptr || own.is_callable()) return nullptr;
  // A prototype that was assigned has no `constructor`, but remembers who has made instances.
  // Of several, the others are the helpers that make its subclasses' prototypes, and come earlier.
  FunctionCode* found = nullptr;
  for (const WeakTable::Entry& entry : WeakTable::entries(state->roots)) {
    if (!entry.cell || !entry.key.cell) continue;
    auto* code = as_if<FunctionCode>(entry.key.cell.get(state));
    if (code != nullptr && (found == nullptr || code->source_start() > found->source_start())) {
      found = code;
    }
  }
  return found;
}

std::string class_name(Object* prototype) {
  if (FunctionCode* code = constructor_of(prototype)) return jit::display_name(code);
  return function_name(own_value(prototype, Runtime::of(prototype).names.constructor));
}

std::string shape_name(Shape* shape) {
  Runtime& runtime = Runtime::of(shape);
  if (shape->is_primitive()) {
    return shape == runtime.string_shape    ? "string"
           : shape == runtime.number_shape  ? "number"
           : shape == runtime.boolean_shape ? "boolean"
           : shape == runtime.symbol_shape  ? "symbol"
                                            : "bigint";
  }
  Heap::DeferCollection defer(runtime.heap);
  std::string name = shape->object_kind() == CellKind::Array ? "Array" : "";
  if (name.empty()) name = inherited_class_name(shape->prototype());
  std::string keys;
  size_t count = 0;
  for (const PropertyEntry& entry : shape->properties()) {
    if (entry.is_deleted()) continue;
    if (count != 0) keys += ", ";
    keys += ++count > most_keys_shown ? "…" : entry.key().describe();
    if (count > most_keys_shown) break;
  }
  return fmt::format("{}{{{}}}", name, keys);
}

std::string compilation_name(const jit::Compilation& compilation) {
  std::string name = jit::display_name(compilation.code);
  if (!compilation.loop_offset) {
    return fmt::format("{} ({})", name, Place::of_function(compilation.code).file_and_line());
  }
  Place loop = Place::of_instruction(compilation.code, *compilation.loop_offset);
  return fmt::format("{} (from the loop at {})", name, loop.file_and_line());
}

void name_cells(jit::Compilation& compilation) {
  for (Cell* cell : compilation.cells) {
    std::string& name = compilation.graph.cell_names[CellRef<Cell>(cell).bits()];
    if (name.empty()) name = cell_name(cell);
  }
}

}  // namespace hunch::internal::inspect
