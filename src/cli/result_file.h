// A file that the command was told to write its results to.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace hunch::cli {

// The results go to a draft, which has no name and so vanishes with a process that is killed. They
// take the place of what the file held only once they are whole. A device or a pipe has no draft.
//
// Failures are thrown as std::system_error.
class ResultFile {
 public:
  // It finds out now whether the file can be written, but does not change it.
  explicit ResultFile(const std::string& path);

  // Where to write the results.
  std::string draft_path() const;
  void commit();

 private:
  [[noreturn]] void fail(int error) const;

  std::string name_;  // as it was given
  std::string path_;  // absolute, with links followed
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> draft_{nullptr, std::fclose};
};

}  // namespace hunch::cli
