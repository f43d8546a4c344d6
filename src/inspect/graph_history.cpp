#include "inspect/graph_history.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "jit/backend/program.h"
#include "jit/ir/printer.h"

namespace hunch::internal::inspect {

namespace {

using jit::Location;
using jit::Node;
using Row = GraphHistory::Row;

// The viewer takes "#12" for a link, wherever it is.
std::string without_links(std::string text) {
  for (size_t at = text.find('#'); at != text.npos; at = text.find('#', at + 1)) {
    if (text[at + 1] >= '0' && text[at + 1] <= '9') text.replace(at, 1, "＃");
  }
  return text;
}

std::string name_with_payload(const jit::Graph& graph, const Node* node) {
  std::string payload = without_links(describe_payload(graph, node));
  if (node->op == jit::Op::Call || node->op == jit::Op::CallHelper || payload.empty()) {
    return fmt::format("{}{}{}", node->info().name, payload.empty() ? "" : " ", payload);
  }
  return fmt::format("{}[{}]", node->info().name, payload);
}

std::string_view attribute_of(const Node* node) {
  if (node->has_trait(jit::State)) return "RecoveredOnBailout";
  if (node->has_trait(jit::MayDeoptimize)) return "Guard";
  return node->has_trait(jit::Required | jit::Unique) ? "" : "Movable";
}

// The viewer wants a block of its own on the back edge of a loop that has only one.
void split_self_loop(std::vector<GraphHistory::Block>& blocks) {
  constexpr uint32_t unused_ids = 1'000'000'000;
  GraphHistory::Block& header = blocks.back();
  GraphHistory::Block edge = {unused_ids + header.id, header.loop_depth, {"backedge"}};
  edge.predecessors = edge.successors = {header.id};
  header.predecessors[1] = header.successors[0] = edge.id;
  blocks.push_back(std::move(edge));
}

// Writes the instructions of the back end, with variables or with the locations that they got.
class LoweredWriter {
 public:
  LoweredWriter(jit::Program& program, bool is_allocated, std::vector<Row>& rows)
      : program_(program),
        is_allocated_(is_allocated),
        rows_(rows),
        next_id_(program.graph.node_count()),
        is_id_taken_(next_id_),
        nodes_(program.variables.size()) {
    for (uint32_t id = 0; id < program.variable_of_node.size(); id++) {
      uint32_t& node = nodes_[program.variable_of_node[id]];
      if (node == 0) node = id;
    }
  }

  std::vector<uint32_t> write(const jit::LoweredBlock& block) {
    for (const jit::Phi& phi : block.phis) {
      add(nodes_[phi.variable], fmt::format("{} = {}", name(phi.variable, phi.location),
                                            phi.inputs.empty() ? "Parameter" : "Phi"));
    }
    for (const jit::Instruction& instruction : block.instructions) {
      add_moves(instruction.moves_before);
      if (&instruction == &block.instructions.back()) add_moves(block.final_moves);
      add(instruction.node->id, describe(instruction));
    }
    return std::exchange(written_, {});
  }

 private:
  void add(uint32_t id, std::string text) {
    if (id >= is_id_taken_.size() || is_id_taken_[id]) {
      id = next_id_++;
    } else {
      is_id_taken_[id] = true;
    }
    written_.push_back(rows_.size());
    rows_.push_back({id, std::move(text)});
  }

  void add_moves(std::span<const jit::Move> moves) {
    for (const jit::Move& move : moves) {
      std::string to = name(move.to);
      std::string from = name(move.from);
      if (to != from) add(UINT32_MAX, fmt::format("{} = Move <- {}", to, from));
    }
  }

  std::string describe(const jit::Instruction& instruction) {
    std::string text = name_with_payload(program_.graph, instruction.node);
    if (instruction.output != jit::no_variable) {
      Location output = Location::in_register(instruction.output_register);
      text = name(instruction.output, output) + " = " + text;
    }
    const jit::FusedTest& test = instruction.test;
    if (test.node != nullptr && test.node != instruction.node) {
      text +=
          (test.is_negated ? " unless " : " if ") + name_with_payload(program_.graph, test.node);
    }
    const char* separator = " <- ";
    for (const jit::Use& use : instruction.uses) text += std::exchange(separator, ", ") + name(use);
    return text;
  }

  std::string name(const jit::Use& use) {
    bool has_variable = use.variable != jit::no_variable;
    if (use.policy < jit::Use::Policy::Memory) {
      return has_variable ? name(use.variable, use.location) : name(use.location);
    }
    std::string base = has_variable ? name(use.variable, use.location) : "heap";
    return fmt::format("[{}{:+}]", base, use.displacement);
  }

  std::string name(jit::VariableId id, Location location) {
    if (is_allocated_) return name(location);
    const jit::Variable& variable = program_.variables[id];
    return variable.is_constant ? name(variable.home(id)) : fmt::format("v{}", nodes_[id]);
  }

  std::string name(Location location) {
    if (location.kind == Location::Kind::Slot && !program_.web_of(location.value).needs_slot) {
      return "nowhere";
    }
    location = program_.resolve(location);
    if (location.is_constant()) return fmt::format("{:#x}", static_cast<uint64_t>(location.value));
    if (!location.is_register())
      return fmt::format("[{}+{}]", name_of(stack_pointer), location.value);
    jit::RegisterIndex index = location.index();
    if (index == jit::no_register) return "nowhere";
    Operand held = jit::register_at(index);
    return held.is_register() ? name_of(held.as_register()) : name_of(held.as_float_register());
  }

  jit::Program& program_;
  bool is_allocated_;
  std::vector<Row>& rows_;
  uint32_t next_id_;
  std::vector<bool> is_id_taken_;
  std::vector<uint32_t> nodes_;  // by variable
  std::vector<uint32_t> written_;
};

}  // namespace

uint32_t GraphHistory::add_row(const jit::Graph& graph, const Node* node) {
  Row row = {node->id, name_with_payload(graph, node), describe_type(node), attribute_of(node)};
  if (row.type.empty()) row.type = "None";
  const char* separator = " <- ";
  auto add_input = [&](const Node* input) {
    row.opcode += std::exchange(separator, ", ");
    // A constant is in no block, so there is nothing to link to.
    if (input->is_constant()) {
      row.opcode += without_links(describe_constant(graph, input));
      return;
    }
    row.opcode += fmt::format("{}#{}", input->has_trait(jit::State) ? "state" : "v", input->id);
    row.inputs.push_back(input->id);
  };
  for (const Node* input : node->inputs) add_input(input);
  if (node->state != nullptr) add_input(node->state);

  uint32_t& latest = latest_rows_[node->id];
  if (latest == 0 || rows_[latest - 1] != row) {
    rows_.push_back(std::move(row));
    latest = rows_.size();
  }
  return latest - 1;
}

std::vector<GraphHistory::Block> GraphHistory::describe_blocks(const jit::Graph& graph) {
  latest_rows_.resize(graph.node_count());
  std::vector<Block> blocks;
  for (const jit::Block* source : graph.blocks) {
    Block& block = blocks.emplace_back(Block{source->id, source->loop_depth()});
    for (const jit::Block* other : source->predecessors) block.predecessors.push_back(other->id);
    for (const jit::Block* other : source->successors) block.successors.push_back(other->id);
    for (const Node* phi : source->phis) block.rows.push_back(add_row(graph, phi));
    for (const Node* node : source->nodes) block.rows.push_back(add_row(graph, node));

    bool is_back_edge = source->loop != nullptr && source->loop->header->predecessors[1] == source;
    if (source->is_cold) block.attributes.emplace_back("cold");
    if (graph.is_loop_entry && source->order == 0 && block.successors.size() == 1) {
      block.attributes.emplace_back("osr");
    }
    if (source->is_loop_header()) {
      block.attributes.emplace_back("loopheader");
      if (is_back_edge) split_self_loop(blocks);
    } else if (is_back_edge) {
      block.attributes.emplace_back("backedge");
    }
  }
  return blocks;
}

void GraphHistory::finish_pass(Pass pass) {
  if (!passes_.empty() && passes_[last_change_].blocks == pass.blocks) {
    pass.blocks.clear();
  } else {
    last_change_ = passes_.size();
  }
  passes_.push_back(std::move(pass));
}

void GraphHistory::add_pass(std::string_view name, const jit::Graph& graph) {
  finish_pass({std::string(name), false, describe_blocks(graph)});
}

void GraphHistory::add_lowered(jit::Program& program, bool is_allocated) {
  std::vector<Block> blocks = describe_blocks(program.graph);
  LoweredWriter writer(program, is_allocated, rows_);
  auto lowered = program.blocks.begin();
  for (Block& block : blocks) {
    if (!block.rows.empty()) block.lowered_rows = writer.write(*lowered++);
  }
  finish_pass({is_allocated ? "register-allocation" : "lowering", true, std::move(blocks)});
}

}  // namespace hunch::internal::inspect
