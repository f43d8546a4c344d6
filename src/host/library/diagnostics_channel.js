// node:diagnostics_channel. Hunch itself publishes nothing.
"use strict";

const { checkFunction, wrongType } = require("internal/checks");

const channels = new Map(); // weak references, by name
const active = new Set(); // these must outlive the program's references to them
const collected = new FinalizationRegistry((name) => {
  if (channels.get(name)?.deref() === undefined) channels.delete(name);
});

// What a subscriber throws is an uncaught exception, and does not reach the publisher.
function throwLater(error) {
  native.addTick(() => {
    throw error;
  });
}

class Channel {
  #subscribers = []; // replaced, never changed
  #stores = new Map();

  constructor(name) {
    this.name = name;
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#stores.size > 0;
  }

  #update() {
    if (this.hasSubscribers) active.add(this);
    else active.delete(this);
    return true;
  }

  subscribe(subscriber) {
    this.#subscribers = [...this.#subscribers, checkFunction("subscription", subscriber)];
    this.#update();
  }

  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0 && this.#update();
  }

  bindStore(storage, transform = (message) => message) {
    this.#stores.set(storage, transform);
    this.#update();
  }

  unbindStore(storage) {
    return this.#stores.delete(storage) && this.#update();
  }

  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  runStores(message, callback, receiver, ...values) {
    let run = () => {
      this.publish(message);
      return Reflect.apply(callback, receiver, values);
    };
    for (const [storage, transform] of this.#stores) {
      try {
        run = storage.run.bind(storage, transform(message), run);
      } catch (error) {
        throwLater(error);
      }
    }
    return run();
  }
}

function channel(name) {
  if (typeof name !== "string" && typeof name !== "symbol") {
    throw wrongType("channel", "of type string or symbol", name);
  }
  let found = channels.get(name)?.deref();
  if (found === undefined) {
    channels.set(name, new WeakRef((found = new Channel(name))));
    collected.register(found, name);
  }
  return found;
}

const stages = ["start", "end", "asyncStart", "asyncEnd", "error"];

class TracingChannel {
  constructor(given) {
    for (const stage of stages) {
      this[stage] =
        typeof given === "string" ? channel(`tracing:${given}:${stage}`) : given?.[stage];
      if (!(this[stage] instanceof Channel))
        throw wrongType("nameOrChannels", "a string or an object of channels", given);
    }
  }

  get hasSubscribers() {
    return stages.some((stage) => this[stage].hasSubscribers);
  }

  subscribe(subscribers) {
    for (const stage of stages) if (subscribers[stage]) this[stage].subscribe(subscribers[stage]);
  }

  unsubscribe(subscribers) {
    const given = stages.filter((stage) => subscribers[stage]);
    return given.map((stage) => this[stage].unsubscribe(subscribers[stage])).every(Boolean);
  }

  #fail(context, error) {
    context.error = error;
    this.error.publish(context);
  }

  #trace(context, work) {
    return this.start.runStores(context, () => {
      try {
        return work();
      } catch (error) {
        this.#fail(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  traceSync(callback, context = Object.create(null), receiver = undefined, ...values) {
    const call = () => Reflect.apply(callback, receiver, values);
    return this.hasSubscribers ? this.#trace(context, () => (context.result = call())) : call();
  }

  tracePromise(callback, context = Object.create(null), receiver = undefined, ...values) {
    const call = () => Reflect.apply(callback, receiver, values);
    if (!this.hasSubscribers) return call();
    const follow = async (promise) => {
      try {
        return (context.result = await promise);
      } catch (error) {
        this.#fail(context, error);
        throw error;
      } finally {
        this.asyncStart.publish(context);
        this.asyncEnd.publish(context);
      }
    };
    return this.#trace(context, () => follow(call()));
  }

  traceCallback(
    traced,
    position = -1,
    context = Object.create(null),
    receiver = undefined,
    ...values
  ) {
    if (!this.hasSubscribers) return Reflect.apply(traced, receiver, values);
    const callback = checkFunction("callback", values.at(position));
    const tracer = this;
    function wrapper(...results) {
      if (results[0]) tracer.#fail(context, results[0]);
      else context.result = results[1];
      return tracer.asyncStart.runStores(context, () => {
        try {
          return Reflect.apply(callback, this, results);
        } finally {
          tracer.asyncEnd.publish(context);
        }
      });
    }
    return this.#trace(context, () =>
      Reflect.apply(traced, receiver, values.with(position, wrapper)),
    );
  }
}

module.exports = {
  Channel,
  channel,
  tracingChannel: (nameOrChannels) => new TracingChannel(nameOrChannels),
  hasSubscribers: (name) => channels.get(name)?.deref()?.hasSubscribers ?? false,
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
};
