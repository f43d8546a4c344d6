// The public `Error`: what it learns from a thrown value, and its report.
#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <mutex>

#include "api/api_state.h"
#include "base/utf.h"
#include "runtime/describe.h"
#include "syntax/source.h"

// The line is cut out only if it is asked for: that of a minified bundle is the whole bundle.
struct hunch::Error::Excerpt {
  std::shared_ptr<const internal::syntax::Source> source;
  uint32_t offset = 0;
  std::once_flag once;
  std::string line;
};

namespace hunch::internal {
namespace {

hunch::Error::Kind kind_of(Termination termination) {
  static_assert(static_cast<int>(hunch::Error::Kind::MemoryLimit) ==
                static_cast<int>(Termination::MemoryLimit));
  if (termination == Termination::Closed) return hunch::Error::Kind::Interrupted;
  return static_cast<hunch::Error::Kind>(termination);
}

const char* message_of(Termination termination) {
  if (termination == Termination::Interrupted) return "The script was interrupted";
  if (termination == Termination::TimeLimit) return "The script ran past its time limit";
  if (termination == Termination::Closed) return "The script's context was closed";
  return "The script ran out of memory";
}

// An error is copied freely, so a script must not be able to make it huge.
std::string text_of(String* string) {
  constexpr uint32_t longest_whole = 1 << 20;
  return string->length() <= longest_whole ? string->to_utf8() : string->excerpt(1000);
}

std::string type_of_error(Object* error) {
  Value name = peek_property(error, Runtime::of(error).names.name);
  return name.is_string() ? text_of(name.as_string()) : class_name_of(error);
}

std::string message_of_error(Object* error) {
  Value message = peek_property(error, Runtime::of(error).names.message);
  return message.is_string() ? text_of(message.as_string()) : "";
}

// They may form a cycle.
std::string describe_causes(Runtime& runtime, Object* error) {
  constexpr int most_causes = 5;
  std::string text;
  for (int count = 0; count < most_causes; count++) {
    Value cause = peek_property(error, PropertyKey::from_ascii(runtime, "cause"));
    if (cause.is_hole() || cause.is_undefined()) break;
    if (!cause.has_kind(CellKind::Error)) return text + "Caused by " + describe(cause) + "\n";
    error = cause.as_object();
    StackTrace* trace = StackTrace::of(runtime, error);
    text += fmt::format("Caused by {}: {}{}\n", type_of_error(error), message_of_error(error),
                        trace != nullptr ? trace->format_frames() : "");
  }
  return text;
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
std::string quote_with_caret(std::u16string_view source, size_t offset, uint32_t column) {
  constexpr size_t reach = 80;
  offset = std::min(offset, source.size());
  std::u16string_view before = source.substr(offset - (column - 1), column - 1);
  std::u16string_view after = source.substr(offset, 2 * reach + 1);
  after = {after.begin(), std::ranges::find_if(after, syntax::is_line_terminator)};
  bool is_long = before.size() + after.size() > 2 * reach;
  std::u16string line = is_long && before.size() > reach
                            ? u"..." + std::u16string(before.substr(before.size() - reach))
                            : std::u16string(before);
  size_t caret = line.size();
  line += is_long && after.size() > reach ? std::u16string(after.substr(0, reach)) + u"..." : after;
  return fmt::format("{}\n{}^\n", utf16_to_utf8(line), blank_out(line.substr(0, caret)));
}

}  // namespace

void ApiAccess::set_place(hunch::Error& error, SourcePoint point) {
  if (point.source == nullptr) return;
  error.position_ = position_of(point);
  error.excerpt_ = std::make_shared<hunch::Error::Excerpt>();
  error.excerpt_->source = point.source->shared_from_this();
  error.excerpt_->offset = point.position;
}

hunch::Error ApiAccess::take_error(Runtime& runtime) {
  if (runtime.entry_depth() == 1) runtime.service<Turns>().end_turn();
  Result<Value> caught = runtime.catch_exception();
  if (caught.threw()) {
    hunch::Error error("", message_of(runtime.termination()));
    error.kind_ = kind_of(runtime.termination());
    runtime.service<ApiState>().has_work_on_return = true;
    for (auto [code, offset] : runtime.stopped_frames()) {
      CallRecord call = {.function = code, .offset = offset};
      if (error.stack_.empty()) set_place(error, call.point());
      error.stack_ += (error.stack_.empty() ? "    at " : "\n    at ") + call.format();
    }
    // Other contexts go on.
    if (runtime.termination() == Termination::Closed && !is_running_closed_context(runtime)) {
      runtime.end_termination();
    }
    return error;
  }

  Value thrown = caught.value();
  // A destructor of the host's that runs meanwhile may throw exceptions of its own.
  Runtime::ThrowSite throw_site = runtime.throw_site();
  hunch::Error error(wrap(&runtime.realm(), thrown));
  StackTrace* trace = thrown.is_object() ? StackTrace::of(runtime, thrown.as_object()) : nullptr;
  if (trace == nullptr || !trace->is_about_text()) {
    SourcePoint site = locate_instruction(throw_site.code, throw_site.offset);
    // Of a throw in the library, the trace knows the line that called it.
    if (trace == nullptr || site.source == nullptr || !site.source->is_library()) {
      set_place(error, site);
    }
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
  type_ = internal::type_of_error(object);
  message_ = internal::message_of_error(object);
  causes_ = internal::describe_causes(entry.runtime, object);
  host_exception_ = host_exception_of(entry.runtime, object);
  if (auto* trace = internal::StackTrace::of(entry.runtime, object)) {
    stack_ = trace->format_frames().erase(0, 1);
    ApiAccess::set_place(*this, trace->origin());
  }
  summarize();
}

const std::string& Error::source_line() const {
  static const std::string none;
  if (excerpt_ == nullptr) return none;
  std::call_once(excerpt_->once, [this] {
    constexpr size_t longest_line = 1 << 20;
    std::u16string_view line = excerpt_->source->line_text(position_.line);
    if (line.size() <= longest_line) excerpt_->line = internal::utf16_to_utf8(line);
  });
  return excerpt_->line;
}

void Error::summarize() {
  summary_ = type_ + (type_.empty() || message_.empty() ? "" : ": ") + message_;
}

std::string Error::report() const {
  std::string text;
  if (position_.line != 0) {
    text += fmt::format("{}:{}:{}\n", position_.file, position_.line, position_.column);
    text +=
        internal::quote_with_caret(excerpt_->source->text(), excerpt_->offset, position_.column);
  }
  if (kind_ == Kind::Exception && stack_.empty() && value_) text += "Uncaught ";
  text += summary_ + "\n";
  if (!stack_.empty()) text += stack_ + "\n";
  return text + causes_;
}

}  // namespace hunch
