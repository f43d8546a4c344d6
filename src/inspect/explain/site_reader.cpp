#include "inspect/explain/site_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/utf.h"
#include "feedback/slots.h"
#include "jit/compilation.h"
#include "runtime/functions/function.h"
#include "syntax/source.h"

namespace hunch::internal::inspect {

namespace {

using bytecode::Operand;
using Kind = Finding::Kind;

constexpr size_t longest_callee_text = 40;
constexpr size_t most_examples = 4;  // of shapes, where there were too many

// Null if the instruction has none.
template <typename Slot>
const Slot* slot_at(Site site, Operand kind) {
  bytecode::Instruction instruction = site.code->bytecode()->at(site.offset);
  if (!instruction.info().has(kind)) return nullptr;
  return reinterpret_cast<const Slot*>(site.code->feedback + instruction.operand(kind));
}

// What to do about an objection to inlining. Empty if nothing would help.
std::string advice_for(std::string_view objection) {
  if (objection.ends_with("it is too large")) {
    return "Move its rare paths into functions of their own, so that the common one is inlined.";
  }
  if (objection.ends_with("grown too large") || objection.ends_with("too deeply")) {
    return "Give the hot loop a small function of its own, which has room to inline its calls.";
  }
  if (objection.ends_with("Reflect.apply")) return "Call it directly, or through `call`.";
  return {};
}

std::string describe_types(uint16_t bits) {
  std::vector<const char*> names;
  for (auto [mask, name] : std::initializer_list<std::pair<int, const char*>>{
           {TypeSlot::Int32 | TypeSlot::Double, "numbers"},
           {TypeSlot::Undefined, "undefined"},
           {TypeSlot::Null, "null"},
           {TypeSlot::Boolean, "booleans"},
           {TypeSlot::String, "strings"},
           {TypeSlot::Symbol, "symbols"},
           {TypeSlot::BigInt, "BigInts"},
           {TypeSlot::Object, "objects"}}) {
    if ((bits & mask) != 0) names.push_back(name);
  }
  return fmt::format("{}", fmt::join(names, " and "));
}

class SiteReader {
 public:
  SiteReader(Site site, const Treatment& treatment, const ShapeOrigins& origins)
      : site_(site),
        instruction_(site.code->bytecode()->at(site.offset)),
        treatment_(treatment),
        origins_(origins) {}

  std::optional<Finding> read() const {
    if (treatment_.hierarchy != nullptr) {
      return Finding{Kind::Hierarchy, site_, treatment_.hierarchy->gain + ", as none overrides it"};
    }
    if (instruction_.op() == bytecode::Op::IteratorClose) return read_closing();
    if (const auto* property = slot_at<PropertySlot>(site_, Operand::PropertySlot)) {
      if (has_operand(Operand::Name)) return read_access(*property, name_operand());
    }
    if (const auto* keyed = slot_at<KeyedSlot>(site_, Operand::KeyedSlot))
      return read_keyed_access(*keyed);
    if (instruction_.op() == bytecode::Op::InstanceOf) return read_instance_of();
    if (has_operand(Operand::CallSlot)) return read_call();
    if (const auto* types = slot_at<TypeSlot>(site_, Operand::TypeSlot))
      return read_operator(*types);
    return std::nullopt;
  }

 private:
  bool has_operand(Operand kind) const { return instruction_.info().has(kind); }

  Cell* name_operand() const {
    return site_.code->constant(instruction_.operand(Operand::Name)).as_cell();
  }

  std::string callee_text() const {
    bytecode::SourcePosition position = site_.code->bytecode()->position_of(site_.offset);
    std::u16string_view text =
        site_.code->source().slice(position.subject_start, position.subject_end);
    bool is_quotable =
        !text.empty() && text.size() <= longest_callee_text && text.find(u'\n') == text.npos;
    return is_quotable ? fmt::format("`{}`", utf16_to_utf8(text)) : "the callee";
  }

  Finding generic(std::string reason, std::string advice) const {
    return {Kind::GenericOperation, site_, std::move(reason), std::move(advice)};
  }

  std::optional<Finding> read_access(const PropertySlot& feedback, Cell* name) const {
    bool is_plain =
        feedback.record_count() < 2 && (feedback.flags & PropertySlot::Megamorphic) == 0;
    if (is_plain && !treatment_.is_generic) return std::nullopt;
    std::string key = PropertyKey::from_name(name).describe();
    std::vector<Shape*> shapes = shapes_seen_at(site_);
    bool is_specialized = treatment_.compares_shapes || treatment_.uses_method_table;
    if (!is_specialized && !treatment_.is_generic) return std::nullopt;
    if (callee_text() == "`process.env`") {
      return generic(fmt::format("`{}` is looked up in the environment each time", key),
                     "Read it once, outside the loop, into a variable.");
    }
    auto is_proxy = [](Shape* shape) { return proxy_kinds.contains(shape->object_kind()); };
    if (std::ranges::any_of(shapes, is_proxy)) {
      return generic(
          fmt::format("`{}` is accessed on a proxy, which asks its handler each time", key),
          "Give hot code the object behind the proxy, or read this once, outside the "
          "loop.");
    }
    bool is_megamorphic = (feedback.flags & PropertySlot::Megamorphic) != 0;
    if (shapes.size() < 2 && !is_megamorphic) {
      if (is_specialized) return std::nullopt;
      return generic(fmt::format("`{}` is looked up anew each time, since nothing about it can be "
                                 "cached",
                                 key),
                     "Read it once, outside the loop, or use a plain object whose keys do not keep "
                     "changing.");
    }

    Finding finding = {Kind::PolymorphicAccess, site_};
    finding.reason = fmt::format(
        "`{}` is accessed on objects of {} shapes, {}", key,
        is_megamorphic ? "too many" : std::to_string(shapes.size()),
        treatment_.tests_slot          ? "which all keep it in one place, so one test covers them"
        : treatment_.uses_method_table ? "so it is looked up in a table for each"
        : treatment_.compares_shapes   ? "so the code tests which one it has"
                                       : "so it is looked up by name each time");
    if (!treatment_.tests_slot) finding.advice = advice_for_shapes(shapes, feedback);
    if (is_specialized && !is_megamorphic && !treatment_.is_generic) {
      // With one shape, there would still be one test and the access itself.
      auto count = static_cast<double>(shapes.size());
      finding.share = (count - 1) / (count + 1);
    }
    if (is_megamorphic && shapes.size() > most_examples) shapes.resize(most_examples);
    for (Shape* shape : shapes) {
      auto origin = origins_.find(shape);
      bool is_known = !shape->is_private() && origin != origins_.end();
      finding.related.push_back({shape_name(shape), is_known ? origin->second : Place()});
    }
    return finding;
  }

  static std::string advice_for_shapes(std::span<Shape* const> shapes,
                                       const PropertySlot& feedback) {
    std::set<Object*> prototypes;
    for (Shape* shape : shapes) {
      if (shape->is_private() && !shape->is_watched()) {
        return "An object here has had keys deleted, or has very many. Use a Map for that.";
      }
      prototypes.insert(shape->prototype());
    }
    if (prototypes.size() < shapes.size()) {
      return "Create these objects with the same properties, in the same order, and add none "
             "later.";
    }
    // Classes that differ in a method or are being constructed are doing what classes are for.
    if (shapes.empty() || !feedback.record(0).is_on_own_value()) return {};
    return "Define this field first in each of these classes, or in a base class of them all.";
  }

  std::optional<Finding> read_keyed_access(const KeyedSlot& feedback) const {
    if ((feedback.bits & KeyedSlot::OneName) != 0 && feedback.name) {
      return read_access(feedback.names, feedback.name.get(site_.code));
    }
    if (!treatment_.is_generic) return std::nullopt;
    if ((feedback.bits & KeyedSlot::NonAtomName) != 0) {
      return generic(
          "the key is a string that was made at run time, so the runtime must look it up",
          "Keep the strings that are keys and use them again, or index by a number.");
    }
    if ((feedback.bits & KeyedSlot::PrivateShape) != 0) {
      return generic("the key varies and the object is a table, so the runtime searches it",
                     "Give each key a number, and keep the values in an array.");
    }
    if ((feedback.bits & KeyedSlot::ManyNames) != 0) {
      return generic(
          "the key varies, so the code searches a cache for it, unless `for`-`in` has just given "
          "it",
          "If the keys are few and known, spell them out.");
    }
    return generic("this element access meets more than dense arrays and indexes within bounds",
                   "Use one kind of array here, without holes, and integer indexes within it.");
  }

  std::optional<Finding> read_closing() const {
    if (!treatment_.is_generic && !treatment_.calls_native) return std::nullopt;
    return generic("this leaves an iterator before its end, so the runtime must close it",
                   "For a few values, return an array or an object instead of yielding them.");
  }

  std::optional<Finding> read_instance_of() const {
    if (!treatment_.is_generic) return std::nullopt;
    return generic("`instanceof` calls the runtime, since its class varies or has its own test",
                   "Name one class here, and one without a `Symbol.hasInstance` of its own.");
  }

  std::optional<Finding> read_operator(const TypeSlot& feedback) const {
    // Adding a number to a string is no mistake, but multiplying them is.
    bool converts = treatment_.calls_helper && instruction_.op() != bytecode::Op::Add &&
                    instruction_.op() != bytecode::Op::ToString;
    if (!(treatment_.is_generic || converts) ||
        instruction_.op() == bytecode::Op::JumpIfBuiltinIterator) {
      return std::nullopt;
    }
    // The slots of these four hold no types.
    if (instruction_.op() == bytecode::Op::NewRest ||
        instruction_.op() == bytecode::Op::NewArguments) {
      return generic("the runtime makes the list of arguments, as it is long or has many lengths",
                     {});
    }
    if (instruction_.op() == bytecode::Op::IteratorStep ||
        instruction_.op() == bytecode::Op::IteratorSkip) {
      if ((feedback.bits & TypeSlot::OtherBuiltinIterator) == 0) return std::nullopt;
      return generic(
          "each step of this loop calls the runtime, as it is over no array, typed array, Map or "
          "Set",
          {});
    }
    std::string types = describe_types(feedback.bits);
    if (types.empty()) return std::nullopt;
    bool is_mixed = types.find(" and ") != types.npos;
    return generic(fmt::format("this operation has met {}, so it calls the runtime", types),
                   is_mixed ? "Convert the operands to one type where they are made." : "");
  }

  std::optional<Finding> read_call() const {
    if (treatment_.generator != nullptr) return read_resumption(*treatment_.generator);
    Finding finding = {Kind::InlinedCall, site_};
    std::set<FunctionCode*> callees;
    const InliningDecision* declined = nullptr;
    for (const InliningDecision* decision : treatment_.callees) {
      if (!callees.insert(decision->callee).second) continue;
      std::string label = jit::display_name(decision->callee);
      label += decision->objection ? ", called directly" : ", inlined";
      bool has_text = is_in_program(decision->callee);
      finding.related.push_back({label, has_text ? Place::of_function(decision->callee) : Place()});
      if (decision->objection != nullptr) declined = decision;
    }

    if (declined != nullptr) {
      finding.kind = Kind::DirectCall;
      finding.reason = fmt::format("`{}` is called directly, and not inlined because {}",
                                   jit::display_name(declined->callee), declined->objection);
      if (is_in_program(declined->callee)) finding.advice = advice_for(declined->objection);
    } else if (callees.size() == 1) {
      finding.reason = fmt::format("`{}` was inlined", jit::display_name(*callees.begin()));
    } else if (!callees.empty()) {
      finding.reason = fmt::format("{} has {} targets, which were all inlined behind tests",
                                   callee_text(), callees.size());
    } else if (treatment_.calls_native) {
      return Finding{Kind::BuiltinCall, site_, callee_text() + " is a call of a built-in function"};
    } else if (treatment_.calls_indirectly || treatment_.is_generic) {
      return read_indirect_call();
    } else {
      return std::nullopt;
    }
    if (callees.size() == 1) finding.related.clear();
    return finding;
  }

  Finding read_resumption(const InliningDecision& decision) const {
    std::string subject = fmt::format("the generator `{}`", jit::display_name(decision.callee));
    if (decision.objection == nullptr) {
      return {Kind::InlinedCall, site_, subject + " was inlined, so resuming it takes no call"};
    }
    return {Kind::DirectCall, site_,
            fmt::format("{} is resumed by a call, and not inlined because {}", subject,
                        decision.objection),
            is_in_program(decision.callee) ? advice_for(decision.objection) : ""};
  }

  Finding read_indirect_call() const {
    auto indirect = [&](const char* why, const char* advice) {
      return Finding{Kind::IndirectCall, site_,
                     fmt::format("{} is called indirectly, because {}", callee_text(), why),
                     advice};
    };
    if (slot_at<CallSlot>(site_, Operand::CallSlot)->state == CallSlot::State::Many) {
      return indirect("it has been several different functions",
                      "Give each function a call of its own, or make them methods of classes, "
                      "whose calls are inlined.");
    }
    bytecode::Op op = instruction_.op();
    if (op == bytecode::Op::CallWithArray || op == bytecode::Op::ConstructWithArray) {
      return indirect("its arguments are spread from a list that is long, or has many lengths",
                      "Pass the array itself.");
    }
    return indirect("the compiler could not rely on what it had been", "");
  }

  Site site_;
  bytecode::Instruction instruction_;
  const Treatment& treatment_;
  const ShapeOrigins& origins_;
};

}  // namespace

std::optional<Finding> read_site(Site site, const Treatment& treatment,
                                 const ShapeOrigins& origins) {
  return SiteReader(site, treatment, origins).read();
}

std::vector<Shape*> shapes_seen_at(Site site) {
  const auto* keyed = slot_at<KeyedSlot>(site, Operand::KeyedSlot);
  const PropertySlot* feedback =
      keyed != nullptr ? &keyed->names : slot_at<PropertySlot>(site, Operand::PropertySlot);
  std::vector<Shape*> shapes;
  for (uint32_t i = 0; feedback != nullptr && i < feedback->record_count(); i++) {
    if (Shape* shape = feedback->record(i).shape.get(site.code)) shapes.push_back(shape);
  }
  return shapes;
}

}  // namespace hunch::internal::inspect
