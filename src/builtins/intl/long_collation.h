// Compares long texts through ICU, within the limits on time and memory.
#pragma once

#include <unicode/ucol.h>

#include "runtime/runtime.h"
#include "runtime/values/string.h"

namespace hunch::internal::builtins::intl {

Result<int32_t> compare_long_texts(Runtime& runtime, UCollator* collator, Characters left,
                                   Characters right);

}  // namespace hunch::internal::builtins::intl
