// What an error remembers of where it was made, and the `stack` property that shows it.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "runtime/frames/call_record.h"

namespace hunch::internal {

class StackTrace : public Cell {
 public:
  explicit StackTrace(std::span<const CallRecord> records);

  // Gives the object a trace of the running script, and the `stack` accessor. Runs no script.
  // Unless `skip_through` is null, the running built-in is left out, as are the frames above and
  // including a call of that function.
  static void attach(Runtime& runtime, Object* object, Object* skip_through);
  // Null if the object has none of its own.
  static StackTrace* of(Runtime& runtime, Object* object);

  // The place in a text that the error is about, or else the place where it was made.
  SourcePoint origin() const;
  bool is_about_text() const { return faulty_text_ != nullptr; }
  void set_faulty_text(Runtime& runtime, std::shared_ptr<const syntax::Source> source,
                       uint32_t position);

  // "    at f (a.js:3:7)", with a line break before each.
  std::string format_frames() const;

  // The value of `stack` for the object that has this trace. It is settled when it is first read,
  // by `Error.prepareStackTrace` if that is a function. May run script.
  Result<Value> text(Runtime& runtime, Object* holder);
  void set_text(Value text) { text_.set(this, text); }

 private:
  class FaultyText;

  std::span<const CallRecord> records() const {
    return {reinterpret_cast<const CallRecord*>(this + 1), header_word_};
  }
  Result<Value> default_text(Runtime& runtime, Object* holder) const;

  Field<Value> text_{Value::hole()};
  Field<FaultyText*> faulty_text_;
};

}  // namespace hunch::internal
