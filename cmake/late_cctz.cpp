// The part of CCTZ that the engine calls, for a static shell. Debian has only a shared library of
// it, and loading that with the C++ library that it needs would double the time to start. So these
// load it on the first use of a zone other than UTC.
#include <cctz/time_zone.h>
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

namespace cctz {
namespace {

template <typename Function>
Function* find(const char* mangled_name) {
  static void* library = dlopen("libcctz.so.2", RTLD_LAZY | RTLD_LOCAL);
  void* address = library != nullptr ? dlsym(library, mangled_name) : nullptr;
  if (address == nullptr) {
    std::fputs("hunch: time zones need libcctz, which is not installed\n", stderr);
    std::exit(1);
  }
  return reinterpret_cast<Function*>(address);
}

using Instant = time_point<seconds>;
using FindTransition = bool(const time_zone*, const Instant&, time_zone::civil_transition*);

}  // namespace

#define HUNCH_INSTANT \
  "RKNSt6chrono10time_pointINS1_3_V212system_clockENS1_8durationIlSt5ratioILl1ELl1EEEEEE"

bool load_time_zone(const std::string& name, time_zone* zone) {
  static auto* function = find<bool(const std::string&, time_zone*)>(
      "_ZN4cctz14load_time_zoneERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEPNS_9time_"
      "zoneE");
  return function(name, zone);
}

time_zone::absolute_lookup time_zone::lookup(const Instant& instant) const {
  static auto* function = find<absolute_lookup(const time_zone*, const Instant&)>(
      "_ZNK4cctz9time_zone6lookupE" HUNCH_INSTANT);
  return function(this, instant);
}

bool time_zone::next_transition(const Instant& instant, civil_transition* transition) const {
  static auto* function = find<FindTransition>("_ZNK4cctz9time_zone15next_transitionE" HUNCH_INSTANT
                                               "PNS0_16civil_transitionE");
  return function(this, instant, transition);
}

bool time_zone::prev_transition(const Instant& instant, civil_transition* transition) const {
  static auto* function = find<FindTransition>("_ZNK4cctz9time_zone15prev_transitionE" HUNCH_INSTANT
                                               "PNS0_16civil_transitionE");
  return function(this, instant, transition);
}

}  // namespace cctz
