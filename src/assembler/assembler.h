// `Assembler` is a `PortableAssembler`, with the instructions that only this processor has.
#pragma once

#ifdef __aarch64__
#include "assembler/arm64/assembler.h"
#else
#include "assembler/x64/assembler.h"
#endif
