// Runs an action on a small stack: a thread's or a fiber's.
#pragma once

#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <cstdlib>
#include <functional>

namespace hunch {

#ifdef NDEBUG
inline constexpr bool is_optimized = true;
#else
inline constexpr bool is_optimized = false;
#endif

// Below it lie more pages that cannot be touched than one frame could skip.
class GuardedStack {
 public:
  explicit GuardedStack(size_t size)
      : memory_(static_cast<char*>(mmap(nullptr, guard_size + size, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))),
        size_(size) {
    mprotect(memory_, guard_size, PROT_NONE);
  }
  GuardedStack(const GuardedStack&) = delete;
  ~GuardedStack() { munmap(memory_, guard_size + size_); }

  void shrink_to(size_t size) {
    mprotect(memory_, guard_size + size_ - size, PROT_NONE);
    usable_ = size;
  }

  // Gives what the thread ends with.
  void* run_thread(std::function<void()> action) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (pthread_attr_setstack(&attributes, lowest(), usable_) != 0) std::abort();
    auto body = [](void* argument) -> void* {
      (*static_cast<std::function<void()>*>(argument))();
      return nullptr;
    };
    pthread_t thread;
    void* result = this;
    if (pthread_create(&thread, &attributes, body, &action) == 0) pthread_join(thread, &result);
    pthread_attr_destroy(&attributes);
    return result;
  }

  void run_fiber(std::function<void()> action) {
    static std::function<void()>* running;
    running = &action;
    ucontext_t caller;
    ucontext_t fiber;
    getcontext(&fiber);
    fiber.uc_stack = {.ss_sp = lowest(), .ss_size = usable_};
    fiber.uc_link = &caller;
    makecontext(&fiber, [] { (*running)(); }, 0);
    swapcontext(&caller, &fiber);
  }

 private:
  static constexpr size_t guard_size = 1 << 20;

  char* lowest() const { return memory_ + guard_size + size_ - usable_; }

  char* memory_;
  size_t size_;
  size_t usable_ = size_;
};

}  // namespace hunch
