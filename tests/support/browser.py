"""Drives headless Chromium through chromedriver's WebDriver protocol."""
import base64
import http.client
import json
import os
import socket
import subprocess
import tempfile
from pathlib import Path

from program import require
from waiting import PATIENCE, wait_for

KEYS = {"tab": "\ue004", "enter": "\ue007", "escape": "\ue00c", "end": "\ue010", "home": "\ue011", "left": "\ue012",
        "up": "\ue013", "right": "\ue014", "down": "\ue015"}
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--no-proxy-server",
         "--mute-audio"]


class Browser:
    """A Chromium with a new profile. Whatever takes a CSS selector waits for a visible match."""

    def __init__(self, *flags, known_host="club.test 127.0.0.1"):
        """No other name is looked up. By default it is this machine, without being a secure context."""
        flags = [*FLAGS, *flags, f"--host-resolver-rules=MAP {known_host}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        chromium, chromedriver = require("chromium"), require("chromedriver")
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.session = ""
        # With --port=0, chromedriver takes a port that is free for IPv6, and exits if it is busy for IPv4.
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=4 * PATIENCE)
        log = Path(self.folder.name, "driver.log")
        with log.open("w") as output:
            self.driver = subprocess.Popen([chromedriver, f"--port={port}"], stdout=output, stderr=output,
                                           env=os.environ | {"TMPDIR": self.folder.name})
        try:
            wait_for(log.read_text, lambda text: "started successfully" in text)
            options = {"binary": chromium, "args": flags + ["--no-sandbox"] * (os.geteuid() == 0)}
            wishes = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "WARNING"},
                      "timeouts": {"pageLoad": PATIENCE * 1000}}
            self.session = "/" + self.call("", {"capabilities": {"alwaysMatch": wishes}})["sessionId"]
        except BaseException:
            self.close()
            raise

    def close(self):
        try:
            if self.session:
                self.call("", method="DELETE")
        finally:
            self.connection.close()
            self.driver.terminate()
            self.driver.wait()
            self.folder.cleanup()

    def call(self, path, body=None, method=None):
        self.connection.request(method or ("GET" if body is None else "POST"), f"/session{self.session}{path}",
                                None if body is None else json.dumps(body))
        response = self.connection.getresponse()
        value = json.load(response)["value"]
        if response.status != 200:
            raise RuntimeError(f"{path}: {value['message']}")
        return value

    def devtools(self, command, **parameters):
        return self.call("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def run(self, script, *arguments):
        return self.call("/execute/sync", {"script": script, "args": arguments})

    def emulate(self, width=1280, height=800, touch=False, scale=1, **preferences):
        """A preference is such as color_scheme="dark"."""
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=scale,
                      mobile=touch)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=touch)
        self.devtools("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-" + name.replace("_", "-"), "value": value} for name, value in preferences.items()])

    def open(self, url):
        self.call("/url", {"url": url})

    def reload(self):
        self.call("/refresh", {})

    def url(self):
        return self.call("/url")

    def tab(self):
        return self.call("/window")

    def new_tab(self, kind="tab"):
        self.switch_to(self.call("/window/new", {"type": kind})["handle"])
        return self.tab()

    def switch_to(self, tab):
        self.call("/window", {"handle": tab})

    def close_other_tabs(self):
        first, *others = self.call("/window/handles")
        for tab in others:
            self.switch_to(tab)
            self.call("/window", method="DELETE")
        self.switch_to(first)

    def complaints(self):
        """The console's warnings and errors since the last call, breaches of the security policy among them."""
        return [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]

    def screenshot(self):
        return base64.b64decode(self.call("/screenshot"))

    def each(self, selector, expression):
        """A JavaScript expression's value for each visible match, which it calls `it`. Does not wait."""
        return self.run("return [...document.querySelectorAll(arguments[0])].filter(it => it.checkVisibility())"
                        f".map(it => {expression})", selector)

    def read(self, selector, expression="it.innerText"):
        return wait_for(lambda: (selector, self.each(selector, expression)), lambda seen: seen[1])[1][0]

    def expect(self, selector, text):
        wait_for(lambda: (selector, text, self.each(selector, "it.innerText")),
                 lambda seen: any(text in shown for shown in seen[2]))

    def centre(self, selector):
        x, y = self.read(selector, "{it.scrollIntoView({block: 'nearest', inline: 'nearest'});"
                                   "const box = it.getBoundingClientRect();"
                                   "return [box.x + box.width / 2, box.y + box.height / 2];}")
        return {"x": x, "y": y}

    def mouse(self, kind, point, **more):
        self.devtools("Input.dispatchMouseEvent", type=kind, **{"button": "left", "clickCount": 1} | point | more)

    def touch(self, kind, *points):
        self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    def click(self, selector, times=1):
        point = self.centre(selector)
        for count in range(1, times + 1):
            self.mouse("mousePressed", point, clickCount=count)
            self.mouse("mouseReleased", point, clickCount=count)

    def tap(self, selector):
        self.touch("touchStart", self.centre(selector))
        self.touch("touchEnd")

    def drag(self, origin, target, finger=False, **mouse):
        start, end = self.centre(origin), self.centre(target)
        way = [{axis: start[axis] + (end[axis] - start[axis]) * step / 3 for axis in "xy"} for step in (1, 2, 3)]
        self.touch("touchStart", start) if finger else self.mouse("mousePressed", start, **mouse)
        for point in way:
            self.touch("touchMove", point) if finger else self.mouse("mouseMoved", point, **mouse)
        self.touch("touchEnd") if finger else self.mouse("mouseReleased", end, **mouse)

    def press(self, *keys):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for key in keys for kind in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": strokes})

    def perform(self, source):
        self.call("/actions", {"actions": [source]})

    def fill(self, selector, text):
        self.read(selector, "{it.focus(); it.select();}")
        self.devtools("Input.insertText", text=text)
