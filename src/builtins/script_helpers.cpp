// What the free names mean in the built-ins that are written in JavaScript.
#include "builtins/array/array_like.h"
#include "builtins/array/species.h"
#include "builtins/async/generator.h"
#include "builtins/buffers/methods.h"
#include "builtins/builtin.h"
#include "builtins/collections/collections.h"
#include "builtins/iterator/helpers.h"
#include "builtins/iterator/iterator.js.h"
#include "builtins/iterator/zip.js.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/iteration.h"
#include "runtime/language/generator.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> helper_to_object(Runtime& runtime, const Call& call) {
  return to_object(runtime, call[0]);
}

Result<Value> helper_to_length(Runtime& runtime, const Call& call) {
  return index_value(TRY(to_length(runtime, call[0])));
}

Result<Value> helper_require_callable(Runtime& runtime, const Call& call) {
  TRY(require_callable(runtime, call[0]));
  return Value();
}

Result<Value> helper_is_constructor(Runtime& runtime, const Call& call) {
  return Value::boolean(is_constructor(call[0]));
}

Result<Value> helper_is_array(Runtime& runtime, const Call& call) {
  return Value::boolean(TRY(is_array(runtime, call[0])));
}

// (value, key)
Result<Value> helper_get_method(Runtime& runtime, const Call& call) {
  return get_method(runtime, call[0], TRY(to_property_key(runtime, call[1])));
}

// (message)
Result<Value> helper_throw_type_error(Runtime& runtime, const Call& call) {
  return throw_error(runtime, ErrorType::Type, call[0].as_string()->to_utf8());
}

// (array, length)
Result<Value> helper_species_create(Runtime& runtime, const Call& call) {
  return array_species_create(runtime, call[0].as_object(),
                              static_cast<uint64_t>(call[1].as_number()));
}

// (iterable): a new array of its items, or undefined if a script could observe the iteration.
Result<Value> helper_try_copy_array(Runtime& runtime, const Call& call) {
  if (!has_plain_array_iteration(runtime, call[0])) return Value();
  return copy_without_holes(runtime, call[0].as<Array>());
}

template <PropertyKey WellKnownSymbols::* symbol>
Value well_known_symbol(Runtime& runtime) {
  return (runtime.symbols.*symbol).name();
}

constexpr PropertySpec helpers[] = {
    computed_property(
        "undefined", [](Runtime&) { return Value(); }, NoAttributes),
    computed_property("$iterator", well_known_symbol<&WellKnownSymbols::iterator>, NoAttributes),
    computed_property("$asyncIterator", well_known_symbol<&WellKnownSymbols::async_iterator>,
                      NoAttributes),
    intrinsic_property("$Array", Intrinsic::ArrayConstructor),
    intrinsic_property("$apply", Intrinsic::FunctionApply),
    method("$toObject", 1, helper_to_object),
    method("$toLength", 1, helper_to_length),
    method("$requireCallable", 1, helper_require_callable),
    method("$isConstructor", 1, helper_is_constructor),
    method("$isArray", 1, helper_is_array),
    method("$getMethod", 2, helper_get_method),
    method("$throwTypeError", 1, helper_throw_type_error),
    method("$speciesCreate", 2, helper_species_create).known_as(BuiltinId::SpeciesCreate),
    method("$tryCopyArray", 1, helper_try_copy_array),
    method("$iterateToArray", 2, helper_iterate_to_array),
    method("$typedLength", 1, helper_typed_length),
    method("$typedCreate", 2, helper_typed_create),
    method("$typedSpeciesCreate", 2, helper_typed_species_create),
    method("$typedStore", 3, helper_typed_store),
    method("$mapCursor", 1, helper_map_cursor),
    method("$setCursor", 1, helper_set_cursor),
    method("$nextKey", 1, helper_next_key).known_as(BuiltinId::CursorKey),
    method("$currentValue", 1, helper_current_value).known_as(BuiltinId::CursorValue),
    number_constant("$finished", Generator::finished),
    method("$refuseToResume", 1, helper_refuse_to_resume),
    method("$finishGenerator", 1, helper_finish_generator).known_as(BuiltinId::FinishGenerator),
    intrinsic_property("$end", Intrinsic::ScriptHelpers),
    method("$step", 2, helper_step),
    method("$skip", 2, helper_skip),
    method("$close", 1, helper_close),
    method("$closeAndThrow", 2, helper_close_and_throw),
    method("$openWithCallback", 2, helper_open_with_callback),
    method("$checkLimit", 2, helper_check_limit),
    method("$checkCount", 3, helper_check_count),
    method("$closeAll", 2, helper_close_all),
    method("$openZip", 3, helper_open_zip),
    script_method("$zip", 3, zip_js::zipIterators),
    method("$flatten", 1, helper_flatten),
    method("$makeIterator", 2, helper_make_iterator),
    script_method("$search", 3, iterator_js::search),
};

}  // namespace

constinit const BuiltinObject script_helpers_object = {.inherits_from = Intrinsic::None,
                                                       .properties = helpers};

}  // namespace hunch::internal::builtins
