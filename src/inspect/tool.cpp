#include "inspect/tool.h"

#include <algorithm>
#include <vector>

#include "jit/history.h"
#include "runtime/frames/compiled_code.h"

namespace hunch::internal::inspect {

void Tool::discard_all_code(std::string_view reason) {
  if (runtime_.optimizer == nullptr) return;
  leave_compilations();
  Heap::DeferCollection code_stays(runtime_.heap);
  std::vector<CompiledCode*> all;
  runtime_.service<CodeMap>().for_each_code([&](CompiledCode* code) { all.push_back(code); });
  for (CompiledCode* code : all) {
    // It is no fault of the function's, which should not have to wait longer each time.
    auto& discard_count = jit::History::of(code->function()).discard_count;
    uint32_t before = std::max<uint32_t>(discard_count, 1);
    runtime_.optimizer->invalidate(code, reason);
    discard_count = before;
  }
}

}  // namespace hunch::internal::inspect
