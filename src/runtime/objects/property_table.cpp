// Building property tables.
#include "runtime/objects/property_table.h"

#include <algorithm>

namespace hunch::internal {

PropertyTable* PropertyTable::create(Runtime& runtime, std::span<const PropertyEntry> entries,
                                     uint32_t capacity) {
  capacity = std::bit_ceil(std::max(capacity, 4u));
  size_t entry_size = sizeof(PropertyEntry) + (has_buckets(capacity) ? 2 * sizeof(uint32_t) : 0);
  auto* table =
      make_sized<PropertyTable>(runtime, sizeof(PropertyTable) + capacity * entry_size, capacity);
  for (const PropertyEntry& entry : entries) {
    if (!entry.is_deleted()) table->append(entry);
  }
  return table;
}

void PropertyTable::append(const PropertyEntry& entry) {
  HUNCH_ASSERT(size() < capacity() && find(entry.name) == nullptr);
  if (has_buckets(capacity())) {
    // Taking over a deleted entry's bucket keeps the search short for a key that comes and goes.
    uint32_t index = first_bucket(entry.name);
    while (buckets()[index] != 0 && !entry_in(index)->is_deleted()) index = next_bucket(index);
    buckets()[index] = size() | in_use;
  }
  PropertyEntry* place = data() + size_++;
  *place = entry;
  write_barrier(this, place);
}

}  // namespace hunch::internal
