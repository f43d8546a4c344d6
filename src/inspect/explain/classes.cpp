#include "inspect/explain/classes.h"

#include "base/utf.h"
#include "runtime/objects/object.h"
#include "runtime/watch/watch_state.h"
#include "syntax/scope.h"
#include "syntax/source.h"

namespace hunch::internal::inspect {

namespace {

std::span<const CellRef<Cell>> heirs_of(const Shape* shape) {
  WatchState* state = shape->watch_state();
  return state != nullptr ? WeakList::cells(state->heirs) : std::span<const CellRef<Cell>>();
}

}  // namespace

// A private shape does not lead to its object, but the shape of one of that object's heirs does.
std::vector<Object*> direct_subclasses(Object* prototype) {
  std::vector<Object*> subclasses;
  for (CellRef<Cell> reference : heirs_of(prototype->shape())) {
    auto* shape = as<Shape>(reference.get(prototype));
    std::span<const CellRef<Cell>> below = heirs_of(shape);
    if (below.empty()) continue;
    Object* subclass = as<Shape>(below.front().get(prototype))->prototype();
    if (subclass->shape() == shape) subclasses.push_back(subclass);
  }
  return subclasses;
}

size_t count_subclasses(Object* prototype) {
  std::vector<Object*> found = {prototype};
  for (size_t i = 0; i < found.size(); i++) {
    for (Object* subclass : direct_subclasses(found[i])) found.push_back(subclass);
  }
  return found.size() - 1;
}

std::string class_being_defined(Place place) {
  if (place.code == nullptr) return {};
  for (const syntax::FunctionInfo* inner : place.code->info().inner_functions) {
    bool is_around = inner->start <= place.position && place.position < inner->end;
    if (is_around && inner->is_class_constructor()) return utf16_to_utf8(inner->name->text());
  }
  // Ring.prototype.area = ...
  constexpr uint32_t longest_target = 100;
  std::u16string_view line = place.code->source().slice(
      place.position - std::min(place.position, longest_target), place.position);
  line.remove_prefix(line.rfind(u'\n') + 1);
  size_t end = line.rfind(u".prototype");
  if (end == line.npos) return {};
  line = line.substr(0, end);
  return utf16_to_utf8(line.substr(line.find_last_of(u" \t;,({") + 1));
}

}  // namespace hunch::internal::inspect
