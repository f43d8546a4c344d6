// The mechanisms and passes that can be turned off one by one, to measure them or to corner a
// fault.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace hunch::internal::jit {

#define HUNCH_FEATURES(X)                    \
  X(Speculation, "speculation")              \
  X(LoopEntry, "osr")                        \
  X(ConstantBindings, "constant-bindings")   \
  X(DirectCalls, "direct-calls")             \
  X(Inlining, "inlining")                    \
  X(RecursiveInlining, "recursive-inlining") \
  X(QuickCompilation, "quick-compilation")   \
  X(PolymorphicCalls, "polymorphic-calls")   \
  X(Intrinsics, "intrinsics")                \
  X(HostCalls, "host-calls")                 \
  X(ExactTypes, "exact-types")               \
  X(HierarchyAnalysis, "hierarchy-analysis") \
  X(MethodTables, "method-tables")           \
  X(InheritedFields, "inherited-fields")     \
  X(FieldTypes, "field-types")               \
  X(TypeTests, "type-tests")                 \
  X(CachedKeys, "cached-keys")               \
  X(ListLengths, "list-lengths")             \
  X(Generators, "generators")                \
  X(ShortBigInts, "short-bigints")           \
  X(ConstantTables, "constant-tables")       \
  X(AllocationMerging, "allocation-merging") \
  X(JumpThreading, "jump-threading")         \
  X(LoopPeeling, "loop-peeling")             \
  X(Representations, "representations")      \
  X(Truncation, "truncation")                \
  X(ValueNumbering, "value-numbering")       \
  X(EscapeAnalysis, "escape-analysis")       \
  X(RangeAnalysis, "range-analysis")         \
  X(HoleGuardMerging, "hole-guard-merging")  \
  X(BoxSinking, "box-sinking")               \
  X(UnboxFusing, "unbox-fusing")             \
  X(PollHoisting, "poll-hoisting")           \
  X(TransitionMerging, "transition-merging") \
  X(BarrierElimination, "barrier-elimination")

enum class Feature : uint8_t {
#define HUNCH_ROW(enumerator, name) enumerator,
  HUNCH_FEATURES(HUNCH_ROW)
#undef HUNCH_ROW
};

inline constexpr std::array feature_names = {
#define HUNCH_ROW(enumerator, name) std::string_view(name),
    HUNCH_FEATURES(HUNCH_ROW)
#undef HUNCH_ROW
};

class Features {
 public:
  explicit Features(std::span<const std::string> disabled_names) {
    for (size_t i = 0; i < feature_names.size(); i++) {
      for (const std::string& name : disabled_names) {
        if (name == feature_names[i]) disabled_.set(i);
      }
    }
  }

  bool has(Feature feature) const { return !disabled_[static_cast<size_t>(feature)]; }

 private:
  std::bitset<feature_names.size()> disabled_;
};

}  // namespace hunch::internal::jit
