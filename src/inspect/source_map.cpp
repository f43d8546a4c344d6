#include "inspect/source_map.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace hunch::internal::inspect {

namespace {

// The ordered kind takes quadratic time for many keys, and copies a deep value by recursion.
using Json = nlohmann::json;

std::pair<uint32_t, uint32_t> key_of(const SourceMap::Segment& segment) {
  return {segment.generated.line, segment.generated.column};
}

[[noreturn]] void fail_mappings() { throw std::runtime_error("its mappings are malformed"); }

// Takes one number in base64 VLQ off the front.
int64_t take_number(std::string_view& text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr size_t continues = 32;
  uint64_t bits = 0;
  for (int shift = 0;; shift += 5) {
    size_t digit = text.empty() ? digits.npos : digits.find(text[0]);
    if (digit == digits.npos || shift > 30) fail_mappings();
    text.remove_prefix(1);
    bits |= (digit % continues) << shift;
    if (digit < continues) break;
  }
  auto magnitude = static_cast<int64_t>(bits >> 1);
  return (bits & 1) != 0 ? -magnitude : magnitude;
}

uint32_t in_range(int64_t number, size_t end = INT32_MAX) {
  if (number < 0 || static_cast<size_t>(number) >= end) fail_mappings();
  return static_cast<uint32_t>(number);
}

}  // namespace

class SourceMap::Reader {
 public:
  explicit Reader(SourceMap& map) : map_(map) {}

  void read(const Json& json) {
    if (json.at("version") != 3) throw std::runtime_error("its version is not 3");
    if (!json.contains("sections")) return read_section(json, 0, 0);
    for (const Json& section : json.at("sections")) {
      const Json& offset = section.at("offset");
      read_section(section.at("map"), index_in(offset.at("line")), index_in(offset.at("column")));
    }
  }

 private:
  static std::optional<std::string> text_in(const Json& value) {
    return value.is_string() ? std::optional(value.get<std::string>()) : std::nullopt;
  }
  static uint32_t index_in(const Json& value) {
    return in_range(value.is_number_integer() ? value.get<int64_t>() : -1);
  }
  static const Json& member(const Json& json, const char* key) {
    static const Json missing;
    return json.contains(key) ? json.at(key) : missing;
  }

  void read_section(const Json& json, int64_t line, int64_t column) {
    first_source_ = map_.originals.size();
    first_name_ = map_.names.size();
    std::string root = text_in(member(json, "sourceRoot")).value_or("");
    if (!root.empty() && !root.ends_with('/')) root += '/';
    auto shared_root = std::make_shared<const std::string>(std::move(root));
    const Json& texts = member(json, "sourcesContent");
    for (size_t i = 0; const Json& source : json.at("sources")) {
      map_.originals.push_back({shared_root, text_in(source).value_or("<unnamed>"),
                                i < texts.size() ? text_in(texts.at(i)) : std::nullopt});
      i++;
    }
    for (const Json& name : member(json, "names")) map_.names.push_back(text_in(name).value_or(""));
    read_mappings(json.at("mappings").get_ref<const std::string&>(), line, column);
  }

  // Each field of a segment is the difference from the one before.
  void read_mappings(std::string_view text, int64_t line, int64_t first_column) {
    enum Field : uint8_t { Column, Source, OriginalLine, OriginalColumn, Name, Count };
    std::array<int64_t, Count> fields = {first_column};
    auto is_at_end = [&] { return text.empty() || text[0] == ',' || text[0] == ';'; };
    while (!text.empty()) {
      if (is_at_end()) {
        if (text[0] == ';') fields[Column] = 0;
        line += text[0] == ';';
        text.remove_prefix(1);
        continue;
      }
      size_t count = 0;
      for (; !is_at_end() && count < Count; count++) fields[count] += take_number(text);
      if (!is_at_end() || (count != Source && count < Name)) fail_mappings();
      Segment segment = {.generated = {in_range(line) + 1, in_range(fields[Column]) + 1}};
      if (count >= Name) {
        segment.source =
            first_source_ + in_range(fields[Source], map_.originals.size() - first_source_);
        segment.original = {in_range(fields[OriginalLine]) + 1,
                            in_range(fields[OriginalColumn]) + 1};
      }
      if (count == Count) {
        segment.name = first_name_ + in_range(fields[Name], map_.names.size() - first_name_);
      }
      map_.segments_.push_back(segment);
    }
  }

  SourceMap& map_;
  uint32_t first_source_ = 0;
  uint32_t first_name_ = 0;
};

SourceMap::SourceMap(std::string_view json) {
  // Servers put this line first, to keep a map from being run as a script.
  if (json.starts_with(")]}'")) json.remove_prefix(std::min(json.find('\n'), json.size()));
  try {
    Reader(*this).read(Json::parse(json));
  } catch (const Json::parse_error&) {
    throw std::runtime_error("it is not JSON");
  } catch (const Json::exception&) {
    throw std::runtime_error("a field is missing, or of the wrong type");
  }
  if (!std::ranges::is_sorted(segments_, {}, key_of))
    std::ranges::stable_sort(segments_, {}, key_of);
}

const SourceMap::Segment* SourceMap::find(syntax::Location generated) const {
  auto found =
      std::ranges::upper_bound(segments_, std::pair(generated.line, generated.column), {}, key_of);
  if (found != segments_.begin() && std::prev(found)->generated.line == generated.line) --found;
  bool is_mapped =
      found != segments_.end() && found->generated.line == generated.line && found->source != none;
  return is_mapped ? &*found : nullptr;
}

std::u16string_view find_source_map_url(std::u16string_view text) {
  constexpr std::u16string_view spaces = u" \t\r\n";
  constexpr std::u16string_view directive = u"# sourceMappingURL=";
  while (true) {
    text = text.substr(0, text.find_last_not_of(spaces) + 1);
    std::u16string_view line = text.substr(text.find_last_of(u"\r\n") + 1);
    text.remove_suffix(line.size());
    size_t start = line.rfind(directive);
    if (start != line.npos &&
        (line.substr(0, start).ends_with(u"//") || line.substr(0, start).ends_with(u"/*"))) {
      std::u16string_view url = line.substr(start + directive.size());
      url = url.substr(0, std::min(url.find_first_of(spaces), url.find(u"*/")));
      // With a quote, it is the inside of a string.
      return url.find_first_of(u"\"'`") == url.npos ? url : u"";
    }
    if (!line.starts_with(u"//")) return {};
  }
}

}  // namespace hunch::internal::inspect
