// The public `Error`: what it learns from a thrown value, and its report.
#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <mutex>

#include "api/api_state.h"
#include "api/short_text.h"
#include "base/utf.h"
#include "runtime/describe.h"
#include "syntax/source.h"

struct hunch::Error::Details {
  // Runs no script. The error was thrown at the site, if that is known.
  void describe(internal::Object* error, internal::SourcePoint site);
  void set_place(internal::SourcePoint point);
  // Each is written only if it is asked for: the line of a minified bundle is the whole bundle.
  const std::string& summary();
  const std::string& line();
  // Held while an error's value enters or leaves its ring.
  std::unique_lock<std::mutex> lock() const {
    return rings != nullptr ? std::unique_lock(rings->mutex) : std::unique_lock<std::mutex>();
  }

  Kind kind = Kind::Exception;
  bool has_module_syntax = false;
  std::string type;
  std::string message;
  Position position;
  std::shared_ptr<const internal::syntax::Source> source;  // null if the place is not known
  uint32_t offset = 0;
  std::string stack;
  std::string causes;
  std::exception_ptr host_exception;
  std::shared_ptr<internal::GuardedRings> rings;  // null unless it has a value of some runtime

 private:
  std::once_flag summary_once_;
  std::once_flag line_once_;
  std::string summary_;
  std::string line_;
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
  return string->length() <= longest_whole ? copy_text(string) : string->excerpt(1000);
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
  String* atom = runtime.service<ApiState>().keys.find(runtime, "cause");
  if (atom == nullptr) return {};
  std::string text;
  for (int count = 0; count < most_causes; count++) {
    Value cause = peek_property(error, PropertyKey::from_name(atom));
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

void ApiAccess::mark_module_syntax(hunch::Error& error) {
  error.details_->has_module_syntax = true;
}

hunch::Error ApiAccess::take_error(Runtime& runtime) {
  if (runtime.entry_depth() == 1) runtime.service<Turns>().end_turn();
  Result<Value> caught = runtime.catch_exception();
  hunch::Error error;
  auto& details = *error.details_;
  if (caught.threw()) {
    details.message = message_of(runtime.termination());
    details.kind = kind_of(runtime.termination());
    runtime.service<ApiState>().has_work_on_return = true;
    for (auto [code, offset] : runtime.stopped_frames()) {
      CallRecord call = {.function = code, .offset = offset};
      if (details.stack.empty()) details.set_place(call.point());
      details.stack += (details.stack.empty() ? "    at " : "\n    at ") + call.format();
    }
    end_stop_for_closing(runtime);
    return error;
  }

  Value thrown = caught.value();
  SourcePoint site = locate_instruction(runtime.throw_site().code, runtime.throw_site().offset);
  error.hold(wrap(&runtime.realm(), thrown));
  if (thrown.is_object()) {
    details.describe(thrown.as_object(), site);
  } else {
    details.message = thrown.is_string() ? text_of(thrown.as_string()) : describe(thrown);
    details.set_place(site);
  }
  return error;
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;

void Error::Details::set_place(internal::SourcePoint point) {
  if (point.source == nullptr) return;
  position = position_of(point);
  source = point.source->shared_from_this();
  offset = point.position;
}

void Error::Details::describe(internal::Object* error, internal::SourcePoint site) {
  internal::Runtime& runtime = internal::Runtime::of(error);
  type = internal::type_of_error(error);
  message = internal::message_of_error(error);
  causes = internal::describe_causes(runtime, error);
  host_exception = host_exception_of(runtime, error);
  auto* trace = internal::StackTrace::of(runtime, error);
  if (trace == nullptr) return set_place(site);
  stack = std::move(trace->format_frames().erase(0, 1));
  // Of a throw in the library, the trace knows the line that called it.
  bool knows_better = trace->is_about_text() || site.source == nullptr || site.source->is_library();
  set_place(knows_better ? trace->origin() : site);
}

const std::string& Error::Details::summary() {
  std::call_once(summary_once_, [this] {
    summary_ = type + (type.empty() || message.empty() ? "" : ": ") + message;
  });
  return summary_;
}

const std::string& Error::Details::line() {
  std::call_once(line_once_, [this] {
    constexpr size_t longest_line = 1 << 20;
    if (source == nullptr) return;
    std::u16string_view text = source->line_text(position.line);
    if (text.size() <= longest_line) line_ = internal::utf16_to_utf8(text);
  });
  return line_;
}

Error::Error() : details_(std::make_shared<Details>()) {}

Error::Error(std::string type, std::string message) : Error() {
  details_->type = std::move(type);
  details_->message = std::move(message);
}

void Error::hold(const Value& thrown) {
  value_ = thrown;
  internal::Realm* realm = ApiAccess::realm_if_any(thrown);
  if (realm == nullptr) return;
  details_->rings = internal::Runtime::of(realm).service<internal::ApiState>().thrown_values;
  auto lock = details_->lock();
  details_->rings->young.add(*value_);
}

Error::Error(const Error& other) noexcept : std::exception(other), details_(other.details_) {
  auto lock = details_->lock();
  value_ = other.value_;
}

Error& Error::operator=(const Error& other) noexcept {
  if (this == &other) return *this;
  {
    auto lock = details_->lock();
    value_.reset();
  }
  // What the details hold of the host's may be what owns the other error.
  std::shared_ptr earlier = std::exchange(details_, other.details_);
  auto lock = details_->lock();
  value_ = other.value_;
  return *this;
}

Error::~Error() {
  auto lock = details_->lock();
  value_.reset();
}

// Copies of the value are linked beside it and take no lock, so it joins the ordinary ones.
const std::optional<Value>& Error::value() const {
  auto lock = details_->lock();
  if (internal::Realm* realm = value_ ? ApiAccess::realm_if_any(*value_) : nullptr) {
    internal::Runtime::of(realm).service<internal::ApiState>().values.young.add(*value_);
  }
  return value_;
}

Error::Error(const Value& thrown) : Error() {
  hold(thrown);
  if (thrown.is_object()) {
    internal::HostEntry entry(ApiAccess::realm_of(thrown));
    details_->describe(entry.unwrap(thrown).as_object(), {});
  } else {
    details_->message = thrown.is_string()
                            ? internal::text_of(ApiAccess::unwrap(thrown).as_string())
                            : thrown.describe();
  }
}

Error::Kind Error::kind() const { return details_->kind; }
const std::string& Error::type() const { return details_->type; }
const std::string& Error::message() const { return details_->message; }
const Position& Error::position() const { return details_->position; }
const std::string& Error::source_line() const { return details_->line(); }
const std::string& Error::stack() const { return details_->stack; }
bool Error::has_module_syntax() const { return details_->has_module_syntax; }
const std::exception_ptr& Error::host_exception() const { return details_->host_exception; }
const char* Error::what() const noexcept { return details_->summary().c_str(); }

std::string Error::report() const {
  std::string text;
  if (auto [file, line, column] = position(); line != 0) {
    text += fmt::format("{}:{}:{}\n", file, line, column);
    text += internal::quote_with_caret(details_->source->text(), details_->offset, column);
  }
  if (kind() == Kind::Exception && stack().empty() && value_) text += "Uncaught ";
  text += details_->summary() + "\n";
  if (!stack().empty()) text += stack() + "\n";
  return text + details_->causes;
}

}  // namespace hunch
