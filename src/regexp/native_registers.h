// What the machine code of a pattern uses each register for.
#pragma once

#ifdef __aarch64__
#include "regexp/arm64/registers.h"
#else
#include "regexp/x64/registers.h"
#endif
