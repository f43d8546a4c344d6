// Named property accesses: from the shapes that a site has seen to the cheapest test that tells
// which action applies.
#include <algorithm>

#include "interpreter/generic_ops.h"
#include "jit/build/builder.h"

namespace hunch::internal::jit {

namespace {

// From this many shapes on, a test that covers a whole family beats comparing shapes.
constexpr size_t min_shapes_for_family = 3;
// Beyond this many, comparing shapes pays only if it also chooses a call's target.
constexpr size_t max_shapes_to_compare = 4;

bool is_store(Access access) {
  return access != Access::Get && access != Access::Has && access != Access::GetPrivate;
}

bool have_same_effect(const AccessRecord& a, const AccessRecord& b, const Runtime& runtime) {
  if (a.action != b.action || a.new_shape != b.new_shape) return false;
  if (a.action == Action::LoadInherited || a.action == Action::CallInheritedAccessor) {
    return a.lookup.get(&runtime)->holder() == b.lookup.get(&runtime)->holder();
  }
  return a.location() == b.location();
}

}  // namespace

// Shapes that need the same code.
struct Builder::AccessGroup {
  AccessRecord record;
  std::vector<Shape*> shapes;
};

void Builder::build_named_access(Access access) {
  bool is_super = instruction_.op() == Bytecode::GetSuperNamed;
  Node* base = operand(is_store(access) ? 0 : 1);
  PropertyAccess property = {.access = access,
                             .key = name_operand(),
                             .base = base,
                             .receiver = is_super ? operand(2) : base,
                             .value = is_store(access) ? operand(2) : nullptr};
  const PropertySlot& feedback = slot<PropertySlot>();
  Label generic;
  if (may_speculate(feedback.flags != 0) && try_property_access(property, feedback, generic)) {
    writer_.bind(generic);
  }
  if (!writer_.is_reachable()) return;

  std::vector<Node*> inputs = {code_argument(), slot_argument(), writer_.tagged(base),
                               writer_.constant(property.key.name())};
  if (is_super || is_store(access)) inputs.push_back(tagged_operand(2));
  produce_call(access == Access::Set      ? HELPER(generic::set_named, may_run_script)
               : access == Access::Define ? HELPER(generic::define_named, may_run_script)
               : is_super                 ? HELPER(generic::get_super_named, may_run_script)
                                          : HELPER(generic::get_named, may_run_script),
               inputs);
}

bool Builder::try_access_without_feedback(const PropertyAccess& property) {
  auto* object = constant_as<Object>(property.base);
  if (object != nullptr && object->shape()->is_watched() && property.access == Access::Get &&
      has(Feature::ConstantBindings)) {
    if (Lookup* lookup = watch_lookup(runtime_, object, property.key)) {
      access_through(property, lookup);
      return true;
    }
  }
  Shape* shape = writer_.known_shape(property.base);
  if (shape == nullptr) return false;
  AccessRecord record = plan_access(runtime_, code_->realm, shape, property.key, property.access);
  if (!can_lower(property, record)) return false;
  lower_action(property, record);
  return true;
}

bool Builder::try_property_access(const PropertyAccess& property, const PropertySlot& feedback,
                                  Label& generic) {
  if (try_access_without_feedback(property)) return true;

  std::vector<AccessRecord> records;
  bool is_complete = (feedback.flags & PropertySlot::SawNullish) == 0;
  for (uint32_t i = 0; i < feedback.record_count(); i++) {
    Shape* shape = feedback.record(i).shape.get(&runtime_);
    if (shape == nullptr) continue;
    AccessRecord record = plan_access(runtime_, code_->realm, shape, property.key, property.access);
    if (can_lower(property, record)) {
      records.push_back(record);
    } else {
      is_complete = false;
    }
  }
  if (records.empty()) return false;

  bool is_megamorphic = (feedback.flags & PropertySlot::Megamorphic) != 0;
  if (is_complete && records.size() >= min_shapes_for_family && failures() < 2 &&
      (try_one_implementation(property, records) || try_common_field(property, records))) {
    return true;
  }

  std::vector<AccessGroup> groups;
  for (const AccessRecord& record : records) {
    auto group = std::ranges::find_if(groups, [&](const AccessGroup& other) {
      return have_same_effect(record, other.record, runtime_);
    });
    if (group == groups.end()) group = groups.insert(group, {record});
    group->shapes.push_back(record.shape.get(&runtime_));
  }
  Label* fallback = !is_complete || failures() >= 2 ? &generic : nullptr;
  Instruction next = bytecode_.at(instruction_.next_offset());
  bool chooses_target = instruction_.has_output() && next.op() == Bytecode::Call &&
                        next.source(1) == instruction_.output();
  if ((is_megamorphic || (records.size() > max_shapes_to_compare && !chooses_target)) &&
      try_method_table(property, records, generic, is_complete, is_megamorphic)) {
    return true;
  }
  if (is_megamorphic) return false;

  for (const AccessRecord& record : records) {
    if (record.lookup) compilation_.assume(record.lookup.get(&runtime_));
  }
  dispatch_on_shapes(property, groups, fallback);
  return true;
}

void Builder::guard_shapes(Node* value, std::span<Shape* const> shapes, Label* fallback) {
  Label matched;
  for (Shape* shape : shapes.first(shapes.size() - 1)) {
    writer_.jump_if(writer_.has_shape(value, shape), matched);
  }
  require(writer_.has_shape(value, shapes.back()), DeoptReason::WrongShape, fallback);
  writer_.learn_shape(value, shapes.back());
  writer_.jump(matched);
  writer_.bind(matched);
}

void Builder::dispatch_on_shapes(const PropertyAccess& property,
                                 std::span<const AccessGroup> groups, Label* fallback) {
  Node* base = property.base;
  std::vector<SwitchCases::Case> cases;
  bool are_objects = true;
  for (uint32_t i = 0; i < groups.size(); i++) {
    for (Shape* shape : groups[i].shapes) {
      int32_t bits = writer_.reference(shape)->int32();
      cases.push_back({bits, bits, i + 1});
      are_objects = are_objects && object_kinds.contains(shape->object_kind());
    }
  }

  if (are_objects && cases.size() > 1)
    require(writer_.has_tag(base, Tag::Cell), DeoptReason::WrongShape, fallback);
  if (cases.size() <= max_shapes_to_compare || !are_objects) {
    for (const AccessGroup& group : groups) {
      Label next;
      guard_shapes(base, group.shapes, &group == &groups.back() ? fallback : &next);
      lower_action(property, group.record);
      writer_.bind(next);
    }
    return;
  }

  Node* shape = writer_.add(Op::ShapeOf, {writer_.tagged(base)});
  std::vector<Position> arms = writer_.switch_on(shape, std::move(cases), groups.size() + 1);
  for (size_t i = 0; i < groups.size(); i++) {
    writer_.position = arms[i + 1];
    if (groups[i].shapes.size() == 1) writer_.learn_shape(base, groups[i].shapes[0]);
    lower_action(property, groups[i].record);
  }
  writer_.position = arms[0];
  give_up(DeoptReason::WrongShape, fallback);
}

}  // namespace hunch::internal::jit
