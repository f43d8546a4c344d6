// The primitives that the library is written over, as properties of its `native` object.
#pragma once

#include "host/event_loop.h"

namespace hunch::host {

void add_loop_primitives(const Value& native, EventLoop& loop);
// The process and its standard streams.
Value create_process_primitives(const Context& context);
// System calls. One that fails returns its negated `errno`.
Value create_file_primitives(const Context& context);

}  // namespace hunch::host
