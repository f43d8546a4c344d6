// The interpreter's own stack, which holds its frames and the arguments of the calls that it makes.
#pragma once

#include "base/charged.h"
#include "interpreter/probes.h"
#include "runtime/frames/frame.h"

namespace hunch::internal::interpreter {

inline constexpr size_t frame_words = sizeof(Frame) / sizeof(Value);

// It grows upwards, and its pages are not touched, or charged, until they are reached.
//
// Between instructions, `top` is the end of the running frame. An instruction may push more, and
// need not pop it when it starts a call or throws: returning and unwinding both reset `top`.
class Stack final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::InterpreterStack;
  explicit Stack(Runtime& runtime);
  ~Stack() override;

  bool has_room_for(size_t words) const { return top + words <= limit_; }
  bool has_reserve_for(size_t words) const { return top + words <= end_; }
  Value* push(size_t words) {
    top += words;
    return top - words;
  }
  Result<Value*> try_push(Runtime& runtime, size_t words) {
    if (HUNCH_UNLIKELY(!has_room_for(words) && !grow(words))) return runtime.throw_stack_overflow();
    return push(words);
  }
  void pop_to_end_of(Frame* frame) { top = frame->registers() + frame->code->register_count; }

  void trace_roots(Tracer& tracer) override { tracer.visit_conservatively(base_, top); }
  void drop_dead_roots(Tracer& tracer) override;
  void clear_dead_words() override;

  Value* top = nullptr;
  Prober* prober = nullptr;  // here, since the dispatch loop has the stack at hand

 private:
  bool grow(size_t words);
  Value* end_of_step_with(size_t words) const;
  void set_limit(Value* limit);

  Value* limit_ = nullptr;  // of what is charged
  Value* base_ = nullptr;
  Value* usable_end_ = nullptr;
  Value* end_ = nullptr;
  Charge charge_;
};

}  // namespace hunch::internal::interpreter
