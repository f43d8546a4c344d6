// Runs a benchmark in a fresh process, which reports back in lines of text.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

namespace hunch::cli {

// Starts this program again with these arguments, and waits for it. Returns what went wrong, such
// as "exited with status 3", or else an empty string. Throws std::system_error if it cannot start.
std::string run_fork(std::span<const std::string> arguments, const std::string& job,
                     const std::function<void(const std::string&)>& on_line);

// These two are for the fork. The job is there only once, and only in a fork.
std::optional<std::string> take_job();
void send_to_parent(const std::string& line);

}  // namespace hunch::cli
