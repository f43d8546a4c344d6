#include "host/resolver.h"

#include <algorithm>

#include "host/errors.h"
#include "host/library.h"
#include "host/paths.h"

namespace hunch::host {
namespace {

// Node has these and the shell does not, or for "fs", not what lies below it. Without "node:", a
// package may stand in for one.
constexpr std::string_view other_node_modules[] = {"async_hooks",
                                                   "child_process",
                                                   "cluster",
                                                   "console",
                                                   "constants",
                                                   "crypto",
                                                   "dgram",
                                                   "diagnostics_channel",
                                                   "dns",
                                                   "domain",
                                                   "fs",
                                                   "http",
                                                   "http2",
                                                   "https",
                                                   "inspector",
                                                   "module",
                                                   "net",
                                                   "os",
                                                   "perf_hooks",
                                                   "punycode",
                                                   "querystring",
                                                   "readline",
                                                   "repl",
                                                   "stream",
                                                   "string_decoder",
                                                   "timers",
                                                   "tls",
                                                   "tty",
                                                   "url",
                                                   "v8",
                                                   "vm",
                                                   "wasi",
                                                   "worker_threads",
                                                   "zlib"};

bool is_path(std::string_view specifier) {
  return specifier == "." || specifier == ".." || specifier.starts_with('/') ||
         specifier.starts_with("./") || specifier.starts_with("../");
}

}  // namespace

// Each `find` returns empty text if there is nothing, and notes the places that it tried.
class Resolver::Search {
 public:
  Search(Packages& packages, Requester requester) : packages_(packages), requester_(requester) {}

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
    for (const char* extension : {".js", ".json"}) {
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
    if (package != nullptr && !package->text("main").empty()) {
      std::string main = resolve_path(folder, package->text("main"));
      found = find_loosely(main);
      if (found.empty() && is_folder(main)) found = find_with_extension(main + "/index");
    }
    return found.empty() ? find_with_extension(resolve_path(folder, "index")) : found;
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

  std::string find_bare(const std::string& specifier, std::string folder) {
    bool has_scheme = specifier.starts_with("node:");
    std::string unqualified = specifier.substr(has_scheme ? 5 : 0);
    if (Library::is_public(unqualified)) return "node:" + unqualified;
    if (has_scheme || specifier.empty()) return {};

    size_t scope_end = specifier.starts_with('@') ? specifier.find('/') + 1 : 0;
    std::string name = specifier.substr(0, specifier.find('/', scope_end));
    std::string subpath = "." + specifier.substr(name.size());
    const Package* own = packages_.around(folder);
    if (own != nullptr && own->text("name") == name && own->has("exports")) {
      return find_export(*own, subpath);
    }

    for (;; folder = folder_of(folder)) {
      if (!folder.ends_with("/node_modules")) {
        std::string modules = resolve_path(folder, "node_modules");
        std::string root = resolve_path(modules, name);
        std::string found;
        if (!is_folder(root)) {
          size_t count = tried.size();
          if (requester_ == Requester::Require && subpath == ".") found = find_loosely(root);
          tried.resize(count);
          tried.push_back(root);
        } else if (const Package* package = packages_.in(root);
                   package && package->has("exports")) {
          return find_export(*package, subpath);
        } else {
          found = subpath == "." ? find_main(root) : find_path(root, subpath);
          if (requester_ == Requester::Import) return found;
        }
        if (!found.empty()) return found;
      }
      if (folder == "/") return {};
    }
  }

  Packages& packages_;
  const Requester requester_;
};

std::string Resolver::resolve(const std::string& specifier, const std::string& referrer,
                              Requester requester) {
  std::string folder = folder_of(resolve_path(".", referrer));
  Search search(packages_, requester);
  if (std::string found = search.find(specifier, folder); !found.empty()) return found;

  std::string origin =
      (requester == Requester::Import ? "' imported from " : "' required from ") + referrer;
  const char* code = requester == Requester::Import ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND";
  bool has_scheme = specifier.starts_with("node:");
  if (has_scheme ||
      std::ranges::count(other_node_modules, specifier.substr(0, specifier.find('/'))) != 0) {
    throw_coded(context_, has_scheme ? "ERR_UNKNOWN_BUILTIN_MODULE" : code,
                "Hunch does not have Node's module '" + specifier + origin +
                    "\nIt has: " + Library::list_public());
  }

  std::string message = "Cannot find module '" + specifier + origin;
  if (!search.tried.empty()) message += "\nLooked for:";
  for (const std::string& place : search.tried) message += "\n  " + place;
  if (requester == Requester::Import && !search.tried.empty()) {
    std::string near = find_program(search.tried.back());
    if (!near.empty()) message += "\nAn import needs the whole name of the file: " + near;
  }
  throw_coded(context_, code, message);
}

std::string Resolver::find_program(const std::string& path) {
  return Search(packages_, Requester::Require).find(path, "/");
}

Format Resolver::format_of(const std::string& path) {
  if (path.ends_with(".mjs")) return Format::Module;
  if (path.ends_with(".cjs")) return Format::CommonJs;
  if (path.ends_with(".json")) return Format::Json;
  const Package* package = packages_.around(folder_of(path));
  std::string type = package != nullptr ? package->text("type") : "";
  if (type == "module") return Format::Module;
  return type == "commonjs" ? Format::CommonJs : Format::Either;
}

}  // namespace hunch::host
