import { order } from "./fixtures/order.mjs";
import "./fixtures/after-slow.mjs";
import "./fixtures/quick.mjs";

assertEqual(order, ["slow starts", "quick", "slow ends", "after slow"]);
