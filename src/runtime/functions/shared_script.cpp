// Keeps a shared text's bytecode, and moves it to and from an image.
#include "runtime/functions/shared_script.h"

#include "bytecode/generator.h"

namespace hunch::internal {

using bytecode::FunctionBytecode;
using syntax::FunctionInfo;

SharedCode::SharedCode(std::shared_ptr<const syntax::ParsedScript> text,
                       const bytecode::Digest& own_digest)
    : ManagedCell(CellKind::Internal),
      parsed(std::move(text)),
      digest(own_digest),
      texts_(Heap::of(this).limits()) {
  constexpr size_t bytes_in_tables = 192;  // its own, and its entry in `SharedTexts`
  charge(bytes_in_tables);
}

SharedCode* SharedCode::load(Runtime& runtime, std::shared_ptr<const syntax::Source> source,
                             const bytecode::Digest& digest, ImageBytes bytes) {
  constexpr size_t most_growth = 8;  // from the bytes to the records that are read from them
  if (!runtime.limits().has_room_for(bytes.bytes.size() * most_growth)) return nullptr;
  std::optional<bytecode::Image> image = bytecode::Image::open(bytes.bytes, digest);
  if (!image) return nullptr;
  auto* code =
      make<SharedCode>(runtime, image->read_script(std::move(source), runtime.limits()), digest);
  if (bytes.owner != nullptr) code->charge(image->size());
  code->image_ = image;
  code->image_owner_ = std::move(bytes.owner);
  code->image_size_ = image->size();
  return code;
}

std::vector<uint8_t> SharedCode::save(Saved saved) {
  Limits& limits = Heap::of(this).limits();
  auto write = [&](const FunctionInfo& function, syntax::ArchiveWriter& archive) {
    if (std::span old = image_ ? image_->bytes_of(function) : std::span<const uint8_t>();
        !old.empty()) {
      archive.raw(old.data(), old.size());
    } else if (auto found = bytecodes_.find(&function); found != bytecodes_.end()) {
      write_bytecode(*found->second, function, archive);
    } else if (saved == Saved::Everything) {
      // One that is too large or too deep gets its error when it is called.
      std::unique_ptr code = bytecode::generate(function, limits).bytecode;
      if (code != nullptr) write_bytecode(*code, function, archive);
    }
  };
  std::vector<uint8_t> bytes = bytecode::Image::write(*parsed, digest, write);
  image_size_ = bytes.size();
  unsaved_bytes_ = 0;
  return bytes;
}

const FunctionBytecode* SharedCode::find(const FunctionInfo& function) {
  if (auto found = bytecodes_.find(&function); found != bytecodes_.end()) {
    return found->second.get();
  }
  if (!image_ || image_->bytes_of(function).empty()) return nullptr;
  return keep(function, bytecode::read_bytecode(image_->bytes_of(function), function, texts_));
}

const FunctionBytecode* SharedCode::add(const FunctionInfo& function,
                                        std::unique_ptr<FunctionBytecode> code) {
  unsaved_bytes_ += code->code.size() * sizeof(code->code[0]);
  return keep(function, std::move(code));
}

const FunctionBytecode* SharedCode::keep(const FunctionInfo& function,
                                         std::unique_ptr<FunctionBytecode> code) {
  constexpr size_t bytes_in_table = 48;
  charge(bytes_owned_by(*code) + bytes_in_table);
  return (bytecodes_[&function] = std::move(code)).get();
}

void SharedCode::charge(size_t bytes) {
  charged_bytes_ += bytes;
  Heap::of(this).add_external(bytes);
}

}  // namespace hunch::internal
