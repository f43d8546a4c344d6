// Code that reads, writes and allocates cells.
#include "jit/backend/code_generator.h"
#include "jit/ir/fields.h"
#include "runtime/watch/hierarchy.h"
#include "runtime/watch/method_table.h"

namespace hunch::internal::jit {

namespace {

Address ref_field(Register ref, int32_t offset) {
  return Address(runtime_register, ref, 1, offset);
}

}  // namespace

// May overwrite the scratch register, and use it.
Address CodeGenerator::accessed_address(size_t index_use) {
  auto access = node()->payload<MemoryAccess>();
  Address base = address(0).plus(access.offset);
  if (index_use == instruction_->uses.size()) return base;
  int scale = static_cast<int>(access.index_scale());
  Operand index = operand(index_use);
  if (index.is_immediate()) return base.plus(static_cast<int32_t>(index.as_immediate()) * scale);
  if (base.index != Register::None) {
    masm_.load_address(scratch_register, base);
    base = Address(scratch_register);
  }
  return Address(base.base, index.as_register(), scale, base.displacement);
}

void CodeGenerator::emit_load() {
  auto [offset, type, heap, flags] = node()->payload<MemoryAccess>();
  auto width = static_cast<Width>(size_of(type));
  Operand source = accessed_address(1);
  if ((flags & MemoryAccess::BigEndian) != 0) {
    masm_.zero_extend(width, scratch_register, source);
    masm_.swap_bytes(width, scratch_register);
    source = scratch_register;
  }
  switch (type) {
    case MemoryType::Int8:
    case MemoryType::Int16:
      return masm_.sign_extend(width, Width::Bits32, output(), source);
    case MemoryType::Uint8:
    case MemoryType::Uint16:
    case MemoryType::Int32:
    case MemoryType::Tagged:
    case MemoryType::Word:
      return masm_.zero_extend(width, output(), source);
    case MemoryType::Float32:
      masm_.move_float(float_output(), source);
      return masm_.float_to_double(float_output(), float_output());
    case MemoryType::Float64:
      return masm_.move_double(float_output(), source);
    case MemoryType::Ref:
      masm_.move32(output(), source);
      return masm_.add64(output(), runtime_register);
  }
}

void CodeGenerator::emit_store() {
  auto access = node()->payload<MemoryAccess>();
  auto width = static_cast<Width>(size_of(access.type));
  Address destination = accessed_address(2);
  Operand value = operand(1);
  if (access.type == MemoryType::Float32) {
    masm_.double_to_float(scratch_float_register, floating(1));
    value = scratch_float_register;
  }
  if ((access.flags & MemoryAccess::BigEndian) != 0) {
    HUNCH_ASSERT(!destination.uses(scratch_register));
    if (value.is_float_register()) {
      masm_.move_double(scratch_register, value);
    } else {
      masm_.move64(scratch_register, value);
    }
    masm_.swap_bytes(width, scratch_register);
    masm_.move(width, destination, scratch_register);
  } else if (access.type == MemoryType::Float32) {
    masm_.move_float(destination, value);
  } else if (value.is_float_register()) {
    masm_.move_double(destination, value);
  } else if (width == Width::Bits64 && value.is_immediate() && destination.uses(scratch_register)) {
    masm_.move_double(scratch_float_register, value);
    masm_.move_double(destination, scratch_float_register);
  } else {
    masm_.move(width, destination, value);
  }

  // The value may also be the bits of a `CellRef`.
  const Node* stored = node()->inputs[1];
  Type type = stored->representation == Representation::Tagged ? stored->type() : Type::Cell;
  if ((access.flags & MemoryAccess::NeedsBarrier) != 0 && type.may_be(Type::Cell)) {
    emit_barrier(value.is_immediate() ? Type::Cell : type);
  }
}

void CodeGenerator::emit_set_shape() {
  masm_.move32(address(0).plus(Cell::header_word_offset), operand(1));
  if (!node()->skips_barrier) emit_barrier(Type::Cell);
}

void CodeGenerator::emit_barrier(Type stored_type) {
  Label done = masm_.new_label();
  masm_.branch8(address(0).plus(Cell::barrier_state_offset), Condition::NotEqual, 0,
                defer([=, this] {
                  if (!stored_type.is(Type::Cell)) jump_unless_cell(general(1), stored_type, done);
                  if (node()->op == Op::Store) {
                    masm_.load_address(scratch_register, accessed_address(2));
                    masm_.move64(second_slow_argument, scratch_register);
                  } else {
                    masm_.move64(second_slow_argument, 0);
                  }
                  masm_.load_address(scratch_register, address(0));
                  call_slow_path(SlowPath::WriteBarrier);
                  masm_.jump(done);
                }));
  masm_.bind(done);
}

void CodeGenerator::emit_allocate() {
  uint32_t size = node()->pointed_payload<Allocation>().size;
  Address run = runtime_field(Heap::free_run_offset(size));
  Address next = run.plus(offsetof(Heap::FreeRun, next));
  Label allocated = masm_.new_label();
  masm_.move64(output(), next);
  masm_.branch64(output(), Condition::Equal, run.plus(offsetof(Heap::FreeRun, end)),
                 defer([=, this] {
                   call_slow_path(SlowPath::Allocate, size);
                   masm_.move64(output(), scratch_register);
                   masm_.jump(allocated);
                 }));
  masm_.load_address(scratch_register, Address(output(), static_cast<int32_t>(size)));
  masm_.move64(next, scratch_register);
  masm_.bind(allocated);
  masm_.move64(Address(output()), operand(0));
}

void CodeGenerator::emit_char_code_at() {
  Register string = general(0);
  auto load = [this](Width width) {
    int size = static_cast<int>(width);
    Operand index = operand(1);
    masm_.zero_extend(
        width, output(),
        index.is_immediate()
            ? Address(scratch_register, static_cast<int32_t>(index.as_immediate() * size))
            : Address(scratch_register, index.as_register(), size));
  };
  Label done = masm_.new_label();
  masm_.move64(scratch_register, Address(string, String::characters_offset));
  masm_.branch64(scratch_register, Condition::Equal, 0, defer([=, this] {
                   call_slow_path(SlowPath::RopeAt, string, operand(1));
                   masm_.move32(output(), scratch_register);
                   masm_.jump(done);
                 }));
  masm_.jump_if(
      Predicate::any_bits(Width::Bits8, Address(string, Cell::flags_offset), String::Wide),
      defer([=, this] {
        load(Width::Bits16);
        masm_.jump(done);
      }));
  load(Width::Bits8);
  masm_.bind(done);
}

void CodeGenerator::emit_from_char_code() {
  Label done = masm_.new_label();
  Label not_in_table = defer([=, this] {
    call_slow_path(SlowPath::FromCharCode, general(0));
    masm_.move64(output(), scratch_register);
    masm_.jump(done);
  });
  masm_.branch32(general(0), Condition::Above, UINT8_MAX, not_in_table);
  masm_.move64(output(),
               Address(runtime_register, general(0), word_size, offsetof(Runtime, latin1_strings)));
  masm_.branch64(output(), Condition::Equal, 0, not_in_table);
  masm_.bind(done);
}

void CodeGenerator::emit_ancestry_of() {
  Register value = general(0);
  bool gives_entry = node()->op == Op::AncestorOf;
  Label done = masm_.new_label();
  Type type = node()->inputs[0]->type();
  if (node()->payload<KnownCell>() == KnownCell::No && !type.is(Type::Cell)) {
    jump_unless_cell(value, type, defer([=, this] {
                       masm_.move64(output(), gives_entry ? Operand(0) : runtime_register);
                       masm_.jump(done);
                     }));
  }
  int32_t offset = gives_entry ? field::copied_ancestor(node()->inputs[1]->int32()).offset
                               : Shape::ancestry_offset;
  auto load_from_shape = [=, this] {
    masm_.move32(output(), Address(value, Cell::header_word_offset));
    masm_.move32(output(), ref_field(output(), offset));
  };
  Label is_missing = defer([=, this] {
    call_slow_path(SlowPath::AncestryOf, value);
    gives_entry ? load_from_shape() : masm_.move64(output(), scratch_register);
    masm_.branch64(scratch_register, Condition::NotEqual, 0, done);
    deoptimize_here(DeoptReason::OpenHierarchy);
  });
  load_from_shape();
  if (gives_entry) {
    masm_.branch32(output(), Condition::Equal, 0, is_missing);
  } else {
    masm_.add64(output(), runtime_register);
    masm_.branch32(Address(output(), Ancestry::count_offset), Condition::Equal, 0, is_missing);
  }
  masm_.bind(done);
}

void CodeGenerator::emit_table_entry() {
  auto selector = node()->payload<int32_t>();
  Label done = masm_.new_label();
  Label unfilled = defer([=, this] {
    call_slow_path(SlowPath::TableEntry, general(0), selector);
    masm_.move32(output(), scratch_register);
    masm_.jump(done);
  });
  masm_.move32(output(), Address(general(0), Cell::header_word_offset));
  masm_.move32(output(), ref_field(output(), Shape::method_table_offset));
  masm_.branch32(ref_field(output(), MethodTable::size_offset), Condition::BelowOrEqual, selector,
                 unfilled);
  masm_.move32(output(), ref_field(output(), MethodTable::entries_offset + selector * 4));
  masm_.branch32(output(), Condition::Equal, MethodTable::unfilled, unfilled);
  masm_.bind(done);
}

}  // namespace hunch::internal::jit
