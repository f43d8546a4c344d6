// The global object, and the small functions that only it has.
#include <cmath>

#include "builtins/builtin.h"
#include "builtins/tables.h"
#include "builtins/uri.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/language/scripts.h"

namespace hunch::internal::builtins {

namespace {

Result<Value> eval(Runtime& runtime, const Call& call) { return indirect_eval(runtime, call[0]); }

Result<Value> is_nan(Runtime& runtime, const Call& call) {
  return Value::boolean(std::isnan(TRY(to_number(runtime, call[0]))));
}

Result<Value> is_finite(Runtime& runtime, const Call& call) {
  return Value::boolean(std::isfinite(TRY(to_number(runtime, call[0]))));
}

constexpr PropertySpec global_properties[] = {
    intrinsic_property("globalThis", Intrinsic::Global),
    number_constant("Infinity", INFINITY),
    number_constant("NaN", NAN),
    computed_property(
        "undefined", [](Runtime&) { return Value(); }, NoAttributes),

    intrinsic_property("eval", Intrinsic::Eval),
    method("isFinite", 1, is_finite).known_as(BuiltinId::IsFinite),
    method("isNaN", 1, is_nan).known_as(BuiltinId::IsNaN),
    intrinsic_property("parseFloat", Intrinsic::ParseFloat),
    intrinsic_property("parseInt", Intrinsic::ParseInt),
    method("decodeURI", 1, decode_uri),
    method("decodeURIComponent", 1, decode_uri_component),
    method("encodeURI", 1, encode_uri),
    method("encodeURIComponent", 1, encode_uri_component),
    method("escape", 1, escape),
    method("unescape", 1, unescape),

    intrinsic_property("Object", Intrinsic::ObjectConstructor),
    intrinsic_property("Function", Intrinsic::FunctionConstructor),
    intrinsic_property("Array", Intrinsic::ArrayConstructor),
    intrinsic_property("Number", Intrinsic::NumberConstructor),
    intrinsic_property("Boolean", Intrinsic::BooleanConstructor),
    intrinsic_property("String", Intrinsic::StringConstructor),
    intrinsic_property("Symbol", Intrinsic::SymbolConstructor),
    intrinsic_property("Date", Intrinsic::DateConstructor),
    intrinsic_property("Promise", Intrinsic::PromiseConstructor),
    intrinsic_property("RegExp", Intrinsic::RegExpConstructor),
    intrinsic_property("Error", Intrinsic::ErrorConstructor),
    intrinsic_property("AggregateError", Intrinsic::AggregateErrorConstructor),
    intrinsic_property("EvalError", Intrinsic::EvalErrorConstructor),
    intrinsic_property("RangeError", Intrinsic::RangeErrorConstructor),
    intrinsic_property("ReferenceError", Intrinsic::ReferenceErrorConstructor),
    intrinsic_property("SuppressedError", Intrinsic::SuppressedErrorConstructor),
    intrinsic_property("SyntaxError", Intrinsic::SyntaxErrorConstructor),
    intrinsic_property("TypeError", Intrinsic::TypeErrorConstructor),
    intrinsic_property("URIError", Intrinsic::UriErrorConstructor),
    intrinsic_property("ArrayBuffer", Intrinsic::ArrayBufferConstructor),
    intrinsic_property("SharedArrayBuffer", Intrinsic::SharedArrayBufferConstructor),
    intrinsic_property("DataView", Intrinsic::DataViewConstructor),
    intrinsic_property("Int8Array", Intrinsic::Int8ArrayConstructor),
    intrinsic_property("Uint8Array", Intrinsic::Uint8ArrayConstructor),
    intrinsic_property("Uint8ClampedArray", Intrinsic::Uint8ClampedArrayConstructor),
    intrinsic_property("Int16Array", Intrinsic::Int16ArrayConstructor),
    intrinsic_property("Uint16Array", Intrinsic::Uint16ArrayConstructor),
    intrinsic_property("Int32Array", Intrinsic::Int32ArrayConstructor),
    intrinsic_property("Uint32Array", Intrinsic::Uint32ArrayConstructor),
    intrinsic_property("Float16Array", Intrinsic::Float16ArrayConstructor),
    intrinsic_property("Float32Array", Intrinsic::Float32ArrayConstructor),
    intrinsic_property("Float64Array", Intrinsic::Float64ArrayConstructor),
    intrinsic_property("BigInt64Array", Intrinsic::BigInt64ArrayConstructor),
    intrinsic_property("BigUint64Array", Intrinsic::BigUint64ArrayConstructor),
    intrinsic_property("BigInt", Intrinsic::BigIntConstructor),
    intrinsic_property("Map", Intrinsic::MapConstructor),
    intrinsic_property("Set", Intrinsic::SetConstructor),
    intrinsic_property("WeakMap", Intrinsic::WeakMapConstructor),
    intrinsic_property("WeakSet", Intrinsic::WeakSetConstructor),
    intrinsic_property("WeakRef", Intrinsic::WeakRefConstructor),
    intrinsic_property("FinalizationRegistry", Intrinsic::FinalizationRegistryConstructor),
    intrinsic_property("Proxy", Intrinsic::ProxyConstructor),
    intrinsic_property("Iterator", Intrinsic::IteratorConstructor),
    intrinsic_property("DisposableStack", Intrinsic::DisposableStackConstructor),
    intrinsic_property("AsyncDisposableStack", Intrinsic::AsyncDisposableStackConstructor),

    intrinsic_property("Atomics", Intrinsic::Atomics),
    late_property<Intrinsic::Intl>("Intl"),
    intrinsic_property("JSON", Intrinsic::Json),
    intrinsic_property("Math", Intrinsic::Math),
    intrinsic_property("Reflect", Intrinsic::Reflect),
};

}  // namespace

constinit const BuiltinObject eval_function = builtin_function("eval", 1, eval);
constinit const BuiltinObject global_object = {.properties = global_properties};

}  // namespace hunch::internal::builtins
