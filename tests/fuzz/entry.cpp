// The function through which libFuzzer calls a target.
#include "fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  hunch::fuzz::check_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
