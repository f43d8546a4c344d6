#include "host/packages.h"

#include <algorithm>

#include "host/errors.h"
#include "host/files.h"
#include "host/paths.h"

namespace hunch::host {
namespace {

constexpr int deepest_conditions = 100;

std::string replace_stars(std::string_view target, std::string_view replacement) {
  std::string result;
  for (const char& c : target) result += c == '*' ? replacement : std::string_view(&c, 1);
  return result;
}

// Looks a key up in "exports" or "imports".
class Lookup {
 public:
  Lookup(const Package& package, Requester requester) : package_(package), requester_(requester) {}

  // Empty if nothing matches.
  std::string find(const Value& map, const std::string& key) {
    std::string best;
    size_t best_star = 0;
    for (const std::string& pattern : map.keys()) {
      size_t star = pattern.find('*');
      if (star == std::string::npos) {
        if (pattern == key) return choose(map.get(key));
        continue;
      }
      bool matches = key.size() >= pattern.size() && key.starts_with(pattern.substr(0, star)) &&
                     key.ends_with(pattern.substr(star + 1));
      if (matches && std::pair(star, pattern.size()) > std::pair(best_star, best.size())) {
        best = pattern;
        best_star = star;
      }
    }
    if (best.empty()) return {};
    star_ = key.substr(best_star, key.size() - best.size() + 1);
    return choose(map.get(best));
  }

  std::string choose(const Value& target) { return choose(target, 0).value_or(""); }

  bool may_name_packages = false;

 private:
  bool is_met(std::string_view condition) const {
    return condition == "default" || condition == "node" || condition == "module-sync" ||
           condition == (requester_ == Requester::Import ? "import" : "require");
  }

  bool is_valid(const std::string& target) const {
    if (!target.starts_with("./")) {
      return may_name_packages && !target.starts_with('/') && !target.starts_with("../");
    }
    std::string enclosed = target + "/";
    return enclosed.find("/../") == std::string::npos &&
           enclosed.find("/node_modules/") == std::string::npos;
  }

  // Nothing if no condition is met, and empty text for `null`, which ends the search.
  std::optional<std::string> choose(const Value& target, int depth) {
    if (target.is_null()) return "";
    if (target.is_string()) {
      std::string text = star_ ? replace_stars(target.to_string(), *star_) : target.to_string();
      if (is_valid(text)) return text;
    }
    if (!target.is_object() || depth > deepest_conditions) {
      throw_coded(
          package_.context, "ERR_INVALID_PACKAGE_TARGET",
          "Invalid target " + target.describe() + " in " + package_.folder + "/package.json");
    }
    std::vector<std::string> keys = target.keys();
    for (const std::string& key : keys) {
      Value choice = target.get(key);
      bool has_fallback = target.is_array() && &key != &keys.back();
      if (!target.is_array() && !is_met(key)) continue;
      if (has_fallback && choice.is_string() && !is_valid(choice.to_string())) continue;
      std::optional<std::string> chosen = choose(choice, depth + 1);
      if (chosen && !(has_fallback && chosen->empty())) return chosen;
    }
    return std::nullopt;
  }

  const Package& package_;
  const Requester requester_;
  std::optional<std::string> star_;
};

}  // namespace

std::string Package::map_export(const std::string& subpath, Requester requester) const {
  auto is_subpath = [](const std::string& key) { return key.starts_with('.'); };
  std::string target;
  if (exports.is_object() && std::ranges::any_of(exports.keys(), is_subpath)) {
    target = Lookup(*this, requester).find(exports, subpath);
  } else if (subpath == ".") {
    target = Lookup(*this, requester).choose(exports);
  }
  if (!target.empty()) return target;
  throw_coded(context, "ERR_PACKAGE_PATH_NOT_EXPORTED",
              "Package subpath '" + subpath + "' is not defined for " +
                  (requester == Requester::Import ? "import" : "require") + " by \"exports\" in " +
                  folder + "/package.json");
}

std::string Package::map_import(const std::string& specifier, Requester requester) const {
  Lookup lookup(*this, requester);
  lookup.may_name_packages = true;
  std::string target = imports.is_object() ? lookup.find(imports, specifier) : "";
  if (!target.empty()) return target;
  throw_coded(context, "ERR_PACKAGE_IMPORT_NOT_DEFINED",
              "Package import '" + specifier + "' is not defined by \"imports\" in " + folder +
                  "/package.json",
              "TypeError");
}

Package Packages::read(const std::string& folder, const std::string& path) const {
  Value manifest;
  try {
    manifest = json_.read(path);
  } catch (const Error& error) {
    if (error.type() != "SyntaxError") throw;
    throw_coded(context_, "ERR_INVALID_PACKAGE_CONFIG",
                "Invalid package config " + error.message());
  }
  std::vector<std::string> keys;
  if (manifest.is_object()) keys = manifest.keys();
  auto field = [&](std::string_view key) {
    return std::ranges::count(keys, key) != 0 ? manifest.get(key) : Value();
  };
  auto text = [&](std::string_view key) {
    return field(key).is_string() ? field(key).to_string() : "";
  };
  return {folder,           text("name"),     text("type"), text("main"),
          field("exports"), field("imports"), context_};
}

const Package* Packages::in(const std::string& folder) {
  auto known = packages_.find(folder);
  if (known == packages_.end()) {
    std::optional<Package> package;
    std::string path = resolve_path(folder, "package.json");
    if (is_file(path)) package = read(folder, path);
    known = packages_.emplace(folder, std::move(package)).first;
  }
  const std::optional<Package>& package = known->second;
  return package ? &*package : nullptr;
}

const Package* Packages::around(std::string folder) {
  for (; !folder.ends_with("/node_modules"); folder = folder_of(folder)) {
    if (const Package* package = in(folder)) return package;
    if (folder == "/") break;
  }
  return nullptr;
}

Value JsonReader::read(const std::string& path) const {
  std::string text = read_file(parse_.context(), path);
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  try {
    return parse_(text);
  } catch (const Error& error) {
    if (error.type() != "SyntaxError") throw;
    throw Error(error.type(), path + ": " + error.message());
  }
}

}  // namespace hunch::host
