// Symbols, and the private names of classes, which are symbols that scripts cannot get hold of.
#pragma once

#include "runtime/values/string.h"

namespace hunch::internal {

class Symbol : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::Symbol;
  enum Flags : uint8_t {
    // As a key it is always an own property: it ignores prototypes, proxies' traps and whether the
    // object is extensible or frozen, and is never listed.
    Private = 1,
    Registered = 2,
    Inherited = 4,  // with `Private`: it is looked up along prototypes, as far as a proxy
  };

  // The description may be null.
  static Symbol* create(Runtime& runtime, String* description, uint8_t flags = 0);
  // Symbol.for
  static Symbol* registered(Runtime& runtime, String* name);

  String* description() const { return description_; }
  bool is_private() const { return (flags_ & Private) != 0; }
  bool is_own_only() const { return (flags_ & (Private | Inherited)) == Private; }
  bool is_registered() const { return (flags_ & Registered) != 0; }

 private:
  Symbol(Runtime& runtime, String* description, uint8_t flags);

  Field<String*> description_;
};

}  // namespace hunch::internal
