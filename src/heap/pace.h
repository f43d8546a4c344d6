// Decides how much a collection that is under way does in each pause, and how soon the next comes.
//
// Pauses are short, and come more often as marking falls behind the script. They grow only if that
// does not help, which bounds the memory that the script gains meanwhile.
#pragma once

#include <cstddef>
#include <random>

#include "heap/cycle.h"

namespace hunch::internal {

class Pace {
 public:
  // To allocate between two pauses.
  static constexpr size_t usual_step = 256 << 10;
  static constexpr size_t short_step = usual_step / 2;

  void set_stress(Heap::Stress stress) { stress_ = stress; }
  void allow_helper() { allows_helper_ = true; }

  struct YoungProgress {
    size_t young_bytes;
    size_t old_bytes;
    size_t marked_bytes;  // by all young collections
    size_t backlog;       // of the remembered set
  };
  Budget young_budget(const YoungProgress& progress);
  // One of these two follows. The survival is the share of the allocated bytes.
  void end_young_slice();
  void end_young(double survival);

  // It should mark so much before the heap has grown by the runway. Pauses grow past the margin.
  void begin_cycle(size_t work, size_t runway, size_t margin);
  struct Progress {
    size_t allocated_bytes;  // since the last call
    size_t work_done;        // likewise
    size_t growth;           // since the cycle began
  };
  void note(const Progress& progress);
  // As if so many bytes had survived.
  void hasten(size_t bytes) { debt_ += static_cast<double>(bytes) * cycle_work_ / runway_; }
  // Whether the script's thread should mark although the helper is at it.
  bool has_outrun_helper() const;
  // At a turn, which is the beginning or the end of marking, a pause takes its full length.
  Cycle::Slice cycle_slice(bool is_turn);
  Cycle::Slice idle_slice(platform::SteadyTime deadline);
  // Whether it cannot wait for a young collection that is under way.
  bool is_urgent() const { return overrun_ > 0 || is_stressed(); }
  void note_failed_ending();
  // Whether marking has once run out of work, and now only follows what the script changes.
  void set_ending(bool is_ending) { is_ending_ = is_ending; }
  size_t marking_step() const;

  Budget release_budget() const;

 private:
  bool is_stressed() const { return stress_ != Heap::Stress::None; }
  size_t random_work(size_t most) { return 64 + random_() % most; }

  bool allows_helper_ = false;
  double survival_ = 0;

  size_t young_slice_count_ = 0;
  size_t young_bytes_at_first_ = 0;
  YoungProgress last_look_ = {};
  double young_scale_ = 1;
  platform::SteadyTime young_slice_start_;
  platform::Milliseconds young_slice_length_ = {};  // that was allowed
  bool has_overshot_ = false;
  size_t last_young_slice_count_ = 0;

  bool uses_helper_ = false;
  double cycle_work_ = 0;
  double runway_ = 1;
  double margin_ = 1;
  double rate_ = 0;     // of marking to allocation
  double debt_ = 0;     // of marking; negative while it is ahead
  double overrun_ = 0;  // in margins
  bool is_ending_ = false;
  size_t failed_endings_ = 0;
  size_t young_slices_at_ending_ = 0;  // of the last that failed
  platform::SteadyTime last_note_;

  Heap::Stress stress_ = Heap::Stress::None;
  bool is_sliced_under_stress_ = false;
  size_t stressed_slice_count_ = 0;  // of this cycle
  size_t cycle_count_ = 0;
  std::minstd_rand random_;
};

}  // namespace hunch::internal
