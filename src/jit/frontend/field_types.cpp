#include "jit/frontend/field_types.h"

#include <algorithm>

#include "jit/ir/fields.h"

namespace hunch::internal::jit {

namespace {

Type type_of_field(const Shape* field) {
  switch (field != nullptr ? field->field_type() : FieldType::Anything) {
    case FieldType::Int32:
      return Type::Int32;
    case FieldType::Number:
      return Type::Number;
    case FieldType::Boolean:
      return Type::Boolean;
    case FieldType::OneShape:
      return Type::around(field->field_shape()->object_kind());
    case FieldType::Cell:
      return Type::Cell & Type::Value;
    case FieldType::Unset:
    case FieldType::Anything:
      return Type::Value;
  }
  HUNCH_UNREACHABLE();
}

bool spares_a_test(Type type) {
  return type.is(Type::Number) || type.is(Type::Boolean) || type.is(Type::Cell);
}

}  // namespace

Node* load_field(Builder& builder, const PropertyAccess& property, SlotLocation location,
                 std::span<Shape* const> shapes) {
  Writer& writer = builder.writer;
  Node* base = slot_base(writer, property.base, location);
  MemoryAccess slot = field::property(property.key, location);
  ShapeList fields;
  Type type;
  for (Shape* shape : shapes) {
    fields.push_back(shape->typed_field_at(location));
    type = type | type_of_field(fields.back());
  }
  if (fields.empty() || !spares_a_test(type) || !builder.has(Feature::FieldTypes))
    return writer.load(base, slot);

  Shape* common = fields[0]->field_shape();
  for (Shape* field : fields) {
    builder.compilation.assume(field->watch_field_type());
    if (field->field_shape() != nullptr) builder.compilation.keep(field->field_shape());
    if (field->field_shape() != common) common = nullptr;
  }
  Node* value = writer.load(base, slot, type);
  if (common != nullptr) writer.learn_past_shape(value, common);
  // A pass may put what was stored in the place of the load, and only this tells what that is.
  return type.is(Type::Int32) ? writer.add(Op::UnboxInt32, {value}) : value;
}

Node* fit_to_field(Builder& builder, Node* value, Shape* field) {
  Writer& writer = builder.writer;
  if (!builder.has(Feature::FieldTypes) || !builder.may_guess(Guess::FieldType) ||
      field->field_type() == FieldType::Unset) {
    field->give_up_field_type("compiled code assigns it values of any type");
  }
  auto require = [&](Node* test) {
    writer.require(test, DeoptReason::WrongType, Guess::FieldType);
    return value;
  };
  switch (field->field_type()) {
    case FieldType::Int32:
      return writer.expect_int32(value, Guess::FieldType);
    case FieldType::Number:
      return require(writer.has_tag(value, Tag::Number));
    case FieldType::Boolean:
      return require(writer.has_tag(value, Tag::Boolean));
    case FieldType::OneShape:
      return require(writer.has_shape(value, field->field_shape()));
    case FieldType::Cell:
      return require(writer.has_tag(value, Tag::Cell));
    case FieldType::Unset:
    case FieldType::Anything:
      return value;
  }
  HUNCH_UNREACHABLE();
}

}  // namespace hunch::internal::jit
