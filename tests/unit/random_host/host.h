// A host that uses the public interface at random, and knows what each use must give.
#pragma once

#include <map>
#include <random>
#include <set>
#include <vector>

#include "hunch/hunch.hpp"

namespace hunch::random_host {

inline constexpr size_t memory_limit = 16 << 20;

struct Position {
  int x = 0;
};

struct Entity {
  explicit Entity(int own_id) : id(own_id), position{own_id} { alive++; }
  Entity(const Entity&) = delete;
  virtual ~Entity() { alive--; }
  virtual int weight() const { return id; }

  static inline int alive = 0;
  const int id;
  Position position;
  std::vector<std::shared_ptr<Entity>> children;  // each is older, so they form no cycle
  std::function<int()> report;                    // gives the id, by way of the wrapper
  int reporter = 0;                               // the tenant whose function that is
};

struct ScriptedEntity : Entity, Overridable {
  using Entity::Entity;
  int weight() const override {
    std::optional<Value> method = find_override("weight");
    return method ? (*method)().as<int>() : Entity::weight();
  }
};

// Scripts know one as a `Position` at first.
struct Waypoint : Position {
  int order = 0;
};

enum class Side { Left, Right };

// Its keys are computed, and it counts against the memory limit.
struct Ledger {
  Ledger(const Context& context, size_t bytes) : charge(context, bytes) {}

  Charge charge;
  std::map<std::string, int64_t> entries;
};

// The data of a context, and its module loader.
struct Services : ModuleLoader {
  ModuleSource load(const std::string& name, ModuleType) override;
  void trace(Tracer& tracer) const {
    tracer.visit(context);
    tracer.visit(requests);
  }

  std::unique_ptr<Context> context;
  std::map<std::string, Deferred> requests;
};

// Calls a script's function when the last of its copies goes.
struct Farewell {
  Farewell(const Value& own_function, int own_tenant)
      : function(own_function), tenant(own_tenant) {}
  Farewell(const Farewell&) = default;
  ~Farewell();

  static inline std::set<int> open_tenants;  // that the host holds, and has not closed
  Value function;
  int tenant;
  std::shared_ptr<int> copies = std::make_shared<int>();
};

class Host {
 public:
  Host(Runtime& runtime, uint64_t seed) : runtime_(runtime), random_(seed) {}
  Host(const Host&) = delete;
  ~Host() { Farewell::open_tenants.clear(); }

  void step();
  // Of every context that it has made.
  std::vector<Weak> globals;

 private:
  struct Tenant {
    int id;
    Context context;
    Services* services;
    int jobs_done = 0;
    int jobs_waiting = 0;
    std::map<int, int> tags = {};  // that its scripts have put on entities, by the entity's id
  };
  struct Kept {
    Value function;
    int result;
    int tenant;
  };

  int pick(int count) { return static_cast<int>(random_() % static_cast<uint64_t>(count)); }
  template <typename T>
  T& any_of(std::vector<T>& items) {
    return items[pick(static_cast<int>(items.size()))];
  }
  template <typename T>
  void drop_one_of(std::vector<T>& items) {
    if (!items.empty()) items.erase(items.begin() + pick(static_cast<int>(items.size())));
  }
  bool is_closed(int tenant) const;
  std::shared_ptr<Entity> any_entity();
  // In one step, or a slice of a collection that the following steps then meet.
  void collect();
  // Calls a function of the tenant's, which must succeed, and so runs its jobs.
  template <typename... Arguments>
  Value call(Tenant& tenant, const char* name, Arguments&&... arguments) {
    tenant.jobs_done += std::exchange(tenant.jobs_waiting, 0);
    return tenant.context.get(name)(std::forward<Arguments>(arguments)...);
  }
  // The same for the text of a function.
  template <typename... Arguments>
  Value apply(Tenant& tenant, const char* source, Arguments&&... arguments) {
    tenant.jobs_done += std::exchange(tenant.jobs_waiting, 0);
    return tenant.context.eval(source)(std::forward<Arguments>(arguments)...);
  }

  void make_context();
  void bind(const Context& context);
  void close_context(Tenant& tenant);
  void stop_script(Tenant& tenant);
  void fail_with_jobs(Tenant& tenant);
  void check_jobs(Tenant& tenant);
  void subclass(Tenant& tenant);
  void check_state(Tenant& tenant);
  void build_family(Tenant& tenant);
  void check_reports();
  void override_weight(Tenant& tenant);
  void limit_guest(Tenant& tenant);
  void lend(Tenant& tenant);
  void share_member(Tenant& tenant);
  void capture(Tenant& tenant);
  void check_kept();
  void drop_context();
  void poll_guest(Tenant& tenant);
  void import_later(Tenant& tenant);
  void reveal_subclass(Tenant& tenant);
  void subscribe(Tenant& tenant);
  void give_capture_away(Tenant& tenant);
  void start_and_stop(Tenant& tenant);
  // In values.cpp.
  void convert(Tenant& tenant);
  void use_values(Tenant& tenant);
  void use_ledger(Tenant& tenant);
  void call_overloads(Tenant& tenant);
  void take_span(Tenant& tenant);
  void run_image(Tenant& tenant);

  Runtime& runtime_;
  std::mt19937_64 random_;
  int last_id_ = 0;
  std::vector<Tenant> tenants_;
  std::vector<int> closed_;
  std::vector<std::shared_ptr<Entity>> entities_;
  std::vector<std::shared_ptr<Position>> positions_;
  std::vector<Kept> kept_;
};

}  // namespace hunch::random_host
