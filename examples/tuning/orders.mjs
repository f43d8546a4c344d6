// Adds up a year's orders by the city of each one's customer.
export function salesByCity({ orders, customers }) {
  const customerOf = (id) => customers.find((customer) => customer.id === id);
  const sales = new Map();
  for (const order of orders) {
    const { city } = customerOf(order.customer);
    sales.set(city, (sales.get(city) ?? 0) + order.cents);
  }
  return sales;
}

export function sampleShop(orderCount, customerCount) {
  const cities = ["Accra", "Lima", "Oslo", "Pune"];
  const customers = Array.from({ length: customerCount }, (_, i) => ({
    id: `customer-${i}`,
    city: cities[i % cities.length],
  }));
  const orders = Array.from({ length: orderCount }, (_, i) => ({
    customer: `customer-${(i * 7919) % customerCount}`,
    cents: 500 + (i % 9000),
  }));
  return { orders, customers };
}

if (import.meta.main) console.log(salesByCity(sampleShop(20_000, 4000)).get("Oslo"));
