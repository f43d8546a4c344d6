// An instruction of the program that hands work to a built-in, to the runtime or to a package, with
// how often it has run and how large its input was.
#pragma once

#include <string>
#include <vector>

#include "inspect/explain/record.h"
#include "inspect/explain/sizes.h"
#include "inspect/explain/work.h"
#include "interpreter/probes.h"

namespace hunch::internal::inspect {

// Every run is counted. The input is measured at each of the first, and then ever more rarely.
class Operation final : public Probe {
 public:
  // The probe's operands.
  enum Slot : uint8_t { Receiver, First, Second, Third };

  Operation(Site own_site, Work own_work, std::string own_name)
      : site(own_site), work(own_work), name(std::move(own_name)) {}

  void look(const Values& values) override;

  uint64_t runs() const { return runs_at_next_look_ - countdown; }
  // Whether what its input holds may count too.
  bool measures_deeply() const { return is_in_library || work == Work::Serializing; }
  // Over a part of the runs, given as fractions of their number.
  double average_size(double from = 0, double to = 1) const;
  double first_size() const { return average_size(0, 0.1); }
  double last_size() const { return average_size(0.9, 1); }
  bool grows() const;
  // Whether it is nearly always given the very same value.
  bool repeats() const;

  const Site site;
  Work work;
  const std::string name;  // for a sentence: "`includes`", "this spread"
  Unit unit = Unit::None;
  std::string pattern;       // for `Work::Matching`: "/a+b/"
  bool takes_range = false;  // as `slice` does
  bool takes_callback = false;
  bool meets_holes = false;    // its latest input had little else
  bool is_in_library = false;  // it calls the shell's

 private:
  struct Measurement {
    uint64_t run;  // it stands for the runs since the last one
    double size;
  };

  Slot choose_input(const Values& values);
  Size measure(Slot input, const Values& values) const;

  uint64_t runs_at_next_look_ = 1;
  std::vector<Measurement> measurements_;
  uint64_t last_input_ = 0;  // only to compare with
  size_t repeat_count_ = 0;
};

}  // namespace hunch::internal::inspect
