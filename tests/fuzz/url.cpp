// Checks that each URL that parses, alone or against a base, is written in a form that parses to
// the same, and that its query survives being taken apart and put together.
#include <string>

#include "fuzzing.h"
#include "hunch/hunch.hpp"
#include "hunch/web.hpp"

namespace hunch::fuzz {
namespace {

constexpr std::string_view parse_and_check = R"js(
  function expect(found, expected, text) {
    if (found !== expected) throw new Error(`${text} gives ${found}, not ${expected}`);
  }

  (text) => {
    for (const base of [undefined, "https://user@example.org:8080/a/b?q#f", "scheme://host/a/"]) {
      const url = URL.parse(text, base);
      expect(URL.canParse(text, base), url !== null, text);
      if (url === null) continue;
      const again = new URL(url.href);
      for (const part of ["href", "origin", "username", "host", "pathname", "search", "hash"]) {
        expect(again[part], url[part], text);
      }
      const pairs = JSON.stringify([...url.searchParams]);
      expect(JSON.stringify([...new URLSearchParams(`${url.searchParams}`)]), pairs, text);
    }
  }
)js";

}  // namespace

void check_input(std::string_view input) {
  static Runtime runtime;
  static Value check = [] {
    Context js(runtime);
    install_web_globals(js);
    return js.eval(parse_and_check);
  }();
  check(std::string(input));
}

}  // namespace hunch::fuzz
