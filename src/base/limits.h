// What bounds a running script: the memory budget, the interrupt flag and the stack limit.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace hunch::internal {

// Why running code is asked to call into the runtime. Several can be pending at once.
enum class Interrupt : uint32_t {
  Terminate = 1,
  TimeLimit = 2,
  MemoryLimit = 4,
  CodeReady = 8,      // a compilation has finished and waits to be installed
  Poll = 16,          // the host's callback is due
  HeapFull = 32,      // the heap had no gap for a cell, although the budget may have room
  SparseTables = 64,  // a collection has left weak tables nearly empty
};

// One per runtime, shared with the layers that know no runtime (parser, regular expressions).
class Limits {
 public:
  // Memory. One count covers cells, buffers, arenas and compiled code.

  void set_memory_limit(size_t bytes) { memory_limit_ = bytes; }
  size_t memory_limit() const { return memory_limit_; }
  size_t memory_used() const { return memory_used_.load(std::memory_order_relaxed); }
  bool has_room_for(size_t bytes) const {
    return bytes <= memory_limit_ && memory_used() <= memory_limit_ - bytes;
  }
  // For a size that a script chooses. Charges nothing when it fails.
  [[nodiscard]] bool try_charge(size_t bytes) {
    if (!has_room_for(bytes)) return false;
    charge(bytes);
    return true;
  }
  // For small sizes, so that their callers need no failure path: going over the limit interrupts
  // the script, which is stopped at its next poll unless a collection makes room.
  void charge(size_t bytes) {
    charge_blocks(bytes);
    size_t idle = idle_bytes();
    idle_bytes_.store(idle - std::min(idle, bytes), std::memory_order_relaxed);
  }
  void release(size_t bytes) {
    release_blocks(bytes);
    idle_bytes_.store(idle_bytes() + bytes, std::memory_order_relaxed);
  }
  // The same for the heap's blocks, which do not come from malloc.
  void charge_blocks(size_t bytes) {
    size_t used = memory_used_.fetch_add(bytes, std::memory_order_relaxed) + bytes;
    if (used > memory_limit_) interrupt(Interrupt::MemoryLimit);
  }
  void release_blocks(size_t bytes) { memory_used_.fetch_sub(bytes, std::memory_order_relaxed); }

  // An estimate of what malloc has got back and not handed out again, and may be keeping resident.
  size_t idle_bytes() const { return idle_bytes_.load(std::memory_order_relaxed); }
  void forget_idle_bytes() { idle_bytes_.store(0, std::memory_order_relaxed); }

  // Interrupts. Any thread may call `interrupt`.

  void interrupt(Interrupt reason) {
    interrupts_.fetch_or(static_cast<uint32_t>(reason));
    polled_stack_limit_.store(UINTPTR_MAX);
  }
  bool is_interrupted() const { return interrupts_.load(std::memory_order_relaxed) != 0; }
  // True if work that cannot call the runtime should give up and let its caller poll.
  bool should_stop() const {
    return (interrupts_.load(std::memory_order_relaxed) & stopping_interrupts) != 0;
  }
  // True if the next poll is sure to stop the script, whatever a collection frees.
  bool must_stop() const {
    return (interrupts_.load(std::memory_order_relaxed) &
            (static_cast<uint32_t>(Interrupt::Terminate) |
             static_cast<uint32_t>(Interrupt::TimeLimit) |
             static_cast<uint32_t>(Interrupt::HeapFull))) != 0;
  }
  // Asks the host, if that is due, whether to stop. Only the script's thread may call this. It
  // neither collects nor runs script, so work that has no bound can do so and then go on.
  void serve_poll() {
    constexpr auto poll = static_cast<uint32_t>(Interrupt::Poll);
    if ((interrupts_.load(std::memory_order_relaxed) & poll) == 0) [[likely]]
      return;
    clear_interrupt(Interrupt::Poll);
    if (poll_ != nullptr && poll_(*this)) interrupt(Interrupt::Terminate);
  }
  void set_poll(bool (*function)(Limits&)) { poll_ = function; }
  // Those that `serve_poll` or `should_stop` would notice, for generated code.
  static constexpr uint32_t urgent_interrupts = ~(static_cast<uint32_t>(Interrupt::CodeReady) |
                                                  static_cast<uint32_t>(Interrupt::SparseTables));
  static constexpr size_t interrupts_offset() { return offsetof(Limits, interrupts_); }
  // Returns the pending `Interrupt` bits and clears them, but for one that `serve_poll` has missed.
  uint32_t take_interrupts() {
    uint32_t pending = interrupts_.fetch_and(static_cast<uint32_t>(Interrupt::Poll));
    set_stack_limit(stack_limit_);
    return pending;
  }

  // Withdraws a request that has been served.
  void clear_interrupt(Interrupt reason) {
    interrupts_.fetch_and(~static_cast<uint32_t>(reason));
    set_stack_limit(stack_limit_);
  }

  // The native stack, which grows down.

  void set_stack_limit(uintptr_t address) {
    stack_limit_ = address;
    polled_stack_limit_.store(address + interpreter_reserve);
    if (interrupts_.load() != 0) polled_stack_limit_.store(UINTPTR_MAX);
  }
  uintptr_t stack_limit() const { return stack_limit_; }
  [[gnu::always_inline]] bool is_stack_exhausted() const {
    return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < stack_limit_;
  }
  // The end of the stack is left to the interpreter, whose calls take none of it. So a script can
  // recurse at least as deeply with the compiler as without.
  static constexpr uintptr_t interpreter_reserve = 64 << 10;
  [[gnu::always_inline]] bool has_stack_for_compiled_code(size_t frame_size = 0) const {
    return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) >=
           stack_limit_ + interpreter_reserve + frame_size;
  }

  // Generated code compares its stack pointer with this word, which an interrupt raises above every
  // address. So one comparison finds both a full stack and an interrupt.
  static constexpr size_t polled_stack_limit_offset() {
    return offsetof(Limits, polled_stack_limit_);
  }

 private:
  static constexpr uint32_t stopping_interrupts =
      urgent_interrupts & ~static_cast<uint32_t>(Interrupt::Poll);

  std::atomic<uintptr_t> polled_stack_limit_ = 0;
  std::atomic<uint32_t> interrupts_ = 0;
  uintptr_t stack_limit_ = 0;
  size_t memory_limit_ = SIZE_MAX;
  std::atomic<size_t> memory_used_ = 0;
  std::atomic<size_t> idle_bytes_ = 0;
  bool (*poll_)(Limits&) = nullptr;
};

}  // namespace hunch::internal
