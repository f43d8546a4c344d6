#include "jit/frontend/properties.h"

#include <algorithm>

#include "interpreter/generic_ops.h"
#include "jit/frontend/hierarchy.h"
#include "jit/ir/fields.h"

namespace hunch::internal::jit {

namespace {

// Beyond this many, comparing shapes pays only if it also chooses a call's target.
constexpr size_t max_shapes_to_compare = 4;

// Shapes that need the same code.
struct AccessGroup {
  AccessRecord record;
  std::vector<Shape*> shapes;
};

bool have_same_effect(const AccessRecord& a, const AccessRecord& b, const Runtime& runtime) {
  if (a.action != b.action || a.field != b.field) return false;
  if (a.is_inherited()) return a.lookup.get(&runtime)->holder() == b.lookup.get(&runtime)->holder();
  return a.location() == b.location();
}

std::vector<AccessGroup> group_by_effect(std::span<const AccessRecord> records,
                                         const Runtime& runtime) {
  std::vector<AccessGroup> groups;
  for (const AccessRecord& record : records) {
    auto group = std::ranges::find_if(groups, [&](const AccessGroup& other) {
      return have_same_effect(record, other.record, runtime);
    });
    if (group == groups.end()) group = groups.insert(group, {record});
    group->shapes.push_back(record.shape.get(&runtime));
  }
  return groups;
}

void dispatch_on_shapes(Builder& builder, const PropertyAccess& property,
                        std::span<const AccessRecord> records, Otherwise otherwise) {
  Writer& writer = builder.writer;
  for (const AccessRecord& record : records)
    builder.compilation.assume(record.lookup.get(&builder.runtime));
  std::vector<AccessGroup> groups = group_by_effect(records, builder.runtime);
  Node* base = property.base;
  std::vector<SwitchCases::Case> cases;
  bool are_objects = true;
  for (uint32_t i = 0; i < groups.size(); i++) {
    for (Shape* shape : groups[i].shapes) {
      int32_t bits = writer.reference(shape)->int32();
      cases.push_back({bits, bits, i + 1});
      are_objects = are_objects && !shape->is_primitive();
    }
  }

  if (are_objects && cases.size() > 1)
    writer.require(writer.has_tag(base, Tag::Cell), DeoptReason::WrongShape, otherwise);
  if (cases.size() <= max_shapes_to_compare || !are_objects) {
    for (const AccessGroup& group : groups) {
      Label next;
      require_shapes(writer, base, group.shapes, &group == &groups.back() ? otherwise : next);
      lower_action(builder, property, group.record, group.shapes);
      writer.bind(next);
    }
    return;
  }

  Node* shape = writer.add(Op::ShapeOf, {writer.tagged(base)});
  std::vector<Position> arms = writer.switch_on(shape, std::move(cases), groups.size() + 1);
  for (size_t i = 0; i < groups.size(); i++) {
    writer.position = arms[i + 1];
    if (groups[i].shapes.size() == 1) writer.learn_shape(base, groups[i].shapes[0]);
    lower_action(builder, property, groups[i].record, groups[i].shapes);
  }
  writer.position = arms[0];
  writer.give_up(DeoptReason::WrongShape, otherwise);
}

// Another closure of the same code changes nothing that is assumed of a watched property.
bool try_replace_closure(Builder& builder, const PropertyAccess& property, Object* object) {
  FunctionCode* code = builder.knowledge(property.value).code;
  Lookup* lookup = code != nullptr ? watch_lookup(builder.runtime, object, property.key) : nullptr;
  if (lookup == nullptr || lookup->holder() != object || (lookup->attributes() & Writable) == 0 ||
      lookup->state() != BindingState::SameCode || lookup->value().as<Function>()->code != code ||
      property.key == builder.runtime.names.prototype) {
    return false;
  }
  builder.compilation.assume(lookup);
  builder.writer.store(slot_base(builder.writer, property.base, lookup->location()),
                       field::property(property.key, lookup->location()), property.value);
  builder.produce();
  return true;
}

}  // namespace

void build_named_access(Builder& builder, Access access) {
  Writer& writer = builder.writer;
  bool is_super = builder.instruction().op() == Bytecode::GetSuperNamed;
  bool is_store = access != Access::Get;
  Node* base = builder.operand(is_store ? 0 : 1);
  PropertyAccess property = {.access = access,
                             .key = builder.name_operand(),
                             .base = base,
                             .receiver = is_super ? builder.operand(2) : base,
                             .value = is_store ? builder.operand(2) : nullptr};
  const PropertySlot& feedback = builder.slot<PropertySlot>();
  if (builder.try_speculating(feedback.flags != 0)) access_by_feedback(builder, property, feedback);
  if (!writer.is_reachable()) return;

  std::vector<Node*> inputs = {builder.code_argument(), builder.slot_argument(),
                               writer.tagged(base), writer.constant(property.key.name())};
  if (is_super || is_store) inputs.push_back(builder.tagged_operand(2));
  builder.produce_call(access == Access::Set      ? HELPER(generic::set_named, may_run_script)
                       : access == Access::Define ? HELPER(generic::define_named, may_run_script)
                       : is_super                 ? HELPER(generic::get_super_named, may_run_script)
                                                  : HELPER(generic::get_named, may_run_script),
                       inputs);
}

void access_without_feedback(Builder& builder, const PropertyAccess& property) {
  auto* object = constant_as<Object>(property.base);
  bool is_watched =
      object != nullptr && object->shape()->is_watched() && builder.has(Feature::ConstantBindings);
  if (is_watched && property.access == Access::Set &&
      try_replace_closure(builder, property, object))
    return;
  if (is_watched && property.access == Access::Get) {
    if (Lookup* lookup = watch_lookup(builder.runtime, object, property.key)) {
      return access_through(builder, property, lookup);
    }
  }
  Shape* shape = builder.writer.known_shape(property.base);
  if (shape == nullptr) return;
  AccessRecord record =
      plan_access(builder.runtime, builder.code->realm, shape, property.key, property.access);
  if (can_lower(builder, property, record)) lower_action(builder, property, record, {&shape, 1});
}

void access_by_feedback(Builder& builder, const PropertyAccess& property,
                        const PropertySlot& feedback) {
  access_without_feedback(builder, property);
  if (!builder.writer.is_reachable()) return;

  Sample sample = {.is_complete = (feedback.flags & PropertySlot::SawNullish) == 0,
                   .is_megamorphic = (feedback.flags & PropertySlot::Megamorphic) != 0};
  for (Shape* shape : feedback.shapes()) {
    AccessRecord record =
        plan_access(builder.runtime, builder.code->realm, shape, property.key, property.access);
    if (can_lower(builder, property, record)) {
      sample.records.push_back(record);
    } else {
      sample.is_complete = false;
    }
  }
  size_t count = sample.records.size();
  if (count == 0) return;
  if (sample.is_complete && count >= PropertySlot::min_shapes_for_family &&
      (try_one_implementation(builder, property, sample.records) ||
       try_common_field(builder, property, sample.records))) {
    return;
  }

  Label generic;
  bool prefers_table =
      sample.is_megamorphic || (count > max_shapes_to_compare && !builder.is_result_called());
  if (!prefers_table || !try_method_table(builder, property, sample, generic)) {
    if (sample.is_megamorphic) return;
    dispatch_on_shapes(
        builder, property, sample.records,
        sample.is_complete ? builder.guess_or(Guess::KnownShapes, generic) : generic);
  }
  builder.writer.bind(generic);
}

void require_shapes(Writer& writer, Node* value, std::span<Shape* const> shapes,
                    Otherwise otherwise) {
  Label matched;
  for (Shape* shape : shapes.first(shapes.size() - 1)) {
    writer.jump_if(writer.has_shape(value, shape), matched);
  }
  writer.require(writer.has_shape(value, shapes.back()), DeoptReason::WrongShape, otherwise);
  writer.learn_shape(value, shapes.back());
  writer.jump(matched);
  writer.bind(matched);
}

}  // namespace hunch::internal::jit
