#include "inspect/cpu_profile.h"

#include <map>

#include "inspect/json.h"

namespace hunch::internal::inspect {

namespace {

int64_t microseconds(std::chrono::nanoseconds time) {
  return std::chrono::duration_cast<std::chrono::microseconds>(time).count();
}

// The format has a node for each path of functions, where the sampler has one for each path of
// instructions. Its ids start at one.
class CallTree {
 public:
  CallTree(const Sampler& sampler, Sources& sources)
      : sources_(sources), sampled_(sampler.nodes()), indices_({0}) {
    for (const Sampler::Node& node : std::span(sampled_).subspan(1)) {
      indices_.push_back(callee_of(indices_[node.caller], {node.frame.code, {}}));
    }
  }

  // Counts the sample so many times, and returns the id of its node.
  uint32_t count(const Sampler::Sample& sample, uint32_t times) {
    uint32_t index = indices_[sample.node];
    if (sample.chore == Chore::Collecting) {
      index = callee_of(0, {nullptr, "(garbage collector)"});
    } else if (sample.chore == Chore::Compiling || sample.chore == Chore::Observing) {
      index = callee_of(0, {nullptr, "(compiler)"});
    } else if (sample.node == Sampler::root) {
      index = callee_of(0, {nullptr, sample.is_waiting ? "(idle)" : "(program)"});
    } else if (StackFrame frame = sampled_[sample.node].frame; !frame.code->is_builtin()) {
      Spot spot = sources_.locate(Place::of_instruction(frame.code, frame.offset));
      // The top level of a bundle is made of many files, and a node can name only one.
      if (spot.file == sources_.locate(Place::of_function(frame.code)).file) {
        nodes_[index].hits_by_line[spot.line] += times;
      }
    }
    nodes_[index].hits += times;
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
    Spot spot = sources_.locate(Place::of_function(code));
    if (!code->name().empty()) json["functionName"] = sources_.name_of(code);
    json["scriptId"] = std::to_string(spot.file->id + 1);
    json["url"] = spot.file->path;
    json["lineNumber"] = spot.line - 1;
    json["columnNumber"] = spot.column - 1;
    return json;
  }

  Sources& sources_;
  const std::vector<Sampler::Node>& sampled_;
  std::vector<uint32_t> indices_;  // of the node for each of those
  std::vector<Node> nodes_ = {{{nullptr, "(root)"}}};
};

}  // namespace

// Viewers take every hit for the same time, and a sample for the time up to the next. So one that
// stands for a long time, such as a wait, is written many times.
std::string format_cpu_profile(const Sampler& sampler, Sources& sources) {
  const std::vector<Sampler::Sample>& samples = sampler.samples();
  CallTree tree(sampler, sources);
  std::vector<uint32_t> ids;
  std::vector<int64_t> deltas;
  int64_t start = samples.empty() ? 0 : microseconds(samples[0].time - samples[0].weight);
  int64_t previous = start;
  for (const Sampler::Sample& sample : samples) {
    auto times = std::max<int64_t>(1, sample.weight / Sampler::usual_interval);
    uint32_t id = tree.count(sample, times);
    for (int64_t left = times; left > 0; left--) {
      int64_t time = std::max(previous, microseconds(sample.time - sample.weight * left / times));
      ids.push_back(id);
      deltas.push_back(time - std::exchange(previous, time));
    }
  }
  return to_text({{"nodes", tree.to_json()},
                  {"startTime", start},
                  {"endTime", samples.empty() ? 0 : microseconds(samples.back().time)},
                  {"samples", ids},
                  {"timeDeltas", deltas}});
}

}  // namespace hunch::internal::inspect
