"""host.py [LIBRARY]: drives Hunch from Python, through ctypes and nothing else."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import byref, c_char_p, c_double, c_size_t, c_void_p
from typing import Any

library = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libhunch.so.0.2")
Callback = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_void_p)
AUTO_LENGTH = c_size_t(-1)
PENDING_EXCEPTION = 10


class ErrorDetails(ctypes.Structure):
    _fields_ = [
        ("kind", ctypes.c_int),
        ("value", c_void_p),
        ("summary", c_char_p),
        ("report", c_char_p),
    ]


class ScriptError(Exception):
    pass


class Context:
    def __init__(self, runtime: c_void_p) -> None:
        self.env = c_void_p()
        self.callbacks: list[object] = []  # C holds pointers to these
        library.hunch_create_context(runtime, byref(self.env))

    def call(self, name: str, *arguments: object) -> None:
        status = library[name](self.env, *arguments)
        if status == PENDING_EXCEPTION:
            details = ErrorDetails()
            library.hunch_take_error(self.env, byref(details))
            raise ScriptError(details.summary.decode())
        if status != 0:
            raise ScriptError(f"{name} gave the status {status}")

    def get(self, name: str, *arguments: object, kind: Any = c_void_p) -> Any:
        """Calls a function whose last parameter points to its result."""
        result = kind()
        self.call(name, *arguments, byref(result))
        return result

    def text_of(self, value: c_void_p) -> str:
        string = self.get("napi_coerce_to_string", value)
        read = "napi_get_value_string_utf8"
        size = self.get(read, string, None, c_size_t(0), kind=c_size_t).value + 1
        buffer = ctypes.create_string_buffer(size)
        self.call(read, string, buffer, c_size_t(size), None)
        return buffer.raw[:-1].decode()

    def eval(self, source: str) -> str:
        """Runs a script, waits for its value if that is a promise, and gives that as text."""
        scope = self.get("napi_open_handle_scope")
        try:
            value = self.get("hunch_eval", source.encode(), AUTO_LENGTH, b"<python>")
            return self.text_of(self.get("hunch_await", value))
        finally:
            library.napi_close_handle_scope(self.env, scope)

    def define(self, name: str, function: Callable[[float], float]) -> None:
        def callback(env: int, info: int) -> Any:
            try:
                count, argument = c_size_t(1), c_void_p()
                wanted = byref(count), byref(argument), None, None
                self.call("napi_get_cb_info", c_void_p(info), *wanted)
                number = self.get("napi_get_value_double", argument, kind=c_double).value
                return self.get("napi_create_double", c_double(function(number))).value
            except Exception as error:
                library.napi_throw_error(self.env, None, str(error).encode())
                return None

        self.callbacks.append(pointer := Callback(callback))
        made = self.get("napi_create_function", name.encode(), AUTO_LENGTH, pointer, None)
        self.call("napi_set_named_property", self.get("napi_get_global"), name.encode(), made)


def main() -> None:
    runtime = c_void_p()
    library.hunch_create_runtime(None, byref(runtime))
    library.hunch_set_time_limit(runtime, ctypes.c_uint64(500))
    js = Context(runtime)
    js.define("inverse", lambda number: 1 / number)
    print(js.eval("[2, 4].map(inverse).join(' and ')"))
    print(js.eval("(async () => 'straße'.toUpperCase())()"))
    print(js.eval("try { inverse(0) } catch (error) { 'caught' }"))
    try:
        js.eval("for (;;);")
    except ScriptError as error:
        print(error)
    library.hunch_destroy_runtime(runtime)


if __name__ == "__main__":
    main()
