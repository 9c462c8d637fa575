"""Drives headless Chromium over its debugging pipe, with the standard library alone."""

import base64
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

KEY_CODES = {"Tab": 9, "Enter": 13, "End": 35, "Home": 36, "ArrowUp": 38, "ArrowDown": 40}


class Browser:
    """One tab. It records each request, and each error that the page or its policy raises."""

    def __init__(self, program: str) -> None:
        self.requests: list[str] = []
        self.errors: list[str] = []
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = [
            "--headless",
            "--remote-debugging-pipe",
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-component-update",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            f"--user-data-dir={self._profile.name}",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]
        # Chromium reads commands from descriptor 3 and answers on 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._unread = b""
        self._loaded: set[str] = set()
        self._session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")
        self.call("Page.setLifecycleEventsEnabled", enabled=True)
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(1280, 800)

    def close(self) -> None:
        # This also reads what Chromium has yet to say, on which it could block.
        self._process.communicate()
        self._profile.cleanup()

    def _receive(self) -> Any:
        assert self._process.stdout
        while b"\0" not in self._unread:
            chunk = self._process.stdout.read(1 << 20)
            assert chunk, "Chromium has ended"
            self._unread += chunk
        text, _, self._unread = self._unread.partition(b"\0")
        message = json.loads(text)
        method = message.get("method")
        if method == "Network.requestWillBeSent":
            self.requests.append(message["params"]["request"]["url"])
        elif method == "Runtime.exceptionThrown" or (
            # Lesser entries can be remarks on speed.
            method == "Log.entryAdded" and message["params"]["entry"]["level"] == "error"
        ):
            self.errors.append(json.dumps(message["params"]))
        elif method == "Page.lifecycleEvent" and message["params"]["name"] == "load":
            self._loaded.add(message["params"]["loaderId"])
        return message

    def call(self, method: str, **parameters: Any) -> Any:
        assert self._process.stdin
        command = {"id": 1, "method": method, "params": parameters, **self._session}
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        while "id" not in (message := self._receive()):
            pass
        assert "error" not in message, message
        return message["result"]

    def open(self, page: Path, fragment: str = "") -> None:
        """Loads the page afresh, as someone who was sent the link would."""
        for url in ("about:blank", page.resolve().as_uri() + fragment):
            # The load event of an earlier page may still be on its way.
            loader = self.call("Page.navigate", url=url)["loaderId"]
            while loader not in self._loaded:
                self._receive()

    def evaluate(self, expression: str) -> Any:
        # Lets the page draw what the last key changed.
        later = f"new Promise(requestAnimationFrame).then(() => ({expression}))"
        answer = self.call(
            "Runtime.evaluate", expression=later, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector: str) -> list[str]:
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return list(self.evaluate(f"{found}.map((element) => element.textContent)"))

    def press(self, *keys: str) -> None:
        for key in keys:
            text = {"Enter": "\r"}.get(key, "" if key in KEY_CODES else key)
            event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def follow_link(self) -> None:
        """Presses Enter on the focused link, and waits until the page has shown its target."""
        # Listeners run in order, so the page's own has run by the time this one does.
        self.evaluate(
            "void (window.followed = new Promise((done) => addEventListener('hashchange', done)))"
        )
        self.press("Enter")
        self.evaluate("followed.then(() => null)")

    def resize(self, width: int, height: int, scale: float = 1) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def prefer(self, scheme: str) -> None:
        feature = {"name": "prefers-color-scheme", "value": scheme}
        self.call("Emulation.setEmulatedMedia", features=[feature])

    def screenshot(self, image: Path) -> None:
        image.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
