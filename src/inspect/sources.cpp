#include "inspect/sources.h"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "base/utf.h"
#include "builtins/buffers/byte_codecs.h"
#include "jit/compilation.h"
#include "runtime/chores.h"
#include "runtime/modules/module.h"

namespace hunch::internal::inspect {

namespace {

namespace fs = std::filesystem;

constexpr uint32_t longest_excerpt = 100;
constexpr size_t most_warnings = 20;
constexpr uintmax_t largest_file = 1 << 29;

Owner owner_of_path(std::string_view path) {
  if (path.starts_with("node:") || path.starts_with("hunch:") || path == "<built-in>") {
    return Owner::Engine;
  }
  bool is_package = path.starts_with("node_modules/") || path.find("/node_modules/") != path.npos;
  return is_package ? Owner::Package : Owner::User;
}

// Of the script or module that made some generated code. Empty if it is not known.
std::string maker_of(const FunctionCode* code) {
  Cell* referrer = code->script()->referrer;
  if (referrer == nullptr) return {};
  auto* name = as_if<String>(referrer);
  return name != nullptr ? name->to_utf8() : static_cast<Module*>(referrer)->name;
}

bool is_made_by_package(const FunctionCode* code) {
  return is_generated(code) && owner_of_path(maker_of(code)) == Owner::Package;
}

// A script names these files, so one may be a pipe or a device.
std::string read_file(const std::string& path) {
  std::error_code error;
  uintmax_t size = fs::file_size(path, error);
  if (error) throw std::runtime_error(error.message());
  if (size > largest_file) throw std::runtime_error("it is larger than 512 MB");
  std::string text(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(text.data(), static_cast<std::streamsize>(size))) {
    throw std::runtime_error("it cannot be read");
  }
  return text;
}

std::string unescape_url(std::string_view url) {
  std::string text;
  for (size_t i = 0; i < url.size(); i++) {
    uint8_t byte = url[i];
    bool is_escape = byte == '%' && i + 2 < url.size() && std::isxdigit(url[i + 1] & 0xff) != 0 &&
                     std::isxdigit(url[i + 2] & 0xff) != 0;
    if (is_escape) {
      std::from_chars(&url[i + 1], &url[i + 1] + 2, byte, 16);
      i += 2;
    }
    text += static_cast<char>(byte);
  }
  return text;
}

// A URL of another scheme, such as webpack's, stays as it is.
std::string resolve_url(std::string_view url, const std::string& base) {
  constexpr std::string_view file_scheme = "file://";
  if (url.starts_with(file_scheme)) url.remove_prefix(file_scheme.size());
  if (url.find("://") != url.npos) return std::string(url);
  return (fs::path(base).parent_path() / unescape_url(url)).lexically_normal();
}

std::string read_data_url(std::string_view url, const Limits& limits) {
  std::string_view data = url.substr(url.find(',') + 1);
  if (!url.substr(0, url.find(',')).ends_with(";base64")) return unescape_url(data);
  std::string text(data.size(), '\0');
  std::span bytes(reinterpret_cast<uint8_t*>(text.data()), text.size());
  text.resize(builtins::decode_lenient_base64(limits, data, bytes));
  return text;
}

}  // namespace

Sources::~Sources() {
  if (maps_stack_traces_) place_mapper_of(runtime_) = nullptr;
}

void Sources::map_stack_traces() {
  maps_stack_traces_ = true;
  place_mapper_of(runtime_) = this;
}

File* Sources::file_of(const syntax::Source& source, Script& script, uint32_t index) {
  auto [entry, is_new] = script.files.try_emplace(index);
  File& file = entry->second;
  if (!is_new) return &file;
  file = {.id = file_count_++, .path = source.name(), .owner = owner_of_path(source.name())};
  if (index == SourceMap::none) {
    file.text = &source;
    return &file;
  }
  SourceMap::Original& original = script.map->originals[index];
  file.path = resolve_url(original.url(), script.map_path);
  file.text_in_map = &original.text;
  if (owner_of_path(file.path) != Owner::User) file.owner = Owner::Package;
  return &file;
}

void Sources::load_map(const syntax::Source& source, Script& script) {
  ChoreScope chore(runtime_, Chore::Observing);
  std::string url = utf16_to_utf8(find_source_map_url(source.text()));
  bool is_inline = url.starts_with("data:");
  if (url.empty() || !(is_inline || reads_files_)) return;
  std::string& path = script.map_path;
  path = is_inline ? source.name()
                   : resolve_url(url.substr(0, url.find_first_of("?#")), source.name());
  try {
    script.map = std::make_unique<SourceMap>(is_inline ? read_data_url(url, runtime_.limits())
                                                       : read_file(path));
  } catch (const std::runtime_error& error) {
    // Packages often leave their maps out.
    if (owner_of_path(source.name()) == Owner::Package || warnings_.size() == most_warnings) return;
    warnings_.insert(fmt::format("The source map {} {} was not used: {}.", is_inline ? "in" : "at",
                                 short_name(path), error.what()));
  }
}

Sources::Script& Sources::script_of(const syntax::Source& source) {
  if (scripts_.size() >= next_sweep_) {
    std::erase_if(scripts_, [](const auto& entry) { return entry.second.source.expired(); });
    next_sweep_ = 2 * scripts_.size() + 16;
  }
  Script& script = scripts_[&source];
  if (script.source.expired()) {
    script = {source.weak_from_this()};
    load_map(source, script);
  }
  return script;
}

Spot Sources::locate(const syntax::Source& source, uint32_t position) {
  Script& script = script_of(source);
  syntax::Location location = source.locate(position);
  if (const SourceMap::Segment* segment = script.map ? script.map->find(location) : nullptr) {
    return {file_of(source, script, segment->source), segment->original.line,
            segment->original.column};
  }
  return {file_of(source, script, SourceMap::none), location.line, location.column};
}

Spot Sources::locate(Place place) {
  if (place.code == nullptr) return {};
  Spot spot = locate(place.code->source(), place.position);
  if (is_made_by_package(place.code)) spot.file->owner = Owner::Package;
  return spot;
}

std::string Sources::author_path_of(Place place) {
  return is_made_by_package(place.code) ? maker_of(place.code) : locate(place).file->path;
}

std::optional<Position> Sources::original_of(SourcePoint point) {
  if (!script_of(*point.source).map) return std::nullopt;
  Spot spot = locate(*point.source, point.position);
  return Position{spot.file->path, spot.line, spot.column};
}

bool Sources::is_bundle(const FunctionCode* code) {
  return !code->is_builtin() && owner_of_path(code->source().name()) == Owner::User &&
         script_of(code->source()).map;
}

Owner Sources::owner_of(Place place) {
  if (place.code->is_builtin()) return Owner::Engine;
  if (is_made_by_package(place.code)) return Owner::Package;
  if (is_bundle(place.code)) return locate(place).file->owner;
  return owner_of_path(place.code->source().name());
}

// A map has the original of a name where the name stands: in the function's head or just before.
std::string Sources::name_of(FunctionCode* code) {
  std::string name = jit::display_name(code);
  const SourceMap* map = is_in_program(code) ? script_of(code->source()).map.get() : nullptr;
  if (map == nullptr || map->names.empty()) return name;
  constexpr uint32_t reach = 24;
  std::u16string wanted = utf8_to_utf16(name);
  uint32_t start = code->source_start();
  uint32_t from = start - std::min<uint32_t>(start, wanted.size() + 3);
  std::u16string_view head =
      code->source().text().substr(from, start - from + wanted.size() + reach);
  head = head.substr(0, head.find(u'(', start - from));
  for (size_t at = head.rfind(wanted); at != head.npos; at = head.substr(0, at).rfind(wanted)) {
    syntax::Location location = code->source().locate(from + at);
    const SourceMap::Segment* segment = map->find(location);
    if (segment != nullptr && segment->generated.column == location.column &&
        segment->name != SourceMap::none) {
      return map->names[segment->name];
    }
  }
  return name;
}

std::string Sources::name_of(File& file) {
  if (file.name.empty()) file.name = short_name(file.path);
  return file.name;
}

std::string Sources::file_and_line(Place place) {
  if (place.code == nullptr || place.code->is_builtin()) return place.file_and_line();
  Spot spot = locate(place);
  return fmt::format("{}:{}", name_of(*spot.file), spot.line);
}

const syntax::Source* Sources::text_of(File& file) const {
  std::optional<std::string>* text = std::exchange(file.text_in_map, nullptr);
  if (text == nullptr) return file.text;
  try {
    if (!*text && reads_files_) *text = read_file(file.path);
  } catch (const std::runtime_error&) {
    return nullptr;
  }
  if (!*text) return nullptr;
  file.read_text = std::make_unique<syntax::Source>(file.path, utf8_to_utf16(**text));
  return file.text = file.read_text.get();
}

Sources::Excerpt Sources::excerpt(Spot spot) const {
  const syntax::Source* source = text_of(*spot.file);
  if (source == nullptr) return {};
  std::u16string_view text = source->line_text(spot.line);
  size_t column = std::min<size_t>(spot.column - 1, text.size());
  size_t start = std::min(text.find_first_not_of(u" \t"), column);
  if (text.size() - start > longest_excerpt && column - start > longest_excerpt / 2) {
    start = column - longest_excerpt / 2;
  }
  return {utf16_to_utf8(text.substr(start, longest_excerpt)),
          static_cast<uint32_t>(column - start)};
}

}  // namespace hunch::internal::inspect
