// Accesses whose cost does not depend on how many shapes they meet.
#pragma once

#include "jit/frontend/actions.h"

namespace hunch::internal::jit {

// What a site has seen, as far as the compiler can lower it.
struct Sample {
  std::vector<AccessRecord> records;
  bool is_complete;  // nothing was left out for that reason
  bool is_megamorphic;
};

// Each of these ends every path, or is false and has added nothing.

// Class hierarchy analysis. If nothing below a prototype owns the key, then whatever inherits from
// the prototype finds what it finds.
bool try_one_implementation(Builder& builder, const PropertyAccess& property,
                            std::span<const AccessRecord> records);
// Subclasses usually keep an inherited field in the same slot. Ancestry cannot vouch for it, since
// an object may be half built, so this asks the shape which key it has there.
bool try_common_field(Builder& builder, const PropertyAccess& property,
                      std::span<const AccessRecord> records);
// Asks the shape's method table. The entries that it has no code for go to `generic`, or
// deoptimize.
bool try_method_table(Builder& builder, const PropertyAccess& property, const Sample& sample,
                      Label& generic);

}  // namespace hunch::internal::jit
