// Hunch, an embeddable JavaScript engine. This header includes the whole interface.
//
//   hunch::Runtime runtime;
//   hunch::Context js(runtime);
//   js.set("add", [](int a, int b) { return a + b; });
//   int five = js.eval("add(2, 3)").as<int>();
#pragma once

#include "hunch/context.hpp"
#include "hunch/convert.hpp"
#include "hunch/error.hpp"
#include "hunch/module.hpp"
#include "hunch/observer.hpp"
#include "hunch/runtime.hpp"
#include "hunch/value.hpp"
