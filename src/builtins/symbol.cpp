// Symbol.
#include "builtins/primitive_wrapper.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> create_symbol(Runtime& runtime, const Call& call) {
  if (call.is_construct()) return throw_type_error(runtime, "Symbol is not a constructor");
  String* description = call[0].is_undefined() ? nullptr : TRY(to_unread_string(runtime, call[0]));
  return Symbol::create(runtime, description);
}

Result<Value> symbol_for(Runtime& runtime, const Call& call) {
  return Symbol::registered(runtime, TRY(to_string(runtime, call[0])));
}

Result<Value> key_for(Runtime& runtime, const Call& call) {
  auto* symbol = call[0].as_if<Symbol>();
  if (symbol == nullptr) return throw_type_error(runtime, "{} is not a symbol", describe(call[0]));
  return symbol->is_registered() ? Value(symbol->description()) : Value();
}

Result<Value> value_of(Runtime& runtime, const Call& call) {
  return this_primitive(runtime, call, &Value::is_symbol, CellKind::SymbolObject);
}

Result<Value> get_description(Runtime& runtime, const Call& call) {
  String* description = TRY(value_of(runtime, call)).as<Symbol>()->description();
  return description != nullptr ? Value(description) : Value();
}

Result<Value> symbol_to_string(Runtime& runtime, const Call& call) {
  return descriptive_string(runtime, TRY(value_of(runtime, call)).as<Symbol>());
}

#define HUNCH_ROW(member, text) \
  computed_property(            \
      text, [](Runtime& runtime) { return Value(runtime.symbols.member.name()); }, NoAttributes),
constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::SymbolPrototype), method("for", 1, symbol_for),
    method("keyFor", 1, key_for), HUNCH_WELL_KNOWN_SYMBOLS(HUNCH_ROW)};
#undef HUNCH_ROW

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::SymbolConstructor),
    method("toString", 0, symbol_to_string),
    method("valueOf", 0, value_of),
    accessor("description", get_description),
    method("@@toPrimitive", 1, value_of, Configurable),
    to_string_tag("Symbol"),
};

}  // namespace

Result<String*> descriptive_string(Runtime& runtime, Symbol* symbol) {
  StringBuilder builder(runtime);
  builder.append("Symbol(");
  if (symbol->description() != nullptr) builder.append(symbol->description());
  builder.append(u')');
  return builder.finish();
}

constinit const BuiltinObject symbol_constructor =
    builtin_constructor("Symbol", 0, create_symbol, constructor_properties);
constinit const BuiltinObject symbol_prototype = {.properties = prototype_properties};

}  // namespace hunch::internal::builtins
