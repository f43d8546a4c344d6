// A compilation's graph after each pass, in the terms of the Iongraph viewer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hunch::internal::jit {
class Graph;
class Node;
struct Program;
}  // namespace hunch::internal::jit

namespace hunch::internal::inspect {

// Most instructions come through most passes unchanged, so passes share their rows.
class GraphHistory {
 public:
  struct Row {
    uint32_t id;  // a node's, which it keeps for life
    std::string opcode;
    std::string type;
    std::string_view attribute;  // may be empty
    std::vector<uint32_t> inputs;
    bool operator==(const Row&) const = default;
  };
  struct Block {
    uint32_t id;
    uint32_t loop_depth;
    std::vector<std::string_view> attributes;
    std::vector<uint32_t> predecessors;
    std::vector<uint32_t> successors;
    std::vector<uint32_t> rows;
    std::vector<uint32_t> lowered_rows;
    bool operator==(const Block&) const = default;
  };
  struct Pass {
    std::string name;
    bool is_lowered = false;
    std::vector<Block> blocks;  // empty if it changed nothing
  };

  void add_pass(std::string_view name, const jit::Graph& graph);
  // For `CompilerObserver::on_lowered`.
  void add_lowered(jit::Program& program, bool is_allocated);

  const std::vector<Row>& rows() const { return rows_; }
  const std::vector<Pass>& passes() const { return passes_; }

 private:
  std::vector<Block> describe_blocks(const jit::Graph& graph);
  uint32_t add_row(const jit::Graph& graph, const jit::Node* node);
  void finish_pass(Pass pass);

  std::vector<Row> rows_;
  std::vector<Pass> passes_;
  std::vector<uint32_t> latest_rows_;  // by node id, plus one
  size_t last_change_ = 0;
};

}  // namespace hunch::internal::inspect
