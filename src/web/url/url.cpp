// The standard describes its parser as a state machine over code points. This one gives the same
// results by cutting the text into its parts, since no "#" or "?" belongs to an earlier part.
#include "web/url/url.h"

#include <algorithm>
#include <charconv>

#include "base/ascii.h"
#include "web/url/host.h"
#include "web/url/percent.h"

namespace hunch::internal::web {
namespace {

using Text = std::string_view;

std::optional<uint16_t> default_port(Text scheme) {
  if (scheme == "https" || scheme == "wss") return 443;
  if (scheme == "http" || scheme == "ws") return 80;
  if (scheme == "ftp") return 21;
  return std::nullopt;
}

std::string without_tabs_and_newlines(Text text) {
  std::string kept(text);
  std::erase_if(kept, [](char byte) { return byte == '\t' || byte == '\n' || byte == '\r'; });
  return kept;
}

Text trim(Text text) {
  auto is_blank = [](unsigned char byte) { return byte <= ' '; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// Shortens the text to what precedes the first such mark, and returns what follows it.
std::optional<Text> cut_at(Text& text, char mark) {
  size_t position = text.find(mark);
  if (position == Text::npos) return std::nullopt;
  Text rest = text.substr(position + 1);
  text = text.substr(0, position);
  return rest;
}

// Takes "scheme:" off the front.
std::optional<std::string> take_scheme(Text& text) {
  if (text.empty() || !is_ascii_letter(text[0])) return std::nullopt;
  auto belongs = [](char byte) {
    return is_ascii_letter(byte) || is_ascii_digit(byte) || byte == '+' || byte == '-' ||
           byte == '.';
  };
  size_t size = std::ranges::find_if_not(text, belongs) - text.begin();
  if (size == text.size() || text[size] != ':') return std::nullopt;
  std::string scheme = to_lower_ascii(text.substr(0, size));
  text.remove_prefix(size + 1);
  return scheme;
}

bool is_drive_letter(Text text) {
  return text.size() == 2 && is_ascii_letter(text[0]) && (text[1] == ':' || text[1] == '|');
}

bool starts_with_drive_letter(Text text) {
  return is_drive_letter(text.substr(0, text.find_first_of("/\\")));
}

// 1 for ".", 2 for "..", and otherwise 0. A dot may be percent-encoded.
int count_dots(Text segment) {
  int dots = 0;
  for (; !segment.empty() && dots < 2; dots++) {
    bool is_encoded = segment.starts_with("%2e") || segment.starts_with("%2E");
    if (!is_encoded && segment[0] != '.') return 0;
    segment.remove_prefix(is_encoded ? 3 : 1);
  }
  return segment.empty() ? dots : 0;
}

// Fills in the parts of a URL that has its scheme. A method that returns false has met a failure.
class PartParser {
 public:
  explicit PartParser(Url& url) : url_(url), is_special_(url.is_special()) {}

  // The text lies between the scheme and the query. A base has the same scheme.
  bool parse(Text text, const Url* base) {
    if (url_.is_file()) return parse_file(text, base);
    bool has_two_slashes = text.size() >= 2 && is_slash(text[0]) && is_slash(text[1]);
    if (is_special_ && (base == nullptr || has_two_slashes)) {
      while (take_slash(text)) continue;
      return parse_authority(text);
    }
    if (has_two_slashes) return parse_authority(text.substr(2));
    if (base != nullptr) {
      url_.username = base->username;
      url_.password = base->password;
      url_.host = base->host;
      url_.port = base->port;
    }
    if (take_slash(text)) {
      append_path(text);
    } else if (base != nullptr) {
      resolve_path(text, *base);
    } else {
      url_.has_opaque_path = true;
      url_.path = percent_encode(text, control_set);
    }
    return true;
  }

  Text take_segment(Text& text) const {
    auto end = std::ranges::find_if(text, [this](char byte) { return is_slash(byte); });
    Text segment(text.begin(), end);
    text.remove_prefix(segment.size());
    return segment;
  }

  // Shortens "host:port" to the host, and returns the port.
  static std::optional<Text> cut_port(Text& text) {
    bool is_in_brackets = false;
    for (size_t i = 0; i < text.size(); i++) {
      if (text[i] == '[' || text[i] == ']') is_in_brackets = text[i] == '[';
      if (text[i] != ':' || is_in_brackets) continue;
      Text port = text.substr(i + 1);
      text = text.substr(0, i);
      return port;
    }
    return std::nullopt;
  }

  bool parse_hostname(Text text) {
    std::optional<std::string> host = "";
    if (!text.empty() || !url_.is_file()) host = parse_host(text, is_special_);
    if (!host) return false;
    if (url_.is_file() && host == "localhost") host->clear();
    url_.host = std::move(host);
    return true;
  }

  // Reads the digits that it starts with.
  bool parse_port(Text text) {
    uint16_t port = 0;
    if (std::from_chars(text.begin(), text.end(), port).ec != std::errc()) return false;
    url_.port = port;
    if (url_.port == default_port(url_.scheme)) url_.port.reset();
    return true;
  }

  void parse_path(Text text) {
    if (take_slash(text) || is_special_ || !text.empty()) append_path(text);
  }

  void parse_query(Text text) {
    url_.query = percent_encode(text, is_special_ ? special_query_set : query_set);
  }

 private:
  bool is_slash(char byte) const { return byte == '/' || (byte == '\\' && is_special_); }

  bool take_slash(Text& text) const {
    if (text.empty() || !is_slash(text[0])) return false;
    text.remove_prefix(1);
    return true;
  }

  bool parse_authority(Text text) {
    Text host = take_segment(text);
    if (size_t at = host.rfind('@'); at != Text::npos) {
      Text username = host.substr(0, at);
      url_.password = percent_encode(cut_at(username, ':').value_or(""), userinfo_set);
      url_.username = percent_encode(username, userinfo_set);
      host.remove_prefix(at + 1);
      if (host.empty()) return false;
    }
    if (std::optional<Text> port = cut_port(host)) {
      if (host.empty() || !std::ranges::all_of(*port, is_ascii_digit)) return false;
      if (!port->empty() && !parse_port(*port)) return false;
    }
    parse_path(text);
    return parse_hostname(host);
  }

  bool parse_file(Text text, const Url* base) {
    url_.host = base != nullptr ? base->host : "";
    if (!take_slash(text)) {
      if (base != nullptr && !starts_with_drive_letter(text)) {
        resolve_path(text, *base);
        return true;
      }
    } else if (take_slash(text)) {
      url_.host = "";
      if (!starts_with_drive_letter(text)) {
        if (!parse_hostname(take_segment(text))) return false;
        take_slash(text);
      }
    } else if (base != nullptr && !starts_with_drive_letter(text) && has_drive(base->path)) {
      url_.path = base->path.substr(0, 3);
    }
    append_path(text);
    return true;
  }

  static bool has_drive(Text path) {
    return path.size() >= 3 && path[2] == ':' && starts_with_drive_letter(path.substr(1));
  }

  void resolve_path(Text text, const Url& base) {
    url_.path = base.path;
    if (text.empty()) {
      url_.query = base.query;
      return;
    }
    shorten_path();
    append_path(text);
  }

  void shorten_path() {
    std::string& path = url_.path;
    if (path.empty() || (url_.is_file() && path.size() == 3 && has_drive(path))) return;
    path.resize(path.rfind('/'));
  }

  // The text starts with a segment, which may be empty.
  void append_path(Text text) {
    std::string& path = url_.path;
    do {
      Text segment = take_segment(text);
      int dots = count_dots(segment);
      if (dots == 2) shorten_path();
      if (dots > 0) {
        if (text.empty()) path += '/';
      } else if (path.empty() && is_drive_letter(segment) && url_.is_file()) {
        path = {'/', segment[0], ':'};
      } else {
        path += '/';
        append_encoded(path, segment, path_set);
      }
    } while (take_slash(text));
  }

  Url& url_;
  const bool is_special_;
};

bool can_have_credentials_or_port(const Url& url) {
  return url.host && !url.host->empty() && !url.is_file();
}

void change_host(Url& url, Text value, bool takes_port) {
  if (url.has_opaque_path) return;
  PartParser parser(url);
  std::string cleaned = without_tabs_and_newlines(value);
  Text rest = Text(cleaned).substr(0, cleaned.find_first_of("?#"));
  Text host = parser.take_segment(rest);
  std::optional<Text> port = url.is_file() ? std::nullopt : PartParser::cut_port(host);
  if (port && !takes_port) return;
  if (host.empty() && (port || url.port || url.has_credentials())) return;
  if (parser.parse_hostname(host) && port) parser.parse_port(*port);
}

}  // namespace

bool Url::is_special() const { return default_port(scheme) || is_file(); }

std::optional<Url> Url::parse(Text input, const Url* base) {
  std::string cleaned = without_tabs_and_newlines(trim(input));
  Text text = cleaned;
  std::optional<Text> fragment = cut_at(text, '#');
  std::optional<Text> query = cut_at(text, '?');

  Url url;
  if (std::optional<std::string> scheme = take_scheme(text)) {
    url.scheme = std::move(*scheme);
    if (base != nullptr && (base->scheme != url.scheme || !url.is_special())) base = nullptr;
  } else if (base == nullptr) {
    return std::nullopt;
  } else {
    url.scheme = base->scheme;
  }

  PartParser parser(url);
  if (base != nullptr && base->has_opaque_path) {
    if (!text.empty() || query || !fragment) return std::nullopt;
    url = *base;
  } else if (!parser.parse(text, base)) {
    return std::nullopt;
  }
  // Otherwise the space would be trimmed once the query and the fragment were gone.
  if (url.path.ends_with(' ')) url.path.replace(url.path.size() - 1, 1, "%20");
  if (query) parser.parse_query(*query);
  if (fragment) url.fragment = percent_encode(*fragment, fragment_set);
  return url;
}

void Url::set_protocol(Text value) {
  std::string cleaned = without_tabs_and_newlines(value) + ':';
  Text text = cleaned;
  std::optional<std::string> name = take_scheme(text);
  if (!name) return;
  Url other = {.scheme = *name};
  if (other.is_special() != is_special() || (is_file() && host == "")) return;
  if (other.is_file() && (has_credentials() || port)) return;
  scheme = *name;
  if (port == default_port(scheme)) port.reset();
}

void Url::set_username(Text value) {
  if (can_have_credentials_or_port(*this)) username = percent_encode(value, userinfo_set);
}

void Url::set_password(Text value) {
  if (can_have_credentials_or_port(*this)) password = percent_encode(value, userinfo_set);
}

void Url::set_host(Text value) { change_host(*this, value, true); }

void Url::set_hostname(Text value) { change_host(*this, value, false); }

void Url::set_port(Text value) {
  if (!can_have_credentials_or_port(*this)) return;
  if (value.empty()) port.reset();
  PartParser(*this).parse_port(without_tabs_and_newlines(value));
}

void Url::set_pathname(Text value) {
  if (has_opaque_path) return;
  path.clear();
  PartParser(*this).parse_path(without_tabs_and_newlines(value));
  if (path.empty() && !host) path = "/";
}

void Url::set_search(Text value) {
  query.reset();
  if (value.empty()) return;
  if (value.starts_with('?')) value.remove_prefix(1);
  PartParser(*this).parse_query(without_tabs_and_newlines(value));
}

void Url::set_hash(Text value) {
  fragment.reset();
  if (value.empty()) return;
  if (value.starts_with('#')) value.remove_prefix(1);
  fragment = percent_encode(without_tabs_and_newlines(value), fragment_set);
}

}  // namespace hunch::internal::web
