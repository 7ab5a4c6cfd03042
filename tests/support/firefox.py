"""Drives headless Firefox through its own Marionette protocol, since Debian has no geckodriver."""
import base64
import json
import os
import socket
import subprocess
import tempfile
from pathlib import Path

from page import Page
from program import require
from waiting import PATIENCE, wait_for

PREFERENCES = {"marionette.port": 0, "network.proxy.type": 0, "network.manage-offline-status": False}
MOUSE = {"mousePressed": "pointerDown", "mouseReleased": "pointerUp"}


class Firefox(Page):
    """As Page, with a mouse and a keyboard only. Start it in a Namespace, or it may call its makers."""

    def __init__(self):
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        profile = Path(self.folder.name)
        (profile / "user.js").write_text("".join(f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
                                                 for name, value in PREFERENCES.items()))
        self.process = subprocess.Popen([require("firefox-esr"), "--headless", "--marionette", "--profile", profile],
                                        stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                                        env=os.environ | {"HOME": self.folder.name})
        self.stream = None
        try:
            port = wait_for(lambda: "".join(path.read_text() for path in profile.glob("MarionetteActivePort")))
            with socket.create_connection(("127.0.0.1", int(port)), 4 * PATIENCE) as connection:
                self.stream = connection.makefile("rwb")
            self.receive()
            self.command("NewSession")
            self.command("SetWindowRect", width=1280, height=900)
        except BaseException:
            self.close()
            raise

    def close(self):
        if self.stream:
            self.stream.close()
        self.process.terminate()
        self.process.wait()
        self.folder.cleanup()

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        return json.loads(self.stream.read(int(length)))

    def command(self, name, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(f"{name}: {error['message']}")
        return result.get("value")

    def run(self, script, *arguments):
        return self.command("ExecuteScript", script=script, args=arguments)

    def each(self, selector, expression):
        """A script gives None if the page is unloaded under it."""
        return super().each(selector, expression) or []

    def open(self, url):
        self.command("Navigate", url=url)

    def reload(self):
        self.command("Refresh")

    def screenshot(self):
        return base64.b64decode(self.command("TakeScreenshot", full=False))

    def mouse(self, kind, point, button="left", **_):
        actions = [{"type": "pointerMove", "x": round(point["x"]), "y": round(point["y"])}]
        if kind in MOUSE:
            actions.append({"type": MOUSE[kind], "button": 2 if button == "right" else 0})
        self.perform({"type": "pointer", "id": "mouse", "actions": actions})

    def perform(self, source):
        self.command("PerformActions", actions=[source])

    def fill(self, selector, text):
        self.read(selector, "{it.focus(); it.select();}")
        self.press(*text)
