#include "host/output.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#include <uv.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace hunch::host {
namespace {

bool has_lost_output = false;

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

void prepare_standard_streams() {
  pollfd standard[] = {{.fd = STDIN_FILENO}, {.fd = STDOUT_FILENO}, {.fd = STDERR_FILENO}};
  poll(standard, std::size(standard), 0);
  for (const pollfd& each : standard) {
    if ((each.revents & POLLNVAL) != 0 && open("/dev/null", O_RDWR) != each.fd) std::_Exit(1);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

int try_write(int descriptor, std::string_view text) {
  while (!text.empty()) {
    ssize_t count = ::write(descriptor, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(count);
    } else if (errno == EAGAIN) {
      pollfd room = {.fd = descriptor, .events = POLLOUT};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return -errno;
    }
  }
  return 0;
}

void end_by_closed_pipe() {
  uv_tty_reset_mode();
  std::signal(SIGPIPE, SIG_DFL);
  std::raise(SIGPIPE);
  std::_Exit(128 + SIGPIPE);  // the signal is blocked
}

void note_failed_write(Stream stream, int status) {
  if (status == -EPIPE) end_by_closed_pipe();
  if (stream == Stream::Output) has_lost_output = true;
}

void write(Stream stream, std::string_view text) {
  if (int status = try_write(static_cast<int>(stream), text)) note_failed_write(stream, status);
}

void write_output(std::string_view text) { write(Stream::Output, text); }
void write_error(std::string_view text) { write(Stream::Error, text); }

int finish_output(int status) {
  uv_tty_reset_mode();
  if (!has_lost_output) return status;
  write_error("hunch: cannot write to standard output\n");
  return EXIT_FAILURE;
}

bool has_colours(Stream stream) {
  static const bool decisions[] = {decide_colours(Stream::Output), decide_colours(Stream::Error)};
  return decisions[stream == Stream::Output ? 0 : 1];
}

}  // namespace hunch::host
