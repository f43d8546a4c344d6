// Literals, closures, scopes and arguments. Small ones are spelled out as an allocation and stores,
// so that escape analysis can see through them.
#include "interpreter/generic_ops.h"
#include "jit/build/builder.h"
#include "jit/ir/fields.h"
#include "runtime/realm.h"

namespace hunch::internal::jit {

namespace {

constexpr bool fits_inline(size_t bytes) { return bytes <= Heap::largest_inline_size; }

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

}  // namespace

void Builder::build_new_scope() {
  ScopeInfo* info = code_->scope_info(instruction_.operand(2));
  Node* source = operand(1);
  bool is_copy = instruction_.op() == Bytecode::CopyScope;
  size_t size = Scope::size_for(info->slot_count());
  Node* parent = is_copy ? knowledge(source).scope : source;
  if (parent == nullptr)
    parent = writer_.load(source, field::scope_parent, Type::Internal | Type::Undefined);

  Node* scope = nullptr;
  if (!fits_inline(size)) {
    Effects copies = {MayCollect | Unique, all_heaps};
    scope = is_copy ? writer_.call_helper(HELPER(copy_scope, copies), {source}, Type::Internal)
                    : writer_.call_helper(HELPER(Scope::create, allocates),
                                          {writer_.constant(info), parent}, Type::Internal);
  } else {
    scope = writer_.allocate(Cell::header_bits(0, CellKind::Scope, 0, Tracing::Words), size,
                             Type::Internal);
    writer_.initialize(scope, field::scope_parent, parent);
    writer_.initialize(scope, field::scope_info, writer_.constant(info));
    for (uint32_t i = 0; i < info->slot_count(); i++) {
      Node* value = is_copy ? writer_.load(source, field::scope_slot(i), Type::Any)
                            : writer_.constant(info->starting_value(i));
      writer_.initialize(scope, field::scope_slot(i), value);
    }
  }
  knowledge(scope).scope = parent;
  produce(scope);
}

void Builder::build_new_closure() {
  FunctionCode* code = code_->inner_function(instruction_.operand(2));
  Node* scope = operand(1);
  Node* closure = nullptr;
  if (code->has_many_closures()) {
    bool is_constructor = code->constructor_kind != ConstructorKind::None;
    closure =
        writer_.allocate_object(code->closure_shape(), is_constructor ? Object::IsConstructor : 0);
    writer_.initialize(closure, field::function_entry,
                       writer_.address(reinterpret_cast<const void*>(runtime_.script_entry)));
    writer_.initialize(closure, field::function_realm, writer_.constant(code->realm));
    writer_.initialize(closure, field::function_code, writer_.constant(code));
    writer_.initialize(closure, field::function_scope, scope);
  } else {
    // The runtime has to count it, which may invalidate code that took the first for the only one.
    std::array inputs = {writer_.constant(code), scope};
    closure = add_throwing(
        writer_.make_helper_call(HELPER(new_closure, may_throw), inputs, Type::Callable));
  }
  knowledge(closure) = {.code = code, .scope = scope};
  produce(closure);
}

void Builder::build_new_object() {
  auto& feedback = slot<ValueSlot>();
  may_speculate(feedback.cell != nullptr);
  if (!writer_.is_reachable()) return;
  uint32_t layout = instruction_.operand(1);
  Shape* shape = generic::object_literal_shape(runtime_, code_, &feedback, layout);
  std::vector<Node*> values = list_operand();
  if (!fits_inline(shape->object_size()) || shape->is_private() ||
      shape->out_of_line_capacity() != 0) {
    for (Node*& value : values) value = writer_.tagged(value);
    values.insert(values.begin(), writer_.constant(shape));
    return produce_call(packing_from(1, HELPER(generic::new_object, may_throw)), values,
                        Type::OtherObject);
  }
  Node* object = writer_.allocate_object(shape);
  for (size_t i = 0; i < values.size(); i++) {
    auto key =
        PropertyKey::from_name(code_->constant(bytecode_.object_layouts[layout].keys[i]).as_cell());
    writer_.initialize(object, field::property(key, shape->find(key).location), values[i]);
  }
  produce(object);
}

Node* Builder::allocate_elements(Nodes values, size_t capacity) {
  uint64_t header = Cell::header_bits(values.size(), CellKind::Elements, 0, Tracing::Words);
  Node* elements = writer_.allocate(header, Elements::size_for(capacity), Type::Internal);
  writer_.initialize(elements, field::elements_capacity,
                     writer_.int32(static_cast<int32_t>(capacity)));
  for (uint32_t i = 0; i < values.size(); i++)
    writer_.initialize(elements, field::element(i), values[i]);
  return elements;
}

Node* Builder::allocate_with_elements(Shape* shape, Nodes values) {
  Node* elements = values.empty() ? nullptr : allocate_elements(values, values.size());
  Node* object = writer_.allocate_object(shape);
  if (elements != nullptr) writer_.initialize(object, field::elements, elements);
  knowledge(object).element_count = values.size();
  return object;
}

void Builder::produce_array(Nodes values) {
  if (fits_inline(Elements::size_for(values.size()))) {
    return produce(allocate_with_elements(code_->realm->array_shape, values));
  }
  std::vector<Node*> inputs;
  for (Node* value : values) inputs.push_back(writer_.tagged(value));
  produce_call(packing_from(0, HELPER(generic::new_array, may_throw)), inputs, Type::OtherObject);
}

void Builder::build_new_arguments() {
  bool is_sloppy = instruction_.operand(1) != 0;
  Node* callee = registers_[bytecode::callee_register];
  std::vector<Node*> inputs = {callee, writer_.int32(is_sloppy)};
  if (caller_ == nullptr) {
    inputs.push_back(writer_.add(Op::ArgumentVector));
    inputs.push_back(writer_.add(Op::ArgumentCount));
    return produce_call(HELPER(new_arguments, may_throw), inputs, Type::OtherObject);
  }
  if (!fits_inline(Elements::size_for(arguments_.size()))) {
    for (Node* argument : arguments_) inputs.push_back(writer_.tagged(argument));
    return produce_call(packing_from(2, HELPER(new_arguments, may_throw)), inputs,
                        Type::OtherObject);
  }

  // Every slot but these two starts the same in each such object.
  Object* model = create_arguments(runtime_, compilation_.function, is_sloppy, {}).value();
  Node* object = allocate_with_elements(model->shape(), arguments_);
  for (PropertyKey key :
       {runtime_.names.length, runtime_.names.callee, runtime_.symbols.iterator}) {
    SlotLocation location = model->shape()->find(key).location;
    Node* value =
        key == runtime_.names.length ? writer_.int32(static_cast<int32_t>(arguments_.size()))
        : key == runtime_.names.callee && is_sloppy ? callee
                                                    : writer_.constant(model->slot(location));
    writer_.initialize(object, field::property(key, location), value);
  }
  produce(object);
}

void Builder::build_new_rest() {
  uint32_t first = instruction_.operand(1);
  if (caller_ != nullptr) {
    return produce_array(Nodes(arguments_).subspan(std::min<size_t>(first, arguments_.size())));
  }
  produce_call(HELPER(new_rest, may_throw),
               {writer_.int32(static_cast<int32_t>(first)), writer_.add(Op::ArgumentVector),
                writer_.add(Op::ArgumentCount)},
               Type::OtherObject);
}

void Builder::build_new_regexp() {
  produce_call(HELPER(generic::new_regexp, may_throw),
               {code_argument(), slot_argument(), tagged_operand(1), tagged_operand(2)},
               Type::OtherObject);
}

void Builder::build_get_template() {
  if (Cell* strings = slot<ValueSlot>().cell) return produce(writer_.constant(strings));
  produce_call(HELPER(generic::get_template, may_run_script),
               {code_argument(), slot_argument(),
                writer_.int32(static_cast<int32_t>(instruction_.operand(1)))},
               Type::OtherObject);
}

}  // namespace hunch::internal::jit
