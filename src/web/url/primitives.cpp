// Gives the URL parser to library/url.js, which keeps a URL as its text and where its parts lie.
#include <algorithm>

#include "runtime/values/utf8.h"
#include "web/native.h"
#include "web/url/host.h"
#include "web/url/percent.h"
#include "web/url/url.h"

namespace hunch::internal::web {
namespace {

// The first arguments, which are strings, as UTF-8. It fails unless the memory limit has room for
// them and for what is made of them: a code unit is up to nine bytes once it is percent-encoded.
Result<void> read_texts(Runtime& runtime, const Call& call, std::span<std::string> texts) {
  constexpr size_t copies = 4;
  size_t room = 0;
  for (uint32_t i = 0; i < texts.size(); i++) {
    Characters text = TRY(string_of(runtime, call[i]))->characters();
    size_t size = TRY(utf8_length(runtime, text));
    room += size * 3 * copies;
    TRY(runtime.require_room(room));
    texts[i].resize(size);
    TRY(encode_utf8(runtime, text, {reinterpret_cast<uint8_t*>(texts[i].data()), size}));
  }
  return {};
}

Result<String*> to_script(Runtime& runtime, std::string_view text) {
  return decode_utf8(runtime, {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

// The text, and then the offsets that library/url.js names.
Result<Value> serialize(Runtime& runtime, const Url& url) {
  std::string text;
  text.reserve(url.path.size() + 128);
  Value record[9];
  Value* next = record + 1;
  auto mark = [&] { *next++ = Value::integer(static_cast<int64_t>(text.size())); };
  text.append(url.scheme).append(":");
  mark();
  if (url.host) text.append("//").append(url.username);
  mark();
  if (!url.password.empty()) text.append(":").append(url.password);
  if (url.has_credentials()) text += '@';
  mark();
  if (url.host) text += *url.host;
  mark();
  if (url.port) text.append(":").append(std::to_string(*url.port));
  mark();
  // Otherwise the path would read as a host.
  if (!url.host && url.path.starts_with("//")) text += "/.";
  mark();
  text += url.path;
  mark();
  if (url.query) text.append("?").append(*url.query);
  mark();
  if (url.fragment) text.append("#").append(*url.fragment);
  record[0] = TRY(to_script(runtime, text));
  return Array::create(runtime, record);
}

// (input, base or undefined): a record, or undefined.
Result<Value> parse_url(Runtime& runtime, const Call& call) {
  bool has_base = !call[1].is_undefined();
  std::string texts[2];
  TRY(read_texts(runtime, call, std::span(texts, has_base ? 2 : 1)));
  std::optional<Url> base = has_base ? Url::parse(texts[1]) : std::nullopt;
  if (has_base && !base) return Value();
  std::optional<Url> url = Url::parse(texts[0], base ? &*base : nullptr);
  return url ? serialize(runtime, *url) : Value();
}

// (text of a URL, name of a setter, value): the new record.
Result<Value> change_url(Runtime& runtime, const Call& call) {
  using Setter = std::pair<std::string_view, void (Url::*)(std::string_view)>;
  static constexpr Setter setters[] = {
      {"protocol", &Url::set_protocol}, {"username", &Url::set_username},
      {"password", &Url::set_password}, {"host", &Url::set_host},
      {"hostname", &Url::set_hostname}, {"port", &Url::set_port},
      {"pathname", &Url::set_pathname}, {"search", &Url::set_search},
      {"hash", &Url::set_hash}};
  std::string texts[3];
  TRY(read_texts(runtime, call, texts));
  std::optional<Url> url = Url::parse(texts[0]);
  const Setter* setter = std::ranges::find(setters, texts[1], &Setter::first);
  if (!url || setter == std::end(setters)) return throw_is_not(runtime, call[0], "a URL");
  (*url.*setter->second)(texts[2]);
  return serialize(runtime, *url);
}

// (text)
template <std::string (*transform)(std::string_view)>
Result<Value> transform_text(Runtime& runtime, const Call& call) {
  std::string text;
  TRY(read_texts(runtime, call, {&text, 1}));
  return to_script(runtime, transform(text));
}

std::string encode_form_text(std::string_view text) {
  std::string output;
  for (size_t space = text.find(' '); space != std::string_view::npos; space = text.find(' ')) {
    append_encoded(output, text.substr(0, space), form_set);
    output += '+';
    text.remove_prefix(space + 1);
  }
  append_encoded(output, text, form_set);
  return output;
}

constexpr Primitive primitives[] = {
    {"changeUrl", change_url},
    {"domainToUnicode", transform_text<domain_to_unicode>},
    {"encodeFormText", transform_text<encode_form_text>},
    {"parseUrl", parse_url},
    {"percentDecode", transform_text<percent_decode>},
};

}  // namespace

std::span<const Primitive> url_primitives() { return primitives; }

}  // namespace hunch::internal::web
