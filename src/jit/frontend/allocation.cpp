#include "jit/frontend/allocation.h"

#include "interpreter/generic_ops.h"
#include "jit/frontend/lists.h"
#include "jit/ir/fields.h"
#include "runtime/objects/regexp.h"
#include "runtime/realm.h"

namespace hunch::internal::jit {

namespace {

Scope* copy_scope(Runtime& runtime, Scope* scope) { return scope->copy(runtime); }

Result<Function*> new_closure(Runtime& runtime, FunctionCode* code, Value scope) {
  return Function::create(runtime, code, scope);
}

Result<Object*> new_arguments(Runtime& runtime, Function* callee, uint32_t is_sloppy,
                              const Value* values, uint32_t count) {
  return create_arguments(runtime, callee, is_sloppy != 0, {values, count});
}

Result<Array*> new_rest(Runtime& runtime, uint32_t first, const Value* values, uint32_t count) {
  return Array::create(runtime, std::span(values, count).subspan(std::min(first, count)));
}

Result<Array*> new_array_of_holes(Runtime& runtime, uint32_t length) {
  Elements* elements = length != 0 ? Elements::try_create(runtime, length, length) : nullptr;
  if (elements == nullptr) return Array::with_length(runtime, length);
  std::fill_n(elements->data(), length, Value::hole());
  auto* array = make_object<Array>(runtime, runtime.realm().array_shape.get());
  array->set_elements(elements);
  return array;
}

void produce_arguments(Builder& builder, bool is_sloppy, Nodes arguments) {
  Writer& writer = builder.writer;
  Runtime& runtime = builder.runtime;
  Node* callee = builder.read(bytecode::callee_register);
  if (!fits_inline(Elements::size_for(arguments.size()))) {
    std::vector<Node*> inputs = {callee, writer.int32(is_sloppy)};
    for (Node* argument : arguments) inputs.push_back(writer.tagged(argument));
    return builder.produce_call(packing_from(2, HELPER(new_arguments, may_throw)), inputs,
                                Type::OtherObject);
  }

  // Every slot but these two starts the same in each such object.
  Object* model = create_arguments(runtime, builder.compilation.function, is_sloppy, {}).value();
  Node* object = allocate_with_elements(builder, model->shape(), arguments);
  for (PropertyKey key : {runtime.names.length, runtime.names.callee, runtime.symbols.iterator}) {
    SlotLocation location = model->shape()->find(key).location;
    Node* value = key == runtime.names.length ? writer.int32(static_cast<int32_t>(arguments.size()))
                  : key == runtime.names.callee && is_sloppy
                      ? callee
                      : writer.constant(model->slot(location));
    writer.initialize(object, field::property(key, location), value);
  }
  builder.produce(object);
}

}  // namespace

void build_new_scope(Builder& builder) {
  Writer& writer = builder.writer;
  ScopeInfo* info = builder.code->scope_info(builder.instruction().operand(2));
  Node* source = builder.operand(1);
  bool is_copy = builder.instruction().op() == Bytecode::CopyScope;
  size_t size = Scope::size_for(info->slot_count());
  Node* parent = is_copy ? builder.knowledge(source).scope : source;
  if (parent == nullptr)
    parent = writer.load(source, field::scope_parent, Type::Internal | Type::Undefined);

  Node* scope = nullptr;
  if (!fits_inline(size)) {
    Effects copies = {MayCollect | Unique, all_heaps};
    scope = is_copy ? writer.call_helper(HELPER(copy_scope, copies), {source}, Type::Internal)
                    : writer.call_helper(HELPER(Scope::create, allocates),
                                         {writer.constant(info), parent}, Type::Internal);
  } else {
    scope = writer.allocate(Cell::header_bits(0, CellKind::Scope, 0, Tracing::Words), size,
                            Type::Internal);
    writer.initialize(scope, field::scope_parent, parent);
    writer.initialize(scope, field::scope_info, writer.constant(info));
    for (uint32_t i = 0; i < info->slot_count(); i++) {
      Node* value = is_copy ? writer.load(source, field::scope_slot(i), Type::Any)
                            : writer.constant(info->starting_value(i));
      writer.initialize(scope, field::scope_slot(i), value);
    }
  }
  builder.knowledge(scope).scope = parent;
  builder.produce(scope);
}

void build_new_closure(Builder& builder) {
  Writer& writer = builder.writer;
  FunctionCode* code = builder.code->inner_function(builder.instruction().operand(2));
  Node* scope = builder.operand(1);
  Node* closure = nullptr;
  if (code->has_many_closures()) {
    bool is_constructor = code->constructor_kind != ConstructorKind::None;
    closure =
        writer.allocate_object(code->closure_shape(), is_constructor ? Object::IsConstructor : 0);
    writer.initialize(closure, field::function_entry,
                      writer.address(reinterpret_cast<const void*>(builder.runtime.script_entry)));
    writer.initialize(closure, field::function_realm, writer.constant(code->realm));
    writer.initialize(closure, field::function_code, writer.constant(code));
    writer.initialize(closure, field::function_scope, scope);
  } else {
    // The runtime has to count it, which may invalidate code that took the first for the only one.
    std::array inputs = {writer.constant(code), scope};
    closure = builder.add_throwing(
        writer.make_helper_call(HELPER(new_closure, may_throw), inputs, Type::Callable));
  }
  builder.knowledge(closure) = {.code = code, .scope = scope};
  builder.produce(closure);
}

void build_new_object(Builder& builder) {
  Writer& writer = builder.writer;
  auto& feedback = builder.slot<ValueSlot>();
  builder.try_speculating(feedback.cell != nullptr);
  if (!writer.is_reachable()) return;
  uint32_t layout = builder.instruction().operand(1);
  Shape* shape = generic::object_literal_shape(builder.runtime, builder.code, &feedback, layout);
  std::vector<Node*> values = builder.list_operand();
  if (!fits_inline(shape->object_size()) || shape->is_private() ||
      shape->out_of_line_capacity() != 0) {
    for (Node*& value : values) value = writer.tagged(value);
    values.insert(values.begin(), writer.constant(shape));
    return builder.produce_call(packing_from(1, HELPER(generic::new_object, may_throw)), values,
                                Type::OtherObject);
  }
  Node* object = writer.allocate_object(shape);
  const auto& keys = builder.code->bytecode()->object_layouts[layout].keys;
  for (size_t i = 0; i < values.size(); i++) {
    auto key = PropertyKey::from_name(builder.code->constant(keys[i]).as_cell());
    writer.initialize(object, field::property(key, shape->find(key).location), values[i]);
  }
  builder.produce(object);
}

void build_new_arguments(Builder& builder) {
  bool is_sloppy = builder.instruction().operand(1) != 0;
  for_each_argument_count(builder, 0, builder.slot<TypeSlot>().bits,
                          [&](const std::vector<Node*>& arguments, double) {
                            produce_arguments(builder, is_sloppy, arguments);
                          });
  if (!builder.writer.is_reachable()) return;
  builder.produce_call(HELPER(new_arguments, may_throw),
                       {builder.read(bytecode::callee_register), builder.writer.int32(is_sloppy),
                        builder.argument_vector(), builder.argument_count()},
                       Type::OtherObject);
}

void build_new_rest(Builder& builder) {
  uint32_t first = builder.instruction().operand(1);
  for_each_argument_count(
      builder, first, builder.slot<TypeSlot>().bits,
      [&](const std::vector<Node*>& arguments, double) { produce_array(builder, arguments); });
  if (!builder.writer.is_reachable()) return;
  builder.produce_call(HELPER(new_rest, may_throw),
                       {builder.writer.int32(static_cast<int32_t>(first)),
                        builder.argument_vector(), builder.argument_count()},
                       Type::OtherObject);
}

void build_new_regexp(Builder& builder) {
  if (Cell* compiled = builder.slot<ValueSlot>().cell) {
    Writer& writer = builder.writer;
    Node* object = writer.allocate_object(RegExpObject::literal_shape(builder.runtime));
    writer.initialize(object,
                      field::value(offsetof(RegExpObject, code), AbstractHeap::InternalField),
                      writer.constant(compiled));
    writer.initialize(object,
                      field::value(offsetof(RegExpObject, legacy_realm), AbstractHeap::Immutable),
                      writer.constant(builder.code->realm));
    writer.initialize(
        object, field::property(builder.runtime.names.last_index, RegExpObject::last_index_slot()),
        writer.int32(0));
    return builder.produce(object);
  }
  builder.produce_call(HELPER(generic::new_regexp, may_throw),
                       {builder.code_argument(), builder.slot_argument(), builder.tagged_operand(1),
                        builder.tagged_operand(2)},
                       Type::OtherObject);
}

void build_get_template(Builder& builder) {
  if (Cell* strings = builder.slot<ValueSlot>().cell)
    return builder.produce(builder.writer.constant(strings));
  Node* index = builder.writer.int32(static_cast<int32_t>(builder.instruction().operand(1)));
  builder.produce_call(HELPER(generic::get_template, may_run_script),
                       {builder.code_argument(), builder.slot_argument(), index},
                       Type::OtherObject);
}

void produce_array(Builder& builder, Nodes values) {
  if (fits_inline(Elements::size_for(values.size()))) {
    return builder.produce(
        allocate_with_elements(builder, builder.code->realm->array_shape, values));
  }
  std::vector<Node*> inputs;
  for (Node* value : values) inputs.push_back(builder.writer.tagged(value));
  builder.produce_call(packing_from(0, HELPER(generic::new_array, may_throw)), inputs,
                       Type::OtherObject);
}

void produce_holes(Builder& builder, Node* length) {
  constexpr uint32_t max_inline_length = 16;
  constexpr int32_t max_length = 4096;
  Writer& writer = builder.writer;
  if (length->is_constant() && length->payload<uint32_t>() <= max_inline_length)
    return produce_array(builder, std::vector(length->int32(), writer.hole()));
  Label is_long;
  writer.jump_unless(writer.compare(Comparison::Below, length, writer.int32(max_length)), is_long);
  builder.produce_call(HELPER(new_array_of_holes, may_throw), {length}, Type::OtherObject);
  writer.bind(is_long);
}

Node* allocate_with_elements(Builder& builder, Shape* shape, Nodes values) {
  Writer& writer = builder.writer;
  Node* elements = values.empty() ? nullptr : allocate_elements(writer, values, values.size());
  Node* object = writer.allocate_object(shape);
  if (elements != nullptr) writer.initialize(object, field::elements, elements);
  builder.knowledge(object).element_count = values.size();
  return object;
}

Node* allocate_elements(Writer& writer, Nodes values, size_t capacity) {
  uint64_t header = Cell::header_bits(values.size(), CellKind::Elements, 0, Tracing::Words);
  Node* elements = writer.allocate(header, Elements::size_for(capacity), Type::Internal);
  writer.initialize(elements, field::elements_capacity,
                    writer.int32(static_cast<int32_t>(capacity)));
  for (uint32_t i = 0; i < values.size(); i++)
    writer.initialize(elements, field::element(i), values[i]);
  return elements;
}

}  // namespace hunch::internal::jit
