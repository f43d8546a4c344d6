// requests BUNDLE MODE: prints the median CPU milliseconds of a request, and a digest of the pages.
// MODE is fresh (a context for each request), fresh-nojit (the same, interpreted) or reused.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <hunch/hunch.hpp>
#include <sstream>
#include <vector>

constexpr int requests = 300;

double cpu_milliseconds() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void serve(const std::string& source, std::string_view mode) {
  hunch::Runtime runtime({.jit = mode == "fresh-nojit" ? hunch::Jit::Off : hunch::Jit::On});
  hunch::Context home(runtime);
  hunch::Script bundle(home, source, "bundle.js");
  bool is_reused = mode == "reused";
  if (is_reused) bundle.run(home);

  auto respond = [&](int i) {
    hunch::Context js = is_reused ? home : hunch::Context(runtime);
    if (!is_reused) bundle.run(js);
    return js.get("render")(i).as<std::string>();
  };

  std::vector<double> times;
  uint32_t digest = 0x811c9dc5;  // FNV-1a, over UTF-8
  for (int i = 0; i < requests; i++) {
    double start = cpu_milliseconds();
    std::string page = respond(i);
    times.push_back(cpu_milliseconds() - start);
    for (unsigned char byte : page) digest = (digest ^ byte) * 0x01000193;
  }
  std::ranges::sort(times);
  std::printf("%.3f %08x\n", times[requests / 2], digest);
}

int main(int count, char** arguments) {
  std::string_view mode = count == 3 ? arguments[2] : "";
  if (mode != "fresh" && mode != "fresh-nojit" && mode != "reused") {
    std::fputs("usage: requests BUNDLE fresh|fresh-nojit|reused\n", stderr);
    return 2;
  }
  std::ostringstream source;
  if (!(source << std::ifstream(arguments[1]).rdbuf())) {
    std::fprintf(stderr, "cannot read %s\n", arguments[1]);
    return 2;
  }
  try {
    serve(source.str(), mode);
  } catch (const hunch::Error& error) {
    std::fputs(error.report().c_str(), stderr);
    return 1;
  }
}
