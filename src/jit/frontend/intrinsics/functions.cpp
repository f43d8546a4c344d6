// `call` and `apply`, which become the call that they make, and the two functions for benchmarks.
#include "jit/frontend/calls.h"
#include "jit/frontend/intrinsics/expansions.h"
#include "jit/frontend/lists.h"

namespace hunch::internal::jit {

namespace {

// What is not callable is left to the built-in, which has its own words for that.
void call_receiver(const IntrinsicCall& call, std::vector<Node*> arguments) {
  CallOperands site = call.site;
  site.callee = call.receiver(callable_kinds);
  site.this_value = call.argument(0);
  site.arguments = std::move(arguments);
  jit::call(call.builder, std::move(site));
}

}  // namespace

void expand_call(const IntrinsicCall& call) {
  call_receiver(call,
                {call.site.arguments.begin() + (call.count() > 0), call.site.arguments.end()});
}

void expand_apply(const IntrinsicCall& call) {
  if (call.count() < 2) return call_receiver(call, {});
  if (auto arguments = items_of(call.builder, call.argument(1)))
    call_receiver(call, std::move(*arguments));
}

void expand_blackhole(const IntrinsicCall& call) {
  call.writer.add(Op::Blackhole, {call.argument(0)});
  call.produce(call.writer.undefined());
}

void expand_opaque(const IntrinsicCall& call) {
  Node* value = call.argument(0);
  call.produce(call.writer.add(
      call.writer.make(Op::Opaque, {value->representation, Type::Value}, {&value, 1})));
}

}  // namespace hunch::internal::jit
