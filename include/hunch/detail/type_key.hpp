// Names a C++ type to the library.
#pragma once

#include <typeinfo>

namespace hunch::detail {

// Its address names a type, with or without run-time type information. A plug-in may have a key of
// its own for the same type, and then only that information can tell.
struct TypeKey {
  const std::type_info* pointer_type = nullptr;
};

template <typename T>
inline TypeKey type_key = {
#ifdef __cpp_rtti
    &typeid(T*)
#endif
};

}  // namespace hunch::detail
