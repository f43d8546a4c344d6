#include "host/resolver.h"

#include <algorithm>

#include "host/errors.h"
#include "host/library.h"
#include "host/paths.h"

namespace hunch::host {
namespace {

bool is_path(std::string_view specifier) {
  return specifier == "." || specifier == ".." || specifier.starts_with('/') ||
         specifier.starts_with("./") || specifier.starts_with("../");
}

}  // namespace

std::vector<std::string> package_folders_of(std::string folder) {
  std::vector<std::string> folders;
  for (;; folder = folder_of(folder)) {
    if (!folder.ends_with("/node_modules")) folders.push_back(resolve_path(folder, "node_modules"));
    if (folder == "/") return folders;
  }
}

std::string library_name(const std::string& specifier) {
  std::string name = specifier.substr(specifier.starts_with("node:") ? 5 : 0);
  return Library::is_public(name) ? name : "";
}

// Each `find` returns empty text if there is nothing, and notes the places that it tried.
class Resolver::Search {
 public:
  Search(Packages& packages, Requester requester, const SearchRules& rules)
      : packages_(packages), requester_(requester), rules_(rules) {}

  std::string find(const std::string& specifier, const std::string& folder) {
    if (is_path(specifier)) return find_path(folder, specifier);
    const Package* package = specifier.starts_with('#') ? packages_.around(folder) : nullptr;
    if (package == nullptr) return find_bare(specifier, folder);
    std::string target = package->map_import(specifier, requester_);
    return is_path(target) ? find_file(resolve_path(package->folder, target))
                           : find_bare(target, package->folder);
  }

  std::vector<std::string> tried;

 private:
  std::string find_file(const std::string& path) {
    if (is_file(path)) return real_path(path);
    tried.push_back(path);
    return {};
  }

  std::string find_with_extension(const std::string& path) {
    for (const std::string& extension : rules_.extensions) {
      if (std::string found = find_file(path + extension); !found.empty()) return found;
    }
    return {};
  }

  std::string find_loosely(const std::string& path) {
    std::string found = find_file(path);
    return found.empty() ? find_with_extension(path) : found;
  }

  std::string find_main(const std::string& folder) {
    const Package* package = packages_.in(folder);
    std::string found;
    if (package != nullptr && !package->main.empty()) {
      std::string main = resolve_path(folder, package->main);
      found = find_loosely(main);
      if (found.empty() && is_folder(main)) found = find_with_extension(main + "/index");
    }
    if (found.empty()) found = find_with_extension(resolve_path(folder, "index"));
    has_broken_main_ = found.empty() && package != nullptr && !package->main.empty();
    return found;
  }

  // Only `require` guesses extensions and looks into folders.
  std::string find_path(const std::string& folder, const std::string& relative) {
    std::string path = resolve_path(folder, relative);
    if (requester_ == Requester::Import) return find_file(path);
    std::string enclosed = "/" + relative;
    bool names_folder =
        enclosed.ends_with('/') || enclosed.ends_with("/.") || enclosed.ends_with("/..");
    std::string found = names_folder ? "" : find_loosely(path);
    return found.empty() && (names_folder || is_folder(path)) ? find_main(path) : found;
  }

  std::string find_export(const Package& package, const std::string& subpath) {
    return find_file(resolve_path(package.folder, package.map_export(subpath, requester_)));
  }

  std::string find_bare(const std::string& specifier, const std::string& folder) {
    if (std::string name = library_name(specifier); !name.empty()) return "node:" + name;
    if (specifier.starts_with("node:") || specifier.empty()) return {};

    size_t scope_end = specifier.starts_with('@') ? specifier.find('/') + 1 : 0;
    std::string name = specifier.substr(0, specifier.find('/', scope_end));
    std::string subpath = "." + specifier.substr(name.size());
    const Package* own = packages_.around(folder);
    if (own != nullptr && own->name == name && own->has_exports()) {
      return find_export(*own, subpath);
    }

    bool imports = requester_ == Requester::Import;
    for (const std::string& modules : imports ? package_folders_of(folder) : rules_.folders) {
      std::string root = resolve_path(modules, name);
      bool exists = is_folder(root);
      const Package* package = exists ? packages_.in(root) : nullptr;
      if (package != nullptr && package->has_exports()) return find_export(*package, subpath);
      if (exists && imports) return subpath == "." ? find_main(root) : find_path(root, subpath);

      size_t count = tried.size();
      if (!imports && (exists || is_folder(modules))) {
        std::string found = find_path(modules, specifier);
        if (!found.empty() || has_broken_main_) return found;
      }
      if (exists) continue;
      tried.resize(count);
      tried.push_back(root);
    }
    return {};
  }

  Packages& packages_;
  const Requester requester_;
  const SearchRules& rules_;
  bool has_broken_main_ = false;  // which no package further out makes up for
};

std::string Resolver::resolve(const std::string& specifier, const std::string& referrer,
                              Requester requester, const SearchRules& rules) {
  std::string folder = folder_of(resolve_path(".", referrer));
  Search search(packages_, requester, rules);
  if (std::string found = search.find(specifier, folder); !found.empty()) return found;

  std::string origin =
      (requester == Requester::Import ? "' imported from " : "' required from ") + referrer;
  const char* code = requester == Requester::Import ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND";
  if (specifier.starts_with("node:")) {
    throw_coded(context_, "ERR_UNKNOWN_BUILTIN_MODULE",
                "Hunch does not have Node's module '" + specifier + origin +
                    "\nIt has: " + Library::list_public());
  }

  std::string message = "Cannot find module '" + specifier + origin;
  if (!search.tried.empty()) message += "\nLooked for:";
  for (const std::string& place : search.tried) message += "\n  " + place;
  if (requester == Requester::Import && !search.tried.empty()) {
    if (is_folder(search.tried.back())) code = "ERR_UNSUPPORTED_DIR_IMPORT";
    std::string near = find_program(search.tried.back());
    if (!near.empty()) message += "\nAn import needs the whole name of the file: " + near;
  }
  throw_coded(context_, code, message);
}

std::string Resolver::find_program(const std::string& path) {
  return Search(packages_, Requester::Require, {}).find(path, "/");
}

Format Resolver::format_of(const std::string& path) {
  if (path.ends_with(".mjs")) return Format::Module;
  if (path.ends_with(".cjs")) return Format::CommonJs;
  if (path.ends_with(".json")) return Format::Json;
  const Package* package = packages_.around(folder_of(path));
  std::string type = package != nullptr ? package->type : "";
  if (type == "module") return Format::Module;
  return type == "commonjs" ? Format::CommonJs : Format::Either;
}

}  // namespace hunch::host
