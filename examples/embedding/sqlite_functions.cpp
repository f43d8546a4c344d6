// SQL functions that are written in JavaScript. No exception may pass through SQLite's frames.
#include <sqlite3.h>

#include <hunch/hunch.hpp>
#include <iostream>
#include <variant>
#include <vector>

using Cell = std::variant<std::monostate, int64_t, double, std::string>;

hunch::Value to_script(const hunch::Context& js, sqlite3_value* value) {
  if (sqlite3_value_type(value) == SQLITE_INTEGER)
    return js.make_bigint(sqlite3_value_int64(value));
  if (sqlite3_value_type(value) == SQLITE_FLOAT) return js.make(sqlite3_value_double(value));
  return js.make(reinterpret_cast<const char*>(sqlite3_value_text(value)));
}

void give(sqlite3_context* call, const Cell& cell) {
  if (const auto* integer = std::get_if<int64_t>(&cell)) sqlite3_result_int64(call, *integer);
  if (const auto* real = std::get_if<double>(&cell)) sqlite3_result_double(call, *real);
  if (const auto* text = std::get_if<std::string>(&cell)) {
    sqlite3_result_text64(call, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  }
}

void call_script(sqlite3_context* call, int count, sqlite3_value** values) {
  const auto& function = *static_cast<hunch::Value*>(sqlite3_user_data(call));
  hunch::Result<Cell> result = hunch::attempt([&] {
    std::vector<hunch::Value> arguments;
    for (int i = 0; i < count; i++) arguments.push_back(to_script(function.context(), values[i]));
    return function.call({}, arguments).as<Cell>();
  });
  if (!result) return sqlite3_result_error(call, result.error().what(), -1);
  give(call, *result);
}

int print_row(void*, int count, char** cells, char**) {
  for (int i = 0; i < count; i++) std::cout << (cells[i] ? cells[i] : "NULL") << '\n';
  return 0;
}

int main() {
  sqlite3* database = nullptr;
  if (sqlite3_open(":memory:", &database) != SQLITE_OK) return 1;
  hunch::Runtime runtime;
  hunch::Context js(runtime);
  js.set("define", [=](const std::string& name, const hunch::Value& function) {
    sqlite3_create_function_v2(database, name.c_str(), -1, SQLITE_UTF8, new hunch::Value(function),
                               call_script, nullptr, nullptr,
                               [](void* held) { delete static_cast<hunch::Value*>(held); });
  });
  js.eval("define('next', id => id + 1n); define('shout', text => text.toUpperCase())");

  for (const char* query : {"select next(9007199254740992), shout('é')", "select next(0.5)"}) {
    if (sqlite3_exec(database, query, print_row, nullptr, nullptr) != SQLITE_OK) {
      std::cout << sqlite3_errmsg(database) << '\n';
    }
  }
  sqlite3_close(database);
}
