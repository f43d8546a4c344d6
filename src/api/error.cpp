// The public `Error`: what it learns from a thrown value, and its report.
#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <algorithm>

#include "api/api_state.h"
#include "base/utf.h"
#include "runtime/describe.h"
#include "syntax/source.h"

namespace hunch::internal {
namespace {

hunch::Error::Kind kind_of(Termination termination) {
  static_assert(static_cast<int>(hunch::Error::Kind::MemoryLimit) ==
                static_cast<int>(Termination::MemoryLimit));
  return static_cast<hunch::Error::Kind>(termination);
}

const char* message_of(Termination termination) {
  if (termination == Termination::Interrupted) return "The script was interrupted";
  if (termination == Termination::TimeLimit) return "The script ran past its time limit";
  return "The script ran out of memory";
}

// An error is copied freely, so a script must not be able to make it huge.
std::string text_of(String* string) {
  constexpr uint32_t longest_whole = 1 << 20;
  return string->length() <= longest_whole ? string->to_utf8() : string->excerpt(1000);
}

// As many columns of a terminal as the text takes.
std::string blank_out(std::u16string_view text) {
  std::string blanks;
  for (size_t i = 0; i < text.size();) {
    UChar32 c = 0;
    U16_NEXT(text, i, text.size(), c);
    if (c == '\t') {
      blanks += '\t';
    } else if (u_charType(c) != U_NON_SPACING_MARK) {
      int width = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
      blanks += width == U_EA_WIDE || width == U_EA_FULLWIDTH ? "  " : " ";
    }
  }
  return blanks;
}

// Of a long line, such as minified code has, only the part around the column.
std::string quote_with_caret(std::string_view utf8_line, uint32_t column) {
  constexpr size_t reach = 80;
  std::u16string line = utf8_to_utf16(utf8_line);
  size_t caret = std::min<size_t>(column - 1, line.size());
  if (line.size() > 2 * reach) {
    if (line.size() - caret > reach) line = line.substr(0, caret + reach) + u"...";
    if (caret > reach) {
      line = u"..." + line.substr(caret - reach);
      caret = reach + 3;
    }
  }
  return fmt::format("{}\n{}^\n", utf16_to_utf8(line), blank_out(line.substr(0, caret)));
}

}  // namespace

void ApiAccess::set_place(hunch::Error& error, SourcePoint point) {
  if (point.source == nullptr) return;
  error.position_ = position_of(point);
  constexpr size_t longest_line = 1 << 20;
  std::u16string_view line = point.source->line_text(error.position_.line);
  if (line.size() <= longest_line) error.source_line_ = utf16_to_utf8(line);
}

hunch::Error ApiAccess::take_error(Runtime& runtime) {
  Result<Value> caught = runtime.catch_exception();
  if (caught.threw()) {
    hunch::Error error("", message_of(runtime.termination()));
    error.kind_ = kind_of(runtime.termination());
    runtime.service<ApiState>().may_be_stopped = true;
    for (auto [code, offset] : runtime.stopped_frames()) {
      CallRecord call = {.function = code, .offset = offset};
      if (error.stack_.empty()) set_place(error, call.point());
      error.stack_ += (error.stack_.empty() ? "    at " : "\n    at ") + call.format();
    }
    return error;
  }

  Value thrown = caught.value();
  hunch::Error error(wrap(&runtime.realm(), thrown));
  StackTrace* trace = thrown.is_object() ? StackTrace::of(runtime, thrown.as_object()) : nullptr;
  if (trace == nullptr || !trace->is_about_text()) {
    set_place(error, locate_instruction(runtime.throw_site().code, runtime.throw_site().offset));
  }
  return error;
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;

Error::Error(std::string type, std::string message)
    : type_(std::move(type)), message_(std::move(message)) {
  summarize();
}

Error::Error(const Value& thrown) : value_(thrown) {
  if (!thrown.is_object()) {
    message_ = thrown.is_string() ? internal::text_of(ApiAccess::unwrap(thrown).as_string())
                                  : thrown.describe();
    summarize();
    return;
  }

  internal::HostEntry entry(ApiAccess::realm_of(thrown));
  internal::Object* object = entry.unwrap(thrown).as_object();
  internal::Value name = peek_property(object, entry.runtime.names.name);
  type_ = name.is_string() ? internal::text_of(name.as_string()) : class_name_of(object);
  internal::Value message = peek_property(object, entry.runtime.names.message);
  if (message.is_string()) message_ = internal::text_of(message.as_string());
  if (auto* trace = internal::StackTrace::of(entry.runtime, object)) {
    stack_ = trace->format_frames().erase(0, 1);
    ApiAccess::set_place(*this, trace->origin());
  }
  summarize();
}

void Error::summarize() {
  summary_ = type_ + (type_.empty() || message_.empty() ? "" : ": ") + message_;
}

std::string Error::report() const {
  std::string text;
  if (position_.line != 0) {
    text += fmt::format("{}:{}:{}\n", position_.file, position_.line, position_.column);
    if (position_.column <= source_line_.size() + 1)
      text += internal::quote_with_caret(source_line_, position_.column);
  }
  if (kind_ == Kind::Exception && stack_.empty() && value_) text += "Uncaught ";
  text += summary_ + "\n";
  if (!stack_.empty()) text += stack_ + "\n";
  return text;
}

}  // namespace hunch
