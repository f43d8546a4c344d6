// Finds and switches stacks on Linux.
#include "platform/stack.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "platform/memory.h"

namespace hunch::internal::platform {
namespace {

// The stack that the process began with, which ends with the program's file name and a word. The C
// library would read /proc/self/maps for it, which is slow and may be missing.
StackBounds initial_stack() {
  const auto* name = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  rlimit limit = {};
  if (name == nullptr || getrlimit(RLIMIT_STACK, &limit) != 0) return {};
  uintptr_t high = reinterpret_cast<uintptr_t>(name + std::strlen(name) + 1 + sizeof(void*));
  // A loader that was run as a command has put another name in its place.
  constexpr size_t smallest_page = 4096;
  if (high % smallest_page != 0) return {};
  constexpr rlim_t largest = rlim_t{4} << 30;
  return {high - std::min<uintptr_t>({limit.rlim_cur, largest, high}), high};
}

StackBounds stack_from_attributes() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* lowest = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  auto low = reinterpret_cast<uintptr_t>(lowest);
  return {low, low + size};
}

StackBounds find_thread_stack() {
  // The first thread of a child of `fork` has the stack of whichever thread forked.
  if (gettid() == getpid()) {
    StackBounds initial = initial_stack();
    if (initial.contains(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)))) return initial;
  }
  return stack_from_attributes();
}

// `makecontext` passes nothing but integers.
struct SpareCall {
  void (*function)(void*);
  void* argument;
};
constinit thread_local SpareCall spare_call = {};

}  // namespace

constinit thread_local StackBounds known_thread_stack;

StackBounds thread_stack() {
  if (known_thread_stack.low == 0) {
    StackBounds found = find_thread_stack();
    known_thread_stack = found.low != 0 ? found : StackBounds{1, 1};
  }
  return known_thread_stack;
}

bool run_on_spare_stack(size_t size, void (*function)(void*), void* argument) {
  Mapping stack = map_pages(size, Access::ReadWrite);
  ucontext_t caller;
  ucontext_t callee;
  bool is_ready = stack.base != nullptr && set_access(stack.base, page_size(), Access::None) &&
                  getcontext(&callee) == 0;
  if (is_ready) {
    callee.uc_stack.ss_sp = stack.base;
    callee.uc_stack.ss_size = stack.size;
    callee.uc_link = &caller;
    spare_call = {function, argument};
    makecontext(&callee, [] { spare_call.function(spare_call.argument); }, 0);
  }
  bool has_run = is_ready && swapcontext(&caller, &callee) == 0;
  spare_call = {};
  unmap(stack);
  return has_run;
}

}  // namespace hunch::internal::platform
