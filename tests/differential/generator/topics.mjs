// Every topic. Their declarations are written in this order.
import arithmetic from "./topics/arithmetic.mjs";
import arrays from "./topics/arrays.mjs";
import asynchrony from "./topics/asynchrony.mjs";
import bigIntegers from "./topics/big-integers.mjs";
import bindings from "./topics/bindings.mjs";
import calls from "./topics/calls.mjs";
import classes from "./topics/classes.mjs";
import collections from "./topics/collections.mjs";
import constructors from "./topics/constructors.mjs";
import control from "./topics/control.mjs";
import exceptions from "./topics/exceptions.mjs";
import fields from "./topics/fields.mjs";
import iteration from "./topics/iteration.mjs";
import modules from "./topics/modules.mjs";
import objects from "./topics/objects.mjs";
import protocols from "./topics/protocols.mjs";
import strings from "./topics/strings.mjs";
import transcendentals from "./topics/transcendentals.mjs";
import tuning from "./topics/tuning.mjs";
import typedArrays from "./topics/typed-arrays.mjs";
import values from "./topics/values.mjs";
import variables from "./topics/variables.mjs";

export const TOPICS = [
  values,
  arithmetic,
  control,
  variables,
  calls,
  objects,
  classes,
  constructors,
  arrays,
  typedArrays,
  strings,
  collections,
  iteration,
  asynchrony,
  exceptions,
  fields,
  bigIntegers,
  transcendentals,
  modules,
  protocols,
  bindings,
  tuning,
];
