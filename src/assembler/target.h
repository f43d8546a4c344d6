// The registers and features of the processor that code is made for. Any other than these two gets
// the tables of the first, and no executable memory.
#pragma once

#ifdef __aarch64__
#include "assembler/arm64/target.h"
#else
#include "assembler/x64/target.h"
#endif
