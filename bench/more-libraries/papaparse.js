// Papa Parse: write orders as CSV, read them back with headers and types, and total them.
/* global Papa */
const { float, int, pick, list } = makeRandom(12);
const CITIES = ["Oslo", "São Paulo", "Kraków", 'The "Hub"', "Lyon, Nord", "東京", "Line\nBreak"];
const order = (id) => ({
  id,
  city: pick(CITIES),
  quantity: int(1, 40),
  price: Math.round(float() * 1e4) / 100,
  paid: float() < 0.8,
  note: float() < 0.3 ? `call ${int(100, 999)}` : null,
});

let hash;
const totals = new Map();
for (let batch = 0; batch < 60; batch++) {
  const text = Papa.unparse(list(2500, order));
  for (const row of Papa.parse(text, { header: true, dynamicTyping: true }).data) {
    if (row.paid) totals.set(row.city, (totals.get(row.city) ?? 0) + row.quantity * row.price);
  }
  hash = fnv1a(text, hash);
}
console.log(`papaparse cities=${totals.size} hash=${fnv1a(JSON.stringify([...totals]), hash)}`);
