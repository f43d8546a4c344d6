// The steps of the random host that take values across and back.
#include <gtest/gtest.h>

#include <numeric>

#include "host.h"

template <>
struct hunch::Converter<hunch::random_host::Side> : EnumByName<random_host::Side> {
  static constexpr Name names[] = {{random_host::Side::Left, "left"},
                                   {random_host::Side::Right, "right"}};
};

namespace hunch::random_host {

void Host::convert(Tenant& tenant) {
  using Table = std::map<std::string, std::vector<std::variant<int, std::string>>>;
  Table table;
  for (int i = pick(20); i > 0; i--) {
    auto& row = table[std::to_string(pick(5)) + "é"];
    row.emplace_back(pick(100));
    row.emplace_back(std::string(pick(100), 'x'));
  }
  EXPECT_EQ(call(tenant, "keep", table).as<Table>(), table);

  using Days = std::chrono::sys_days;
  using Mixture = std::tuple<std::set<int>, std::map<int, Side>, std::array<double, 2>, Days>;
  Mixture mixture = {{pick(9), pick(9)},
                     {{pick(9), Side::Left}, {pick(9), Side::Right}},
                     {pick(9) / 2.0, -1},
                     Days(std::chrono::days(pick(30'000)))};
  EXPECT_EQ(call(tenant, "keep", mixture).as<Mixture>(), mixture);
}

void Host::use_values(Tenant& tenant) {
  const Context& js = tenant.context;
  int number = pick(1000);
  auto wide = static_cast<int64_t>(random_());
  // A name that nothing else has, so that collections take its atom.
  std::string name = "key" + std::to_string(pick(100));
  Value symbol = js.make_symbol(name);
  Value record = js.parse_json("{\"" + name + "\":[0]}");
  Weak weak(record);
  record.set(symbol, js.make_bigint(wide));
  call(tenant, "churn", pick(400));
  record.get(js.make_key(name)).set(0, js.make(std::to_string(number)));
  collect();
  EXPECT_EQ(weak.lock().value().get(symbol).as<int64_t>(), wide);
  EXPECT_EQ(record.get(name).to_json(), "[\"" + std::to_string(number) + "\"]");

  Value tagged = js.get("Tagged").construct(++last_id_, number);
  EXPECT_TRUE(tagged.is_instance_of(js.get("Entity")));
  EXPECT_EQ(tagged.get("tag").as<int>(), number);
  EXPECT_EQ(js.try_eval("eval('0')").error().type(), "EvalError");
}

void Host::use_ledger(Tenant& tenant) {
  int sum = pick(1000);
  Value ledger = apply(tenant, R"((bytes, sum) => {
    const ledger = new Ledger(bytes);
    ledger.rent = BigInt(sum);
    ledger.twice = 2 * ledger.rent;
    return ledger })",
                       pick(1 << 20), sum);
  if (pick(2) == 0) collect();
  EXPECT_EQ(apply(tenant, "ledger => [...ledger].join()", ledger).to_string(),
            "rent," + std::to_string(sum) + ",twice," + std::to_string(2 * sum));
}

void Host::call_overloads(Tenant& tenant) {
  Value box = tenant.context.make(std::vector{pick(1000)});
  Value choose = tenant.context.make(Overloads(
      [box](int) { return box.get(0); }, [](double) { return -1; }, [](Side side) { return side; },
      [](const Entity& entity, std::optional<int> more) { return entity.id + more.value_or(0); }));
  if (pick(2) == 0) collect();
  std::shared_ptr entity = any_entity();
  Value results = apply(any_of(tenants_), "f => [f(1), f(0.5), f('right')]", choose);
  EXPECT_EQ(results.to_string(), box.to_string() + ",-1,right");
  EXPECT_EQ(apply(tenant, "(f, entity) => f(entity)", choose, entity).as<int>(), entity->id);
}

void Host::take_span(Tenant& tenant) {
  std::vector<int> numbers(pick(5000), pick(1000));
  int sum = std::reduce(numbers.begin(), numbers.end());
  auto add_up = [&] {
    auto items = tenant.context.make_typed_array(numbers).as<std::span<const int>>();
    collect();
    return std::reduce(items.begin(), items.end());
  };
  EXPECT_EQ(pick(2) == 0 ? add_up() : call(tenant, "nested", add_up).as<int>(), sum);
}

void Host::run_image(Tenant& tenant) {
  int number = pick(4);
  std::string source =
      "(() => { const add = a => b => a + b; return add(1)(" + std::to_string(number) + ") })()";
  std::vector<uint8_t> image = Script(any_of(tenants_).context, source)
                                   .save(pick(2) == 0 ? Saved::Everything : Saved::WhatRan);
  bool is_whole = pick(4) != 0;
  if (!is_whole) any_of(image)++;
  Script script(tenant.context, source, "<script>", image);
  EXPECT_EQ(script.was_loaded(), is_whole);
  if (pick(2) == 0) collect();
  call(tenant, "keep", 0);
  EXPECT_EQ(script.run(tenant.context).as<int>(), 1 + number);
}

}  // namespace hunch::random_host
