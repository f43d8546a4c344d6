// What `hunch explain` and `--cpu-prof` give, for the scripts inside a host.
//
//   hunch::Profiler profiler(runtime);
//   play_level(js);
//   std::cout << profiler.stop().report;
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "hunch/runtime.hpp"

namespace hunch {

struct ProfilerOptions {
  size_t most_findings = 10;  // in the report
  // The page takes much time and memory to prepare. It needs Zydis and zlib, which it loads.
  bool makes_page = false;
  // Whether to read the source maps, and their originals, that a script's comment names. They are
  // looked for beside the script's name. A map that is inline needs no file.
  bool reads_files = false;
};

// docs/inspecting.md describes these.
struct Profile {
  std::string report;       // the costliest lines, with their causes and what to change
  std::string json;         // all findings, as data
  std::string cpu_profile;  // for a .cpuprofile file
  std::string page;         // HTML; empty unless the options asked for it
};

// It samples the scripts of a runtime, from its construction until `stop`, by SIGPROF.
// Time that the host spends outside of any script is left out. Compiled code is thrown away at both
// ends, so scripts warm up again. A runtime may have one at a time.
class HUNCH_EXPORT Profiler {
 public:
  // Throws `Error` if the runtime has one, or the system lacks something that it needs.
  explicit Profiler(Runtime& runtime, const ProfilerOptions& options = {});
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;
  ~Profiler();

  // Throws `Error` if it has been stopped, or its runtime is gone.
  Profile stop();

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace hunch
