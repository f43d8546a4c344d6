// Measures `salesByCity` alone. Run it with `hunch bench`.
import { bench } from "hunch:bench";
import { salesByCity, sampleShop } from "./orders.mjs";

bench("sales", salesByCity, { setup: () => sampleShop(20_000, 4000) });
