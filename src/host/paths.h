// Paths of files, and the `file:` URLs that modules know them by.
#pragma once

#include <string>
#include <string_view>

namespace hunch::host {

// Absolute, and without "." or "..". A relative `base` starts from the working directory.
std::string resolve_path(std::string_view base, std::string_view path);
// Of an absolute path. The root is its own folder.
std::string folder_of(std::string_view path);
// Follows links. A path that leads nowhere is returned as it is.
std::string real_path(const std::string& path);
// One that has been deleted gets a name below which nothing is found.
std::string working_directory();

bool is_file(const std::string& path);
bool is_folder(const std::string& path);

std::string to_file_url(std::string_view path);
// Undoes the percent signs of a URL.
std::string decode_url(std::string_view text);

}  // namespace hunch::host
