// Checks that a language tag is refused with a RangeError or else has a canonical form, which is
// its own, and that the services of Intl take it.
#include <string>

#include "fuzzing.h"
#include "hunch/hunch.hpp"

namespace hunch::fuzz {
namespace {

constexpr std::string_view parse_and_check = R"js(
  function canonical(tag) {
    try {
      return Intl.getCanonicalLocales(tag)[0];
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }

  (text) => {
    const tag = canonical(text);
    if (tag === undefined) return;
    const locale = new Intl.Locale(text);
    for (const again of [canonical(tag), `${locale}`]) {
      if (again !== tag) throw new Error(`${text} is ${tag}, and then ${again}`);
    }
    locale.maximize().minimize();
    new Intl.Collator(tag).compare("ä", "z");
    new Intl.NumberFormat(tag).format(1234.5);
    new Intl.DateTimeFormat(tag).format(0);
  }
)js";

}  // namespace

void check_input(std::string_view input) {
  static Runtime runtime;
  static Value check = Context(runtime).eval(parse_and_check);
  check(std::string(input));
}

}  // namespace hunch::fuzz
