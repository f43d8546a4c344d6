// The imports of each module are asked for as soon as it is there, so they load side by side.
#include "runtime/modules/loading.h"

#include <unordered_set>

#include "runtime/modules/evaluation.h"

namespace hunch::internal {
namespace {

class Loading : public ManagedCell {
 public:
  Loading(Module* root, Promise* promise)
      : ManagedCell(CellKind::Internal), root_(root), promise_(promise) {}

  // Takes in the module and what it leads to. Runs the root if nothing is left to wait for.
  Result<void> go_on_from(Runtime& runtime, Module* start);

  void trace(Tracer& tracer) {
    tracer.visit(root_);
    tracer.visit(promise_);
    for (Module* module : seen_) tracer.visit(module);
  }

 private:
  Result<void> request_all(Runtime& runtime, Module* start);
  static Result<void> on_arrival(Runtime& runtime, Cell* subject, bool has_arrived, Value reason);

  Module* const root_;
  Promise* const promise_;
  std::unordered_set<Module*> seen_;
  size_t awaited_count_ = 0;
  bool has_failed_ = false;
};

Result<void> Loading::request_all(Runtime& runtime, Module* start) {
  std::vector<Module*> open;
  auto add = [&](Module* module) {
    if (module->status != Module::Status::Unlinked || !seen_.insert(module).second) return;
    write_barrier(this);
    open.push_back(module);
  };
  add(start);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows
  for (size_t i = 0; i < open.size(); i++) {
    Module* module = open[i];
    if (module->is_stand_in()) {
      ValueArray* waiter = ValueArray::create(runtime, 2);
      waiter->set(0, this);
      waiter->set(1, module);
      module->arrival->when_settled(runtime, on_arrival, waiter);
      awaited_count_++;
    } else {
      TRY(ModuleRegistry::of(runtime).request_dependencies(runtime, module));
      for (Module* dependency : module->dependencies) add(dependency);
    }
  }
  return {};
}

Result<void> Loading::go_on_from(Runtime& runtime, Module* start) {
  if (request_all(runtime, start).threw()) {
    has_failed_ = true;
    return Exception{};
  }
  if (awaited_count_ != 0) return {};
  TRY(evaluate_module(runtime, root_->real()));
  return resolve_when_evaluated(runtime, root_->real(), promise_);
}

Result<void> Loading::on_arrival(Runtime& runtime, Cell* subject, bool has_arrived, Value reason) {
  auto* waiter = as<ValueArray>(subject);
  auto* self = static_cast<Loading*>(waiter->at(0).as_cell());
  if (self->has_failed_) return {};
  self->awaited_count_--;
  if (has_arrived) {
    Module* module = static_cast<Module*>(waiter->at(1).as_cell())->real();
    if (!self->go_on_from(runtime, module).threw()) return {};
    reason = TRY(runtime.catch_exception());
  }
  self->has_failed_ = true;
  self->promise_->reject(runtime, reason);
  return {};
}

}  // namespace

Result<void> load_and_evaluate(Runtime& runtime, Module* module, Promise* promise) {
  auto* loading = make<Loading>(runtime, module, promise);
  Result<void> result = loading->go_on_from(runtime, module);
  keep_alive(loading);
  return result;
}

}  // namespace hunch::internal
