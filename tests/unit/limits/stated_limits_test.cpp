// Each limit in docs/limits.md gives its error, and what is merely large still works.
#include <gtest/gtest.h>

#include "outcome.h"

namespace hunch {
namespace {

constexpr std::string_view helpers = R"(
  function chain(count, first, wrap) {
    while (count--) first = wrap(first);
    return first;
  }
  const names = (count) => Array.from({length: count}, (_, i) => 'a' + i).join();
  const nest = (count) => chain(count, 0, (item) => [item]);
  const proxies = (target) => chain(2e4, target, (inner) => new Proxy(inner, {}));
  const marks = (count) => 'a' + '\u0301'.repeat(count);
  function rope(doublings) {
    return chain(doublings, 'x', (text) => text + text);
  }
)";

constexpr std::string_view overflow = "RangeError: Maximum call stack size exceeded";
constexpr std::string_view too_deep = "RangeError: Code is nested too deeply";
constexpr std::string_view too_big = "RangeError: Maximum BigInt size exceeded";
constexpr std::string_view too_long = "RangeError: Invalid string length";

struct Row {
  std::string_view script;
  std::string_view part_of_outcome;
};

constexpr Row rows[] = {
    {"(function f() { f() })()", overflow},
    {"(function f(n) { return n && 1 + f(n - 1) })(5000)", "5000"},
    {"eval('('.repeat(1e5))", too_deep},
    {"eval('{'.repeat(1e5))", too_deep},
    {"eval('a =>'.repeat(1e5))", too_deep},
    {"Function('with (0) '.repeat(256) + 'a')", too_deep},
    {"var again = 'eval(again)'; eval(again)", too_deep},
    {"eval('Object' + '.constructor'.repeat(3e4))", overflow},
    {"eval('('.repeat(100) + 77 + ')'.repeat(100))", "77"},
    {"eval('var one = 1; 0' + '+one'.repeat(2e4))", "20000"},
    {"Function(names(33e3), '')()", "RangeError: The function is too large"},

    {"'x'.repeat(2 ** 29 - 23)", too_long},
    {"rope(29)", too_long},
    {"rope(28).length", "268435456"},
    {"marks(4097).normalize()", "RangeError: More than 4096 combining marks"},
    {"marks(4097).localeCompare('a')", "RangeError: More than 4096 combining marks"},
    {"marks(4096).normalize().length", "4096"},
    {"new Array(2 ** 32)", "RangeError: Invalid array length"},
    {"new Array(2 ** 32 - 1).length", "4294967295"},
    {"new ArrayBuffer(2 ** 31)", "RangeError: Array buffer allocation failed"},
    {"new ArrayBuffer(0, {maxByteLength: 2 ** 40 + 1})", "RangeError: Array buffer allocation"},
    {"1n << 2n ** 24n", too_big},
    {"(10n ** 400000n).toLocaleString()", "RangeError: Cannot format more than 400000 digits"},
    {"3n ** 2n ** 40n", too_big},
    {"BigInt('9'.repeat(6e6))", too_big},
    {"(1n << 2n ** 24n - 1n) > 0", "true"},

    {"Math.max(...new Uint8Array(250001))", overflow},
    {"Math.max.apply(0, {length: 250001})", "RangeError: Too many arguments"},
    {"Math.max.apply(0, new Array(250000).fill(77))", "77"},

    {"RegExp('()'.repeat(65536))", "Too many captures"},
    {"RegExp('(?:'.repeat(1e5))", "Regular expression nested too deeply"},
    {"RegExp('\\\\p{L}'.repeat(1e4), 'u')", "Regular expression too large"},

    {"JSON.parse('['.repeat(1e5))", overflow},
    {"JSON.stringify(nest(2e4))", overflow},
    {"JSON.stringify(nest(100)).length", "201"},
    {"{ const a = []; a[0] = chain(50, a, (x) => [x]); JSON.stringify(nest(50).concat([chain(50, "
     "a, (x) => [x])])) }",
     "circular"},
    {"nest(2e4).flat(Infinity)", overflow},
    {"nest(2e4).join()", overflow},

    {"chain(2e4, {x: 77}, Object.create).x", "77"},
    {"chain(2e4, () => 77, (f) => f.bind())()", "77"},
    {"proxies({}).x", overflow},
    {"proxies(Object)()", overflow},
    {"new (proxies(Object))", overflow},
};

TEST(StatedLimits, EachGivesItsError) {
  Runtime runtime(
      {.memory_limit = 1 << 30, .time_limit = std::chrono::minutes(2), .stack_size = 512 << 10});
  Context js(runtime);
  js.eval(helpers);
  for (const Row& row : rows) {
    std::string outcome = outcome_of(js, row.script);
    EXPECT_NE(outcome.find(row.part_of_outcome), std::string::npos) << row.script << "\n"
                                                                    << outcome;
  }
}

}  // namespace
}  // namespace hunch
