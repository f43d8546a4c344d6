// The standard's algorithm, which finds cycles as Tarjan's does, with lists in place of recursion.
#include "runtime/modules/evaluation.h"

#include <algorithm>
#include <unordered_set>

#include "runtime/modules/linking.h"

namespace hunch::internal {

namespace {

using Status = Module::Status;

bool has_failed(const Module* module) { return !module->error.get().is_hole(); }

void finish(Runtime& runtime, Module* module, Value error_or_hole) {
  module->status = Status::Evaluated;
  module->async_order = 0;
  module->error.set(module, error_or_hole);
  Promise* completion = module->completion;
  if (completion == nullptr) return;
  if (error_or_hole.is_hole()) return completion->resolve(runtime, Value()).value();
  completion->reject(runtime, error_or_hole);
}

void fail_with_ancestors(Runtime& runtime, Module* culprit, Value error) {
  std::vector<Module*> open = {culprit};
  while (!open.empty()) {
    Module* module = open.back();
    open.pop_back();
    if (module->status == Status::Evaluated) continue;
    finish(runtime, module, error);
    open.insert(open.end(), module->async_parents.rbegin(), module->async_parents.rend());
  }
}

// Those that have nothing left to wait for, in the order in which they began to wait.
std::vector<Module*> gather_available_ancestors(Module* finished) {
  std::vector<Module*> available;
  std::vector<Module*> open = {finished};
  while (!open.empty()) {
    Module* module = open.back();
    open.pop_back();
    for (Module* parent : module->async_parents) {
      if (has_failed(parent) || has_failed(parent->cycle_root)) continue;
      if (--parent->pending_dependencies != 0) continue;
      available.push_back(parent);
      if (!parent->has_top_level_await()) open.push_back(parent);
    }
  }
  std::ranges::sort(available, {}, &Module::async_order);
  return available;
}

Result<void> on_body_settled(Runtime& runtime, Cell* subject, bool is_fulfilled, Value value);

Result<void> execute(Runtime& runtime, Module* module) {
  Value result = TRY(module->execute(runtime));
  if (module->has_top_level_await()) {
    result.as<Promise>()->when_settled(runtime, on_body_settled, module);
  } else if (module->awaits_namespace()) {
    TRY(namespace_of(runtime, module));
  }
  return {};
}

Result<void> on_body_settled(Runtime& runtime, Cell* subject, bool is_fulfilled, Value value) {
  auto* module = static_cast<Module*>(subject);
  if (module->status == Status::Evaluated) return {};
  if (!is_fulfilled) {
    fail_with_ancestors(runtime, module, value);
    return {};
  }
  finish(runtime, module, Value::hole());
  for (Module* ancestor : gather_available_ancestors(module)) {
    if (ancestor->status == Status::Evaluated) continue;
    if (execute(runtime, ancestor).threw()) {
      fail_with_ancestors(runtime, ancestor, TRY(runtime.catch_exception()));
    } else if (!ancestor->has_top_level_await()) {
      finish(runtime, ancestor, Value::hole());
    }
  }
  keep_alive(module);
  return {};
}

class Evaluator {
 public:
  explicit Evaluator(Runtime& runtime) : runtime_(runtime) {}

  Result<void> evaluate(Module* root) {
    if (!walk(root).threw()) return {};
    Result<Value> error = runtime_.catch_exception();
    Value reason = error.threw() ? ErrorObject::create(runtime_, ErrorType::Error,
                                                       "The module was stopped before its end")
                                 : error.value();
    for (Module* module : unfinished_) {
      module->cycle_root.set(module, module);
      finish(runtime_, module, reason);
    }
    return error.threw() ? Exception{} : runtime_.throw_value(reason);
  }

 private:
  struct Visit {
    Module* module;
    uint32_t index;  // in `unfinished_`
    uint32_t next_dependency = 0;
  };

  Result<void> walk(Module* root) {
    TRY(enter(root));
    while (!path_.empty()) {
      Visit& visit = path_.back();
      if (visit.next_dependency == visit.module->dependencies.size()) {
        TRY(leave(visit));
        path_.pop_back();
      } else if (Module* next = visit.module->dependencies[visit.next_dependency];
                 next->status == Status::Linked) {
        TRY(enter(next));
      } else {
        TRY(note_dependency(visit.module, next));
        visit.next_dependency++;
      }
    }
    return {};
  }

  Result<void> enter(Module* module) {
    auto index = static_cast<uint32_t>(unfinished_.size());
    module->status = Status::Evaluating;
    module->ancestor_index = index;
    unfinished_.push_back(module);
    path_.push_back({module, index});
    return runtime_.poll();
  }

  Result<void> note_dependency(Module* module, Module* dependency) {
    if (dependency->status == Status::Evaluating) {
      module->ancestor_index = std::min(module->ancestor_index, dependency->ancestor_index);
    } else {
      if (!has_failed(dependency)) dependency = dependency->cycle_root;
      if (has_failed(dependency)) return runtime_.throw_value(dependency->error);
    }
    if (dependency->async_order != 0) {
      module->pending_dependencies++;
      dependency->async_parents.push_back(module);
      write_barrier(dependency);
    }
    return {};
  }

  Result<void> leave(Visit visit) {
    Module* module = visit.module;
    if (module->pending_dependencies != 0 || module->has_top_level_await()) {
      module->async_order = ModuleRegistry::of(runtime_).next_async_order();
    }
    if (module->pending_dependencies == 0) TRY(execute(runtime_, module));
    if (module->ancestor_index != visit.index) return {};
    for (Module* member : std::span(unfinished_).subspan(visit.index)) {
      member->status = member->async_order != 0 ? Status::EvaluatingAsync : Status::Evaluated;
      member->cycle_root.set(member, module);
    }
    unfinished_.resize(visit.index);
    return {};
  }

  Runtime& runtime_;
  std::vector<Visit> path_;
  std::vector<Module*> unfinished_;  // they wait for the rest of their cycle
};

// A host can evaluate one module from inside another, as `require` does. The standard cannot, and
// its algorithm works only if the two evaluations share no unfinished module.
Result<void> refuse_reentry(Runtime& runtime, Module* root) {
  std::vector<Module*> open = {root};
  std::unordered_set<Module*> seen = {root};
  while (!open.empty()) {
    Module* module = open.back();
    open.pop_back();
    if (module->status == Status::Evaluating) {
      return throw_error(runtime, ErrorType::Error,
                         "Cannot load '" + root->name + "' synchronously in a cycle: '" +
                             module->name + "' has not finished running");
    }
    if (module->status != Status::Linked) continue;
    for (Module* dependency : module->dependencies) {
      if (seen.insert(dependency).second) open.push_back(dependency);
    }
  }
  return {};
}

Result<void> resolve_with_namespace(Runtime& runtime, Module* module, Promise* promise) {
  Result<Object*> exports = namespace_of(runtime, module);
  if (!exports.threw()) return promise->resolve(runtime, exports.value());
  promise->reject(runtime, TRY(runtime.catch_exception()));
  return {};
}

Result<void> on_completion(Runtime& runtime, Cell* subject, bool is_fulfilled, Value value) {
  auto* waiter = as<ValueArray>(subject);
  auto* promise = waiter->at(1).as<Promise>();
  if (is_fulfilled) {
    return resolve_with_namespace(runtime, static_cast<Module*>(waiter->at(0).as_cell()), promise);
  }
  promise->reject(runtime, value);
  return {};
}

}  // namespace

Result<void> evaluate_module(Runtime& runtime, Module* module) {
  TRY(link_module(runtime, module));
  TRY(refuse_reentry(runtime, module));
  if (module->status == Status::Linked) TRY(Evaluator(runtime).evaluate(module));
  Module* root = has_failed(module) ? module : module->cycle_root.get();
  if (has_failed(root)) return runtime.throw_value(root->error);
  return {};
}

bool is_waiting(const Module* module) { return module->cycle_root->async_order != 0; }

Result<void> resolve_when_evaluated(Runtime& runtime, Module* module, Promise* promise) {
  if (!is_waiting(module)) return resolve_with_namespace(runtime, module, promise);
  Module* root = module->cycle_root;
  if (root->completion == nullptr) root->completion.set(root, Promise::create(runtime));
  ValueArray* waiter = ValueArray::create(runtime, 2);
  waiter->set(0, module);
  waiter->set(1, promise);
  root->completion->when_settled(runtime, on_completion, waiter);
  return {};
}

}  // namespace hunch::internal
