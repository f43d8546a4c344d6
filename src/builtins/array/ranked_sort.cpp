// Ranks strings by their first characters, and numbers by their bits.
#include "builtins/array/ranked_sort.h"

#include <cmath>
#include <numeric>
#include <optional>

#include "base/charged.h"
#include "builtins/array/merge_sort.h"
#include "builtins/builtin.h"
#include "runtime/functions/function.h"
#include "runtime/long_work.h"

namespace hunch::internal::builtins {
namespace {

struct Ranked {
  uint64_t rank;
  uint32_t index;
};

void sort_by_insertion(std::span<Ranked> all) {
  for (size_t count = 1; count < all.size(); count++) {
    Ranked item = all[count];
    size_t place = count;
    for (; place != 0 && item.rank < all[place - 1].rank; place--) all[place] = all[place - 1];
    all[place] = item;
  }
}

// Merging takes little time for what mostly rises, or mostly falls.
bool is_nearly_in_runs(std::span<const Ranked> all) {
  size_t falls = 0;
  for (size_t i = 1; i < all.size(); i++) falls += all[i].rank < all[i - 1].rank;
  return std::min(falls, all.size() - falls) < 4;
}

// A pass for each byte's worth of bits in which the ranks differ, from the lowest. Leaves `all`
// pointing to the result, which may be in the scratch space.
Result<void> sort_by_radix(Runtime& runtime, std::span<Ranked>& all, std::span<Ranked> scratch) {
  uint64_t differing = 0;
  for (Ranked each : all) differing |= each.rank ^ all[0].rank;
  while (differing != 0) {
    int shift = std::countr_zero(differing);
    differing &= ~(uint64_t{0xff} << shift);
    auto digit = [shift](Ranked each) { return static_cast<uint8_t>(each.rank >> shift); };
    uint32_t places[256] = {};
    TRY(in_pieces(runtime, all.size(), [&](size_t begin, size_t end) {
      for (Ranked each : all.subspan(begin, end - begin)) places[digit(each)]++;
    }));
    std::exclusive_scan(std::begin(places), std::end(places), places, uint32_t{0});
    TRY(in_pieces(runtime, all.size(), [&, to = scratch.data()](size_t begin, size_t end) {
      for (Ranked each : all.subspan(begin, end - begin)) to[places[digit(each)]++] = each;
    }));
    std::swap(all, scratch);
  }
  return {};
}

// A rank for each item, and the room to sort them. It holds no reference that the items lack.
class Ranks {
 public:
  static size_t bytes_for(size_t count) { return 2 * count * sizeof(Ranked); }

  Ranks(Runtime& runtime, ValueArray* items) : runtime_(runtime), items_(items) {
    size_t count = items->size();
    if (bytes_for(count) <= sizeof(few_)) return;
    charge_.emplace(runtime.limits(), bytes_for(count));
    many_ = std::make_unique_for_overwrite<Ranked[]>(2 * count);
  }

  void set(uint32_t index, uint64_t rank) { data()[index] = {rank, index}; }

  // `bool breaks_tie(index, index)` says whether the first of two items of one rank is the less.
  template <typename BreaksTie>
  Result<void> sort_items(BreaksTie breaks_tie) {
    auto is_less = [&](Ranked left, Ranked right) -> Result<bool> {
      TRY(runtime_.poll_for_stop());
      if (left.rank == right.rank && breaks_tie(left.index, right.index)) return true;
      return left.rank < right.rank;
    };
    std::span all(data(), items_->size());
    TRY(MergeSort(all, all.data() + all.size(), is_less).sort());
    return put_items_in_order(all);
  }

  // The same where items of one rank are equal.
  Result<void> sort_items() {
    std::span all(data(), items_->size());
    if (all.size() <= most_inserted) {
      sort_by_insertion(all);
    } else if (all.size() >= fewest_for_radix && !is_nearly_in_runs(all)) {
      TRY(sort_by_radix(runtime_, all, {all.data() + all.size(), all.size()}));
    } else {
      return sort_items([](uint32_t, uint32_t) { return false; });
    }
    return put_items_in_order(all);
  }

 private:
  static constexpr size_t most_inserted = 32;
  static constexpr size_t fewest_for_radix = 128;

  Result<void> put_items_in_order(std::span<Ranked> all) {
    TRY(in_pieces(runtime_, all.size(), [&](size_t begin, size_t end) {
      for (Ranked& each : all.subspan(begin, end - begin))
        each.rank = items_->at(each.index).bits();
    }));
    for (size_t i = 0; i < all.size(); i++) items_->data()[i] = Value::from_bits(all[i].rank);
    write_barrier(items_);
    return {};
  }

  Ranked* data() { return many_ != nullptr ? many_.get() : few_; }

  Runtime& runtime_;
  ValueArray* items_;
  std::optional<Charge> charge_;
  std::unique_ptr<Ranked[]> many_;
  Ranked few_[128];
};

// A string of a lower rank is the less.
uint64_t rank_of(Characters text) {
  uint32_t count = std::min(text.length(), 8U);
  if (!text.is_wide()) return __builtin_bswap64(load_partial_word(text.narrow(), count));
  uint64_t rank = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (text[i] > 0xff) return rank | UINT64_MAX >> 8 * i;
    rank |= uint64_t{text[i]} << (56 - 8 * i);
  }
  return rank;
}

uint64_t rank_of(double number) {
  // Both zeros are one. The low bits of whole numbers stay zeros, which spares passes.
  auto magnitude = std::bit_cast<uint64_t>(std::abs(number));
  constexpr uint64_t middle = uint64_t{1} << 63;
  return number < 0 ? middle - magnitude : middle + magnitude;
}

// What a comparator computes, if that is all that it does.
struct Difference {
  int direction = 0;  // 1 for the first item's operand less the second's, -1 for the reverse
  PropertyKey key;    // of the operands in the items; if there is none, they are the items
  bool has_key() const { return key != PropertyKey(); }
};

PropertyKey constant_key_of(FunctionCode* code, bytecode::Instruction load) {
  if (load.op() == bytecode::Op::GetNamed) {
    return PropertyKey::from_name(code->constant(load.operand(bytecode::Operand::Name)).as_cell());
  }
  if (load.op() != bytecode::Op::GetKeyed || load.source(2) >= 0) return {};
  Value index = code->constant(~load.source(2));
  if (!index.is_int32() || index.as_int32() < 0) return {};
  return PropertyKey::from_index(index.as_int32());
}

// The comparator has passed through `prepare_comparator`.
Difference find_difference(Runtime& runtime, Value comparator) {
  auto* function = comparator.as_if<Function>();
  if (function == nullptr || function->realm != &runtime.realm()) return {};
  FunctionCode* code = function->code;
  const bytecode::FunctionBytecode& body = *code->bytecode();
  if (body.parameter_count < 2 || code->is_resumable() || code->is_class_constructor()) return {};
  constexpr bytecode::Source first = bytecode::first_parameter_register;
  constexpr bytecode::Source second = first + 1;
  // Where the operands from the first and the second item are.
  std::pair<bytecode::Source, bytecode::Source> operands = {first, second};
  bytecode::Instruction next = body.at(0);
  Difference difference = {.key = constant_key_of(code, next)};
  if (difference.has_key()) {
    bytecode::Instruction load = next;
    bytecode::Instruction other = body.at(load.next_offset());
    if (constant_key_of(code, other) != difference.key || load.output() <= second ||
        load.output() == other.output()) {
      return {};
    }
    next = body.at(other.next_offset());
    if (load.source(1) == second) std::swap(load, other);
    if (load.source(1) != first || other.source(1) != second) return {};
    operands = {load.output(), other.output()};
  }
  if (next.op() != bytecode::Op::Subtract) return {};
  bytecode::Instruction last = body.at(next.next_offset());
  if (last.op() != bytecode::Op::Return || last.source(0) != next.output()) return {};
  if (operands == std::pair(next.source(1), next.source(2))) difference.direction = 1;
  if (operands == std::pair(next.source(2), next.source(1))) difference.direction = -1;
  return difference;
}

// As its first call would.
Result<void> prepare_comparator(Runtime& runtime, Value comparator) {
  auto* function = comparator.as_if<Function>();
  if (function == nullptr || function->realm != &runtime.realm() ||
      function->code->bytecode() != nullptr)
    return {};
  return function->code->ensure_bytecode(runtime);
}

// Reads one own property of item after item. No script runs in between.
class OwnValueReader {
 public:
  OwnValueReader(Runtime& runtime, PropertyKey key)
      : key_(key), is_length_(key == runtime.names.length) {}

  // No number unless the item plainly has one there.
  Value read(Value item) {
    if (is_length_ && item.is_string()) return Value::integer(item.as_string()->length());
    if (is_length_ && item.is<Array>()) return Value::integer(item.as<Array>()->length());
    if (!item.has_kind(CellKind::Object) && !item.is<Array>()) return Value();
    Object* object = item.as_object();
    if (key_.is_index()) return object->dense_element(key_.index());
    if (object->shape() != shape_) {
      shape_ = object->shape();
      found_ = shape_->find(key_);
    }
    return found_.exists ? object->slot(found_.location) : Value();  // an accessor is no number
  }

 private:
  PropertyKey key_;
  bool is_length_;
  Shape* shape_ = nullptr;
  PropertyInfo found_;
};

}  // namespace

Result<void> sort_as_strings(Runtime& runtime, ValueArray* items) {
  bool are_strings = std::ranges::all_of(items->span(), &Value::is_string);
  ValueArray* texts = are_strings ? items : TRY(ValueArray::try_create(runtime, items->size()));
  TRY(runtime.require_room(Ranks::bytes_for(items->size())));
  Ranks ranks(runtime, items);
  for (uint32_t i = 0; i < items->size(); i++) {
    TRY(runtime.poll());
    String* text = TRY(to_string(runtime, items->at(i)));
    if (!are_strings) texts->set(i, text);
    ranks.set(i, rank_of(text->characters()));
  }
  return ranks.sort_items([texts](uint32_t left, uint32_t right) {
    return texts->at(left).as_string()->compare(texts->at(right).as_string()) < 0;
  });
}

Result<bool> try_sort_by_difference(Runtime& runtime, ValueArray* items, Value comparator) {
  TRY(prepare_comparator(runtime, comparator));
  Difference difference = find_difference(runtime, comparator);
  if (difference.direction == 0 || !runtime.limits().has_room_for(Ranks::bytes_for(items->size())))
    return false;

  Ranks ranks(runtime, items);
  OwnValueReader reader(runtime, difference.key);
  for (uint32_t i = 0; i < items->size(); i++) {
    TRY(runtime.poll_for_stop());
    Value operand = difference.has_key() ? reader.read(items->at(i)) : items->at(i);
    if (!operand.is_number() || std::isnan(operand.as_number())) return false;
    uint64_t rank = rank_of(operand.as_number());
    ranks.set(i, difference.direction < 0 ? ~rank : rank);
  }
  TRY(ranks.sort_items());
  return true;
}

Result<int> direction_of_difference(Runtime& runtime, Value comparator) {
  TRY(prepare_comparator(runtime, comparator));
  Difference difference = find_difference(runtime, comparator);
  return difference.has_key() ? 0 : difference.direction;
}

}  // namespace hunch::internal::builtins
