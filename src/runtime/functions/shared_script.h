// A text that many realms run, with the bytecode that any of them has needed.
#pragma once

#include <optional>
#include <unordered_map>

#include "bytecode/image.h"
#include "hunch/images.hpp"
#include "runtime/functions/function_code.h"

namespace hunch::internal {

// It belongs to no realm, and refers to no cell.
class SharedCode : public ManagedCell {
 public:
  // Without a digest, it must not be saved.
  explicit SharedCode(std::shared_ptr<const syntax::ParsedScript> text,
                      const bytecode::Digest& own_digest = {});
  ~SharedCode() { Heap::of(this).remove_external(charged_bytes_); }

  // Null unless the bytes are a whole image with that digest, and memory has room for it.
  static SharedCode* load(Runtime& runtime, std::shared_ptr<const syntax::Source> source,
                          const bytecode::Digest& digest, ImageBytes bytes);
  // An interrupt leaves out the functions that had yet to be generated.
  std::vector<uint8_t> save(Saved saved);
  bool has_image() const { return image_.has_value(); }
  // Whether a new image would be much better than the last that was loaded or saved.
  bool is_worth_saving() const { return unsaved_bytes_ * 16 >= image_size_; }

  // Null if it has yet to be generated.
  const bytecode::FunctionBytecode* find(const syntax::FunctionInfo& function);
  const bytecode::FunctionBytecode* add(const syntax::FunctionInfo& function,
                                        std::unique_ptr<bytecode::FunctionBytecode> code);

  const std::shared_ptr<const syntax::ParsedScript> parsed;
  const bytecode::Digest digest;

 private:
  const bytecode::FunctionBytecode* keep(const syntax::FunctionInfo& function,
                                         std::unique_ptr<bytecode::FunctionBytecode> code);
  void charge(size_t bytes);

  std::unordered_map<const syntax::FunctionInfo*, std::unique_ptr<bytecode::FunctionBytecode>>
      bytecodes_;
  std::optional<bytecode::Image> image_;
  std::shared_ptr<const void> image_owner_;
  Arena texts_;  // of the bytecode that was read from the image
  size_t image_size_ = 0;
  size_t unsaved_bytes_ = 0;
  size_t charged_bytes_ = 0;
};

// One use of shared code, which has a referrer of its own.
class SharedScript : public Script {
 public:
  explicit SharedScript(SharedCode* shared) : Script(shared->parsed), code(shared) {}

  // Null for any other script.
  static SharedCode* code_of(Script* script) {
    bool is_shared = script->managed_class == &managed_class_of<SharedScript>;
    return is_shared ? static_cast<SharedScript*>(script)->code : nullptr;
  }
  // Of the top, in the current realm.
  FunctionCode* instantiate(Runtime& runtime) {
    return FunctionCode::create(runtime, &runtime.realm(), this, parsed->top());
  }

  void trace(Tracer& tracer) {
    Script::trace(tracer);
    tracer.visit(code);
  }

  SharedCode* const code;
};

}  // namespace hunch::internal
