// What the interpreter learns about each instruction, for itself and for the compiler. A slot that
// is all zeros belongs to an instruction that has never run, and every run, even one that throws,
// leaves its slot otherwise. Slots hold shapes and call targets weakly.
#pragma once

#include <algorithm>
#include <cstdint>

#include "bytecode/ops.h"
#include "runtime/functions/function_code.h"
#include "runtime/watch/access_plan.h"

namespace hunch::internal {

// The union of the types of an instruction's operands.
struct TypeSlot {
  enum Bits : uint16_t {
    Int32 = 1 << 0,
    Double = 1 << 1,
    Undefined = 1 << 2,
    Null = 1 << 3,
    Boolean = 1 << 4,
    String = 1 << 5,
    Symbol = 1 << 6,
    BigInt = 1 << 7,
    Object = 1 << 8,
    Overflow = 1 << 9,     // operands that were all int32 gave a result that is not
    NonAtom = 1 << 10,     // an equality test saw a string that is no atom
    WideBigInt = 1 << 11,  // an operator saw one that is negative, or has more than one limb
    LongBigInt = 1 << 12,  // or more than two
    // For the instructions that test or step an iterator, instead:
    DenseArrayValues = 1 << 0,  // a built-in iterator over the values of a dense array, at no hole
    DenseArrayKeys = 1 << 1,
    DenseArrayEntries = 1 << 2,
    SteppedItems = 1 << 3,  // a `SteppedIterator`
    SteppedPairs = 1 << 4,
    OtherBuiltinIterator = 1 << 5,
    OtherIterator = 1 << 6,
    ArrayHoles = 1 << 7,        // the values of a dense array, at a hole
    TypedArrayValues = 1 << 8,  // with the kind's place among those of typed arrays in the top bits
  };
  static constexpr int typed_array_shift = 12;
  static constexpr uint16_t numbers = Int32 | Double | Overflow;
  static constexpr uint16_t nullish = Undefined | Null;
  static constexpr uint16_t oddballs = nullish | Boolean;
  static constexpr uint16_t strings = String | NonAtom;
  static constexpr uint16_t bigints = BigInt | WideBigInt | LongBigInt;

  static uint16_t bit_for(Value value) {
    if (value.is_cell()) {
      static_assert(int(CellKind::Symbol) == int(CellKind::String) + 1 && Symbol == String << 1);
      static_assert(int(CellKind::BigInt) == int(CellKind::String) + 2 && BigInt == String << 2);
      static_assert(int(object_kinds.first) == int(CellKind::String) + 3 && Object == String << 3);
      int above_string = int(value.as_cell()->kind()) - int(CellKind::String);
      return String << std::min(above_string, 3);
    }
    if (value.is_number()) return value.is_int32() ? Int32 : Double;
    if (value.is_boolean()) return Boolean;
    return value.is_null() ? Null : Undefined;
  }

  // By what never changes, so never `DenseArrayValues`; the others of an array are only likely.
  static int32_t bit_for_iterator(Value iterator, Value next);
  // The same, with what the next step over an array's values will meet.
  static uint16_t bits_for_step(Value iterator, Value next);

  uint16_t bits;
};

// The lengths that a list of arguments has had. `NewArguments` and `NewRest` keep these in their
// `TypeSlot`.
struct Lengths {
  static constexpr uint32_t limit = 7;  // its bit stands for all that are not below it
  static constexpr uint8_t bit_for(size_t length) { return 1 << std::min<size_t>(length, limit); }
};

// The records that do not fit in a `PropertySlot`. The feedback cell traces them.
struct MoreRecords : Cell {
  MoreRecords() : Cell(CellKind::Internal, Tracing::None) {}
  AccessRecord records[14];
};

struct PropertySlot {
  static constexpr uint32_t max_records = 16;
  // From this many shapes on, a test that covers a whole family beats comparing shapes.
  static constexpr uint32_t min_shapes_for_family = 3;
  enum Flags : uint8_t {
    HasRun = 1,
    // It has seen more shapes than it has records for. Those that it has are a sample, from which
    // the compiler draws what they have in common.
    Megamorphic = 2,
    SawNullish = 4,
  };

  // There is at most one record for a shape. Its lookup may have been broken since.
  uint32_t record_count() const { return count; }
  const AccessRecord& record(uint32_t index) const {
    return index < 2 ? first_records[index] : more_records.get_or_zeros(this)->records[index - 2];
  }
  AccessRecord& record(uint32_t index) {
    return const_cast<AccessRecord&>(static_cast<const PropertySlot*>(this)->record(index));
  }
  AccessRecord* find(CellRef<Shape> shape) {
    for (uint32_t index = 0; index < count; index++) {
      if (record(index).shape == shape) return &record(index);
    }
    return nullptr;
  }
  // Those that an object may still have.
  ShapeList shapes() const;
  // Keeps the record, or else goes megamorphic. The slot is in the feedback of `code`.
  void add(FunctionCode* code, AccessRecord added);

  AccessRecord first_records[2];
  CellRef<MoreRecords> more_records;
  uint8_t count;  // falls when shapes die, even to zero
  uint8_t flags;
  uint8_t replacements;  // of records whose private shapes were given up
};

struct KeyedSlot {
  enum Bits : uint32_t {
    // Keys that are array indexes.
    DenseElement = 1 << 0,  // an own dense element that was there
    // A load or a test of a hole or past the end, or a store that added a dense element, where the
    // receiver's prototypes have no elements. `names` has a `Generic` record for each such shape.
    MissingElement = 1 << 1,
    StringElement = 1 << 2,
    OutOfBounds = 1 << 3,   // of a typed array or a string; for these, a negative index counts too
    DoubleIndex = 1 << 4,   // an index was held as a double
    WideResult = 1 << 5,    // a Uint32Array gave more than an int32 holds
    StoredDouble = 1 << 6,  // into a typed array
    StoredNonNumber = 1 << 7,  // likewise, and no boolean
    // Other keys.
    OneName = 1 << 8,  // always `name`, and `names` has the records
    ManyNames = 1 << 9,
    NonAtomName = 1 << 10,
    Other = 1 << 11,  // anything that the bits here do not describe
    // With `ManyNames`.
    SharedShape = 1 << 12,
    PrivateShape = 1 << 13,
    NameWasNotOwn = 1 << 14,
    StoredBoolean = 1 << 15,    // into a typed array
    FirstTypedArray = 1 << 16,  // and a bit for each further kind
  };
  static constexpr uint32_t bit_for(CellKind typed_array_kind) {
    return FirstTypedArray << (static_cast<int>(typed_array_kind) -
                               static_cast<int>(typed_array_kinds.first));
  }

  PropertySlot names;
  CellRef<Cell> name;
  uint32_t bits;
};

// The lookup starts at the realm's lexical declarations if they have the name, and otherwise at the
// global object; for built-in code, at the script helpers. The compiler asks `resolve_global`.
struct GlobalSlot {
  Lookup* lookup;  // null unless the interpreter can use it while it is valid
  bool has_run;
};
Object* global_lookup_start(FunctionCode* code, PropertyKey name);
Lookup* resolve_global(Runtime& runtime, FunctionCode* code, PropertyKey name);

// For `InstanceOf`, the target is the right operand, and `SawPrimitive` is about the left.
struct CallSlot {
  enum class State : uint8_t { Empty, OneCallable, OneCode, Many };
  enum Flags : uint8_t { SawPrimitive = 1 };

  // When a target dies, its state becomes `OneCode` if the code lives on, and otherwise `Empty`.
  // What cannot be called makes it `Many`.
  void record_target(FunctionCode* code, Value callee);
  void record_second_target(FunctionCode* code, Value callee);

  CellRef<Cell> target;  // the callable, or the `FunctionCode` of all the closures seen
  // The same for new.target or, where the target is `call` or `apply`, for what that calls.
  CellRef<Cell> second_target;
  uint32_t count;  // saturates
  State state;
  State second_state;
  uint8_t flags;
  uint8_t list_lengths;  // the `Lengths` of an array of arguments, or of the list of `apply`
};

// `NewObject` keeps its shape here, `SetScoped` the `ScopeInfo`, `NewRegExp` the compiled pattern
// and `GetTemplate` the array. This reference is strong.
struct ValueSlot {
  Cell* cell;
};

// Gives a function what it needs to run, unless it has it: bytecode, feedback and a budget.
Result<void> prepare_to_run(Runtime& runtime, FunctionCode* code);
// Follows any store of a reference into a slot.
inline void feedback_barrier(FunctionCode* code) { write_barrier(code->feedback_owner); }

static_assert(sizeof(TypeSlot) == slot_size(bytecode::Operand::TypeSlot));
static_assert(sizeof(PropertySlot) == slot_size(bytecode::Operand::PropertySlot));
static_assert(sizeof(KeyedSlot) == slot_size(bytecode::Operand::KeyedSlot));
static_assert(sizeof(GlobalSlot) == slot_size(bytecode::Operand::GlobalSlot));
static_assert(sizeof(CallSlot) == slot_size(bytecode::Operand::CallSlot));
static_assert(sizeof(ValueSlot) == slot_size(bytecode::Operand::ValueSlot));

}  // namespace hunch::internal
