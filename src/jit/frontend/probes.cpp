#include "jit/frontend/probes.h"

#include "interpreter/stack.h"
#include "jit/ir/fields.h"

namespace hunch::internal::jit {

namespace {

void look_for_explain(Runtime& runtime, Probe* probe, int32_t length_bits, const Value* values,
                      uint32_t count) {
  Probe::Values copied;
  for (uint32_t i = 0; i < count; i++) copied[i] = {values[i], (length_bits >> i & 1) != 0};
  probe->look(copied);
}

}  // namespace

void build_probe(Builder& builder) {
  if (builder.compilation.observers.empty()) return;
  Prober* prober = builder.runtime.service<interpreter::Stack>().prober;
  if (prober == nullptr) return;
  Probe* probe = prober->find_probe(builder.code, builder.instruction().offset());
  if (probe == nullptr) return;

  Writer& writer = builder.writer;
  constexpr MemoryAccess counter = {0, MemoryType::Int32, AbstractHeap::BufferData};
  Node* address = writer.address(&probe->countdown);
  Node* left = writer.add(Op::Int32Add, {writer.load(address, counter), writer.int32(-1)});
  writer.store(address, counter, left);
  Label done;
  writer.jump_unless(writer.compare(Comparison::Equal, left, writer.int32(0)), done);
  writer.mark_cold();
  std::vector<Node*> inputs;
  int32_t length_bits = 0;
  for (std::optional<bytecode::Source> source : probe->operands) {
    Node* value = source ? builder.read(*source) : writer.undefined();
    if (probe->takes_lengths && builder.knowledge(value).element_count) {
      value = writer.load(writer.load(value, field::elements), field::elements_length);
      length_bits |= 1 << inputs.size();
    }
    inputs.push_back(writer.tagged(value));
  }
  inputs.insert(inputs.begin(), {writer.address(probe), writer.int32(length_bits)});
  constexpr Effects effects = {MayCollect | Required, all_heaps, set_of(counter.heap)};
  Helper helper = packing_from(2, HELPER(look_for_explain, effects));
  writer.add(writer.make_helper_call(helper, inputs, Type::None));
  writer.jump(done);
  writer.bind(done);
}

}  // namespace hunch::internal::jit
