// The primitives behind node:crypto, node:zlib and node:vm.
#pragma once

#include "hunch/hunch.hpp"

namespace hunch::host {

Value create_crypto_primitives(const Context& context);
Value create_zlib_primitives(const Context& context);
Value create_vm_primitives(const Context& context, Runtime& runtime);

}  // namespace hunch::host
