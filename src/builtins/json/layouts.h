// What JSON remembers about shapes, so that it writes and recognizes a name in one step.
#pragma once

#include "runtime/objects/object.h"
#include "runtime/watch/watch.h"

namespace hunch::internal::builtins {

// The enumerable string keys of a shared shape. The collector does not see into it, so whoever uses
// one keeps its shape alive.
class JsonLayout : public Cell {
 public:
  struct Member {
    static constexpr size_t longest_text = 32;

    PropertyKey key() const { return PropertyKey::from_name(name); }

    uint8_t text[longest_text];  // "name":
    Cell* name;
    SlotLocation location;
    uint8_t text_length;  // zero if it is too long, or needs escapes or wide characters
    bool is_accessor;
  };

  JsonLayout(Shape* own_shape, std::span<const PropertyEntry> properties);

  std::span<const Member> members() const {
    return {reinterpret_cast<const Member*>(this + 1), header_word_};
  }
  // Whether looking up `toJSON` in an object of this shape finds nothing. Only for a layout that
  // `JsonLayouts` has just returned. May collect.
  bool lacks_to_json() {
    return (no_inherited_ != nullptr && no_inherited_->is_valid()) || check_to_json();
  }

  Shape* const shape;

 private:
  bool check_to_json();

  Lookup* no_inherited_ = nullptr;
  bool has_to_json_ = false;  // or had at some time
};

// It forgets everything at each collection, and so keeps nothing alive.
class JsonLayouts final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::JsonLayouts;
  static constexpr size_t table_size = 256;

  explicit JsonLayouts(Runtime& runtime) : runtime_(runtime) {}

  // The shape is shared, and has no lazy properties. May collect.
  JsonLayout* of(Shape* shape) {
    JsonLayout* layout = tables_.by_shape[index_of(shape)];
    return HUNCH_LIKELY(layout != nullptr && layout->shape == shape) ? layout : add(shape);
  }

  // For the parser: the layout of the last object that began with this name, or null.
  JsonLayout* expected_after(Cell* first_name) const {
    JsonLayout* layout = tables_.by_first_name[index_of(first_name)];
    return layout != nullptr && layout->members()[0].name == first_name ? layout : nullptr;
  }
  void expect(JsonLayout* layout) {
    tables_.by_first_name[index_of(layout->members()[0].name)] = layout;
  }
  // Null, or the atom of some name that is no index.
  String*& recent_name(size_t hash) { return tables_.names[hash % table_size]; }

  void drop_dead_roots(Tracer& tracer) override { tables_ = {}; }

 private:
  static size_t index_of(const Cell* cell) {
    return CellRef<Cell>(cell).bits() * 0x9e37'79b9U >> 24;
  }
  JsonLayout* add(Shape* shape);

  Runtime& runtime_;
  struct Tables {
    JsonLayout* by_shape[table_size];
    JsonLayout* by_first_name[table_size];
    String* names[table_size];
  } tables_ = {};
};

}  // namespace hunch::internal::builtins
