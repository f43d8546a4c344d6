// The steps of the random host.
#include "host.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace hunch::random_host {
namespace {

constexpr const char* tenant_source = R"(
  var jobsDone = 0, shelf = [], notes = new WeakMap;
  const keep = value => { shelf.push(value); return value };
  const queue = () => Promise.resolve().then(() => { jobsDone++ });
  class Tagged extends Entity {
    #tag;
    constructor(id, tag) { super(id); this.#tag = tag }
    get tag() { return this.#tag }
  }
  class Heavy extends Entity {
    constructor(id) { super(id, true) }
    weight() { return 2 * super.weight() }
  }
  const heavy = id => new Heavy(id);
  function create(id, tag, way) {
    if (way === 0) return new Tagged(id, tag);
    const entity = new Entity(id);
    if (way === 1) entity.tag = tag;
    if (way === 2) notes.set(entity, tag);
    if (way === 3) entity.position.tag = tag;
    return entity;
  }
  const tagOf = entity => entity.tag ?? notes.get(entity) ?? entity.position.tag ?? 0;
  function adopt(id, children, tenant, isKept) {
    const parent = new Entity(id), { position } = parent;
    parent.children = children;
    if (children.some((child, i) => parent[i] !== child)) throw new Error("another child");
    parent.listen(() => parent.position === position ? position.x : -1, tenant);
    return isKept ? keep(parent) : parent;
  }
  function borrow(entity, times) {
    let sum = 0;
    for (let i = 0; i < times; i++) sum += entity.position.x;
    globalThis.borrowed = [entity, entity.position];
    return sum;
  }
  const canUseBorrowed = () =>
    borrowed.some(item => { try { return item.id ?? item.x } catch { return false } });
  const positionOf = entity => keep(entity.position);
  const sweep = () => {
    for (const item of shelf) try { typeof item === "function" ? item() : item?.position } catch {}
    shelf.length >>= 1;
  };
  const churn = count => { for (let i = 0; i < count; i++) globalThis.litter = new Array(64).fill(i) };
  const fail = () => { queue(); Promise.reject(0); throw new Error("failed") };
  const spin = () => { queue(); for (interrupt();;); };
  const hoard = size => { queue(); for (const all = []; ; ) all.push(new Entity(0), Array(size).fill(0)) };
  const endless = () => { queue(); for (;;); };
  const subscribe = wrap => { const self = wrap(() => typeof self); return self };
  const start = () => { queue() };
  const quit = () => { queue(); try { close() } finally { for (;;); } };
)";

// One description serves the contexts of all the runtimes.
const ClassTemplate<Position> position_class("Position", [](const auto& members) {
  members.property("x", &Position::x);
});
const ClassTemplate<Waypoint, Position> waypoint_class("Waypoint", [](const auto& members) {
  members.property("order", &Waypoint::order);
});
const ClassTemplate<Ledger> ledger_class("Ledger", [](const auto& members) {
  members
      .factory([](size_t bytes, const Call& call) {
        return std::make_unique<Ledger>(call.context(), bytes);
      })
      .named([](const Ledger& ledger, const std::string& key) { return ledger.entries.at(key); },
             [](Ledger& ledger, const std::string& key, int64_t sum) { ledger.entries[key] = sum; })
      .iterable([](const Ledger& ledger) { return ledger.entries; });
});

}  // namespace

ModuleSource Services::load(const std::string& name, ModuleType) {
  return {.later = requests.insert_or_assign(name, Deferred(*context)).first->second.promise()};
}

// It calls nothing, since that would run the tenant's jobs.
Farewell::~Farewell() {
  if (copies.use_count() != 1 || !open_tenants.contains(tenant)) return;
  Result<bool> is_function = attempt([this] { return function.is_function(); });
  EXPECT_TRUE(is_function && *is_function);
}

bool Host::is_closed(int tenant) const { return std::ranges::count(closed_, tenant) != 0; }

std::shared_ptr<Entity> Host::any_entity() {
  if (entities_.empty() || pick(8) == 0) entities_.push_back(std::make_shared<Entity>(++last_id_));
  return any_of(entities_);
}

void Host::collect() {
  if (pick(2) == 0) return runtime_.collect_garbage();
  runtime_.collect_for(std::chrono::microseconds(pick(100)));
}

void Host::bind(const Context& context) {
  position_class.define_in(context);
  waypoint_class.define_in(context);
  ledger_class.define_in(context);
  Class<Entity>(context, "Entity")
      .constructor<int>()
      .factory([](int id, bool) { return std::make_shared<ScriptedEntity>(id); })
      .method("weight", &Entity::weight)
      .indexed([](const Entity& entity, size_t index) { return entity.children.at(index); })
      .property("id", &Entity::id)
      .property("position", &Entity::position)
      .property("children", &Entity::children)
      .method("listen",
              [](Entity& entity, std::function<int()> report, int tenant) {
                entity.report = std::move(report);
                entity.reporter = tenant;
              })
      .trace([](const Entity& entity, Tracer& tracer) {
        tracer.visit(entity.report);
        tracer.visit(entity.children);
      });
  context.set("interrupt", [this] { runtime_.interrupt(); });
  context.set("close", [context] { context.close(); });
  context.set("nested", [this](const Value& function) {
    if (pick(2) == 0) collect();
    return function();
  });
}

void Host::make_context() {
  Context context(runtime_);
  bind(context);
  if (pick(2) == 0) context.on_unhandled_rejection([context](const Error&) { context.global(); });
  context.forbid_eval();
  context.set_data(std::make_shared<Deferred>(context));
  auto services = std::make_shared<Services>();
  services->context = std::make_unique<Context>(context);
  context.set_module_loader(services);
  context.eval(tenant_source, "tenant.js");
  globals.emplace_back(context.global());
  tenants_.push_back({++last_id_, context, services.get()});
  Farewell::open_tenants.insert(last_id_);
}

void Host::drop_context() {
  auto tenant = tenants_.begin() + pick(static_cast<int>(tenants_.size()));
  Farewell::open_tenants.erase(tenant->id);
  tenants_.erase(tenant);
}

void Host::close_context(Tenant& tenant) {
  Farewell::open_tenants.erase(tenant.id);
  Value quit = tenant.context.get("quit");
  Tenant& caller = any_of(tenants_);
  auto expect_stop = [quit] {
    EXPECT_EQ(quit.try_call({}, {}).error().message(), "The script's context was closed");
  };
  if (pick(2) == 0) {
    tenant.context.close();
  } else if (caller.id == tenant.id) {
    expect_stop();
  } else {
    call(caller, "nested", expect_stop);
    // The jobs of a call belong to the context that it began in, but those of a closed one are
    // skipped.
    check_jobs(caller);
  }
  EXPECT_FALSE(tenant.context.try_eval("0"));
  closed_.push_back(tenant.id);
  std::erase_if(tenants_, [this](const Tenant& other) { return is_closed(other.id); });
}

void Host::stop_script(Tenant& tenant) {
  bool hoards = pick(8) == 0;
  // The last collection before a stop for memory keeps nothing for destructors.
  std::set open_tenants = Farewell::open_tenants;
  if (hoards) Farewell::open_tenants.clear();
  // Small pieces leave the least room.
  Value size = Value::number(1000 + pick(100'000));
  Error error = tenant.context.get(hoards ? "hoard" : "spin").try_call({}, {&size, 1}).error();
  Farewell::open_tenants = open_tenants;
  EXPECT_EQ(error.kind(), hoards ? Error::Kind::MemoryLimit : Error::Kind::Interrupted);
  EXPECT_EQ(error.position().file, "tenant.js");
  if (hoards) {
    EXPECT_LT(runtime_.memory_used(), memory_limit / 2);
  }
  tenant.jobs_waiting = 0;
}

void Host::fail_with_jobs(Tenant& tenant) {
  EXPECT_EQ(tenant.context.get("fail").try_call({}, {}).error().message(), "failed");
  tenant.jobs_waiting++;
}

void Host::check_jobs(Tenant& tenant) {
  EXPECT_EQ(tenant.context.get("jobsDone").as<int>(), tenant.jobs_done);
}

void Host::subclass(Tenant& tenant) {
  int id = ++last_id_;
  tenant.tags[id] = 1 + pick(1000);
  entities_.push_back(
      call(tenant, "create", id, tenant.tags[id], pick(4)).as<std::shared_ptr<Entity>>());
}

void Host::check_state(Tenant& tenant) {
  std::shared_ptr entity = any_entity();
  // A child lasts through its parent, and must come back whole too.
  while (!entity->children.empty() && pick(2) == 0) entity = any_of(entity->children);
  auto tag = tenant.tags.find(entity->id);
  EXPECT_EQ(call(tenant, "tagOf", entity).as<int>(), tag != tenant.tags.end() ? tag->second : 0);
}

void Host::build_family(Tenant& tenant) {
  std::vector<std::shared_ptr<Entity>> children(pick(3));
  for (auto& child : children) child = any_entity();
  Value parent = call(tenant, "adopt", ++last_id_, children, tenant.id, pick(2) == 0);
  if (pick(2) == 0) entities_.push_back(parent.as<std::shared_ptr<Entity>>());
  // Now only scripts may hold it.
  Value fetch = tenant.context.eval("entity => () => entity.id")(parent);
  if (pick(2) == 0) kept_.push_back({fetch, last_id_, tenant.id});
}

void Host::check_reports() {
  for (std::shared_ptr entity = any_entity();; entity = any_of(entity->children)) {
    if (entity->report && is_closed(entity->reporter)) {
      EXPECT_THROW(entity->report(), Error);
    } else if (entity->report) {
      EXPECT_EQ(entity->report(), entity->id);
      for (Tenant& tenant : tenants_) {
        if (tenant.id == entity->reporter)
          tenant.jobs_done += std::exchange(tenant.jobs_waiting, 0);
      }
    }
    if (entity->children.empty()) return;
  }
}

void Host::override_weight(Tenant& tenant) {
  auto entity = call(tenant, "heavy", ++last_id_).as<std::shared_ptr<Entity>>();
  if (pick(2) == 0) collect();
  EXPECT_EQ(entity->weight(), 2 * entity->id);
  entities_.push_back(entity);
}

void Host::limit_guest(Tenant& tenant) {
  call(any_of(tenants_), "nested", [guest = tenant.context] {
    auto outcome = attempt([&] { guest.with_time_limit({}, [&] { guest.eval("for (;;);"); }); });
    EXPECT_EQ(outcome.error().kind(), Error::Kind::TimeLimit);
  });
}

void Host::lend(Tenant& tenant) {
  auto entity = std::make_unique<Entity>(1 + pick(1000));
  int times = pick(10) == 0 ? 2000 : 2;
  EXPECT_EQ(call(tenant, "borrow", std::ref(*entity), times).as<int>(), times * entity->id);
  entity.reset();
  EXPECT_FALSE(call(tenant, "canUseBorrowed").as<bool>());
}

void Host::share_member(Tenant& tenant) {
  std::shared_ptr entity = any_entity();
  positions_.push_back(call(tenant, "positionOf", entity).as<std::shared_ptr<Position>>());
  EXPECT_EQ(positions_.back().get(), &entity->position);
  EXPECT_GT(any_of(positions_)->x, 0);
}

void Host::capture(Tenant& tenant) {
  int result = pick(1000);
  const Context& context = tenant.context;
  Deferred reply(context);
  Value function = context.make([reply, boxes = std::vector{context.make(std::vector{result})}] {
    reply.resolve(boxes[0]);
    return reply.promise().promise_result().get(0);
  });
  call(any_of(tenants_), "keep", function);
  if (pick(2) == 0) kept_.push_back({function, result, tenant.id});
}

void Host::check_kept() {
  if (kept_.empty()) return;
  const Kept& kept = any_of(kept_);
  if (is_closed(kept.tenant)) {
    EXPECT_THROW(kept.function(), Error);
    return;
  }
  // Through another context, so that the jobs of its own stay as they are.
  Tenant& caller = any_of(tenants_);
  EXPECT_EQ(call(caller, "nested", kept.function).as<int>(), kept.result);
}

void Host::poll_guest(Tenant& tenant) {
  runtime_.set_poll_callback([polls = pick(3)]() mutable { return polls-- == 0; },
                             std::chrono::microseconds(1 + pick(200)));
  EXPECT_EQ(tenant.context.get("endless").try_call({}, {}).error().kind(),
            Error::Kind::Interrupted);
  runtime_.set_poll_callback({});
  tenant.jobs_waiting = 0;
}

void Host::import_later(Tenant& tenant) {
  std::string name = std::to_string(++last_id_);
  call(tenant, "keep", 0);
  Value exports = tenant.context.import_module(name);
  auto take_request = [&](const std::string& wanted) {
    if (pick(4) == 0) collect();
    return tenant.services->requests.extract(wanted).mapped();
  };
  if (pick(4) == 0) return;  // it waits for ever
  take_request(name).resolve("export { default } from 'inner" + name + "'");
  if (pick(4) == 0) {
    take_request("inner" + name).reject(Error("Error", "offline"));
    EXPECT_THROW(exports.await(), Error);
  } else {
    take_request("inner" + name).resolve("export default " + name);
    EXPECT_EQ(exports.await().get("default").to_string(), name);
  }
  EXPECT_TRUE(pick(2) == 0 || tenant.context.forget_module(name));
}

void Host::reveal_subclass(Tenant& tenant) {
  auto waypoint = std::make_shared<Waypoint>(Waypoint{{1}, pick(1000)});
  Value early = call(tenant, "keep", std::shared_ptr<Position>(waypoint));
  if (pick(2) == 0) collect();
  EXPECT_TRUE(tenant.context.make(waypoint).strictly_equals(early));
  EXPECT_EQ(early.get("order").as<int>(), waypoint->order);
  if (pick(2) == 0) positions_.push_back(waypoint);
}

// The function and what it has captured refer to each other.
void Host::subscribe(Tenant& tenant) {
  Value function = call(tenant, "subscribe", [&](const Value& callback) {
    return tenant.context.make([farewell = Farewell(callback, tenant.id)] { return 0; });
  });
  if (pick(2) == 0) call(tenant, "keep", function);
}

void Host::give_capture_away(Tenant& tenant) {
  int result = pick(1000);
  std::vector<Value> taken;
  std::vector<Value> boxes = {tenant.context.make([result] { return result; })};
  if (pick(2) == 0) collect();
  call(tenant, "nested",
       std::function<void()>([&taken, own = std::move(boxes)]() mutable { taken.swap(own); }));
  collect();
  kept_.push_back({taken.at(0), result, tenant.id});
}

// What the host starts in one context, within a call of another, does not end with that call.
void Host::start_and_stop(Tenant& tenant) {
  Tenant& caller = any_of(tenants_);
  if (caller.id == tenant.id) return;
  Value action = caller.context.make([&] {
    tenant.context.get("start")();
    caller.context.get("spin")();
  });
  EXPECT_FALSE(caller.context.get("nested").try_call({}, {&action, 1}));
  caller.jobs_waiting = 0;
  tenant.jobs_waiting++;
}

void Host::step() {
  constexpr size_t most_tenants = 6;
  if (tenants_.empty() || (tenants_.size() < most_tenants && pick(20) == 0)) return make_context();
  Tenant& tenant = any_of(tenants_);
  // clang-format off
  switch (pick(33)) {
    case 0: return pick(4) == 0 ? close_context(tenant) : check_jobs(tenant);
    case 1: return pick(4) == 0 ? drop_context() : check_jobs(tenant);
    case 2: return stop_script(tenant);
    case 3: return fail_with_jobs(tenant);
    case 4: return subclass(tenant);
    case 5: case 6: return check_state(tenant);
    case 7: return build_family(tenant);
    case 8: return check_reports();
    case 9: return lend(tenant);
    case 10: return share_member(tenant);
    case 11: return capture(tenant);
    case 12: return check_kept();
    case 13: return convert(tenant);
    case 14: return drop_one_of(entities_);
    case 15: return drop_one_of(positions_);
    case 16: return drop_one_of(kept_);
    case 17: return static_cast<void>(call(tenant, "sweep"));
    case 18: return static_cast<void>(call(tenant, "churn", pick(4000)));
    case 19: return override_weight(tenant);
    case 20: return limit_guest(tenant);
    case 21: return poll_guest(tenant);
    case 22: return import_later(tenant);
    case 23: return reveal_subclass(tenant);
    case 24: return subscribe(tenant);
    case 25: return give_capture_away(tenant);
    case 26: return start_and_stop(tenant);
    case 27: return use_values(tenant);
    case 28: return use_ledger(tenant);
    case 29: return call_overloads(tenant);
    case 30: return take_span(tenant);
    case 31: return run_image(tenant);
    default: return collect();
  }
  // clang-format on
}

}  // namespace hunch::random_host
