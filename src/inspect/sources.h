// The program as its author knows it: files, lines and names, through any source maps.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "inspect/names.h"
#include "inspect/source_map.h"
#include "runtime/original_places.h"

namespace hunch::internal::inspect {

enum class Owner : uint8_t {
  Engine,   // built-ins, and the shell's library
  Package,  // under node_modules
  User,
};

// A text that runs, or one that a source map names. Two may have the same name.
struct File {
  uint32_t id;  // counts from zero
  std::string path;
  Owner owner;
  std::string name;  // for `Sources::name_of`
  // For `Sources::text_of`.
  const syntax::Source* text = nullptr;
  std::unique_ptr<syntax::Source> read_text;
  std::optional<std::string>* text_in_map = nullptr;
};

struct Spot {
  File* file = nullptr;  // null if it is not known
  uint32_t line = 0;
  uint32_t column = 0;
};

// It keeps no script alive: whoever holds a `Spot` or a `File` must.
class Sources final : public PlaceMapper {
 public:
  // Without files, only the maps that are inline count, and only the texts that they hold.
  Sources(Runtime& runtime, bool reads_files) : runtime_(runtime), reads_files_(reads_files) {}
  Sources(const Sources&) = delete;
  ~Sources();

  // From now on, stack traces show the original places.
  void map_stack_traces();
  std::optional<Position> original_of(SourcePoint point) override;

  Spot locate(Place place);
  Owner owner_of(Place place);
  // That of its file or, for the code of an `eval` or a `Function`, of the file that made it.
  std::string author_path_of(Place place);
  // Whether its parts may have different owners.
  bool is_bundle(const FunctionCode* code);
  std::string name_of(FunctionCode* code);
  std::string name_of(File& file);         // relative to the working directory
  std::string file_and_line(Place place);  // "shapes.ts:41"

  // Null if an original can be had neither from its map nor from the disk.
  const syntax::Source* text_of(File& file) const;
  // The line without its indentation, or for a long one, the part around the spot.
  struct Excerpt {
    std::string text;
    uint32_t column = 0;  // of the spot, in UTF-16 code units from zero
  };
  Excerpt excerpt(Spot spot) const;

  // A sentence for each map that could not be used.
  const std::set<std::string>& warnings() const { return warnings_; }

 private:
  struct Script {
    std::weak_ptr<const syntax::Source> source;
    std::unique_ptr<SourceMap> map;
    std::string map_path;
    // By their index in the map, or `SourceMap::none` for the script itself. Made when first
    // needed.
    std::unordered_map<uint32_t, File> files;
  };

  Script& script_of(const syntax::Source& source);
  void load_map(const syntax::Source& source, Script& script);
  File* file_of(const syntax::Source& source, Script& script, uint32_t index);
  Spot locate(const syntax::Source& source, uint32_t position);

  Runtime& runtime_;
  const bool reads_files_;
  bool maps_stack_traces_ = false;
  std::unordered_map<const syntax::Source*, Script> scripts_;
  size_t next_sweep_ = 0;  // a number of scripts
  uint32_t file_count_ = 0;
  std::set<std::string> warnings_;
};

}  // namespace hunch::internal::inspect
