// The two halves of JSON. Both recurse, so nesting is limited by the stack: past some thousands of
// levels they throw the RangeError that runaway recursion does.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal::builtins {

// What `JSON.rawJSON` makes.
class RawJson : public Object {
 public:
  static constexpr KindRange kinds = CellKind::RawJson;
  RawJson(Shape* shape, String* source) : Object(shape), text(source) {}

  String* const text;
};

// What a reviver needs to know about one value as it was parsed.
class ParseRecord : public Cell {
 public:
  ParseRecord(Value parsed, Object* own_children, uint32_t start, uint32_t end)
      : Cell(CellKind::Internal, Tracing::Words, start),
        value(parsed),
        children(own_children),
        end_(end) {}

  uint32_t start() const { return header_word_; }
  uint32_t end() const { return static_cast<uint32_t>(end_); }

  const Value value;
  Object* const children;  // their records, by the same keys; null for a primitive

 private:
  const uint64_t end_;
};

Result<Value> parse_json(Runtime& runtime, String* text);
Result<ParseRecord*> parse_json_with_records(Runtime& runtime, String* text);

// Undefined for a value that JSON cannot express.
Result<Value> stringify_json(Runtime& runtime, Value value, Value replacer = {}, Value space = {});

}  // namespace hunch::internal::builtins
