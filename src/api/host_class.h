// The host's classes, and the script objects that stand for its objects.
#pragma once

#include <map>
#include <unordered_map>

#include "api/access.h"
#include "runtime/functions/native_function.h"
#include "runtime/objects/host_wrapper.h"

namespace hunch::internal {

class HostObject;
struct OwnedValues;
class HostData;
// By the address of each object's first byte.
using HostDataTable = std::multimap<const std::byte*, HostData*, std::greater<>>;

// One C++ class, as one realm has bound it.
class HostClass : public ManagedCell {
 public:
  using TraceHook = std::function<void(const void*, hunch::Tracer&)>;

  HostClass(std::string_view own_name, const detail::ClassBinding::Description& own_description,
            HostClass* own_base, Realm* own_realm)
      : ManagedCell(CellKind::Internal),
        name(std::make_unique<std::string>(own_name)),
        description(own_description),
        base(own_base),
        realm(own_realm) {}
  ~HostClass() { release_hooks(); }

  static HostClass* of(const hunch::Value& constructor);
  // Null unless the realm has bound the type.
  static HostClass* find(const Realm* realm, const detail::TypeKey* type);
  // The class that the object really has, if that is bound, or else the subclass that scripts know
  // it as, or else the one that it was given as. The reference then points to that part of it.
  static HostClass* find_exact(const Realm* realm, detail::ObjectReference& reference);

  // This class or a base of it; null if none has that type.
  const HostClass* ancestor(const detail::TypeKey* type) const;
  // The object's part of the given type, or null likewise.
  void* cast(void* object, const detail::TypeKey* type) const;
  // The wrapper that the object has as this class or as a base of it, or null.
  HostObject* find_wrapper(void* object) const;
  // The class at the top of its hierarchy, and the object's part of that.
  HostClass* root() { return base != nullptr ? base->root() : this; }
  void* root_part(void* object) { return cast(object, root()->description.type); }

  // Makes its constructor and its prototype, and adds the members of its plan, unless that is done.
  Result<void> build(Runtime& runtime);
  // A plan that was stopped, or ran out of stack, runs again at the next use. This skips the
  // members that it had added.
  template <typename Add>
  void add_once(Add add) {
    uint32_t index = next_member_++;
    if (index < added_members_) return;
    add();
    added_members_ = index + 1;
  }
  void release_hooks();
  void trace(Tracer& tracer);

  // A function points to its characters, which therefore must not be inside this cell.
  const std::unique_ptr<std::string> name;
  const detail::ClassBinding::Description description;
  HostClass* const base;
  Realm* const realm;
  Field<HostClass*> bound_before;                 // in the realm
  std::shared_ptr<const detail::ClassPlan> plan;  // null unless it waits to be built
  Field<Callable*> constructor;                   // these two are null until then
  Field<Object*> prototype;
  Field<Shape*> plain_shape;  // of a new wrapper; null until there has been one
  Field<Callable*> factory;   // null if scripts cannot construct it
  std::vector<std::shared_ptr<TraceHook>> trace_hooks;
  bool has_own_hook = false;  // as against those of its properties
  bool intercepts_indexes = false;
  bool intercepts_names = false;
  bool is_iterable = false;
  // By address, and held weakly. See `BoundObjects::index_new_wrappers`.
  std::unordered_map<const void*, HostObject*> wrappers;
  // In a root, those of all its subclasses, by the address of the root's part.
  std::unordered_multimap<const void*, HostObject*> subclass_wrappers;

 private:
  HostClass* find_wrapped_subclass(detail::ObjectReference& reference);
  void create_objects(Runtime& runtime);

  uint32_t next_member_ = 0;
  uint32_t added_members_ = 0;
};

// An object is lent while it has a loan of its own, or is a member of one that is lent.
struct Lending {
  bool is_open() const { return open_loans != 0 || (whole != nullptr && whole->is_open()); }

  size_t open_loans = 0;
  std::shared_ptr<const Lending> whole;
};

// Holds one C++ object for a wrapper. It refers to no cell, so marking it says that the object
// lives without keeping the wrapper or its context.
class HostInstance : public ManagedCell {
 public:
  HostInstance(std::shared_ptr<void> own_object, size_t size);
  ~HostInstance() { release(); }

  // The object has been let go, or its loan has ended.
  bool is_gone() const { return object == nullptr || (lending && !lending->is_open()); }
  // Keeps another pointer to the object, unless one of its owners is held already.
  void add_owner(std::shared_ptr<void> owner);
  // The object has turned out to be a part of this larger one.
  void grow_to(void* whole, size_t size);
  void release();

  std::shared_ptr<void> object;
  // A pointer may own nothing, as one with an empty deleter does, and nothing tells which one does.
  std::vector<std::shared_ptr<void>> other_owners;
  std::shared_ptr<Lending> lending;    // null unless the object is only lent
  const void* root_part = nullptr;     // if its class has a base
  const hunch::Value* self = nullptr;  // the wrapper, if the object is `Overridable`
  bool is_constant = false;
  bool is_indexed = false;

 private:
  void charge(size_t bytes);

  size_t size_;  // of the object, or zero if it is counted elsewhere
  size_t charged_bytes_ = 0;
};

// An ordinary object in every way that a script or the compiler can tell.
class HostObject : public HostWrapper {
 public:
  struct Origin {
    Value new_target = {};
    HostObject* whole = nullptr;            // of which it is a member
    std::shared_ptr<Lending> lending = {};  // if it is only lent
  };

  HostObject(Shape* shape, HostClass* own_class, HostInstance* own_instance, HostObject* whole);

  // The same wrapper for the same object, and null for none.
  static Result<Value> wrap(Runtime& runtime, detail::ObjectReference reference,
                            const Origin& origin);
  // For an object that has just been made. The class has a `plain_shape`.
  static HostObject* wrap_new(Runtime& runtime, HostClass* host_class,
                              detail::ObjectReference&& reference);
  Result<Value> wrap_member(Runtime& runtime, detail::ObjectReference member);
  // Null unless the value holds an object that can be used in that way.
  static void* unwrap(Value value, detail::Access access);
  // A pointer that keeps the object for as long as this wrapper could.
  std::shared_ptr<void> share(void* part) const;

  void remember_cast(const detail::TypeKey* type, void* part);
  void make_constant();
  // Whether a script could tell it from a new wrapper, other than by holding it.
  bool has_state() const;
  // Enters the tables of wrappers.
  void index();
  // Lets go of the object, and leaves them.
  void release();

  detail::LastCast last_cast;
  Field<HostClass*> host_class;
  HostInstance* const instance;

 private:
  static HostObject* create(Runtime& runtime, Shape* shape, HostClass* host_class,
                            detail::ObjectReference&& reference, const Origin& origin);
  void take_over(detail::ObjectReference reference, const Origin& origin);
  Result<void> become(Runtime& runtime, HostClass* subclass, void* object);
  void leave_index();

  Field<HostObject*> whole_;
  Shape* const plain_shape_;  // null if it began as an instance of a script's subclass
};

// Decides, in each collection, which wrappers the host keeps alive, and which of the host's values
// live only as long as a bound object does.
class BoundObjects {
 public:
  void add(HostClass* host_class) { classes_.push_back(host_class); }
  void add(HostObject* wrapper) { young_wrappers_.push_back(wrapper); }

  // Adds to `owned` what the trace hooks report, those of the contexts' data too.
  void trace(Tracer& tracer, const HostDataTable& data, OwnedValues& owned);
  void release_unmarked(Tracer& tracer);
  void drop_dead(Tracer& tracer);
  // Most new objects die before anybody asks for their wrappers. So this comes before any use of
  // the tables.
  void index_new_wrappers() {
    while (indexed_count_ < young_wrappers_.size()) young_wrappers_[indexed_count_++]->index();
  }

 private:
  std::vector<HostClass*> classes_;  // held weakly, with the old ones first
  size_t old_class_count_ = 0;
  std::vector<HostObject*> young_wrappers_;
  size_t indexed_count_ = 0;  // the first so many of those
};

}  // namespace hunch::internal
