#include "inspect/explain/survey.h"

#include <fmt/core.h>

#include <algorithm>

#include "inspect/explain/classes.h"
#include "jit/compilation.h"
#include "runtime/functions/function.h"

namespace hunch::internal::inspect {

namespace {

bool is_telling(const jit::Node* node) {
  using jit::Op;
  return node->op == Op::HasShape || node->op == Op::ShapeOf || node->op == Op::TableEntry ||
         node->op == Op::CallHelper || node->op == Op::Call ||
         (node->op == Op::Load && node->inputs[0]->op == Op::ShapeOf);
}

void add_node(Treatment& treatment, const jit::Node* node) {
  using jit::Op;
  treatment.compares_shapes |= node->op == Op::HasShape || node->op == Op::ShapeOf;
  treatment.uses_method_table |= node->op == Op::TableEntry;
  treatment.is_generic |= node->op == Op::CallHelper && node->has_trait(jit::MayRunScript);
  treatment.calls_helper |= node->op == Op::CallHelper && node->has_trait(jit::MayThrow);
  if (node->op == Op::Load && node->inputs[0]->op == Op::ShapeOf) treatment.tests_slot = true;
  if (node->op != Op::Call) return;
  const auto& target = node->pointed_payload<jit::CallTarget>();
  treatment.calls_native |= target.native_entry != nullptr;
  treatment.calls_indirectly |= target.native_entry == nullptr && target.code == nullptr;
}

std::string describe_gain(Assumption* assumption, std::span<const InliningDecision> inlining) {
  auto* root = as<Object>(assumption->subject());
  Value method = Value::undefined();
  for (Object* holder = root; holder != nullptr && method.is_undefined();
       holder = holder->shape()->prototype()) {
    method = own_value(holder, assumption->key());
  }
  bool was_inlined = std::ranges::any_of(inlining, [&](const InliningDecision& decision) {
    return decision.objection == nullptr && method.is<Function>() &&
           method.as<Function>()->code == decision.callee;
  });
  std::string name = class_name(root);
  if (name.empty()) name = "one prototype";
  size_t count = count_subclasses(root);
  return fmt::format("`{}` was {} for {} of {}", assumption->key().describe(),
                     was_inlined ? "inlined" : "found without a lookup",
                     count < 2 ? "all instances" : fmt::format("all {} subclasses", count), name);
}

}  // namespace

void survey(const jit::Compilation& compilation, Descriptions& descriptions,
            CompilationRecord& record) {
  const auto& dependencies =
      jit::History::of(record.code).installed.at(record.compiled).dependencies;
  std::map<Site, Treatment>& treatments = record.treatments;
  std::map<Assumption*, size_t> reliances;
  for (auto [assumption, code, offset] : dependencies) {
    if (!reliances.try_emplace(assumption, record.reliances.size()).second) continue;
    bool is_hierarchy = assumption->assumption_kind() == Assumption::Kind::NotOverridden;
    std::string& description = descriptions[assumption];
    if (description.empty()) description = assumption->describe();
    record.reliances.push_back({assumption,
                                {code, offset},
                                description,
                                is_hierarchy ? describe_gain(assumption, record.inlining) : ""});
  }
  for (auto [assumption, code, offset] : dependencies) {
    const Reliance& reliance = record.reliances[reliances[assumption]];
    if (!reliance.gain.empty()) treatments[{code, offset}].hierarchy = &reliance;
  }
  std::vector<Site> path;  // the calls that lead to a decision
  for (const InliningDecision& decision : record.inlining) {
    treatments[decision.site].callees.push_back(&decision);
    path.resize(decision.depth - 1);
    FunctionCode* caller = decision.site.code;
    bool resumes =
        decision.callee->is_generator() && caller->is_builtin() && caller->name() == "next";
    if (resumes && !path.empty()) treatments[path.back()].generator = &decision;
    path.push_back(decision.site);
  }
  const jit::Graph& graph = compilation.graph;
  for (const jit::Block* block : graph.blocks) {
    for (const jit::Node* node : block->nodes) {
      if (!is_telling(node)) continue;
      add_node(treatments[{graph.functions[node->origin.function]->code, node->origin.offset}],
               node);
    }
  }
}

}  // namespace hunch::internal::inspect
