// Decodes the encodings that need tables, through ICU.
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include "runtime/values/string_builder.h"
#include "web/native.h"

namespace hunch::internal::web {
namespace {

class Converter : public ManagedCell {
 public:
  explicit Converter(UConverter* opened) : ManagedCell(CellKind::Internal), state(opened) {
    Runtime::of(this).limits().charge(footprint);
  }
  ~Converter() {
    ucnv_close(state);
    Runtime::of(this).limits().release(footprint);
  }

  UConverter* const state;

 private:
  static constexpr size_t footprint = 512;
};

// ICU's own substitute is U+001A in some encodings.
void write_replacement(const void*, UConverterToUnicodeArgs* arguments, const char*, int32_t,
                       UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(arguments, u"\ufffd", 1, 0, status);
}

// (bytes, is the end): the text, or undefined for bytes that a fatal converter refuses.
Result<Value> convert(Runtime& runtime, const Call& call) {
  UConverter* state = static_cast<Converter*>(capture(call, 0).as_cell())->state;
  std::span<uint8_t> bytes = TRY(bytes_of(runtime, call[0]));
  const char* next = bytes.empty() ? "" : reinterpret_cast<const char*>(bytes.data());
  const char* end = next + bytes.size();
  StringBuilder text(runtime);
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  while (status == U_BUFFER_OVERFLOW_ERROR && !text.has_failed()) {
    TRY(runtime.poll_for_stop());
    char16_t units[2048];
    char16_t* last = units;
    status = U_ZERO_ERROR;
    ucnv_toUnicode(state, &last, std::end(units), &next, end, nullptr, call[1].is_true(), &status);
    text.append(Characters(units, last - units));
  }
  if (U_FAILURE(status)) ucnv_resetToUnicode(state);
  if (U_FAILURE(status) && !text.has_failed()) return Value();
  return text.finish();
}

// (ICU's name, is fatal): a function like `convert`, or undefined if ICU lacks the encoding.
Result<Value> open_converter(Runtime& runtime, const Call& call) {
  std::string name = TRY(string_of(runtime, call[0]))->excerpt(UCNV_MAX_CONVERTER_NAME_LENGTH);
  UErrorCode status = U_ZERO_ERROR;
  UConverter* state = ucnv_open(name.c_str(), &status);
  if (U_FAILURE(status)) return Value();
  ucnv_setToUCallBack(state, call[1].is_true() ? UCNV_TO_U_CALLBACK_STOP : write_replacement,
                      nullptr, nullptr, nullptr, &status);
  return NativeFunction::create(runtime, convert, "convert", 2, {make<Converter>(runtime, state)});
}

constexpr Primitive primitives[] = {{"openConverter", open_converter}};

}  // namespace

std::span<const Primitive> converter_primitives() { return primitives; }

}  // namespace hunch::internal::web
