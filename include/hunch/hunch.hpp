// Hunch, an embeddable JavaScript engine. This header includes the whole interface.
//
//   hunch::Runtime runtime;
//   hunch::Context js(runtime);
//   js.set("add", [](int a, int b) { return a + b; });
//   int five = js.eval("add(2, 3)").as<int>();
#pragma once

#include "hunch/charge.hpp"
#include "hunch/class.hpp"
#include "hunch/context.hpp"
#include "hunch/convert.hpp"
#include "hunch/error.hpp"
#include "hunch/images.hpp"
#include "hunch/loan.hpp"
#include "hunch/module.hpp"
#include "hunch/observer.hpp"
#include "hunch/overloads.hpp"
#include "hunch/overridable.hpp"
#include "hunch/promise.hpp"
#include "hunch/references.hpp"
#include "hunch/result.hpp"
#include "hunch/runtime.hpp"
#include "hunch/script.hpp"
#include "hunch/text.hpp"
#include "hunch/value.hpp"
#include "hunch/web.hpp"
