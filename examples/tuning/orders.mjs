// Reads orders whose fields are optional and come in any order, and adds them up.
export function parseOrder(line) {
  const order = {};
  for (const pair of line.split(" ")) {
    const [name, value] = pair.split("=");
    order[name] = Number(value);
  }
  return order;
}

export function total(orders) {
  let sum = 0;
  for (const order of orders) {
    sum += order.price * (order.count ?? 1) - (order.discount ?? 0) + (order.postage ?? 0);
  }
  return sum;
}

export function sampleOrders(count) {
  return Array.from({ length: count }, (_, i) => {
    const pairs = ["count=2", "discount=3", "postage=5"].filter((_, bit) => (i >> bit) & 1);
    pairs.splice(i % 3, 0, `price=${i % 90}`);
    return parseOrder(pairs.join(" "));
  });
}

if (import.meta.main) {
  const orders = sampleOrders(1000);
  let sum = 0;
  for (let day = 0; day < 10_000; day++) sum += total(orders);
  console.log(sum);
}
