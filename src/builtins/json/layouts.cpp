// Works out the layout of a shape.
#include "builtins/json/layouts.h"

#include "builtins/json/characters.h"

namespace hunch::internal::builtins {
namespace {

// Returns its length.
uint8_t write_quoted_name(Characters name, uint8_t* text) {
  uint32_t length = name.length();
  if (name.is_wide() || length + 3 > JsonLayout::Member::longest_text) return 0;
  const uint8_t* end = name.narrow() + length;
  if (skip_plain_characters(name.narrow(), end) != end) return 0;
  text[0] = '"';
  name.copy_to(text + 1);
  text[length + 1] = '"';
  text[length + 2] = ':';
  return length + 3;
}

}  // namespace

JsonLayout::JsonLayout(Shape* own_shape, std::span<const PropertyEntry> properties)
    : Cell(CellKind::Internal, Tracing::None), shape(own_shape) {
  Cell* to_json = Runtime::of(this).names.to_json.name();
  for (const PropertyEntry& entry : properties) {
    has_to_json_ |= entry.name == to_json;
    if ((entry.attributes & Enumerable) == 0 || !is<String>(entry.name)) continue;
    Member& member = reinterpret_cast<Member*>(this + 1)[header_word_++];
    member.name = entry.name;
    member.location = entry.location;
    member.text_length = write_quoted_name(as<String>(entry.name)->characters(), member.text);
    member.is_accessor = (entry.attributes & IsAccessor) != 0;
  }
}

bool JsonLayout::check_to_json() {
  if (has_to_json_) return false;
  if (shape->prototype() == nullptr) return true;
  Runtime& runtime = Runtime::of(this);
  Lookup* lookup = watch_lookup(runtime, shape->prototype(), runtime.names.to_json);
  has_to_json_ = lookup == nullptr || lookup->is_found();
  no_inherited_ = has_to_json_ ? nullptr : lookup;
  return !has_to_json_;
}

JsonLayout* JsonLayouts::add(Shape* shape) {
  std::span<const PropertyEntry> properties = shape->properties();
  size_t bytes = sizeof(JsonLayout) + properties.size() * sizeof(JsonLayout::Member);
  auto* layout = make_sized<JsonLayout>(runtime_, bytes, shape, properties);
  tables_.by_shape[index_of(shape)] = layout;
  return layout;
}

}  // namespace hunch::internal::builtins
