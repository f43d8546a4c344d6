// A server that gives each request a context. The requests wait for their data side by side, and
// one that fails takes no other with it. Each line of standard input is the path of one.
#include <chrono>
#include <hunch/hunch.hpp>
#include <iostream>
#include <vector>

using namespace std::chrono_literals;

struct Request {
  hunch::Context js;
  hunch::Deferred row;
  hunch::Value response;
};

Request begin(hunch::Runtime& runtime, const hunch::Script& application, const std::string& path) {
  hunch::Context js(runtime);
  hunch::Deferred row(js);
  js.set("query", [row] { return row.promise(); });
  return {js, row, application.run(js)(path)};
}

void finish(const Request& request) {
  try {
    request.row.resolve("Ada");
    std::string page = request.response.await().to_string();
    std::cout << "200 " << page << '\n';
  } catch (const hunch::Error& error) {
    std::cout << "500 " << error.what() << '\n';
  }
  request.js.close();
}

int main() {
  hunch::Runtime runtime({.memory_limit = 64 << 20, .time_limit = 1s});
  hunch::Script application(hunch::Context(runtime), R"(
    async path => {
      const name = await query();
      if (path === "/broken") throw new Error("no such page");
      while (path === "/endless");
      return `Hello, ${name}`;
    })");

  std::vector<Request> requests;
  for (std::string path; std::cin >> path;) {
    requests.push_back(begin(runtime, application, path));
  }
  for (const Request& request : requests) finish(request);
}
