// References that do not keep a value alive by themselves.
#pragma once

#include <functional>
#include <optional>

#include "hunch/convert.hpp"
#include "hunch/promise.hpp"

namespace hunch {

// Like a `Value`, it may be stored anywhere and may outlive its runtime.
class HUNCH_EXPORT Weak {
 public:
  Weak();                             // refers to nothing
  explicit Weak(const Value& value);  // an object or a function

  // Empty once the value has been collected.
  std::optional<Value> lock() const;

 private:
  Value target_;
};

// What the hook of `Class::trace`, or the `trace` function of a context's data, reports to. That
// runs inside a collection, so it must do nothing else with the runtime, and must not throw.
//
// While only scripts hold the object, what it reports lives only as long as the object does.
class HUNCH_EXPORT Tracer {
 public:
  virtual void visit(const Value& value) = 0;
  void visit(const Context& context);
  void visit(const Deferred& deferred);
  // Only the member itself will do, not a copy of it.
  template <typename T>
  void visit(const T&&) = delete;
  // Does nothing unless the function came from a script.
  template <typename Signature>
  void visit(const std::function<Signature>& function) {
    if (auto* target = function.template target<detail::ScriptFunction<Signature>>()) {
      visit(target->function);
    }
  }

  template <detail::Traced T>
  void visit(const T& part) {
    part.trace(*this);
  }

  // An object of a bound class that this one holds, whose own hook is asked in turn, or a pointer
  // to anything else that can be visited. Neither is followed if the host holds it too.
  template <typename T>
  void visit(const std::shared_ptr<T>& child) {
    long owner_count = child.use_count();
    if (child == nullptr) return;
    if constexpr (detail::holds_values<T>()) {
      if (owner_count == 1) return visit(*child);
    }
    visit_child(&child, owner_count, detail::ObjectReference(child));
  }
  template <typename T, typename Deleter>
  void visit(const std::unique_ptr<T, Deleter>& part) {
    if (part) visit(*part);
  }
  template <typename T>
  void visit(const std::optional<T>& item) {
    if (item) visit(*item);
  }
  // Each item of a container, or each value of a map.
  template <typename Items>
    requires(!detail::Traced<Items> && requires(const Items& items) { items.begin(); })
  void visit(const Items& items) {
    for (const auto& item : items) {
      if constexpr (requires { item.second; }) {
        visit(item.second);
      } else {
        visit(item);
      }
    }
  }

 protected:
  ~Tracer() = default;

 private:
  virtual void visit_child(const void* pointer, long owner_count,
                           detail::ObjectReference child) = 0;
};

template <typename T>
detail::Attachment detail::Attachment::of(const T* object) {
  if (object == nullptr) return {};
  Attachment attachment = {{reinterpret_cast<const std::byte*>(object), sizeof(T)}};
  if constexpr (holds_values<T>()) {
    attachment.trace = [](const void* data, Tracer& tracer) {
      tracer.visit(*static_cast<const T*>(data));
    };
  }
  return attachment;
}

}  // namespace hunch
