// A step of the build: compiles the shell's library, and writes the C++ file that defines
// `library_images`, so that no module has to be parsed when it is first used.
#include <fmt/os.h>

#include <map>
#include <string>

#include "api/function_bodies.h"
#include "host/library.h"
#include "web/library.h"

namespace {

class Collector final : public hunch::ImageStore {
 public:
  hunch::ImageBytes find(std::string_view key) noexcept override { return {}; }
  void keep(std::string_view key, std::span<const uint8_t> image) noexcept override {
    std::string& literal = literals[std::string(key)];
    for (uint8_t byte : image) fmt::format_to(std::back_inserter(literal), "\\{:o}", byte);
  }

  std::map<std::string, std::string> literals;
};

}  // namespace

int main(int argc, char** argv) {
  hunch::Runtime runtime;
  hunch::Context context(runtime);
  auto collector = std::make_shared<Collector>();
  hunch::set_image_store(runtime, collector);
  constexpr std::string_view parameters[] = {"module", "require", "native"};
  auto compile = [&](auto sources, const std::string& prefix) {
    for (const auto& [name, text] : sources) {
      hunch::internal::compile_kept_function(context, text, nullptr, parameters,
                                             prefix + std::string(name));
    }
  };
  compile(hunch::host::library_sources(), "node:");
  compile(hunch::web::library_sources(), "node:web/");
  hunch::save_images(runtime, hunch::Saved::Everything);

  auto file = fmt::output_file(argv[1]);
  file.print(
      "#include \"host/image_cache.h\"\n\n"
      "std::span<const hunch::host::LibraryImage> hunch::host::library_images() {{\n"
      "  using namespace std::string_view_literals;\n"
      "  static constexpr LibraryImage images[] = {{\n");
  for (const auto& [key, literal] : collector->literals) {
    file.print("      {{\"{}\", \"{}\"sv}},\n", key, literal);
  }
  file.print("  }};\n  return images;\n}}\n");
}
