// Libraries that are opened when a program first needs them, so that no other pays for them.
#pragma once

#include <dlfcn.h>

#include <initializer_list>
#include <stdexcept>
#include <string>

namespace hunch::host {

// The first of these files that the system has. It stays open.
inline void* open_shared_library(std::initializer_list<const char*> files, const char* failure) {
  for (const char* file : files) {
    if (void* handle = dlopen(file, RTLD_NOW | RTLD_LOCAL)) return handle;
  }
  throw std::runtime_error(failure);
}

}  // namespace hunch::host

// A member that points to the library's function of this name. An earlier member is the `handle`.
#define HUNCH_LOAD(name) \
  decltype(&::name) name = reinterpret_cast<decltype(&::name)>(dlsym(handle, #name))
