// Parses the input as a script, a module, a function's body and the text of a direct eval, and
// generates the bytecode of every function in it. A build with assertions verifies that bytecode.
#include <memory>
#include <string>

#include "base/assert.h"
#include "base/utf.h"
#include "bytecode/generator.h"
#include "bytecode/printer.h"
#include "fuzzing.h"
#include "syntax/parser.h"

namespace hunch::fuzz {
namespace {

using namespace internal;

class Checker {
 public:
  explicit Checker(std::string_view input)
      : source_(std::make_shared<const syntax::Source>("input", utf8_to_utf16(input))) {
    limit_stack(limits_);
  }

  void run() {
    bool is_script = accepts(syntax::parse_script(source_, limits_));
    accepts(syntax::parse_module(source_, limits_));
    if (is_script && !source_->text().starts_with(u"#!")) {
      HUNCH_CHECK(accepts(syntax::parse_dynamic_function("", {.body = source_->text()}, limits_)));
    }
    HUNCH_CHECK(limits_.memory_used() == 0);
  }

 private:
  bool accepts(const syntax::ParseResult& result) {
    if (result.script != nullptr) {
      generate_all(result.script->top());
      return true;
    }
    const syntax::ParseError& error = result.error;
    HUNCH_CHECK(!error.message.empty());
    HUNCH_CHECK(error.start <= error.end && error.end <= error.source->text().size());
    syntax::Location place = error.source->locate(error.start);
    // One past the end of the line is its terminator, which may have two characters.
    HUNCH_CHECK(place.column <= error.source->line_text(place.line).size() + 2);
    return false;
  }

  void generate_all(const syntax::FunctionInfo& function) {
    size_t length = function.script->source().text().size();
    HUNCH_CHECK(function.start <= function.end && function.end <= length);
    // The second pass must accept what the first did.
    auto code = bytecode::generate(function, limits_).bytecode;
    HUNCH_CHECK(code != nullptr && !bytecode::print(*code).empty());
    for (const bytecode::SourcePosition& each : code->positions) {
      HUNCH_CHECK(each.position <= length);
      HUNCH_CHECK(each.subject_start <= each.subject_end && each.subject_end <= length);
    }
    for (const syntax::FunctionInfo* inner : function.inner_functions) generate_all(*inner);
    for (const bytecode::EvalCall& call : code->eval_calls) {
      if (evals_left_ == 0) return;
      evals_left_--;
      syntax::EvalSite site = {&function, call.scope, call.is_strict};
      accepts(syntax::parse_eval(source_, &site, limits_));
    }
  }

  Limits limits_;
  std::shared_ptr<const syntax::Source> source_;
  int evals_left_ = 2;  // each evaluates the whole input again, with its evals
};

}  // namespace

void check_input(std::string_view input) { Checker(input).run(); }

}  // namespace hunch::fuzz
