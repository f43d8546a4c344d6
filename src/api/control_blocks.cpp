#include "api/control_blocks.h"

#include <cstdint>
#include <cstring>
#include <string_view>
#include <typeinfo>

namespace hunch::internal {

// Every standard library lays a shared pointer out as the address and then this.
const void* control_block_of(const std::shared_ptr<void>& pointer) {
  const void* words[2];
  static_assert(sizeof words == sizeof pointer);
  std::memcpy(words, static_cast<const void*>(&pointer), sizeof words);
  return words[1];
}

// A control block is polymorphic, so its first word points to its table of virtual functions.
const void* kind_of_owner(const std::shared_ptr<void>& pointer) {
  return *static_cast<const void* const*>(control_block_of(pointer));
}

bool surely_owns(const std::shared_ptr<void>& pointer, const void* object) {
  const void* block = control_block_of(pointer);
  if (block == nullptr) return false;
  // `make_shared` puts it right after the counts.
  constexpr uintptr_t largest_header = 3 * sizeof(void*);
  if (reinterpret_cast<uintptr_t>(object) - reinterpret_cast<uintptr_t>(block) <= largest_header) {
    return true;
  }
  // The type comes before the table, and is null in a host without run-time type information.
  const auto* type = static_cast<const std::type_info* const*>(kind_of_owner(pointer))[-1];
  if (type == nullptr) return false;
  auto mentions = [name = std::string_view(type->name())](std::string_view word) {
    return name.find(word) != std::string_view::npos;
  };
  // These are the names in libstdc++ and in libc++.
  bool has_deleter = mentions("_Sp_counted_deleter") || mentions("__shared_ptr_pointer");
  return !has_deleter || mentions("default_delete");
}

}  // namespace hunch::internal
