#include "inspect/tool.h"

#include <vector>

#include "runtime/frames/compiled_code.h"

namespace hunch::internal::inspect {

void Tool::discard_all_code(std::string_view reason) {
  if (runtime_.optimizer == nullptr) return;
  leave_compilations();
  Heap::DeferCollection code_stays(runtime_.heap);
  std::vector<CompiledCode*> all;
  runtime_.service<CodeMap>().for_each_code([&](CompiledCode* code) { all.push_back(code); });
  for (CompiledCode* code : all) runtime_.optimizer->invalidate(code, reason);
}

}  // namespace hunch::internal::inspect
