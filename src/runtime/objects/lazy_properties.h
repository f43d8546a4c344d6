// The constant tables that describe built-in objects. A realm makes each object empty, and its
// properties are installed when one is first needed.
#pragma once

#include <span>

#include "runtime/functions/call.h"
#include "runtime/realm.h"

namespace hunch::internal {

enum class BuiltinId : uint8_t;

// One row of a table; builtins/builtin.h has the functions that write them.
struct PropertySpec {
  enum class Kind : uint8_t {
    Method,
    ScriptMethod,
    Accessor,
    Number,
    String,
    Value,
    Intrinsic,
    Alias
  };

  const char* name;  // "@@iterator" names Symbol.iterator
  Kind kind;
  Attributes attributes;
  uint8_t length = 0;        // of a method
  Intrinsic intrinsic = {};  // the value, for that kind
  Entry entry = nullptr;     // a method or a getter
  Entry setter = nullptr;
  // The string; the source of a script method; the earlier row that an alias shares its value with.
  const char* text = nullptr;
  double number = 0;
  Value (*compute)(Runtime& runtime) = nullptr;  // for any other value
  BuiltinId id = {};                             // of a method or a getter

  constexpr PropertySpec known_as(BuiltinId new_id) && {
    id = new_id;
    return *this;
  }
};

struct BuiltinObject {
  Intrinsic inherits_from = Intrinsic::ObjectPrototype;  // `None` for null
  CellKind kind = CellKind::Object;
  // For a `NativeFunction`; its `length` and `name` come before the table's properties.
  Entry entry = nullptr;
  const char* name = nullptr;
  uint8_t length = 0;
  bool is_constructor = false;
  std::span<const PropertySpec> properties;
  BuiltinId id = {};

  constexpr BuiltinObject known_as(BuiltinId new_id) && {
    id = new_id;
    return *this;
  }
};

// Makes the object, with a private shape and none of its properties yet.
Object* create_lazy_object(Runtime& runtime, Realm* realm, Intrinsic id, const BuiltinObject& table,
                           Object* prototype);

}  // namespace hunch::internal
