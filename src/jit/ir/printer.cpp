#include "jit/ir/printer.h"

#include <fmt/core.h>

#include <algorithm>

namespace hunch::internal::jit {

namespace {

template <typename Enum>
const char* name_in(std::initializer_list<std::pair<Enum, const char*>> names, Enum value) {
  auto found = std::ranges::find(names, value, &std::pair<Enum, const char*>::first);
  HUNCH_CHECK(found != names.end());
  return found->second;
}

const char* name_of(Comparison comparison) {
  using enum Comparison;
  return name_in({{Equal, "=="},
                  {Less, "<"},
                  {LessEqual, "<="},
                  {Below, "unsigned <"},
                  {BelowEqual, "unsigned <="}},
                 comparison);
}

const char* name_of(Tag tag) {
  using enum Tag;
  return name_in({{Int32, "int32"},
                  {Number, "number"},
                  {Boolean, "boolean"},
                  {Nullish, "nullish"},
                  {Cell, "cell"}},
                 tag);
}

const char* name_of(Rounding rounding) {
  using enum Rounding;
  return name_in({{Down, "down"},
                  {Up, "up"},
                  {TowardZero, "toward zero"},
                  {HalfUp, "half up"},
                  {HalfEven, "half even"},
                  {ToFloat32, "to float32"}},
                 rounding);
}

// The kinds have no names of their own here, so this gives those of the ranges that tests use most.
std::string describe_kinds(KindTest test) {
  constexpr std::pair<KindRange, const char*> ranges[] = {{object_kinds, "object"},
                                                          {callable_kinds, "callable"},
                                                          {typed_array_kinds, "typed array"},
                                                          {exotic_kinds, "exotic"},
                                                          {proxy_kinds, "proxy"},
                                                          {CellKind::String, "string"},
                                                          {CellKind::Array, "array"},
                                                          {CellKind::Function, "function"}};
  for (auto [kinds, name] : ranges) {
    if (kinds.first == test.first && kinds.last == test.last) return name;
  }
  return fmt::format("{}..{}", static_cast<int>(test.first), static_cast<int>(test.last));
}

std::string describe_cell(const Graph& graph, uint32_t reference) {
  auto name = graph.cell_names.find(reference);
  return name != graph.cell_names.end() && !name->second.empty() ? name->second
                                                                 : fmt::format("@{:x}", reference);
}

}  // namespace

std::string describe_constant(const Graph& graph, const Node* node) {
  switch (node->representation) {
    case Representation::Int32:
      return fmt::format("{}", node->int32());
    case Representation::Float64:
      return fmt::format("{:#}", node->float64());
    case Representation::Boolean:
      return node->payload_bits != 0 ? "true" : "false";
    case Representation::Tagged:
      break;
    default:
      return fmt::format("{:#x}", node->payload_bits);
  }
  Value value = node->value();
  if (value.bits() == 0) return "<exception>";
  if (value.is_cell())
    return fmt::format("<{}>", describe_cell(graph, static_cast<uint32_t>(value.bits())));
  if (value.is_number()) return fmt::format("<{}>", value.as_number());
  if (value.is_boolean()) return value.is_true() ? "<true>" : "<false>";
  return value.is_hole() ? "<hole>" : value.is_null() ? "<null>" : "<undefined>";
}

std::string describe_payload(const Graph& graph, const Node* node) {
  switch (node->info().payload) {
    case Payload::None:
    case Payload::Bits:
    case Payload::SwitchCases:
    case Payload::ObjectFields:
      return "";
    case Payload::Index:
      return fmt::format("{}", node->payload<uint32_t>());
    case Payload::Comparison:
      return name_of(node->payload<Comparison>());
    case Payload::Tag:
      return name_of(node->payload<Tag>());
    case Payload::KindTest:
      return describe_kinds(node->payload<KindTest>());
    case Payload::ShapeTest:
      return describe_cell(graph, node->payload<ShapeTest>().shape) +
             (node->payload<ShapeTest>().is_stable ? ", stable" : "");
    case Payload::KnownCell:
      return node->payload<KnownCell>() == KnownCell::Yes ? "of a cell" : "";
    case Payload::GuardInfo:
      return fmt::format("{}{}", node->payload<GuardInfo>().expected ? "" : "not; ",
                         describe(node->payload<GuardInfo>().reason));
    case Payload::MemoryAccess: {
      auto access = node->payload<MemoryAccess>();
      return fmt::format("{} +{}{}{}", info_of(access.type).name, access.offset,
                         (access.flags & MemoryAccess::BigEndian) != 0 ? ", big-endian" : "",
                         (access.flags & MemoryAccess::NeedsBarrier) != 0 ? ", barrier" : "");
    }
    case Payload::Transition:
      return describe_cell(graph, node->payload<Transition>().to);
    case Payload::Allocation:
      return fmt::format("{} bytes", node->pointed_payload<Allocation>().size);
    case Payload::Rounding:
      return name_of(node->payload<Rounding>());
    case Payload::NegativeZero:
      return node->payload<NegativeZero>() == NegativeZero::Ignore ? "-0 is 0" : "";
    case Payload::Claim:
      return std::string(info_of(node->pointed_payload<Claim>().op).name);
    case Payload::CallTarget: {
      const auto& target = node->pointed_payload<CallTarget>();
      return target.is_self        ? "self"
             : target.code         ? "direct"
             : target.native_entry ? "native"
                                   : "unknown";
    }
    case Payload::Helper:
      return node->pointed_payload<Helper>().name;
    case Payload::ResumePoint: {
      const auto& point = node->pointed_payload<ResumePoint>();
      return fmt::format("function {} at {}", point.function->index, point.offset);
    }
  }
  HUNCH_UNREACHABLE();
}

std::string describe_type(const Node* node) {
  if (node->representation == Representation::Tagged) return node->type().describe();
  if (node->representation == Representation::None) return node->has_trait(State) ? "state" : "";
  using enum Representation;
  return name_in({{Int32, "int32"}, {Float64, "float64"}, {Boolean, "boolean"}, {Word, "word"}},
                 node->representation);
}

std::string describe(const Graph& graph, const Node* node) {
  std::string text(node->info().name);
  if (std::string payload = describe_payload(graph, node); !payload.empty())
    text += "[" + payload + "]";
  for (const Node* input : node->inputs) {
    text += input->is_constant() ? " " + describe_constant(graph, input)
                                 : fmt::format(" v{}", input->id);
  }
  if (node->state != nullptr) text += fmt::format(" (v{})", node->state->id);
  return text;
}

static std::string describe_line(const Graph& graph, const Node* node) {
  std::string type = describe_type(node);
  if (type.empty()) return "    " + describe(graph, node);
  return fmt::format("    v{} = {} : {}", node->id, describe(graph, node), type);
}

std::string print(const Graph& graph) {
  std::string text;
  for (const Block* block : graph.blocks) {
    text += fmt::format("  b{}", block->id);
    if (block->loop != nullptr) text += fmt::format(" (loop b{})", block->loop->header->id);
    if (block->is_cold) text += " (cold)";
    if (!block->predecessors.empty()) text += " <-";
    for (const Block* predecessor : block->predecessors)
      text += fmt::format(" b{}", predecessor->id);
    for (const Node* phi : block->phis) text += "\n" + describe_line(graph, phi);
    for (const Node* node : block->nodes) text += "\n" + describe_line(graph, node);
    if (!block->successors.empty()) text += " ->";
    for (const Block* successor : block->successors) text += fmt::format(" b{}", successor->id);
    text += "\n";
  }
  return text;
}

}  // namespace hunch::internal::jit
