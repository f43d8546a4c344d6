// Measures `total` alone. Run it with `hunch bench`.
import { bench } from "hunch:bench";
import { sampleOrders, total } from "./orders.mjs";

bench("total", total, { setup: () => sampleOrders(1000) });
