#include "inspect/cpu_profile.h"

#include <map>

#include "inspect/json.h"
#include "inspect/names.h"
#include "syntax/source.h"

namespace hunch::internal::inspect {

namespace {

int64_t microseconds(std::chrono::nanoseconds time) {
  return std::chrono::duration_cast<std::chrono::microseconds>(time).count();
}

// The format has a node for each path of functions, where the sampler has one for each path of
// instructions. Its ids start at one.
class CallTree {
 public:
  explicit CallTree(const Sampler& sampler) : sampled_(sampler.nodes()), indices_({0}) {
    for (const Sampler::Node& node : std::span(sampled_).subspan(1)) {
      indices_.push_back(callee_of(indices_[node.caller], {node.frame.code, {}}));
    }
  }

  // Returns the id of the sample's node.
  uint32_t count(const Sampler::Sample& sample) {
    uint32_t index = indices_[sample.node];
    if (sample.chore == Chore::Collecting) {
      index = callee_of(0, {nullptr, "(garbage collector)"});
    } else if (sample.chore == Chore::Compiling) {
      index = callee_of(0, {nullptr, "(compiler)"});
    } else if (sample.node == Sampler::root) {
      index = callee_of(0, {nullptr, "(program)"});
    } else if (StackFrame frame = sampled_[sample.node].frame; !frame.code->is_builtin()) {
      nodes_[index].hits_by_line[Place::of_instruction(frame.code, frame.offset).line()]++;
    }
    nodes_[index].hits++;
    return index + 1;
  }

  Json to_json() {
    Json list = Json::array();
    for (const Node& node : nodes_) {
      Json json = {
          {"id", list.size() + 1}, {"callFrame", describe(node.callee)}, {"hitCount", node.hits}};
      for (const auto& [callee, index] : node.callees) json["children"].push_back(index + 1);
      for (auto [line, hits] : node.hits_by_line) {
        json["positionTicks"].push_back({{"line", line}, {"ticks", hits}});
      }
      list.push_back(std::move(json));
    }
    return list;
  }

 private:
  using Callee = std::pair<FunctionCode*, std::string_view>;  // or else the name of some other work
  struct Node {
    Callee callee;
    uint32_t hits = 0;
    std::map<Callee, uint32_t> callees;
    std::map<uint32_t, uint32_t> hits_by_line;
  };

  uint32_t callee_of(uint32_t caller, Callee callee) {
    uint32_t index = nodes_[caller].callees.try_emplace(callee, nodes_.size()).first->second;
    if (index == nodes_.size()) nodes_.push_back({callee});
    return index;
  }

  // Lines and columns count from zero here, though not in `positionTicks`.
  Json describe(Callee callee) {
    auto [code, label] = callee;
    Json json = {{"functionName", code != nullptr ? code->name() : std::string(label)},
                 {"scriptId", "0"},
                 {"url", ""},
                 {"lineNumber", -1},
                 {"columnNumber", -1}};
    if (code == nullptr || code->is_builtin()) return json;
    const syntax::Source& source = code->source();
    syntax::Location location = source.locate(code->source_start());
    size_t id = script_ids_.try_emplace(&source, script_ids_.size() + 1).first->second;
    json["scriptId"] = std::to_string(id);
    json["url"] = source.name();
    json["lineNumber"] = location.line - 1;
    json["columnNumber"] = location.column - 1;
    return json;
  }

  const std::vector<Sampler::Node>& sampled_;
  std::vector<uint32_t> indices_;  // of the node for each of those
  std::vector<Node> nodes_ = {{{nullptr, "(root)"}}};
  std::map<const syntax::Source*, size_t> script_ids_;
};

}  // namespace

CpuProfileWriter::CpuProfileWriter(Runtime& runtime, std::string path)
    : file_(std::move(path)), sampler_(runtime) {
  sampler_.start();
}

void CpuProfileWriter::close() {
  sampler_.stop();
  int64_t start = microseconds(start_.time_since_epoch());
  int64_t end = microseconds(std::chrono::steady_clock::now().time_since_epoch());
  CallTree tree(sampler_);
  std::vector<uint32_t> ids;
  std::vector<int64_t> deltas;
  int64_t previous = start;
  for (const Sampler::Sample& sample : sampler_.samples()) {
    ids.push_back(tree.count(sample));
    deltas.push_back(microseconds(sample.time) - previous);
    previous += deltas.back();
  }
  file_.write(to_text({{"nodes", tree.to_json()},
                       {"startTime", start},
                       {"endTime", end},
                       {"samples", ids},
                       {"timeDeltas", deltas}}));
  file_.close();
}

}  // namespace hunch::internal::inspect
