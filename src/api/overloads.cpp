// Chooses between host functions of one name, by the arguments of each call.
#include <algorithm>

#include "api/bound_function.h"
#include "runtime/describe.h"
#include "runtime/errors.h"

namespace hunch::internal {
namespace {

using detail::Binding;

// Of the named parameters, without `this`.
std::span<const Binding::Fit> fits_of(const Binding& binding) {
  const Binding::Signature& signature = BindingAccess::signature_of(binding);
  return {signature.fits + (signature.takes_this ? 1 : 0),
          signature.fits + signature.parameters.size() - (signature.takes_call ? 1 : 0)};
}

bool takes_call(const Binding& binding) { return BindingAccess::signature_of(binding).takes_call; }

// More is better: first how well the arguments fit, then how few parameters go without one.
using Score = std::pair<int64_t, int64_t>;

// A host's own converter may refuse a value with any exception. What a getter throws says nothing
// of the type.
Result<int> try_fit(Binding::Fit fit, const Binding& binding, Value argument) {
  try {
    return fit(binding, bits_of(argument));
  } catch (const hunch::Error& error) {
    if (error.has_value()) return throw_into_script(BindingAccess::engine_of(binding));
    return 0;
  } catch (...) {
    return 0;
  }
}

// False if the function cannot take the arguments.
Result<bool> find_score(const Binding& binding, const Call& call, Score& score) {
  std::span fits = fits_of(binding);
  if (call.count > fits.size() && !takes_call(binding)) return false;
  score = {0, takes_call(binding) ? -1 : 0};
  for (uint32_t i = 0; i < fits.size(); i++) {
    int fit = TRY(try_fit(fits[i], binding, call[i]));
    if (fit == 0) return false;
    if (i < call.count) {
      score.first += fit;
    } else {
      score.second--;
    }
  }
  return true;
}

Exception throw_no_overload(Runtime& runtime, const Binding& any, const Call& call) {
  constexpr uint32_t most_shown = 8;
  std::string arguments;
  for (uint32_t i = 0; i < std::min(call.count, most_shown); i++) {
    arguments += (i == 0 ? "" : ", ") + describe(call[i]);
  }
  return throw_type_error(runtime, "No overload of {} takes ({}{})", BindingAccess::name_of(any),
                          arguments, call.count > most_shown ? ", ..." : "");
}

// Its capture is an array of the functions.
Result<Value> call_overload(Runtime& runtime, const Call& call) {
  std::span functions = capture(call, 0).as<ValueArray>()->span();
  binding_of(functions[0])->begin();
  Value chosen = runtime.realm().is_closed() ? functions[0] : Value();
  std::optional<Score> best;
  for (Value function : functions) {
    if (runtime.realm().is_closed()) break;
    Score score;
    bool fits = TRY(find_score(*binding_of(function), call, score));
    // Trying a conversion may run script.
    if (runtime.termination() != Termination::None) return Exception{};
    if (fits && score > best) {
      best = score;
      chosen = function;
    }
  }
  if (chosen.is_undefined()) return throw_no_overload(runtime, *binding_of(functions[0]), call);
  return call_function(runtime, chosen, call.this_value, call.from(0));
}

bool is_overloaded(Value function) {
  return function.is<NativeFunction>() && function.as<Callable>()->entry == call_overload;
}

void list_overloads(Value function, ValueList& list) {
  if (!is_overloaded(function)) return list.push_back(function);
  for (Value overload : function.as<NativeFunction>()->capture(0).as<ValueArray>()->span()) {
    list.push_back(overload);
  }
}

bool have_same_parameters(const Binding& first, const Binding& second) {
  return std::ranges::equal(fits_of(first), fits_of(second)) &&
         takes_call(first) == takes_call(second);
}

}  // namespace

bool can_be_overloaded(Value function) {
  return binding_of(function) != nullptr || is_overloaded(function);
}

Result<Value> add_overload(Runtime& runtime, Value first, Value second) {
  ValueList list(runtime);
  list_overloads(first, list);
  uint32_t earlier_count = list.size();
  list_overloads(second, list);
  const std::string& name = BindingAccess::name_of(*binding_of(list[0]));
  for (Value earlier : list.span().first(earlier_count)) {
    for (Value later : list.span().subspan(earlier_count)) {
      if (have_same_parameters(*binding_of(earlier), *binding_of(later))) {
        return throw_type_error(runtime, "{} is bound already with the same parameters", name);
      }
    }
  }
  ValueArray* functions = ValueArray::create(runtime, list.size());
  for (uint32_t i = 0; i < list.size(); i++) functions->set(i, list[i]);
  uint32_t length = std::min(first.as<NativeFunction>()->initial_length(),
                             second.as<NativeFunction>()->initial_length());
  return NativeFunction::create(runtime, call_overload, name.c_str(), length, {functions});
}

}  // namespace hunch::internal

namespace hunch::detail {

Value make_overloaded_function(const Context& context, std::span<const Value> functions) {
  internal::HostEntry entry(internal::ApiAccess::realm_of(context));
  internal::Value all = entry.unwrap(functions[0]);
  for (const Value& function : functions.subspan(1)) {
    all = entry.check(add_overload(entry.runtime, all, entry.unwrap(function)));
  }
  return entry.wrap(all);
}

}  // namespace hunch::detail
