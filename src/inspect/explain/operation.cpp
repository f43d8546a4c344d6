#include "inspect/explain/operation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runtime/objects/regexp.h"

namespace hunch::internal::inspect {

namespace {

// A look comes after about this fraction more runs, so a billion runs take under a thousand looks.
constexpr uint64_t runs_per_step = 48;
constexpr uint64_t longest_step = 1 << 28;
constexpr uint32_t longest_pattern = 80;

// An index as `slice` takes it.
double index_in(Value index, double length, double otherwise) {
  if (!index.is_number() || std::isnan(index.as_number())) return otherwise;
  return std::clamp(index.as_number() + (index.as_number() < 0 ? length : 0), 0.0, length);
}

Size size_of(Probe::Operand operand) {
  if (operand.is_length) return {Unit::Items, operand.value.as_number()};
  return inspect::size_of(operand.value);
}

}  // namespace

Operation::Slot Operation::choose_input(const Values& values) {
  for (auto [slot, text] : {std::pair(Receiver, First), {First, Receiver}}) {
    auto* regexp = values[slot].value.as_if<RegExpObject>();
    if (regexp == nullptr || !values[text].value.is_string() || is_in_library) continue;
    work = Work::Matching;
    if (pattern.empty()) {
      pattern = fmt::format("/{}/", regexp->code->source()->excerpt(longest_pattern));
    }
    return text;
  }
  bool is_about_receiver = work == Work::Searching || work == Work::Visiting ||
                           work == Work::Moving || work == Work::Sorting;
  if (is_about_receiver && size_of(values[Receiver]).unit != Unit::None) return Receiver;
  // A plain receiver is a namespace, such as `JSON`, and a lookup does not read all of a table.
  bool has_receiver = !values[Receiver].value.has_kind(CellKind::Object) &&
                      (work != Work::Other || size_of(values[Receiver]).unit != Unit::Entries);
  auto amount = [&](Slot slot) { return size_of(values[slot]).amount; };
  return std::ranges::max({has_receiver ? Receiver : First, First, Second, Third}, {}, amount);
}

Size Operation::measure(Slot input, const Values& values) const {
  bool is_deep = is_in_library || (measures_deeply() && input != Receiver);
  Size size = is_deep ? deep_size_of(values[input].value) : size_of(values[input]);
  if (takes_range) {
    size.amount = std::max(0.0, index_in(values[Second].value, size.amount, size.amount) -
                                    index_in(values[First].value, size.amount, 0));
  }
  return size;
}

void Operation::look(const Values& values) {
  uint64_t run = runs_at_next_look_;
  // An uneven step, so that it does not keep meeting the same phase of a loop.
  uint64_t usual = std::min(run / runs_per_step, longest_step);
  uint64_t step = 1 + usual / 2 + (run * 0x9e3779b97f4a7c15 >> 32) % (usual + 1);
  countdown = static_cast<int32_t>(step);
  runs_at_next_look_ += step;

  Slot slot = choose_input(values);
  auto [input, is_length] = values[slot];
  Size size = measure(slot, values);
  if (size.unit == Unit::None) return;
  unit = size.unit;
  meets_holes = is_mostly_holes(input);
  bool is_same = std::exchange(last_input_, input.bits()) == input.bits();
  repeat_count_ += is_same && !is_length && measurements_.back().size == size.amount;
  measurements_.push_back({run, size.amount});
}

double Operation::average_size(double from, double to) const {
  if (measurements_.empty()) return 0;
  auto total = static_cast<double>(measurements_.back().run);
  double sum = 0;
  double start = 0;
  for (auto [run, size] : measurements_) {
    auto end = static_cast<double>(run);
    sum += size * std::max(0.0, std::min(end, to * total) - std::max(start, from * total));
    start = end;
  }
  return sum / ((to - from) * total);
}

bool Operation::grows() const {
  double middle = average_size(0.4, 0.6);
  return runs() >= 20 && last_size() >= 32 && middle > 2 * first_size() &&
         last_size() > 3 * first_size() && last_size() >= middle;
}

bool Operation::repeats() const {
  return measurements_.size() >= 8 && !takes_range && repeat_count_ * 5 >= measurements_.size() * 4;
}

}  // namespace hunch::internal::inspect
