// A shop prices orders by rules that its merchants write. Each merchant has a runtime, so that one
// who loops for ever or hoards memory loses a rule, and harms nobody else.
#include <chrono>
#include <hunch/hunch.hpp>
#include <iostream>
#include <map>
#include <string>
#include <vector>

using namespace std::chrono_literals;

struct Order {
  const std::string customer;
  const std::map<std::string, int> quantities;
  int cents;

  void take_off(int percent) {
    if (percent < 0 || percent > 50) throw hunch::Error("RangeError", "at most half may come off");
    cents -= cents * percent / 100;
  }
};

class Rules {
 public:
  explicit Rules(std::string_view source) {
    hunch::Class<Order>(js_, "Order")
        .property("customer", &Order::customer)
        .property("quantities", &Order::quantities)
        .property("cents", [](const Order& order) { return order.cents; })
        .method("takeOff", &Order::take_off);
    js_.set("rule", [this](std::string name, Action action) {
      if (rules_.size() == 100 || name.size() > 100) throw hunch::Error("RangeError", "too much");
      rules_.emplace_back(std::move(name), std::move(action));
    });
    js_.eval(source, "rules.js");
  }

  // A rule works on a draft, so one that fails changes nothing.
  int price(Order order) {
    for (const auto& [name, action] : std::vector(rules_)) {
      auto draft = std::make_shared<Order>(order);
      try {
        action(draft);
        order.cents = draft->cents;
      } catch (const hunch::Error& error) {
        std::cout << "skipped " << name << ": " << error.what() << '\n';
      }
    }
    return order.cents;
  }

 private:
  using Action = std::function<void(std::shared_ptr<Order>)>;

  hunch::Runtime runtime_{{.memory_limit = 16 << 20, .time_limit = 1s}};
  hunch::Context js_{runtime_};
  std::vector<std::pair<std::string, Action>> rules_;
};

int main() {
  Rules rules(R"(
    rule("bulk", order => { if (order.quantities.tea >= 10) order.takeOff(10) });
    rule("generous", order => order.takeOff(90));
    rule("endless", order => { for (;;); });
    rule("hoarding", order => { for (const all = []; ; ) all.push(Array(1e4).fill(0)) });
    rule("loyal", order => { if (order.customer === "Ada") order.takeOff(50) });
  )");
  std::cout << rules.price({"Ada", {{"tea", 12}}, 2000}) << '\n';
}
