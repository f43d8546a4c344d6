#include "inspect/iongraph.h"

#include <fmt/format.h>

#include <unordered_map>
#include <utility>

#include "inspect/json.h"
#include "inspect/names.h"
#include "jit/compilation.h"

namespace hunch::internal::inspect {

namespace {

using Block = GraphHistory::Block;
using Row = GraphHistory::Row;
using Uses = std::unordered_map<uint32_t, std::vector<uint32_t>>;

// A dump has millions of instructions, too many to build a tree of JSON values for.
template <typename Items, typename Function>
std::string join(const Items& items, Function write) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : ",").append(write(item));
  return text;
}

std::string quote(std::string_view word) { return fmt::format("\"{}\"", word); }

// Ids are stable, so each `ptr` is the id plus one.
std::string write_block(const Block& block, const std::vector<Row>& rows, Uses& uses) {
  std::string instructions = join(block.rows, [&](uint32_t index) {
    const Row& row = rows[index];
    return fmt::format(R"({{"ptr":{},"id":{},"opcode":{},"attributes":[{}],"inputs":[{}],)"
                       R"("uses":[{}],"memInputs":[],"type":"{}"}})",
                       row.id + 1, row.id, to_text(row.opcode),
                       row.attribute.empty() ? "" : quote(row.attribute),
                       fmt::join(row.inputs, ","), fmt::join(uses[row.id], ","), row.type);
  });
  return fmt::format(R"({{"ptr":{},"id":{},"loopDepth":{},"attributes":[{}],"predecessors":[{}],)"
                     R"("successors":[{}],"instructions":[{}]}})",
                     block.id + 1, block.id, block.loop_depth, join(block.attributes, quote),
                     fmt::join(block.predecessors, ","), fmt::join(block.successors, ","),
                     instructions);
}

std::string write_lowered_block(const Block& block, const std::vector<Row>& rows) {
  std::string instructions = join(block.lowered_rows, [&](uint32_t index) {
    const Row& row = rows[index];
    return fmt::format(R"({{"ptr":{},"id":{},"mirPtr":null,"opcode":{},"defs":[]}})", row.id + 1,
                       row.id, to_text(row.opcode));
  });
  return fmt::format(R"({{"ptr":{},"id":{},"instructions":[{}]}})", block.id + 1, block.id,
                     instructions);
}

std::string write_graphs(const GraphHistory::Pass& pass, const std::vector<Row>& rows) {
  Uses uses;
  for (const Block& block : pass.blocks) {
    for (uint32_t index : block.rows) {
      for (uint32_t input : rows[index].inputs) uses[input].push_back(rows[index].id);
    }
  }
  auto write = [&](const Block& block) { return write_block(block, rows, uses); };
  auto write_lowered = [&](const Block& block) { return write_lowered_block(block, rows); };
  return fmt::format(R"("mir":{{"blocks":[{}]}},"lir":{{"blocks":[{}]}})", join(pass.blocks, write),
                     pass.is_lowered ? join(pass.blocks, write_lowered) : "");
}

}  // namespace

IongraphWriter::IongraphWriter(Runtime& runtime, std::string path)
    : Tool(runtime), file_(std::move(path)) {
  file_.write(R"({"version":1,"functions":[)");
}

void IongraphWriter::close() {
  remove_observer(runtime_, this);
  file_.write("\n]}\n");
  file_.close();
}

void IongraphWriter::on_pass(jit::Compilation& compilation, std::string_view name) {
  if (history_.passes().empty()) name_cells(compilation);
  history_.add_pass(name, compilation.graph);
}

void IongraphWriter::on_lowered(jit::Compilation& compilation, jit::Program& program,
                                bool is_allocated) {
  history_.add_lowered(program, is_allocated);
}

void IongraphWriter::on_finished(jit::Compilation& compilation, CompiledCode* code) {
  file_.write(fmt::format(R"({}{{"name":{},"passes":[)", std::exchange(separator_, ",\n"),
                          to_text(compilation_name(compilation))));
  std::string graphs;
  const char* separator = "\n";
  for (const GraphHistory::Pass& pass : history_.passes()) {
    if (!pass.blocks.empty()) graphs = write_graphs(pass, history_.rows());
    file_.write(
        fmt::format(R"({}{{"name":"{}",{}}})", std::exchange(separator, ",\n"), pass.name, graphs));
  }
  file_.write("]}");
  history_ = {};
}

}  // namespace hunch::internal::inspect
