// The shell's observer: it prints listings and traced events, and can keep both for tests.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "hunch/observer.hpp"

namespace hunch::cli {

class EventLog final : public Observer {
 public:
  // The traces are the words of `--trace`.
  EventLog(std::vector<std::string> traces, bool keeps_events)
      : traces_(std::move(traces)), keeps_events_(keeps_events) {}

  void on_event(const Event& event) override;
  void on_listing(std::string_view text) override;
  void on_collection(const Collection& collection) override;

  std::vector<Event> take_events() { return std::exchange(events_, {}); }
  std::vector<std::string> take_listings() { return std::exchange(listings_, {}); }

 private:
  std::vector<std::string> traces_;
  bool keeps_events_;
  std::vector<Event> events_;
  std::vector<std::string> listings_;
};

}  // namespace hunch::cli
