// The primitives behind node:os.
#include <fmt/core.h>

#include <csignal>
#include <cstring>

#include "host/native.h"

namespace hunch::host {
namespace {

template <typename... Fields>
Value make_row(const Context& context, const Fields&... fields) {
  const Value values[] = {context.make(fields)...};
  return context.make_array(values);
}

Value list_processors(const Call& call) {
  uv_cpu_info_t* all = nullptr;
  int count = 0;
  if (uv_cpu_info(&all, &count) != 0) return call.context().make_array({});
  std::shared_ptr<void> owner(nullptr, [=](void*) { uv_free_cpu_info(all, count); });
  std::vector<Value> rows;
  for (const uv_cpu_info_t& cpu : std::span(all, count)) {
    auto [user, nice, system, idle, interrupts] = cpu.cpu_times;
    rows.push_back(make_row(call.context(), std::string(cpu.model), cpu.speed,
                            numbers(user, nice, system, idle, interrupts)));
  }
  return call.context().make_array(rows);
}

std::string address_text(const void* address) {
  char text[INET6_ADDRSTRLEN] = {};
  uv_ip_name(static_cast<const sockaddr*>(address), text, sizeof(text));
  return text;
}

Value list_interfaces(const Call& call) {
  uv_interface_address_t* all = nullptr;
  int count = 0;
  if (int error = uv_interface_addresses(&all, &count)) return Value::number(error);
  std::shared_ptr<void> owner(nullptr, [=](void*) { uv_free_interface_addresses(all, count); });
  std::vector<Value> rows;
  for (const uv_interface_address_t& each : std::span(all, count)) {
    std::string hardware;
    for (unsigned char byte : each.phys_addr) hardware += fmt::format(":{:02x}", byte);
    rows.push_back(make_row(call.context(), std::string(each.name), address_text(&each.address),
                            address_text(&each.netmask), hardware.substr(1), each.is_internal != 0,
                            each.address.address6.sin6_scope_id));
  }
  return call.context().make_array(rows);
}

Value describe_user(const Call& call) {
  uv_passwd_t user = {};
  if (int error = uv_os_get_passwd(&user)) return Value::number(error);
  std::shared_ptr<void> owner(nullptr, [&](void*) { uv_os_free_passwd(&user); });
  return make_row(call.context(), user.uid, user.gid, std::string(user.username),
                  std::string(user.homedir), std::string(user.shell != nullptr ? user.shell : ""));
}

Value list_signals(const Call& call) {
  Value signals = call.context().make_object();
  for (int number = 1; number < NSIG; number++) {
    if (const char* name = sigabbrev_np(number)) {
      // Of a signal's two names, the first is the one that is reported.
      if (number == SIGIO) signals.set("SIGIO", number);
      signals.set(std::string("SIG") + name, number);
      if (number == SIGABRT) signals.set("SIGIOT", number);
    }
  }
  return signals;
}

Value list_errors(const Call& call) {
  constexpr int most_errors = 256;
  Value errors = call.context().make_object();
  for (int number = 1; number < most_errors; number++) {
    if (const char* name = strerrorname_np(number)) errors.set(name, number);
  }
  errors.set("ENOTSUP", ENOTSUP);
  errors.set("EWOULDBLOCK", EWOULDBLOCK);
  return errors;
}

}  // namespace

Value create_machine_primitives(const Context& context) {
  Value native = context.make_object();
  native.set("processors", list_processors);
  native.set("interfaces", list_interfaces);
  native.set("user", describe_user);
  native.set("signals", list_signals);
  native.set("errors", list_errors);
  native.set("parallelism", [] { return uv_available_parallelism(); });
  native.set("memory", [] {
    return numbers(uv_get_free_memory(), uv_get_total_memory(), uv_get_constrained_memory());
  });
  native.set("hostname", [] {
    char name[UV_MAXHOSTNAMESIZE] = {};
    size_t size = sizeof(name);
    uv_os_gethostname(name, &size);
    return std::string(name);
  });
  native.set("loads", [] {
    std::vector<double> loads(3);
    uv_loadavg(loads.data());
    return loads;
  });
  native.set("uptime", [] {
    double seconds = 0;
    uv_uptime(&seconds);
    return seconds;
  });
  native.set("getPriority", [](int process) {
    int priority = 0;
    int status = uv_os_getpriority(process, &priority);
    return numbers(status, priority);
  });
  native.set("setPriority",
             [](int process, int priority) { return uv_os_setpriority(process, priority); });
  return native;
}

}  // namespace hunch::host
