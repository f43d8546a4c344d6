// JSON, by nlohmann's library. That is slow to compile, so few files should include this.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace hunch::internal::inspect {

using Json = nlohmann::ordered_json;

// A file's name need not be UTF-8.
inline std::string to_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace hunch::internal::inspect
