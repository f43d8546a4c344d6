// The hot methods of maps and sets, as direct calls whose effects are known. So they disturb no
// other load or check, and `has` and `get` of one key share a search.
#include "jit/build/builder.h"
#include "runtime/objects/collection.h"

namespace hunch::internal::jit {

namespace {

constexpr HeapSet entries = set_of(AbstractHeap::CollectionEntries);
constexpr Effects counts = {Pure, entries};
constexpr Effects searches = {flattens_strings.traits, entries};
constexpr Effects inserts = {may_throw.traits, entries, entries};

int32_t count_entries(Collection* collection) { return static_cast<int32_t>(collection->size()); }

Value find_entry(Collection* collection, Value key) { return collection->find(key); }

Result<Value> insert_entry(Runtime& runtime, Collection* collection, Value key, Value value) {
  TRY(collection->insert(runtime, key, value));
  return collection;
}

}  // namespace

bool Builder::try_collection_method(const CallOperands& site, CellKind kind,
                                    std::string_view name) {
  bool is_insertion = name == "set" || name == "add";
  if (failures() > 0 || !(is_insertion || name == "get" || name == "has" || name == "size"))
    return false;
  Node* collection = writer_.tagged(site.this_value);
  writer_.guard(writer_.has_kind(collection, kind), DeoptReason::WrongType);
  Node* key = writer_.tagged(argument(site, 0));
  if (name == "size") {
    produce(writer_.call_helper(HELPER(count_entries, counts), {collection}));
  } else if (is_insertion) {
    produce_call(HELPER(insert_entry, inserts),
                 {collection, key, writer_.tagged(argument(site, 1))}, Type::OtherObject);
  } else {
    Node* found = writer_.call_helper(HELPER(find_entry, searches), {collection, key},
                                      Type::Value | Type::Hole);
    Node* is_absent = writer_.same(found, writer_.hole());
    produce(name == "has" ? writer_.negate(is_absent)
                          : writer_.select(is_absent, writer_.undefined(), found));
  }
  return true;
}

}  // namespace hunch::internal::jit
