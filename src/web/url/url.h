// A URL as the URL Standard defines it. Input is UTF-8, and every part of the record is ASCII.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hunch::internal::web {

struct Url {
  static std::optional<Url> parse(std::string_view input, const Url* base = nullptr);

  // The setters of the `URL` class. Each ignores a value that the standard refuses.
  void set_protocol(std::string_view value);
  void set_username(std::string_view value);
  void set_password(std::string_view value);
  void set_host(std::string_view value);
  void set_hostname(std::string_view value);
  void set_port(std::string_view value);
  void set_pathname(std::string_view value);
  void set_search(std::string_view value);
  void set_hash(std::string_view value);

  bool is_special() const;
  bool is_file() const { return scheme == "file"; }
  bool has_credentials() const { return !username.empty() || !password.empty(); }

  std::string scheme;
  std::string username;
  std::string password;
  std::optional<std::string> host;
  std::optional<uint16_t> port;  // empty if it is the scheme's default
  std::string path;              // unless it is opaque, a slash comes before each segment
  bool has_opaque_path = false;
  std::optional<std::string> query;
  std::optional<std::string> fragment;
};

}  // namespace hunch::internal::web
