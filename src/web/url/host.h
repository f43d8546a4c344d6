// The host of a URL: a domain, an IP address, or opaque text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hunch::internal::web {

// In its serialized form, or empty if it is invalid. Only a special scheme has domains and IPv4.
std::optional<std::string> parse_host(std::string_view text, bool is_special);
// With its Punycode labels decoded.
std::string domain_to_unicode(std::string_view domain);

}  // namespace hunch::internal::web
