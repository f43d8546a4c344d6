// The formatters that were used lately, since programs call `toLocaleString` in loops.
#pragma once

#include <string>
#include <unordered_map>

#include "runtime/runtime.h"

namespace hunch::internal::builtins::intl {

// A method that is given no options needs no key: it mostly wants what it had the last time.
enum class Shortcut : uint8_t { Compare, Number, Date, Time, DateAndTime, Count };
struct LastUse {
  Value locales;
  ManagedCell* formatter = nullptr;
};

// A full collection drops those that no script holds, so they never cause a lack of memory.
class KeptFormatters : public Service {
 public:
  static constexpr ServiceId id = ServiceId::LocaleFormats;
  explicit KeptFormatters(Runtime&) {}

  ManagedCell* find(const std::string& key);
  void keep(const std::string& key, ManagedCell* formatter);
  LastUse& last_use(Shortcut shortcut) { return last_uses_[static_cast<size_t>(shortcut)]; }

  void trace_roots(Tracer& tracer) override;
  void drop_dead_roots(Tracer& tracer) override;

 private:
  struct Row {
    ManagedCell* formatter;
    uint64_t time;  // of its last use
  };
  std::unordered_map<std::string, Row> rows_;
  uint64_t clock_ = 0;
  LastUse last_uses_[static_cast<size_t>(Shortcut::Count)];
};

}  // namespace hunch::internal::builtins::intl
