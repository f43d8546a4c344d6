// A file that a tool writes.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace hunch::internal::inspect {

// The constructor and `close` throw std::system_error. Writing does not, as it may happen under the
// engine's frames.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void flush();
  void close();

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::FILE* file_;
  int error_ = 0;
};

}  // namespace hunch::internal::inspect
