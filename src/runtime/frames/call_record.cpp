// Records the running calls, and names them.
#include "runtime/frames/call_record.h"

#include <fmt/format.h>

#include "runtime/describe.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/functions/native_function.h"
#include "runtime/language/async.h"
#include "runtime/objects/operations.h"
#include "runtime/original_places.h"
#include "syntax/source.h"

namespace hunch::internal {
namespace {

// How far to look for the function to skip, or along a chain of promises.
constexpr size_t longest_search = 1000;

// Null for a call that has no receiver to speak of.
Object* class_of_receiver(Realm* realm, Value receiver) {
  if (receiver.is_nullish() || receiver.is_hole() || receiver == realm->global()) return nullptr;
  if (receiver.has_kind(CellKind::Shape)) {
    // It stands for a cell that compiled code has not made.
    auto* shape = static_cast<Shape*>(receiver.as_cell());
    bool is_bigint = shape->object_kind() == CellKind::BigInt;
    return is_bigint ? realm->intrinsic(Intrinsic::BigIntPrototype) : shape->prototype();
  }
  if (!receiver.is_object()) return prototype_of_primitive(realm, receiver);
  // Classes and the likes of `JSON` have names of their own.
  Object* object = receiver.as_object();
  if (is_constructor(object) || object->shape()->is_watched()) return object;
  Object* prototype = object->shape()->prototype();
  return prototype != nullptr ? prototype : realm->intrinsic(Intrinsic::ObjectPrototype);
}

// Closures and helpers are the insides of other built-ins, or of the host. Compiled code does
// without `Reflect.apply`, as it does without `call` and `apply`.
bool is_worth_showing(NativeFunction* function) {
  Intrinsic owner = function->owner();
  return owner != Intrinsic::None && owner != Intrinsic::ScriptHelpers &&
         function->id() != BuiltinId::ReflectApply;
}

bool is_constructing(const LiveFrame& frame) {
  using bytecode::Op;
  Op op = frame.code->bytecode()->at(frame.offset).op();
  return op == Op::Construct || op == Op::ConstructWithArray || op == Op::ConstructForwarding;
}

class Recorder final : public FrameVisitor {
 public:
  Recorder(Runtime& runtime, size_t limit, Object* skip_through, std::vector<CallRecord>& records)
      : runtime_(runtime),
        limit_(limit),
        records_(records),
        skipped_(skip_through != nullptr ? as_if<Function>(skip_through) : nullptr),
        skips_native_call_(skip_through != nullptr) {}

  void run() {
    walk_stack(runtime_, *this);
    if (oldest_generator_.is<AsyncFunctionState>()) {
      add_awaiting_calls(oldest_generator_.as<AsyncFunctionState>()->promise);
    }
    if (records_.size() > limit_) records_.resize(limit_);
  }

  bool visit(const LiveFrame& frame) override {
    FunctionCode* code = frame.code;
    NativeCall native;
    if (frame.is_newest_of_activation && !std::exchange(skips_native_call_, false)) {
      native = native_call_of(frame);
    }
    if (native.callee == nullptr && callee_ != nullptr) revise_callee(frame);
    callee_ = nullptr;
    if (skipped_ != nullptr && code == skipped_->code) {
      skipped_ = nullptr;
      records_.clear();
    } else if (records_.size() < limit_ && is_visible(code)) {
      if (native.callee != nullptr && is_worth_showing(native.callee)) {
        records_.push_back({native.callee, class_of_receiver(code->realm, native.receiver), 0,
                            native.is_construct});
      }
      add_frame(frame);
    }
    oldest_generator_ =
        code->is_async() ? read_register(runtime_, frame, bytecode::new_target_register) : Value();
    // The skipped function need not be running at all, and then nothing is left out.
    return records_.size() < limit_ || callee_ != nullptr ||
           (skipped_ != nullptr && ++frame_count_ < longest_search);
  }

 private:
  // One context must not learn the names in another. A built-in's generator is one of its insides.
  bool is_visible(FunctionCode* code) const {
    return code->realm == &runtime_.realm() && !(code->is_builtin() && code->is_resumable());
  }

  void add_frame(const LiveFrame& frame) {
    FunctionCode* code = frame.code;
    CallRecord& record = records_.emplace_back();
    record.function = code;
    record.offset = frame.offset;
    record.is_construct = code->is_class_constructor();
    if (code->bytecode()->names_receiver) {
      Value receiver = read_register(runtime_, frame, bytecode::this_register);
      record.receiver_class = class_of_receiver(code->realm, receiver);
    }
    callee_ = code;
  }

  // Part of what the last record should say is known only to its caller.
  void revise_callee(const LiveFrame& caller) {
    if (callee_->is_builtin() && caller.code->is_builtin() &&
        records_.back().receiver_class == nullptr) {
      records_.pop_back();  // a helper
    } else if (callee_->constructor_kind != ConstructorKind::None && is_constructing(caller)) {
      records_.back().is_construct = true;
    }
  }

  void add_awaiting_calls(Promise* promise) {
    for (size_t step = 0; promise != nullptr && step < longest_search; step++) {
      Cell* waiter = promise->sole_waiter();
      if (waiter == nullptr || records_.size() >= limit_) return;
      if (auto* generator = as_if<Generator>(waiter)) add_awaiting_call(generator);
      auto* function = as_if<AsyncFunctionState>(waiter);
      promise = function != nullptr ? function->promise.get() : as_if<Promise>(waiter);
    }
  }

  void add_awaiting_call(Generator* generator) {
    FunctionCode* code = generator->function->code;
    if (!is_visible(code) || generator->state.as_int32() < 0) return;
    Value receiver;
    if (code->bytecode()->names_receiver) {
      receiver = generator->registers->span()[bytecode::this_register];
    }
    records_.push_back({.function = code,
                        .receiver_class = class_of_receiver(code->realm, receiver),
                        .offset = static_cast<uint32_t>(generator->state.as_int32()),
                        .is_awaiting = true});
  }

  Runtime& runtime_;
  const size_t limit_;
  std::vector<CallRecord>& records_;
  Function* skipped_;
  bool skips_native_call_;
  size_t frame_count_ = 0;
  FunctionCode* callee_ = nullptr;  // of the last frame, if that was recorded
  Value oldest_generator_;
};

uint32_t offset_of_suspension(const bytecode::FunctionBytecode& function, uint32_t state) {
  for (uint32_t offset = 0; offset < function.code.size();) {
    bytecode::Instruction instruction = function.at(offset);
    if (instruction.op() == bytecode::Op::Suspend && instruction.operand(0) == state) return offset;
    offset = instruction.next_offset();
  }
  return 0;
}

}  // namespace

SourcePoint locate_instruction(FunctionCode* code, uint32_t offset) {
  if (code == nullptr) return {};
  return {&code->source(), code->bytecode()->position_of(offset).position};
}

std::string format_point(SourcePoint point) {
  if (point.source == nullptr) return "<anonymous>";
  syntax::Location location = point.source->locate(point.position);
  std::string text = point.source->shown_name();
  for (uint32_t number : {location.line, location.column}) {
    fmt::format_int digits(number);
    text.append(1, ':').append(digits.data(), digits.size());
  }
  return text;
}

void record_calls(Runtime& runtime, size_t limit, Object* skip_through,
                  std::vector<CallRecord>& records) {
  records.clear();
  if (limit != 0) Recorder(runtime, limit, skip_through, records).run();
}

FunctionCode* CallRecord::script_code() const {
  auto* code = as_if<FunctionCode>(function);
  return code != nullptr && !code->is_builtin() ? code : nullptr;
}

SourcePoint CallRecord::point() const {
  FunctionCode* code = script_code();
  return locate_instruction(code,
                            is_awaiting ? offset_of_suspension(*code->bytecode(), offset) : offset);
}

std::string CallRecord::function_name() const {
  auto* code = as_if<FunctionCode>(function);
  return code != nullptr ? code->name() : as<NativeFunction>(function)->initial_name();
}

std::string CallRecord::type_name() const {
  constexpr uint32_t longest = 80;
  if (receiver_class == nullptr) return {};
  Runtime& runtime = Runtime::of(function);
  Value name;
  if (is_constructor(receiver_class)) name = peek_property(receiver_class, runtime.names.name);
  if (!name.is_string() || name.as_string()->length() == 0) {
    if (std::string text = class_name_of(receiver_class); text != "Object") return text;
    name = peek_property(receiver_class, runtime.symbols.to_string_tag);
  }
  return name.is_string() ? name.as_string()->excerpt(longest) : "Object";
}

std::string CallRecord::format() const {
  std::string name = function_name();
  std::string prefix = is_construct ? "new " : type_name();
  if (!is_construct && !prefix.empty()) prefix += '.';
  if (name.empty() && !prefix.empty()) name = "<anonymous>";
  PlaceMapper* mapper = place_mapper_of(Runtime::of(function));
  std::optional<Position> original;
  if (mapper != nullptr && script_code() != nullptr) original = mapper->original_of(point());
  std::string place =
      original ? fmt::format("{}:{}:{}", original->file, original->line, original->column)
               : format_point(point());
  if (!name.empty()) place = std::move(prefix) + name + " (" + place + ')';
  if (is_awaiting) place.insert(0, "async ");
  return place;
}

}  // namespace hunch::internal
