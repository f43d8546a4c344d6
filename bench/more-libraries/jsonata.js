// JSONata: filter, group and sort orders, with an evaluator that is async throughout.
/* global jsonata */
const { int, pick, list } = makeRandom(23);
const orders = list(400, (id) => ({
  id,
  city: pick(["Oslo", "Lima", "Pune", "Kobe"]),
  items: list(int(1, 6), () => ({ name: pick(["bolt", "nut", "gear"]), price: int(1, 90), count: int(1, 9) })),
}));
const queries = [
  "$sum(orders.items.(price * count))",
  "orders[$count(items) > 3]{city: $max(items.price)}",
  "orders^(>$sum(items.count), id)[[0..9]].{'id': id, 'names': $join(items.$uppercase(name), '+')}",
];

(async () => {
  let hash;
  for (let round = 0; round < 12; round++) {
    for (const query of queries) hash = fnv1a(JSON.stringify(await jsonata(query).evaluate({ orders })), hash);
  }
  console.log(`jsonata hash=${hash}`);
})();
