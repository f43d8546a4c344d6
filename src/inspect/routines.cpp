#include "inspect/routines.h"

#include <cxxabi.h>
#include <dlfcn.h>
#include <link.h>
#include <unwind.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>
#include <vector>

namespace hunch::internal::inspect {

namespace {

template <typename T>
std::vector<T> read_array(std::ifstream& file, uint64_t offset, size_t count) {
  std::vector<T> items(count);
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(reinterpret_cast<char*>(items.data()), static_cast<std::streamsize>(count * sizeof(T)));
  return file ? items : std::vector<T>();
}

// Without its namespaces of Hunch, result, template arguments and parameters.
std::string plain_name(const std::string& symbol) {
  std::unique_ptr<char, decltype(&std::free)> demangled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  std::string whole = demangled ? demangled.get() : symbol;
  for (std::string_view noise : {"(anonymous namespace)::", "hunch::", "internal::"}) {
    for (size_t at = 0; (at = whole.find(noise)) != whole.npos;) whole.erase(at, noise.size());
  }
  std::string name;
  int depth = 0;
  for (char letter : whole) {
    if (letter == '(' && depth == 0) break;
    if (letter == '<') depth++;
    if (depth == 0) name += letter;
    if (letter == '>' && depth > 0) depth--;
  }
  return name.substr(name.rfind(' ') + 1);
}

}  // namespace

const void* start_of_routine(const void* address) {
  // It takes a return address, and so looks at the byte before.
  return _Unwind_FindEnclosingFunction(static_cast<char*>(const_cast<void*>(address)) + 1);
}

RoutineNames::Table RoutineNames::read_table(const std::string& path) {
  Table table;
  std::ifstream file(path, std::ios::binary);
  auto header = read_array<Elf64_Ehdr>(file, 0, 1);
  if (header.empty()) return table;
  auto sections = read_array<Elf64_Shdr>(file, header[0].e_shoff, header[0].e_shnum);
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type != SHT_SYMTAB && section.sh_type != SHT_DYNSYM) continue;
    const Elf64_Shdr& strings = sections.at(section.sh_link);
    auto names = read_array<char>(file, strings.sh_offset, strings.sh_size);
    size_t count = section.sh_size / sizeof(Elf64_Sym);
    for (const Elf64_Sym& symbol : read_array<Elf64_Sym>(file, section.sh_offset, count)) {
      if (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_name >= names.size()) continue;
      if (symbol.st_size != 0) table[symbol.st_value] = {symbol.st_size, &names[symbol.st_name]};
    }
  }
  return table;
}

std::string RoutineNames::name_of(const void* address) {
  Dl_info info = {};
  link_map* object = nullptr;
  if (dladdr1(address, &info, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP) == 0) return {};
  std::string path = *object->l_name != '\0' ? object->l_name : "/proc/self/exe";
  auto [table, is_new] = tables_.try_emplace(path);
  if (is_new) table->second = read_table(path);

  uint64_t offset = reinterpret_cast<uintptr_t>(address) - object->l_addr;
  auto after = table->second.upper_bound(offset);
  if (after != table->second.begin()) {
    const auto& [start, symbol] = *std::prev(after);
    if (offset - start < symbol.size) return plain_name(symbol.name);
  }
  return std::filesystem::path(info.dli_fname).filename();
}

}  // namespace hunch::internal::inspect
