// Turns the pointers between a script's names, scopes and functions into numbers, and back.
//
// Each record is taken apart by a structured binding, so that a new field does not compile until it
// is given its place here.
#include "syntax/summary.h"

#include <unordered_map>

#include "syntax/name_table.h"

namespace hunch::internal::syntax {

namespace {

// Numbers count from one, since zero stands for null.
class Writer : public ArchiveWriter {
 public:
  explicit Writer(const ParsedScript& script) : functions(list_functions(script)) {
    numbers_[nullptr] = 0;
    for (const FunctionInfo* function : functions) {
      for (const HeapScope* scope : function->heap_scopes) numbers_[scope] = ++scope_count;
    }
  }

  // A name's text and hash follow its first use.
  void link(const Name* name) {
    auto [entry, is_new] = numbers_.try_emplace(name, name_count + 1);
    (*this)(entry->second);
    if (!is_new) return;
    name_count++;
    text(name->text());
    raw(&name->hash, sizeof(name->hash));
  }
  void link(const HeapScope* scope) {
    HUNCH_CHECK(numbers_.contains(scope));
    (*this)(numbers_[scope]);
  }
  void link(const Variable* variable) {
    link(variable != nullptr ? variable->heap_scope : nullptr);
    if (variable == nullptr) return;
    (*this)(static_cast<uint32_t>(variable - variable->heap_scope->variables.data()));
  }

  const std::vector<const FunctionInfo*> functions;
  uint32_t scope_count = 0;
  uint32_t name_count = 0;

 private:
  std::unordered_map<const void*, uint32_t> numbers_;
};

class Reader : public ArchiveReader {
 public:
  Reader(std::span<const uint8_t> bytes, Arena& arena, NameTable& table)
      : ArchiveReader(bytes, arena), table_(table) {
    sized(functions);
    sized(scopes);
    uint32_t name_count = read();
    table.reserve(name_count);
    names_.reserve(name_count + 1);
    names_.push_back(nullptr);
  }

  void link(const Name*& name) {
    uint32_t number = read();
    if (number == names_.size()) {
      std::u16string_view units;
      uint32_t hash = 0;
      text(units);
      raw(&hash, sizeof(hash));
      names_.push_back(table_.intern_in_place(units, hash));
    }
    name = names_[number];
  }
  void link(const HeapScope*& scope) {
    uint32_t number = read();
    scope = number != 0 ? &scopes[number - 1] : nullptr;
  }
  // Its scope must have been read.
  void link(const Variable*& variable) {
    const HeapScope* scope = nullptr;
    link(scope);
    variable = scope != nullptr ? &scope->variables[read()] : nullptr;
  }

  std::span<FunctionInfo> functions;
  std::span<HeapScope> scopes;

 private:
  NameTable& table_;
  std::vector<const Name*> names_;
};

void link(auto& archive, auto&... pointers) { (archive.link(pointers), ...); }

void transfer_scope(auto& archive, HeapScope& scope) {
  // The `function` is that whose list has the scope.
  auto& [parent, function, variables, object, instance_brand, static_brand, table, slot_count,
         depth, start, scope_kind] = scope;
  archive(slot_count, depth, start, scope_kind);
  for (Variable& variable : archive.sized(variables)) {
    auto& [name, heap_scope, index, initialized_at, kind, is_assigned, needs_hole, is_static] =
        variable;
    link(archive, name);
    archive(index, initialized_at, kind, is_assigned, needs_hole, is_static);
    if constexpr (std::decay_t<decltype(archive)>::is_reader) heap_scope = &scope;
  }
  link(archive, parent, object, instance_brand, static_brand);
  archive.sized(table);
  archive.raw(table.data(), table.size_bytes());
}

// Leaves out what follows from the order of the functions and scopes.
void transfer_function(auto& archive, FunctionInfo& function) {
  auto& [script, parent, outer_scope, name, property_name, instance_initializer, inner_functions,
         heap_scopes, fields, start, end, code_start, code_end, created_at, index, length,
         parameter_count, kind, is_strict, is_async, is_generator, has_simple_parameters,
         has_parameter_expressions, has_rest_parameter, binds_own_name, is_default_constructor,
         uses_home_object] = function;
  link(archive, outer_scope, name, property_name, instance_initializer);
  archive(start, length, parameter_count, kind);
  archive.near(end, start);
  archive.near(code_start, start);
  archive.near(code_end, end);
  archive.near(created_at, start);
  // No reference can be bound to a bit-field.
  auto flag = [&](bool value) {
    archive(value);
    return value;
  };
  is_strict = flag(is_strict);
  is_async = flag(is_async);
  is_generator = flag(is_generator);
  has_simple_parameters = flag(has_simple_parameters);
  has_parameter_expressions = flag(has_parameter_expressions);
  has_rest_parameter = flag(has_rest_parameter);
  binds_own_name = flag(binds_own_name);
  is_default_constructor = flag(is_default_constructor);
  uses_home_object = flag(uses_home_object);
  for (auto& [field_name, key, field_start, value_start, value_end, is_block] :
       archive.sized(fields)) {
    link(archive, field_name, key);
    archive(field_start, value_start, value_end, is_block);
  }
}

void transfer_module(auto& archive, auto& module) {
  auto& [scope, requests, imports, local_exports, indirect_exports, star_exports] = module;
  link(archive, scope);
  for (auto& [specifier, attributes, position] : archive.sized(requests)) {
    link(archive, specifier);
    archive(position);
    for (auto& [key, value] : archive.sized(attributes)) link(archive, key, value);
  }
  for (auto& [request, position, import_name, local_name, variable] : archive.sized(imports)) {
    archive(request, position);
    link(archive, import_name, local_name, variable);
  }
  for (auto& [export_name, local_name, variable, position] : archive.sized(local_exports)) {
    archive(position);
    link(archive, export_name, local_name, variable);
  }
  for (auto& [request, position, export_name, import_name] : archive.sized(indirect_exports)) {
    archive(request, position);
    link(archive, export_name, import_name);
  }
  for (uint32_t& request : archive.sized(star_exports)) archive(request);
}

// Gives each function the next few of the functions after the top, and of the scopes.
void read_nesting(Reader& archive, ParsedScript& script) {
  FunctionInfo* next_function = archive.functions.data() + 1;
  HeapScope* next_scope = archive.scopes.data();
  for (FunctionInfo& function : archive.functions) {
    function.script = &script;
    uint32_t index = 0;
    for (FunctionInfo*& inner : archive.sized(function.inner_functions)) {
      inner = next_function++;
      inner->parent = &function;
      inner->index = index++;
    }
    for (HeapScope*& scope : archive.sized(function.heap_scopes)) {
      scope = next_scope++;
      scope->function = &function;
    }
  }
}

}  // namespace

// The friend of `ParsedScript`.
struct Summary {
  static void transfer_rest(auto& archive, auto& script) {
    archive(script.is_module_, script.is_function_body_, script.is_builtin_, script.allows_await_,
            script.has_tagged_template_);
    for (const Name*& name : archive.sized(script.given_parameters_)) link(archive, name);
    transfer_module(archive, script.module_);
  }

  static void read(std::span<const uint8_t> bytes, ParsedScript& script) {
    Reader archive(bytes, script.arena_, *script.names_);
    for (uint32_t count = archive.read(); count > 0; count--) {
      script.source().note_directive(archive.read());
    }
    read_nesting(archive, script);
    for (HeapScope& scope : archive.scopes) transfer_scope(archive, scope);
    for (FunctionInfo& function : archive.functions) transfer_function(archive, function);
    transfer_rest(archive, script);
    script.top_ = archive.functions.data();
  }
};

std::vector<const FunctionInfo*> list_functions(const ParsedScript& script) {
  std::vector<const FunctionInfo*> functions = {&script.top()};
  for (size_t i = 0; i < functions.size(); i++) {
    std::span inner = functions[i]->inner_functions;
    functions.insert(functions.end(), inner.begin(), inner.end());
  }
  return functions;
}

void write_summary(const ParsedScript& script, ArchiveWriter& archive) {
  Writer body(script);
  std::vector<uint32_t> directives = script.source().directives();
  for (uint32_t offset : body.sized(directives)) body(offset);
  for (const FunctionInfo* function : body.functions) {
    body.sized(function->inner_functions);
    body.sized(function->heap_scopes);
  }
  for (const FunctionInfo* function : body.functions) {
    for (HeapScope* scope : function->heap_scopes) transfer_scope(body, *scope);
  }
  for (const FunctionInfo* function : body.functions) {
    FunctionInfo copy = *function;
    transfer_function(body, copy);
  }
  Summary::transfer_rest(body, script);

  archive.sized(body.functions);
  archive(body.scope_count, body.name_count);
  archive.raw(body.bytes.data(), body.bytes.size());
}

std::shared_ptr<ParsedScript> read_summary(std::span<const uint8_t> bytes,
                                           std::shared_ptr<const Source> source, Limits& limits) {
  auto script = std::make_shared<ParsedScript>(std::move(source), limits);
  Summary::read(bytes, *script);
  return script;
}

}  // namespace hunch::internal::syntax
