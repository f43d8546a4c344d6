#include "inspect/page/page.h"

#include <fmt/core.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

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

// For the trees, graphs and code of all functions, the hottest first.
constexpr size_t most_detail_bytes = 32 << 20;
constexpr size_t most_listed = 5000;  // nodes of one tree, and instructions of one function

// page.js expands this into what the viewer takes.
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

Json describe_function(FunctionCode* code) {
  Json tree = Json::array();
  for (const OutlineEntry& entry : outline_syntax(code, most_listed)) {
    uint32_t line = Place{code, entry.position}.line();
    tree.push_back(Json::array({entry.depth, entry.kind, entry.detail, line}));
  }
  Json listing = Json::array();
  const bytecode::FunctionBytecode& function = *code->bytecode();
  for (uint32_t offset = 0; offset < function.code.size() && listing.size() < most_listed;
       offset = function.at(offset).next_offset()) {
    uint32_t line = Place::of_instruction(code, offset).line();
    listing.push_back(Json::array({offset, bytecode::print_instruction(function, offset), line}));
  }
  return {{"tree", std::move(tree)}, {"bytecode", std::move(listing)}, {"limit", most_listed}};
}

}  // namespace

PageWriter::PageWriter(const std::string& path) : details_(std::tmpfile(), std::fclose) {
  if (!details_)
    throw std::system_error(errno, std::generic_category(), "cannot make a temporary file");
  if (assets::viewer_script.empty()) {
    throw std::runtime_error(
        "--html needs the iongraph-web viewer, which this build lacks: it could not be fetched "
        "with npm. Install npm, then configure and build again.");
  }
  file_.emplace(path);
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
  Json details = describe_graphs(std::exchange(history_, {}));
  Json& assembly = details["assembly"] = Json::array();
  if (code != nullptr) {
    for (const AssemblyLine& line : disassemble(decoder_, compilation, *code).lines) {
      assembly.push_back(Json::array({line.kind, line.offset, line.text, line.comment}));
    }
  }
  std::string text = to_text(details);
  extents_.push_back({std::ftell(details_.get()), text.size()});
  if (std::fwrite(text.data(), text.size(), 1, details_.get()) != 1) extents_.back().size = 0;
}

std::string PageWriter::read_details(size_t compilation) {
  auto [start, size] = extents_[compilation];
  std::string text(size, ' ');
  bool was_read = std::fseek(details_.get(), start, SEEK_SET) == 0 &&
                  std::fread(text.data(), size, 1, details_.get()) == 1;
  return was_read ? text : "";
}

// The browser parses each piece only when it is shown. Without a "<", none can end its element.
void PageWriter::write_data(std::string_view id, std::string_view json) {
  file_->write(fmt::format(R"(<script type="application/json" id="{}">)", id));
  for (size_t end; (end = json.find('<')) != json.npos; json.remove_prefix(end + 1)) {
    file_->write(json.substr(0, end));
    file_->write("\\u003c");
  }
  file_->write(json);
  file_->write("</script>\n");
}

void PageWriter::write(const Report& report) {
  file_->write(assets::markup);
  file_->write(fmt::format("<style>\n{}\n{}</style>\n", assets::viewer_style, assets::style));
  PageIndex index(report);
  write_data("index", to_text(index.to_json()));
  for (size_t i = 0; i < index.files().size(); i++) {
    write_data(fmt::format("file-{}", i), to_text(utf16_to_utf8(index.files()[i]->text())));
  }

  size_t room = most_detail_bytes;
  auto write_if_room = [&](const char* kind, size_t number, const std::string& json) {
    if (json.empty() || json.size() > room) return;
    room -= json.size();
    write_data(fmt::format("{}-{}", kind, number), json);
  };
  for (size_t i = 0; i < index.functions().size() && room > most_detail_bytes / 100; i++) {
    const PageIndex::Function& function = index.functions()[i];
    write_if_room("function", i, to_text(describe_function(function.code)));
    for (size_t compilation : function.compilations) {
      write_if_room("compilation", compilation, read_details(compilation));
    }
  }
  file_->write(fmt::format("<script>\n{}</script>\n<script>\n{}</script>\n", assets::viewer_script,
                           assets::script));
  file_->close();
}

}  // namespace hunch::internal::inspect
