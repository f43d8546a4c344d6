#include "cli/bench/fork.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <system_error>
#include <vector>

#include "host/output.h"

namespace hunch::cli {
namespace {

constexpr const char* job_variable = "HUNCH_BENCH_JOB";
constexpr int channel = 3;  // the fork's end of the pipe

// Returns an error number.
int spawn(std::span<const std::string> arguments, const std::string& job, int pipe, pid_t& child) {
  std::vector<char*> words;
  for (const std::string& word : arguments) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  std::string setting = fmt::format("{}={}", job_variable, job);
  std::vector<char*> environment = {setting.data()};
  for (char** entry = environ; *entry != nullptr; entry++) environment.push_back(*entry);
  environment.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, pipe, channel);
  int error =
      posix_spawn(&child, "/proc/self/exe", &actions, nullptr, words.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

[[noreturn]] void fail(int error) {
  throw std::system_error(error, std::generic_category(), "cannot start a fork");
}

}  // namespace

std::string run_fork(std::span<const std::string> arguments, const std::string& job,
                     const std::function<void(const std::string&)>& on_line) {
  int ends[2] = {};
  if (pipe2(ends, O_CLOEXEC) != 0) fail(errno);
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> input(fdopen(ends[0], "r"), std::fclose);
  pid_t child = 0;
  int error = input != nullptr ? spawn(arguments, job, ends[1], child) : errno;
  close(ends[1]);
  if (error != 0) fail(error);

  std::string line;
  for (int next = 0; (next = std::getc(input.get())) != EOF;) {
    if (next != '\n') {
      line += static_cast<char>(next);
      continue;
    }
    on_line(line);
    line.clear();
  }
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status)) return fmt::format("was killed: {}", strsignal(WTERMSIG(status)));
  return status != 0 ? fmt::format("exited with status {}", WEXITSTATUS(status)) : "";
}

std::optional<std::string> take_job() {
  const char* setting = std::getenv(job_variable);
  if (setting == nullptr) return std::nullopt;
  std::string job = setting;
  unsetenv(job_variable);
  return job;
}

void send_to_parent(const std::string& line) {
  if (host::try_write(channel, line + "\n") != 0) host::end_by_closed_pipe();
}

}  // namespace hunch::cli
