"""Drives Chromium over its debugging pipe, with the mouse and the keys that a person would use."""

import json
import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

KEY_CODES = {"Tab": 9, "Enter": 13, "End": 35, "Home": 36, "PageDown": 34}
KEY_CODES |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
# Waits until the page has shown what it was last asked to.
SETTLED = """new Promise(function check(done) {
  requestAnimationFrame(() => setTimeout(() =>
    document.body?.ariaBusy === "false" ? done() : check(done)));
})"""


class Browser:
    def __init__(self) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        # The sandbox cannot start as root, or in most containers. No name resolves, as if offline.
        options = ["--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-pipe"]
        options += [f"--user-data-dir={self.profile.name}", "--host-resolver-rules=MAP * ~NOTFOUND"]
        command = f"exec chromium {shlex.join(options)} 3<&0 4>&1 </dev/null >/dev/null 2>&1"
        self.process = subprocess.Popen(
            command, shell=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self.received = b""
        self.last_id = 0
        self.session: dict[str, str] = {}
        self.errors: list[Any] = []
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", **target, flatten=True)
        self.send("Runtime.enable")
        self.send("Page.enable")

    def close(self) -> None:
        self.process.communicate(b'{"id": 0, "method": "Browser.close"}\0', timeout=60)
        self.profile.cleanup()

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.received:
            more = os.read(self.process.stdout.fileno(), 1 << 20)
            assert more, "Chromium has ended"
            self.received += more
        text, self.received = self.received.split(b"\0", 1)
        message = json.loads(text)
        if message.get("method") == "Runtime.exceptionThrown":
            self.errors.append(message["params"]["exceptionDetails"])
        return message

    def send(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        self.last_id += 1
        request = {"id": self.last_id, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.last_id:
            pass
        assert "error" not in message, message
        return message["result"]

    def evaluate(self, expression: str) -> Any:
        reply = self.send(
            "Runtime.evaluate",
            expression=f"Promise.race([{expression}, new Promise((_, no) => setTimeout(no, 6e4))])",
            awaitPromise=True,
            returnByValue=True,
        )
        assert "exceptionDetails" not in reply, (expression, reply, self.errors)
        return reply["result"].get("value")

    def load(self, method: str, **params: Any) -> None:
        self.send(method, **params)
        while self.receive().get("method") != "Page.loadEventFired":
            pass
        self.evaluate(SETTLED)

    def open(self, page: Path, width: int) -> None:
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **size)
        self.last_id += 1  # a new query makes it load again
        self.load("Page.navigate", url=f"{page.as_uri()}?{self.last_id}")

    def back(self) -> None:
        self.evaluate("new Promise((done) => ((onpopstate = done), history.back())).then(() => 0)")
        self.evaluate(SETTLED)

    def texts(self, selector: str) -> list[str]:
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        texts: list[str] = self.evaluate(f"{found}.map((each) => each.textContent)")
        return texts

    def click(self, selector: str, text: str = "") -> None:
        """Clicks the first match that has the text. It must be what the pointer would meet."""
        point = self.evaluate(
            f"""(() => {{
              const target = [...document.querySelectorAll({json.dumps(selector)})]
                .find((each) => each.textContent.includes({json.dumps(text)}));
              target.scrollIntoView({{ block: "nearest" }});
              const box = target.getClientRects()[0];
              const x = box.x + Math.min(box.width / 2, 40);
              const y = box.y + Math.min(box.height / 2, 10);
              return target.contains(document.elementFromPoint(x, y)) && {{ x, y }};
            }})()"""
        )
        assert point, f"{selector} {text} is covered, or out of the window"
        for kind in "mousePressed", "mouseReleased":
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)
        self.evaluate(SETTLED)

    def press(self, *keys: str) -> None:
        for key in keys:
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            self.send("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.send("Input.dispatchKeyEvent", type="keyUp", **event)
            self.evaluate(SETTLED)
