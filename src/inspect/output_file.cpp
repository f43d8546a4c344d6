#include "inspect/output_file.h"

#include <cerrno>
#include <system_error>
#include <utility>

namespace hunch::internal::inspect {

OutputFile::OutputFile(std::string path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "we")) {
  if (file_ != nullptr) return;
  error_ = errno;
  fail();
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
}

void OutputFile::write(std::string_view text) {
  if (error_ == 0 && std::fwrite(text.data(), 1, text.size(), file_) != text.size()) error_ = errno;
}

void OutputFile::flush() {
  if (error_ == 0 && std::fflush(file_) != 0) error_ = errno;
}

void OutputFile::close() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0 && error_ == 0) error_ = errno;
  if (error_ != 0) fail();
}

void OutputFile::fail() const {
  throw std::system_error(error_, std::generic_category(), "cannot write " + path_);
}

}  // namespace hunch::internal::inspect
