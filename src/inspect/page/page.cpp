#include "inspect/page/page.h"

#include <fmt/core.h>

#include <stdexcept>

#include "base/utf.h"
#include "bytecode/printer.h"
#include "inspect/disassembly.h"
#include "inspect/page/assets.h"
#include "inspect/page/page_index.h"
#include "inspect/page/syntax_outline.h"
#include "jit/compilation.h"
#include "syntax/source.h"

namespace hunch::internal::inspect {

namespace {

// For the trees, graphs and code of all functions, packed, the hottest first.
constexpr size_t most_detail_bytes = 64 << 20;
constexpr size_t most_listed = 5000;  // nodes of one tree, and instructions of one function

// graph.js expands this into what the viewer takes.
Json describe_graphs(const GraphHistory& history) {
  Json rows = Json::array();
  for (const GraphHistory::Row& row : history.rows()) {
    rows.push_back(Json::array({row.id, row.opcode, row.type, row.attribute}));
  }
  Json passes = Json::array();
  for (const GraphHistory::Pass& pass : history.passes()) {
    Json blocks = Json::array();
    for (const GraphHistory::Block& block : pass.blocks) {
      blocks.push_back(
          Json::array({block.id, block.loop_depth, block.attributes, block.predecessors,
                       block.successors, block.rows, block.lowered_rows}));
    }
    passes.push_back(Json::array({pass.name, pass.is_lowered, std::move(blocks)}));
  }
  return {{"rows", std::move(rows)}, {"passes", std::move(passes)}};
}

Json to_json(Spot spot) { return Json::array({spot.file->id, spot.line, spot.column}); }

Json describe_function(PageIndex& index, FunctionCode* code) {
  Json tree = Json::array();
  for (const OutlineEntry& entry : outline_syntax(code, most_listed)) {
    Json place = index.describe({code, entry.position});
    tree.push_back(Json::array({entry.depth, entry.kind, entry.detail, place}));
  }
  Json listing = Json::array();
  const bytecode::FunctionBytecode& function = *code->bytecode();
  for (uint32_t offset = 0; offset < function.code.size() && listing.size() < most_listed;
       offset = function.at(offset).next_offset()) {
    Json place = index.describe(Place::of_instruction(code, offset));
    listing.push_back(Json::array({offset, bytecode::print_instruction(function, offset), place}));
  }
  return {{"tree", std::move(tree)}, {"bytecode", std::move(listing)}, {"limit", most_listed}};
}

}  // namespace

PageWriter::PageWriter(Sources& sources) : sources_(sources) {
  if (assets::viewer_script.empty()) {
    throw std::runtime_error(
        "the page needs the iongraph-web viewer, which this build lacks: it could not be fetched "
        "with npm. Install npm, then configure and build again.");
  }
}

void PageWriter::on_pass(jit::Compilation& compilation, std::string_view name) {
  if (history_.passes().empty()) name_cells(compilation);
  history_.add_pass(name, compilation.graph);
}

void PageWriter::on_lowered(jit::Compilation& compilation, jit::Program& program,
                            bool is_allocated) {
  history_.add_lowered(program, is_allocated);
}

void PageWriter::on_finished(jit::Compilation& compilation, CompiledCode* code) {
  CompilationDetails& details = details_.emplace_back();
  details.graphs = packer_.pack(to_text(describe_graphs(std::exchange(history_, {}))));
  if (code == nullptr) return;
  Json assembly = Json::array();
  for (const AssemblyLine& line : disassemble(decoder_, sources_, compilation, *code).lines) {
    Json& row =
        assembly.emplace_back(Json::array({line.kind, line.offset, line.text, line.comment}));
    if (line.spots.empty()) continue;
    for (Spot spot : line.spots) row.push_back(to_json(spot));
    details.stretches.push_back({line.offset, line.spots});
  }
  details.assembly = packer_.pack(to_text(assembly));
}

std::string PageWriter::write(const Report& report) {
  std::string page = fmt::format("{}<style>\n{}\n{}</style>\n", assets::markup,
                                 assets::viewer_style, assets::style);
  // The browser unpacks each piece only when it is shown.
  auto add = [&](std::string_view kind, size_t number, const std::string& packed) {
    page +=
        fmt::format("<script type=\"text/plain\" id=\"{}-{}\">{}</script>\n", kind, number, packed);
  };
  PageIndex index(report, details_);

  // Machine code comes first, then each function's latest graphs, and last its earlier ones.
  size_t room = most_detail_bytes;
  auto add_if_room = [&](std::string_view kind, size_t number, const std::string& packed) {
    if (packed.empty() || packed.size() > room) return;
    room -= packed.size();
    add(kind, number, packed);
  };
  const std::vector<PageIndex::Function>& functions = index.functions();
  for (const PageIndex::Function& function : functions) {
    for (size_t number : function.compilations)
      add_if_room("code", number, details_[number].assembly);
  }
  for (size_t i = 0; i < functions.size(); i++) {
    add_if_room("function", i, packer_.pack(to_text(describe_function(index, functions[i].code))));
    const std::vector<size_t>& numbers = functions[i].compilations;
    if (!numbers.empty()) add_if_room("graphs", numbers.back(), details_[numbers.back()].graphs);
  }
  for (const auto& [code, time, numbers] : functions) {
    for (size_t i = 0; i + 1 < numbers.size(); i++) {
      add_if_room("graphs", numbers[i], details_[numbers[i]].graphs);
    }
  }
  add("index", 0, packer_.pack(to_text(index.to_json())));
  for (File* file : index.files()) {
    const syntax::Source* source = sources_.text_of(*file);
    if (source != nullptr)
      add("file", file->id, packer_.pack(to_text(utf16_to_utf8(source->text()))));
  }
  page += fmt::format("<script>\n{}</script>\n<script>\n{}</script>\n", assets::viewer_script,
                      assets::script);
  return page;
}

}  // namespace hunch::internal::inspect
