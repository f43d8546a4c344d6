// Bound C++ functions and classes: those of src/cli/sample_bindings.cpp.
import { alter } from "./objects.mjs";

const INTEGER = "@{@number|0 @local&255 @local}";
const NAMES = "host|HostCounter|HostGauge|Gadget|gadgets";

export default {
  name: "bindings",
  weight: 2,
  isOwn: true,
  always: { pool: ["gadgets"], prototype: ["@{HostCounter HostGauge}.prototype"] },
  some: {
    number: [
      `host.mix(${INTEGER}, ${INTEGER})`,
      `host.scale(@number, ${INTEGER})`,
      `host.choose(@{!!@condition @condition}, ${INTEGER}, @number)`,
      `host.@{widen check}(${INTEGER})`,
      `host.weigh(${INTEGER}, @number, 1, ${INTEGER}, @local, 2, 3, ${INTEGER})`,
      "host.orElse(@{@number undefined @value}, @number)",
      "host.measure(@string)",
      "host.apply(@mapper, @number)",
      "host.count(@arguments)",
      `gadgets[@local & @{0 1 7}].@{x y m(@local&7)}`,
    ],
    value: ["host.ignore(@number)", "host.identity(@value)", "host.mix(@local)"],
    condition: [
      "host.isBelow(@number, @number)",
      "gadgets[@{1 @local&3}].exceeds(@number)",
      "(@receiver instanceof @{HostCounter HostGauge})",
    ],
    receiver: ["new @{HostCounter HostGauge Gadget}(@number)", "host.identity(@receiver)"],
  },
  declarations: {
    [NAMES]: `hunchInternals.defineSamples();
class Gadget extends HostGauge { z = 3; }
var gadgets = poolOf((i) => new [HostCounter, HostGauge, Gadget][i % 3](i));`,
  },
  changes: {
    [NAMES]: [
      alter("gadgets[@{0 1 2}]", true),
      alter("@{HostCounter HostGauge Gadget}.prototype"),
      "host.@{mix scale check} = host.@{scale isBelow identity}",
    ],
  },
};
