// Finds and names the C++ function that an address lies in.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace hunch::internal::inspect {

// By the tables for unwinding, which even a stripped program has. Null for generated code.
const void* start_of_routine(const void* address);

// Reads the symbol tables of the program and its libraries, each when it is first needed.
class RoutineNames {
 public:
  // Such as "String::flatten". Without symbols, it is the name of the file.
  std::string name_of(const void* address);

 private:
  struct Symbol {
    uint64_t size;
    std::string name;
  };
  using Table = std::map<uint64_t, Symbol>;  // by address in the file

  static Table read_table(const std::string& path);

  std::map<std::string, Table> tables_;
};

}  // namespace hunch::internal::inspect
