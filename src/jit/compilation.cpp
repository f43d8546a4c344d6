#include "jit/compilation.h"

#include "hunch/options.hpp"
#include "runtime/errors.h"
#include "syntax/scope.h"

namespace hunch::internal::jit {

namespace {

std::string name_for_listing(Cell* cell) {
  if (auto* function = as_if<Function>(cell)) return display_name(function->code);
  if (auto* code = as_if<FunctionCode>(cell)) return "code of " + display_name(code);
  return !Type::around(cell->kind()).is(Type::Internal) ? describe(Value(cell)) : "";
}

}  // namespace

Compilation::Compilation(Runtime& owner, Function* closure, std::optional<uint32_t> loop,
                         uint32_t own_serial)
    : runtime(owner),
      function(closure),
      code(closure->code),
      loop_offset(loop),
      serial(own_serial),
      features(owner.options().disabled),
      observers(compiler_observers(owner)),
      graph(owner.limits()) {
  const std::optional<std::string>& wanted = runtime.options().print_ir;
  wants_listing = runtime.observer && wanted && (wanted->empty() || *wanted == code->name());
  keep(code);
}

void Compilation::keep(Cell* cell) {
  if (!kept_.insert(cell).second) return;
  cells.push_back(cell);
  if (wants_listing) graph.cell_names[CellRef<Cell>(cell).bits()] = name_for_listing(cell);
}

bool Compilation::assume(Assumption* assumption) {
  if (assumption == nullptr) return false;
  if (!kept_.contains(assumption)) assumptions.push_back(assumption);
  keep(assumption);
  dependencies.push_back({assumption, graph.functions[origin.function]->code, origin.offset});
  return true;
}

std::vector<CompilerObserver*> compiler_observers(Runtime& runtime) {
  std::vector<CompilerObserver*> found;
  for (Observer* next = runtime.observer; next != nullptr; next = next->next_observer) {
    if (CompilerObserver* observer = next->compiler_observer()) found.push_back(observer);
  }
  return found;
}

void report(EventKind kind, FunctionCode* code, uint32_t offset, std::string reason) {
  uint32_t position =
      offset == 0 ? code->source_start() : code->bytecode()->position_of(offset).position;
  notify(Runtime::of(code).observer, &Observer::on_event,
         Event{kind, code, position, std::move(reason)});
}

std::string display_name(const FunctionCode* code) {
  std::string name = code->name();
  if (!name.empty()) return name;
  return code->info().parent == nullptr ? "(top level)" : "(anonymous)";
}

}  // namespace hunch::internal::jit
