#include "inspect/explain/work_meter.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/utf.h"
#include "bytecode/runtime_functions.h"
#include "heap/collector.h"
#include "interpreter/stack.h"
#include "runtime/frames/stack_walk.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/functions/native_function.h"
#include "runtime/objects/regexp.h"

namespace hunch::internal::inspect {

namespace {

using bytecode::Op;
using bytecode::Source;

Value read(Frame* frame, Source source) {
  return source >= 0 ? frame->registers()[source] : frame->code->constant(~source);
}

// The callee as it is written, if that is a plain name or one such as "fs.readFileSync".
std::string written_callee(Site site) {
  constexpr size_t longest = 40;
  bytecode::SourcePosition position = site.code->bytecode()->position_of(site.offset);
  std::u16string_view text =
      site.code->source().slice(position.subject_start, position.subject_end);
  bool is_plain = text.size() <= longest && text.find_first_of(u" \t\r\n([`") == text.npos;
  return is_plain ? utf16_to_utf8(text) : "";
}

}  // namespace

WorkMeter::WorkMeter(Runtime& runtime, Sources& sources, KnownFunctions& functions)
    : Tool(runtime),
      sources_(sources),
      functions_(functions),
      bytes_before_(Collector::total_allocated_bytes(runtime.heap)) {
  runtime.service<interpreter::Stack>().prober = this;
}

WorkMeter::~WorkMeter() {
  runtime_.service<interpreter::Stack>().prober = nullptr;
  discard_all_code("profiling ended");
}

uint64_t WorkMeter::allocated_bytes() const {
  return Collector::total_allocated_bytes(runtime_.heap) - bytes_before_;
}

WorkMeter::Recent& WorkMeter::recent_at(const uint16_t* instruction) {
  return recent_[reinterpret_cast<uintptr_t>(instruction) / sizeof(uint16_t) % recent_.size()];
}

// It, and its script, may lie where one that has died did.
void WorkMeter::on_first_run(FunctionCode* code) {
  unprobed_script = last_bundle_ = nullptr;
  size_t count = std::min(code->bytecode()->code.size(), recent_.size());
  for (size_t i = 0; i < count; i++) {
    Recent& recent = recent_at(code->first_instruction + i);
    if (recent.code == code) recent = {};
  }
}

// Most calls are, and so stay with one owner. A large program has too many for `recent_`.
bool WorkMeter::is_call_within_script(Frame* frame) {
  bytecode::Instruction instruction(frame->code->first_instruction, frame->offset());
  if (!is_call(instruction.op())) return false;
  auto* callee = read(frame, instruction.source(1)).as_if<Function>();
  const Script* script = frame->code->script();
  if (callee == nullptr || callee->code->script() != script) return false;
  if (script != last_bundle_) {
    (sources_.is_bundle(frame->code) ? last_bundle_ : unprobed_script) = script;
  }
  return script == unprobed_script;
}

Operation* WorkMeter::operation_at(Frame* frame) {
  // The sampler has not heard of one that first ran before it began.
  functions_.add(frame->code);
  if (!is_in_program(frame->code)) return nullptr;
  Site site = {functions_.first_copy(frame->code), frame->offset()};
  auto [entry, is_new] = by_site_.try_emplace(site);
  if (is_new) entry->second = make_operation(frame, site);
  return entry->second;
}

void WorkMeter::on_instruction(Frame* frame) {
  if (is_call_within_script(frame)) return;
  Recent& recent = recent_at(frame->pc);
  if (recent.instruction != frame->pc || recent.code != frame->code) {
    recent = {frame->pc, frame->code, operation_at(frame)};
  }
  Operation* operation = recent.operation;
  if (operation == nullptr) return;
  if (operation->work == Work::Awaiting || operation->is_in_library) {
    if (suspending_.contains(operation)) suspension_ = operation->site;
  }
  if (--operation->countdown != 0) return;
  Probe::Values values;
  for (size_t i = 0; i < values.size(); i++) {
    if (operation->operands[i]) values[i].value = read(frame, *operation->operands[i]);
  }
  operation->look(values);
}

Operation* WorkMeter::make_operation(Frame* frame, Site site) {
  bytecode::Instruction instruction = site.code->bytecode()->at(site.offset);
  Operation* operation = instruction.op() == Op::CallRuntime ? make_runtime_call(site, instruction)
                         : instruction.op() == Op::Throw
                             ? &operations_.emplace_back(site, Work::Throwing, "`throw`")
                             : make_call(frame, site, instruction);
  if (operation != nullptr) operation->takes_lengths = !operation->measures_deeply();
  bool suspends = operation != nullptr && (operation->work == Work::Awaiting ||
                                           (operation->is_in_library && operation->takes_callback));
  if (suspends && sources_.owner_of(site.place()) == Owner::User) suspending_.insert(operation);
  return operation;
}

Operation* WorkMeter::make_runtime_call(Site site, bytecode::Instruction instruction) {
  auto make = [&](Work work, const char* name, std::optional<size_t> input = {}) {
    Operation* operation = &operations_.emplace_back(site, work, name);
    if (input) operation->operands[Operation::First] = instruction.list()[*input];
    return operation;
  };
  switch (static_cast<bytecode::RuntimeFunction>(instruction.operand(1))) {
    using enum bytecode::RuntimeFunction;
    case AppendSpread:
    case CopyProperties:
      return make(Work::Copying, "this spread", 1);
    case AppendRemaining:
      return make(Work::Copying, "this rest element");
    case ForInStart:
      return make(Work::ListingKeys, "this `for`-`in` loop", 0);
    case DirectEval:
      return make(Work::Evaluating, "`eval`", 3);
    case DeleteProperty:
      return make(Work::Deleting, "`delete`");
    case Await:
      return make(Work::Awaiting, "`await`");
    default:
      return nullptr;
  }
}

Operation* WorkMeter::make_call(Frame* frame, Site site, bytecode::Instruction instruction) {
  Value callee = read(frame, instruction.source(1));
  std::vector<std::optional<Source>> sources = {instruction.source(2)};
  if (is_construction(instruction.op())) sources[0].reset();
  if (instruction.info().has_list) {
    sources.insert(sources.end(), instruction.list().begin(), instruction.list().end());
  } else if (instruction.op() != Op::ConstructForwarding) {
    sources.emplace_back(instruction.source(3));
  }
  auto* native = callee.as_if<NativeFunction>();
  if (native != nullptr && native->id() == BuiltinId::FunctionCall && sources[0]) {
    callee = read(frame, *sources[0]);
    native = callee.as_if<NativeFunction>();
    sources.erase(sources.begin());
  }

  auto* function = callee.as_if<Function>();
  if (native == nullptr && function == nullptr) return nullptr;
  std::string name = native != nullptr ? native->initial_name() : function->code->name();
  Work work = work_of_builtin(callee.as<Callable>(), name);
  bool takes_range = work == Work::Copying && name == "slice";
  bool is_builtin = native != nullptr || function->code->is_builtin();
  if (is_builtin) {
    // Only a built-in is given a long list through `apply`.
    bool has_list = native != nullptr && native->id() == BuiltinId::FunctionApply
                        ? sources[0] && read(frame, *sources[0]).is<NativeFunction>()
                        : !instruction.info().has_list;
    // The compiler knows it, and it takes about as long as counting it would.
    bool is_quick = name == "next" || (native != nullptr && native->id() != BuiltinId::None);
    if (work == Work::Other && is_quick && !has_list) return nullptr;
  } else {
    Owner owner = sources_.owner_of(Place::of_function(function->code));
    if (owner == Owner::User || sources_.owner_of(site.place()) != Owner::User) return nullptr;
    if (owner == Owner::Package) work = Work::CallingPackage;
    if (!name.empty()) name = sources_.name_of(function->code);
  }
  // "JSON.parse" says more than "parse", but the names in generated code say nothing.
  std::string written = written_callee(site);
  bool is_static =
      !written.empty() && written[0] >= 'A' && written[0] <= 'Z' && written.ends_with("." + name);
  bool is_better = (is_static || !is_builtin) && !sources_.is_bundle(site.code);
  if (!written.empty() && (is_better || name.empty())) name = written;

  const char* prefix = is_construction(instruction.op()) ? "new " : "";
  Operation* operation = &operations_.emplace_back(
      site, work, name.empty() ? "this call" : fmt::format("`{}{}`", prefix, name));
  operation->takes_range = takes_range;
  operation->is_in_library = !is_builtin && work != Work::CallingPackage;
  for (size_t i = 0; i < sources.size(); i++) {
    if (!sources[i]) continue;
    Value value = read(frame, *sources[i]);
    operation->takes_callback |= value.is_callable() && i != Operation::Receiver;
    // An object that is looked at can no longer be optimized away.
    bool is_telling =
        !value.is_object() || value.is<RegExpObject>() || size_of(value).unit != Unit::None;
    if (is_telling && i < Probe::operand_count && work != Work::CallingPackage) {
      operation->operands[i] = sources[i];
    }
  }
  return operation;
}

Probe* WorkMeter::find_probe(const FunctionCode* code, uint32_t offset) {
  Op op = code->bytecode()->at(offset).op();
  if (!is_call(op) && op != Op::CallRuntime && op != Op::Throw) return nullptr;
  auto found = by_site_.find({functions_.first_copy(const_cast<FunctionCode*>(code)), offset});
  return found != by_site_.end() ? found->second : nullptr;
}

const Operation* WorkMeter::find(Site site) const {
  auto found = by_site_.find(site);
  return found != by_site_.end() ? found->second : nullptr;
}

void WorkMeter::on_pattern_compiled(RegExpCode* code) {
  for_each_frame(runtime_, [this](StackFrame frame) {
    if (!is_in_program(frame.code)) return true;
    pattern_counts_[{functions_.first_copy(frame.code), frame.offset}]++;
    return false;
  });
}

uint64_t WorkMeter::patterns_compiled_at(Site site) const {
  auto found = pattern_counts_.find(site);
  return found != pattern_counts_.end() ? found->second : 0;
}

// The first poll after a sample comes before the program can get any further.
void WorkMeter::on_interrupt() {
  if (suspensions_.empty() || suspensions_.back().second != suspension_)
    suspensions_.emplace_back();
  suspensions_.back() = {now(), suspension_};
}

Site WorkMeter::suspension_before(Duration time) const {
  auto found = std::ranges::lower_bound(suspensions_, time, {}, [](auto one) { return one.first; });
  return found != suspensions_.end() ? found->second : suspension_;
}

}  // namespace hunch::internal::inspect
