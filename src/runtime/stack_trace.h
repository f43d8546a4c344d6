// What an error remembers of where it was made, and the `stack` property that shows it.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "runtime/frames/stack_walk.h"

namespace hunch::internal {

struct SourcePoint {
  const syntax::Source* source = nullptr;  // null if it is not known
  uint32_t position = 0;
};

// The offset is that of an instruction.
SourcePoint locate_instruction(FunctionCode* code, uint32_t offset);

// Capturing one copies two words for each frame. Lines and columns are found only for its text.
class StackTrace : public Cell {
 public:
  struct Entry {
    FunctionCode* code;
    uint64_t offset;
  };
  StackTrace(Value name, Value message, std::span<const Entry> entries);

  // Gives the object a trace of the running script, and the `stack` accessor. Runs no script.
  // Frames above and including a call of `skip_through`, which may be null, are left out.
  static void attach(Runtime& runtime, Object* object, Value message, Object* skip_through);
  // Null if the object has none of its own.
  static StackTrace* of(Runtime& runtime, Object* object);

  // The place in a text that the error is about, or else the place where it was made.
  SourcePoint origin() const;
  bool is_about_text() const { return faulty_text_ != nullptr; }
  void set_faulty_text(Runtime& runtime, std::shared_ptr<const syntax::Source> source,
                       uint32_t position);

  // "    at f (a.js:3:7)", with a line break before each.
  std::string format_frames() const;

  // The value of `stack` for the object that has this trace. May run script.
  Result<Value> text(Runtime& runtime, Object* holder);
  void set_text(Value text) { text_.set(this, text); }

 private:
  class FaultyText;

  std::span<const Entry> entries() const {
    return {reinterpret_cast<const Entry*>(this + 1), header_word_};
  }

  // As they were at the capture, or the hole if only a script could tell.
  Value name_;
  Value message_;
  Field<Value> text_{Value::hole()};
  Field<FaultyText*> faulty_text_;
};

}  // namespace hunch::internal
