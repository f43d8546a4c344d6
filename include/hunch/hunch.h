/* Hunch's C interface. Values are handled through Node-API; this adds what that leaves to the
 * engine: runtimes, contexts, limits, evaluation, modules and jobs. It is C99.
 *
 *   hunch_runtime runtime;
 *   napi_env env;
 *   napi_value five;
 *   hunch_create_runtime(NULL, &runtime);
 *   hunch_create_context(runtime, &env);
 *   hunch_eval(env, "2 + 3", NAPI_AUTO_LENGTH, NULL, &five);
 *
 * Text is UTF-8. A `result` of type `napi_value*` may be null, if it is not wanted. */
#ifndef HUNCH_HUNCH_H
#define HUNCH_HUNCH_H

#ifndef NAPI_VERSION
#define NAPI_VERSION 10
#endif
#include "js_native_api.h"

EXTERN_C_START

NAPI_EXTERN const char* hunch_version(void);

/* Runtimes. Each is used by one thread at a time, with all that belongs to it. */

typedef struct hunch_runtime__* hunch_runtime;

/* Zero means the default for each. See options.hpp. */
typedef struct {
  size_t memory_limit;    /* in bytes */
  uint64_t time_limit_ms; /* for each outermost call */
  size_t stack_size;      /* in bytes */
  bool disables_jit;
  bool compiles_in_background;
  bool leaves_jobs; /* to `hunch_run_jobs` */
  bool stresses_gc; /* collects very often, which shows up the misuse of a value at once */
} hunch_options;

/* The options may be null. */
NAPI_EXTERN napi_status hunch_create_runtime(const hunch_options* options, hunch_runtime* result);
/* Closes its contexts too. In a callback it stops the script, and the rest waits for the outermost
 * call to end. A finalizer cannot do this. */
NAPI_EXTERN napi_status hunch_destroy_runtime(hunch_runtime runtime);

/* Stops the running script, or else the next. Any thread may call it, or a signal handler. */
NAPI_EXTERN napi_status hunch_interrupt(hunch_runtime runtime);
/* Withdraws an interrupt that has stopped no script yet. The result may be null. */
NAPI_EXTERN napi_status hunch_cancel_interrupt(hunch_runtime runtime, bool* was_waiting);
/* It holds from the next outermost call on. Zero is none. */
NAPI_EXTERN napi_status hunch_set_time_limit(hunch_runtime runtime, uint64_t milliseconds);
/* Runs the finalizers of what it finds dead. */
NAPI_EXTERN napi_status hunch_collect_garbage(hunch_runtime runtime);
NAPI_EXTERN napi_status hunch_get_memory_used(hunch_runtime runtime, size_t* bytes);

/* Contexts. Each is a `napi_env`, and lasts until it is closed. */

NAPI_EXTERN napi_status hunch_create_context(hunch_runtime runtime, napi_env* result);
/* Stops its script and drops its jobs. Once no call is in progress, its finalizers run, and its
 * values and references are let go. Any use of it then gives `napi_cannot_run_js`. */
NAPI_EXTERN napi_status hunch_close_context(napi_env env);
/* From now on, `eval` and `Function` throw an EvalError. The host can still run any text. */
NAPI_EXTERN napi_status hunch_forbid_eval(napi_env env);
/* Defines `URL`, `TextEncoder`, `structuredClone` and their like. */
NAPI_EXTERN napi_status hunch_install_web_globals(napi_env env);

typedef enum {
  hunch_log_debug,
  hunch_log_log,
  hunch_log_info,
  hunch_log_warn,
  hunch_log_error
} hunch_log_level;
/* The text ends in a zero and no newline, and lasts until this returns. */
typedef void (*hunch_log)(hunch_log_level level, const char* text, size_t length, void* data);
/* Gives scripts a `console`, which they otherwise lack. */
NAPI_EXTERN napi_status hunch_set_console(napi_env env, hunch_log write, void* data);

/* Evaluation, and its errors. */

/* Runs a classic script. Errors and stack traces show the name, which may be null. */
NAPI_EXTERN napi_status hunch_eval(napi_env env, const char* source, size_t length,
                                   const char* name, napi_value* result);

/* Scripts can catch only exceptions. Closing its context interrupts a script too. */
typedef enum {
  hunch_no_error,
  hunch_exception,
  hunch_interrupted,
  hunch_time_limit,
  hunch_memory_limit
} hunch_error_kind;

/* The texts last until the next error is taken from this context, or it is closed. */
typedef struct {
  hunch_error_kind kind;
  napi_value value;    /* what was thrown, or an Error that says why the script was stopped */
  const char* summary; /* "TypeError: user.save is not a function" */
  const char* report;  /* with the source line, the stack and the causes */
} hunch_error;

/* As `napi_get_and_clear_last_exception`, with all that is known of it. Runs no script. */
NAPI_EXTERN napi_status hunch_take_error(napi_env env, hunch_error* result);

/* Modules. */

/* Runs text as a module, which others can then import by this name. Gives a promise for its
 * namespace; an error before any top-level `await` is thrown instead. */
NAPI_EXTERN napi_status hunch_eval_module(napi_env env, const char* source, size_t length,
                                          const char* name, napi_value* result);
/* As `import()` in a script named `referrer`, which may be null. Gives a promise. */
NAPI_EXTERN napi_status hunch_import_module(napi_env env, const char* specifier,
                                            const char* referrer, napi_value* result);
/* The next import of this name loads it afresh. The result may be null. */
NAPI_EXTERN napi_status hunch_forget_module(napi_env env, const char* name, bool* was_loaded);

/* Returns, as a string, the name of the module that a specifier means. Each name is loaded once. */
typedef napi_value (*hunch_resolve_module)(napi_env env, const char* specifier,
                                           const char* referrer, void* data);
/* Returns a string of source text, an object whose properties are the exports, or a promise for
 * either. */
typedef napi_value (*hunch_load_module)(napi_env env, const char* name, bool is_json, void* data);
/* Either may throw, or return null for a module that it cannot find. Without `resolve`, a specifier
 * is the name. */
NAPI_EXTERN napi_status hunch_set_module_loader(napi_env env, hunch_resolve_module resolve,
                                                hunch_load_module load, void* data);

/* Jobs. By default they run before the outermost call of a script or a function returns. */

NAPI_EXTERN napi_status hunch_run_jobs(napi_env env);
/* Runs jobs until the promise is settled, and gives its value or throws its reason. It throws too
 * if the jobs run out first. Any other value is given as it is. */
NAPI_EXTERN napi_status hunch_await(napi_env env, napi_value promise, napi_value* result);
/* An array of the reasons of the promises that were rejected since the last call, and still have no
 * handler. Only the first thousand or so are kept. */
NAPI_EXTERN napi_status hunch_take_unhandled_rejections(napi_env env, napi_value* result);

EXTERN_C_END

#ifdef __cplusplus
namespace hunch {
class Context;
/* Opens a C++ host's context to code in C. The context then lives until it is closed. */
NAPI_EXTERN napi_env create_napi_env(const Context& context);
}  // namespace hunch
#endif

#endif
