#include "host/output.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace hunch::host {
namespace {

std::string_view environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool decide_colours(Stream stream) {
  if (std::string_view forced = environment_variable("FORCE_COLOR"); !forced.empty()) {
    return forced != "0" && forced != "false";
  }
  return environment_variable("NO_COLOR").empty() && environment_variable("TERM") != "dumb" &&
         isatty(static_cast<int>(stream)) != 0;
}

}  // namespace

void write_output(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void write_error(std::string_view text) {
  flush_output();
  std::fwrite(text.data(), 1, text.size(), stderr);
}

bool flush_output() { return std::fflush(stdout) == 0 && std::ferror(stdout) == 0; }

int finish_output(int status) {
  if (flush_output()) return status;
  write_error("hunch: cannot write to standard output\n");
  return EXIT_FAILURE;
}

void write(Stream stream, std::string_view text) {
  (stream == Stream::Output ? write_output : write_error)(text);
}

bool has_colours(Stream stream) {
  static const bool decisions[] = {decide_colours(Stream::Output), decide_colours(Stream::Error)};
  return decisions[stream == Stream::Output ? 0 : 1];
}

}  // namespace hunch::host
