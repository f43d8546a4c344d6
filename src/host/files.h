// Reading files.
#pragma once

#include <string>

namespace hunch::host {

// These throw std::system_error.
std::string read_file(const std::string& path);
std::string read_standard_input();

}  // namespace hunch::host
