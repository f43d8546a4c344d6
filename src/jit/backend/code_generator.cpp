// Lays out the blocks, and hands each op to its emitter.
#include "jit/backend/code_generator.h"

#include <ranges>

namespace hunch::internal::jit {

CodeGenerator::CodeGenerator(Program& program, const Stubs& stubs, bool takes_notes)
    : program_(program), graph_(program.graph), stubs_(stubs), takes_notes_(takes_notes) {}

MachineCode CodeGenerator::generate() {
  plan_blocks();
  start_ = masm_.here();
  note(CodeNote::Kind::Prologue);
  emit_prologue();
  for (size_t i = 0; i < layout_.size(); i++) {
    next_block_ = i + 1 < layout_.size() ? label_of(layout_[i + 1]->block) : Label();
    emit_block(*layout_[i]);
  }
  emit_tail();

  MachineCode code = {masm_.finish(), {program_.frame_size, graph_.is_loop_entry}};
  for (const InlinedFunction* function : graph_.functions) {
    uint32_t caller = function->caller != nullptr ? function->caller->index : 0;
    code.tables.functions.push_back({function->code, caller, function->call_offset});
  }
  code.tables.sites.reserve(sites_.size());
  for (auto [label, site] : sites_) {
    site.return_offset = code.assembled.offset_of(label);
    code.tables.sites.push_back(site);
  }
  code.tables.states = states_.finish();
  for (auto [label, taken] : notes_) {
    taken.offset = code.assembled.offset_of(label);
    code.notes.push_back(taken);
  }
  code.stubs = &stubs_;
  code.is_frameless = program_.is_frameless;
  return code;
}

void CodeGenerator::note(CodeNote::Kind kind, const Instruction* instruction) {
  if (!takes_notes_) return;
  CodeNote taken = {kind, kind == CodeNote::Kind::Block ? block_->block : nullptr};
  if (instruction != nullptr) {
    taken.node = instruction->node;
    taken.test = instruction->test.node;
  }
  notes_.emplace_back(masm_.mark(), taken);
}

// Blocks.

void CodeGenerator::plan_blocks() {
  block_labels_.resize(program_.blocks.size());
  for (const Loop* loop : graph_.loops) block_labels_[loop->header->order] = masm_.new_label();
  std::vector<const LoweredBlock*> cold;
  for (LoweredBlock& lowered : std::views::reverse(program_.blocks)) {
    const Block* block = lowered.block;
    std::erase_if(lowered.final_moves, [&](Move& move) { return !resolve_move(move); });
    bool saves_phi = std::ranges::any_of(lowered.phis, [&](const Phi& phi) {
      return program_.variables[phi.variable].is_saved_at_definition;
    });
    bool only_jumps = lowered.instructions.size() == 1 && block->terminator()->op == Op::Jump &&
                      lowered.final_moves.empty() && !saves_phi;
    Label& label = block_labels_[block->order];
    if (only_jumps && block->order != 0 && !block->is_loop_header()) {
      label = label_of(block->successors[0]);
      continue;
    }
    if (!label) label = masm_.new_label();
    (block->is_cold && block->order != 0 ? cold : layout_).push_back(&lowered);
  }
  std::ranges::reverse(layout_);
  layout_.insert(layout_.end(), cold.rbegin(), cold.rend());
}

void CodeGenerator::emit_block(const LoweredBlock& lowered) {
  block_ = &lowered;
  const Block* block = lowered.block;
  // A short loop should take as few fetches as it can.
  if (block->is_loop_header() && !block->is_cold && !block->loop->has_inner_loops) {
    masm_.align(program_.loops[block->loop->index].has_call ? 16 : fetch_size);
  }
  masm_.bind(label_of(block));
  note(CodeNote::Kind::Block);
  for (const Phi& phi : lowered.phis) save_at_definition(phi.variable, phi.location);

  // A poll at the end of a loop shares its branch with the jump back. It disturbs no register, so
  // it may as well come after the moves.
  std::span<const Instruction> instructions = lowered.instructions;
  size_t count = instructions.size();
  bool ends_with_poll = count >= 2 && instructions[count - 1].node->op == Op::Jump &&
                        instructions[count - 2].node->op == Op::Poll;
  for (const Instruction& instruction : instructions.first(count - (ends_with_poll ? 2 : 0))) {
    emit_instruction(instruction);
  }
  if (!ends_with_poll) return;
  instruction_ = &instructions[count - 2];
  note(CodeNote::Kind::Instruction, instruction_);
  mover_.emit_parallel(program_.lowered(block).final_moves);
  emit_poll(label_of(block->successors[0]));
}

void CodeGenerator::emit_instruction(const Instruction& instruction) {
  instruction_ = &instruction;
  note(CodeNote::Kind::Instruction, instruction_);
  for (Move move : instruction.moves_before) {
    if (resolve_move(move)) mover_.emit(move.to, move.from);
  }
  emit_node();
  save_at_definition(instruction.output, Location::in_register(instruction.output_register));
}

void CodeGenerator::save_at_definition(VariableId variable, Location location) {
  if (!program_.variables[variable].is_saved_at_definition) return;
  mover_.emit(program_.resolve(Location::slot_of(variable)), program_.resolve(location));
}

// False if there is nothing to move.
bool CodeGenerator::resolve_move(Move& move) {
  move.to = program_.resolve(move.to);
  move.from = program_.resolve(move.from);
  return move.to != move.from && !program_.variables[move.saves].is_saved_at_definition;
}

void CodeGenerator::emit_node() {
  switch (node()->op) {
    case Op::Constant:
    case Op::Phi:
    case Op::FrameState:
    case Op::VirtualObject:
    case Op::ObjectState:
    case Op::Alias:
    case Op::Checkpoint:
    case Op::Rely:
    case Op::Claim:
      HUNCH_UNREACHABLE();

    case Op::Parameter:
      return emit_parameter();
    case Op::ArgumentCount:
    case Op::ArgumentVector:
      return emit_actual_arguments();
    case Op::Select:
      return emit_select();

    case Op::BoxInt32:
      return masm_.load_address(output(), Address(number_tag_register, general(0), 1));
    case Op::BoxFloat64:
      return emit_box_float64();
    case Op::BoxBoolean:
      return masm_.load_address(output(), Address(general(0), Value::false_bits), Width::Bits32);
    case Op::UnboxInt32:
    case Op::BooleanToInt32:
    case Op::Compress:
      return masm_.move32(output(), operand(0));
    case Op::UnboxFloat64:
      return emit_unbox_float64();
    case Op::UnboxFloat64Checked:
      return emit_unbox_float64_checked();
    case Op::UnboxBoolean:
      masm_.move64(output(), operand(0));
      return masm_.and32(output(), 1);
    case Op::Int32ToFloat64:
      return masm_.integer_to_double(Width::Bits32, float_output(), operand(0));
    case Op::Uint32ToFloat64:
      return masm_.integer_to_double(Width::Bits64, float_output(), operand(0));
    case Op::TruncateFloat64:
      return emit_truncate(floating(0));
    case Op::TruncateNumber:
      return emit_truncate_number();
    case Op::Float64ToInt32Checked:
      return emit_float64_to_int32();
    case Op::Uint32ToInt32Checked:
      masm_.branch32(general(0), Condition::Negative, 0,
                     deoptimization_exit(DeoptReason::NotInt32));
      return masm_.move64(output(), general(0));
    case Op::Decompress:
      return masm_.load_address(output(), Address(runtime_register, general(0), 1));

    case Op::Int32Add:
      return emit_integer(IntegerOperation::Add);
    case Op::Int32Subtract:
      return emit_integer(IntegerOperation::Subtract);
    case Op::Int32And:
      return emit_integer(IntegerOperation::And);
    case Op::Int32Or:
      return emit_integer(IntegerOperation::Or);
    case Op::Int32Xor:
      return emit_integer(IntegerOperation::Xor);
    case Op::Int32Multiply:
      return emit_multiply();
    case Op::Int32ShiftLeft:
      return emit_shift(Shift::Left);
    case Op::Int32ShiftRight:
      return emit_shift(Shift::RightArithmetic);
    case Op::Uint32ShiftRight:
      return emit_shift(Shift::Right);
    case Op::Int32CountLeadingZeros:
      return masm_.count_leading_zeros(output(), operand(0));
    case Op::Int32AddChecked:
      return emit_checked_integer(IntegerOperation::Add);
    case Op::Int32SubtractChecked:
      return emit_checked_integer(IntegerOperation::Subtract);
    case Op::Int32MultiplyChecked:
      return emit_checked_multiply();
    case Op::Int32Divide:
    case Op::Int32Remainder:
    case Op::Uint32Divide:
    case Op::Uint32Remainder:
    case Op::Int32DivideChecked:
    case Op::Int32RemainderChecked:
      return emit_division();

    case Op::WordAdd:
      return emit_word(IntegerOperation::Add);
    case Op::WordSubtract:
      return emit_word(IntegerOperation::Subtract);
    case Op::WordAnd:
      return emit_word(IntegerOperation::And);
    case Op::WordOr:
      return emit_word(IntegerOperation::Or);
    case Op::WordXor:
      return emit_word(IntegerOperation::Xor);
    case Op::WordMultiply:
      masm_.move64(output(), general(0));
      return masm_.multiply64(output(), general(1));
    case Op::WordShiftLeft:
      return emit_word(Shift::Left);
    case Op::WordShiftRight:
      return emit_word(Shift::RightArithmetic);
    case Op::WordShiftRightUnsigned:
      return emit_word(Shift::Right);
    case Op::Int32ToWord:
      return masm_.sign_extend(Width::Bits32, Width::Bits64, output(), general(0));
    case Op::WordToInt32:
      return masm_.move32(output(), general(0));
    case Op::WordToFloat64:
      return masm_.integer_to_double(Width::Bits64, float_output(), general(0));

    case Op::Float64Add:
      return emit_float(FloatOperation::Add);
    case Op::Float64Subtract:
      return emit_float(FloatOperation::Subtract);
    case Op::Float64Multiply:
      return emit_float(FloatOperation::Multiply);
    case Op::Float64Divide:
      return emit_float(FloatOperation::Divide);
    case Op::Float64Minimum:
      return emit_float_extreme(FloatOperation::Min);
    case Op::Float64Maximum:
      return emit_float_extreme(FloatOperation::Max);
    case Op::Float64Negate:
      return masm_.negate_double(float_output(), floating(0));
    case Op::Float64Absolute:
      return masm_.absolute_double(float_output(), floating(0));
    case Op::Float64SquareRoot:
      return masm_.square_root(float_output(), floating(0));
    case Op::Float64Round:
      return emit_round();

    case Op::Int32Compare:
    case Op::Float64Compare:
    case Op::Int32AnyBits:
    case Op::Same:
    case Op::HasTag:
    case Op::HasKind:
    case Op::HasShape:
    case Op::Truthy:
    case Op::StrictEqual:
    case Op::Not:
      return emit_boolean();
    case Op::CountDown:
      return count_down(node()->inputs[0]->payload_bits, DeoptReason::StillHot);
    case Op::Guard:
      return emit_guard();
    case Op::Verify:
      return emit_verify();

    case Op::Load:
      return emit_load();
    case Op::Store:
      return emit_store();
    case Op::ShapeOf:
      return masm_.move32(output(), address(0).plus(Cell::header_word_offset));
    case Op::SetShape:
      return emit_set_shape();
    case Op::Allocate:
      return emit_allocate();
    case Op::KeepAlive:
    case Op::Blackhole:
      return;
    case Op::Opaque:
      return mover_.emit(Location::in_register(instruction_->output_register), location(0));
    case Op::CharCodeAt:
      return emit_char_code_at();
    case Op::FromCharCode:
      return emit_from_char_code();
    case Op::AncestryOf:
    case Op::AncestorOf:
      return emit_ancestry_of();
    case Op::TableEntry:
      return emit_table_entry();

    case Op::Call:
      return emit_call();
    case Op::CallHelper:
      return emit_helper_call();
    case Op::Poll:
      return emit_poll({});

    case Op::Jump:
      return emit_jump();
    case Op::Branch:
      return emit_branch();
    case Op::Switch:
      return emit_switch();
    case Op::Return:
      return emit_return();
    case Op::Deoptimize:
      return deoptimize_here(node()->payload<GuardInfo>().reason);
    case Op::Unreachable:
      return masm_.trap();
  }
}

// Operands.

Location CodeGenerator::location(size_t use) const {
  return program_.resolve(instruction_->uses[use].location);
}

Operand CodeGenerator::operand(size_t index) const {
  const Use& use = instruction_->uses[index];
  bool is_address = use.policy == Use::Policy::Memory || use.policy == Use::Policy::RefMemory;
  if (!is_address) return operand_at(location(index));
  if (use.variable == no_variable) return Address(runtime_register, use.displacement);
  if (use.policy == Use::Policy::Memory) return Address(general(index), use.displacement);
  return Address(runtime_register, general(index), 1, use.displacement);
}

Register CodeGenerator::general(size_t use) const {
  HUNCH_ASSERT(!is_float_index(location(use).index()));
  return static_cast<Register>(location(use).index());
}

FloatRegister CodeGenerator::floating(size_t use) const {
  HUNCH_ASSERT(operand(use).is_float_register());
  return operand(use).as_float_register();
}

// Slow paths and exits.

Label CodeGenerator::defer(std::function<void()> emit) {
  deferred_paths_.push_back({masm_.new_label(), instruction_, std::move(emit)});
  return deferred_paths_.back().label;
}

void CodeGenerator::call_stub(const void* stub, std::optional<CallSite> site) {
  if (program_.is_frameless) masm_.enter_frame(program_.frame_size);
  masm_.call_address(stub);
  if (site) record_site(*site);
}

void CodeGenerator::call_slow_path(SlowPath path) {
  bool saves_floats = path == SlowPath::Poll ? program_.uses_floats : instruction_->has_live_floats;
  call_stub(stubs_.slow_path(path, saves_floats),
            path != SlowPath::WriteBarrier ? std::optional(make_site(false)) : std::nullopt);
  if (program_.is_frameless) masm_.leave_frame(program_.frame_size);
}

void CodeGenerator::call_slow_path(SlowPath path, Operand argument) {
  masm_.move64(scratch_register, argument);
  call_slow_path(path);
}

void CodeGenerator::call_slow_path(SlowPath path, Operand first, Operand second) {
  masm_.move64(second_slow_argument, second);
  call_slow_path(path, first);
}

CallSite CodeGenerator::make_site(bool has_state, DeoptReason reason) {
  return {.function = node()->origin.function,
          .bytecode_offset = node()->origin.offset,
          .state = has_state ? states_.write(*instruction_) : CallSite::no_state,
          .deopt_reason = static_cast<uint8_t>(reason),
          .guess = static_cast<uint8_t>(node()->guess)};
}

Label CodeGenerator::deoptimization_exit(DeoptReason reason) {
  CallSite site = make_site(true, reason);
  if (exits_.empty() || exits_.back().site != site) exits_.push_back({masm_.new_label(), site});
  return exits_.back().label;
}

void CodeGenerator::deoptimize_here(DeoptReason reason) {
  call_stub(stubs_.deoptimize, make_site(true, reason));
}

// The result register must be zero.
Label CodeGenerator::exception_exit() {
  if (!exception_exit_) exception_exit_ = defer([this] { leave_frame(); });
  return exception_exit_;
}

void CodeGenerator::emit_tail() {
  next_block_ = {};
  // One path may defer another.
  for (size_t i = 0; i < deferred_paths_.size(); i++) {
    DeferredPath path = std::move(deferred_paths_[i]);
    instruction_ = path.instruction;
    masm_.bind(path.label);
    note(CodeNote::Kind::SlowPath, instruction_);
    path.emit();
  }
  note(CodeNote::Kind::Exits);
  for (const PendingSite& exit : exits_) {
    masm_.bind(exit.label);
    call_stub(stubs_.deoptimize, exit.site);
  }
  // The last return address must lie inside the code.
  note(CodeNote::Kind::End);
  masm_.trap();
}

}  // namespace hunch::internal::jit
