// Literals that make something: templates, regular expressions, arrays and objects.
#include <algorithm>

#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

using syntax::PropertyKind;

namespace {

// A guess at how many properties a literal copies from other objects.
constexpr uint32_t room_for_spread = 5;

// How many values of one literal may wait in registers, which bounds the size of the frame.
constexpr uint32_t max_waiting_values = 64;

bool is_method(const syntax::Property& property) {
  return property.kind == PropertyKind::Method || property.kind == PropertyKind::Getter ||
         property.kind == PropertyKind::Setter;
}

const syntax::FunctionInfo* method_of(const syntax::Property& property) {
  return is_method(property) ? property.value->as<syntax::FunctionExpression>()->function : nullptr;
}

// How many properties from the start can be given to `NewObject`.
size_t count_plain_properties(std::span<const syntax::Property> properties) {
  size_t count = 0;
  for (; count < std::min<size_t>(properties.size(), max_waiting_values); count++) {
    const syntax::Property& property = properties[count];
    const syntax::Name* name = property.key.name;
    if (property.kind != PropertyKind::Value && property.kind != PropertyKind::Method) break;
    if (name == nullptr || name->is_array_index()) break;
    auto has_same_name = [&](const syntax::Property& other) { return other.key.name == name; };
    if (std::ranges::any_of(properties.first(count), has_same_name)) break;
  }
  return count;
}

}  // namespace

Input FunctionGenerator::evaluate_regexp(const syntax::RegExpLiteral* literal, Destination out) {
  locate(literal);
  emit(Op::NewRegExp, {out.reg, string(literal->pattern->text()), string(literal->flags->text())});
  return out.reg;
}

Input FunctionGenerator::evaluate_template(const syntax::TemplateLiteral* literal,
                                           Destination out) {
  std::u16string_view head = literal->strings[0].cooked->text();
  if (literal->expressions.empty()) return string(head);
  Register result = work_register(out);
  for (size_t i = 0; i < literal->expressions.size(); i++) {
    Temporaries temporaries(writer_);
    Input value = evaluate(literal->expressions[i]);
    locate(literal->expressions[i]);
    if (i == 0 && head.empty()) {
      emit(Op::ToString, {result, value});
    } else {
      Register piece = writer_.new_register();
      emit(Op::ToString, {piece, value});
      emit(Op::Add, {result, i == 0 ? string(head) : result, piece});
    }
    std::u16string_view tail = literal->strings[i + 1].cooked->text();
    if (!tail.empty()) emit(Op::Add, {result, result, string(tail)});
  }
  return result;
}

// Evaluates as many elements as one instruction can take, and drops them from `elements`. The
// result has a spare item in front.
std::span<Input> FunctionGenerator::evaluate_leading_elements(
    std::span<Expression* const>& elements) {
  ArenaVector<Input> items;
  items.push_back(arena_, undefined());
  Register first_free = writer_.next_register();
  while (!elements.empty() && items.size() < max_list_length &&
         writer_.next_register() < first_free + max_waiting_values) {
    const Expression* element = elements.front();
    if (element != nullptr && element->is<syntax::Spread>()) break;
    items.push_back(arena_, element != nullptr ? evaluate(element) : hole());
    elements = elements.subspan(1);
  }
  return items.span();
}

Input FunctionGenerator::evaluate_array(std::span<Expression* const> elements, Destination out) {
  Register first_free = writer_.next_register();
  std::span<Input> items = evaluate_leading_elements(elements).subspan(1);
  Register array = elements.empty() || out.is_scratch ? out.reg : first_free;
  emit(Op::NewArray, {array}, items);
  keep(array, first_free);
  append_elements(array, elements);
  return array;
}

void FunctionGenerator::append_elements(Register array, std::span<Expression* const> elements) {
  while (!elements.empty()) {
    Temporaries temporaries(writer_);
    const Expression* element = elements.front();
    if (element != nullptr && element->is<syntax::Spread>()) {
      const Expression* operand = element->as<syntax::Spread>()->operand;
      Input iterable = evaluate(operand);
      locate(operand->start, operand);
      call_runtime(RuntimeFunction::AppendSpread, {array, iterable});
      elements = elements.subspan(1);
    } else {
      std::span<Input> items = evaluate_leading_elements(elements);
      items[0] = array;
      emit(Op::CallRuntime, {next_free().reg, RuntimeFunction::AppendElements}, items);
    }
  }
}

void FunctionGenerator::emit_array_of(Register array, std::span<const Input> items) {
  size_t count = std::min<size_t>(items.size(), max_list_length);
  emit(Op::NewArray, {array}, items.first(count));
  for (Input item : items.subspan(count)) {
    call_runtime(RuntimeFunction::AppendElements, {array, item});
  }
}

Input FunctionGenerator::evaluate_object_literal(const syntax::ObjectLiteral* literal,
                                                 Destination out) {
  std::span<const syntax::Property> properties = literal->properties;
  size_t plain_count = count_plain_properties(properties);
  bool has_home = std::ranges::any_of(properties, needs_home_scope, method_of);
  Register object = plain_count == properties.size() && !has_home ? out.reg : work_register(out);
  Register home_scope = has_home ? new_home_scope() : current_scope();
  {
    Temporaries temporaries(writer_);
    ObjectLayout layout = {{}, static_cast<uint32_t>(properties.size())};
    if (std::ranges::count(properties, syntax::PropertyKind::Spread, &syntax::Property::kind) !=
        0) {
      layout.property_count += room_for_spread;
    }
    std::span<Input> values = arena_.make_array<Input>(plain_count);
    for (size_t i = 0; i < plain_count; i++) {
      layout.keys.push_back(name_index(properties[i].key.name->text()));
      const syntax::FunctionInfo* method = method_of(properties[i]);
      values[i] = method != nullptr ? new_closure(method, home_scope, writer_.new_register())
                                    : evaluate(properties[i].value);
    }
    result_.object_layouts.push_back(std::move(layout));
    locate(literal);
    emit(Op::NewObject, {object, result_.object_layouts.size() - 1}, values);
  }
  if (has_home) emit(Op::InitScoped, {home_scope, 0, 0, object});
  for (const syntax::Property& property : properties.subspan(plain_count)) {
    define_property(object, property, home_scope);
  }
  return object;
}

void FunctionGenerator::define_property(Register object, const syntax::Property& property,
                                        Register home_scope) {
  Temporaries temporaries(writer_);
  if (is_method(property)) {
    define_method(object, property.key, property.kind, method_of(property), home_scope,
                  EnumerableMethod);
  } else if (property.kind == PropertyKind::Value) {
    Input key = evaluate_key(property.key);
    bool is_computed = property.key.name == nullptr;
    Input value = is_computed ? evaluate_named(property.value, key) : evaluate(property.value);
    locate(property.value);
    define_own(object, property.key.name, key, value);
  } else {
    Input value = evaluate(property.value);
    locate(property.value);
    call_runtime(property.kind == PropertyKind::Spread ? RuntimeFunction::CopyProperties
                                                       : RuntimeFunction::SetLiteralPrototype,
                 {object, value});
  }
}

// The result is a primitive.
Input FunctionGenerator::evaluate_key(const syntax::PropertyKey& key) {
  if (key.name != nullptr) return key_constant(key.name);
  Register first_free = writer_.next_register();
  Input value = evaluate(key.computed);
  if (value.is_constant()) return value;
  locate(key.computed);
  emit(Op::ToPropertyKey, {first_free, value});
  return keep(first_free, first_free);
}

// An anonymous function or class takes the key as its name.
Input FunctionGenerator::evaluate_named(const Expression* value, Input key) {
  if (!syntax::is_anonymous_function(value)) return evaluate(value);
  if (value->is<syntax::ClassExpression>()) {
    return evaluate_class(value->as<syntax::ClassExpression>(), next_free(), key);
  }
  Input function = evaluate(value);
  call_runtime(RuntimeFunction::SetFunctionName, {function, key});
  return function;
}

void FunctionGenerator::define_own(Input object, const syntax::Name* name, Input key, Input value) {
  if (name != nullptr && !name->is_array_index()) {
    emit(Op::DefineNamed, {object, name_index(name->text()), value});
  } else {
    emit(Op::DefineKeyed, {object, key, value});
  }
}

void FunctionGenerator::define_method(Input object, const syntax::PropertyKey& key,
                                      PropertyKind kind, const syntax::FunctionInfo* function,
                                      Register home_scope, uint32_t flags) {
  Input key_value = evaluate_key(key);
  Input closure = new_closure(function, home_scope, writer_.new_register());
  if (kind == PropertyKind::Getter) flags |= GetterMethod;
  if (kind == PropertyKind::Setter) flags |= SetterMethod;
  if (key.name == nullptr) flags |= UnnamedMethod;
  writer_.set_position(function->start);
  if (flags == EnumerableMethod) return define_own(object, key.name, key_value, closure);
  call_runtime(RuntimeFunction::DefineMethod, {object, key_value, closure, number(flags)});
}

}  // namespace hunch::internal::bytecode
