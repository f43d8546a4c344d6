// The way into the parser.
//
// A text is parsed in two passes. The first finds every early error and every captured variable,
// and keeps only a summary of each function. `parse_function` then makes the tree of one function,
// or of the top-level code, and skips the functions inside it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/arena.h"
#include "base/charged.h"
#include "syntax/scope.h"
#include "syntax/source.h"

namespace hunch::internal::syntax {

class NameTable;
struct FunctionTree;

struct ImportAttribute {
  const Name* key = nullptr;
  const Name* value = nullptr;
};
struct ModuleRequest {
  const Name* specifier = nullptr;
  std::span<ImportAttribute> attributes;  // sorted by key
  uint32_t position = 0;
};
struct ImportEntry {
  uint32_t request = 0;
  uint32_t position = 0;
  const Name* import_name = nullptr;  // null for the namespace
  const Name* local_name = nullptr;
  const Variable* variable = nullptr;
};
struct LocalExport {
  const Name* export_name = nullptr;
  const Name* local_name = nullptr;
  const Variable* variable = nullptr;  // in the module's heap scope; never an import
  uint32_t position = 0;
};
// Also an import that is exported again.
struct IndirectExport {
  uint32_t request = 0;
  uint32_t position = 0;
  const Name* export_name = nullptr;
  const Name* import_name = nullptr;  // null for the namespace
};
struct ModuleInfo {
  const HeapScope* scope = nullptr;
  ArenaVector<ModuleRequest> requests;  // in source order, without repeats
  ArenaVector<ImportEntry> imports;
  ArenaVector<LocalExport> local_exports;
  ArenaVector<IndirectExport> indirect_exports;
  ArenaVector<uint32_t> star_exports;  // requests
};

// Owns all that outlives a parse. Used by one thread at a time, and dies before its Limits.
class ParsedScript : public std::enable_shared_from_this<ParsedScript> {
 public:
  ParsedScript(std::shared_ptr<const Source> source, Limits& limits);
  ~ParsedScript();

  const Source& source() const { return *source_; }
  const std::shared_ptr<const Source>& shared_source() const { return source_; }
  // The top-level code, or the function that `parse_dynamic_function` or `parse_function_body`
  // made.
  const FunctionInfo& top() const { return *top_; }
  const ModuleInfo& module() const { return module_; }  // empty unless this is a module
  bool is_builtin() const { return is_builtin_; }
  bool has_tagged_template() const { return has_tagged_template_; }

 private:
  friend class Parser;
  friend struct Summary;

  std::shared_ptr<const Source> source_;
  Charge source_charge_;
  std::shared_ptr<const ParsedScript> caller_;  // of a direct eval
  Arena arena_;
  std::unique_ptr<NameTable> names_;
  FunctionInfo* top_ = nullptr;
  ModuleInfo module_;
  std::span<const Name*> given_parameters_;
  bool is_module_ = false;
  bool is_function_body_ = false;
  bool is_builtin_ = false;
  bool allows_await_ = false;
  bool has_tagged_template_ = false;
};

enum class ParseErrorKind : uint8_t {
  Syntax,
  TooLarge,     // nested too deeply for the stack, or too long: a RangeError
  Interrupted,  // Limits::should_stop: poll, and parse again if the script may go on
};

struct ParseError {
  ParseErrorKind kind = ParseErrorKind::Syntax;
  std::string message;  // in UTF-8
  std::shared_ptr<const Source> source;
  uint32_t start = 0;
  uint32_t end = 0;
  // It failed on `import`, `export`, `import.meta` or a top-level `await`, or by redeclaring a
  // given parameter, so the text may well parse as a module.
  bool is_module_syntax = false;
};

struct ParseResult {
  std::shared_ptr<ParsedScript> script;  // null if there is an error
  ParseError error;
};

struct ParseOptions {
  bool is_strict = false;
  bool is_builtin = false;  // the engine's own code, which is strict
  // For a script typed at a prompt. If it does await, it is async, and returns a promise.
  bool allows_await = false;
};

// Where a direct eval is called. The generator records one for each Call that may be one. Whoever
// holds it keeps `function->script` alive.
struct EvalSite {
  const FunctionInfo* function = nullptr;
  const HeapScope* scope = nullptr;  // the innermost at the call
  bool is_strict = false;            // the function is, or the call is inside a class
};

ParseResult parse_script(std::shared_ptr<const Source> source, Limits& limits,
                         ParseOptions options = {});
ParseResult parse_module(std::shared_ptr<const Source> source, Limits& limits);
// The site is null for an indirect eval.
ParseResult parse_eval(std::shared_ptr<const Source> source, const EvalSite* site, Limits& limits);

struct DynamicFunction {
  std::u16string_view parameters;  // joined by commas
  std::u16string_view body;
  bool is_async = false;
  bool is_generator = false;

  std::u16string source_text() const;
};
// For `new Function` and its kin. Makes the source text too.
ParseResult parse_dynamic_function(std::string source_name, const DynamicFunction& function,
                                   Limits& limits);
// Takes the whole text as the body of a function with these parameters, as CommonJS does.
ParseResult parse_function_body(std::shared_ptr<const Source> source,
                                std::span<const std::u16string_view> parameters, Limits& limits,
                                ParseOptions options = {});

struct TreeResult {
  const FunctionTree* tree = nullptr;  // null if there is an error, which is never of kind Syntax
  ParseError error;
};
// Builds the tree in `arena`.
TreeResult parse_function(const FunctionInfo& function, Arena& arena, Limits& limits);

}  // namespace hunch::internal::syntax
