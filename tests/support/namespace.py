"""Network namespaces of a test's own, which reach nothing but each other. Making one needs root."""
import ctypes
import os
import subprocess

from program import require

CLONE_NEWNET = 0x40000000
LIBC = ctypes.CDLL(None, use_errno=True)


def check(result):
    if result != 0:
        raise OSError(ctypes.get_errno(), f"network namespace: {os.strerror(ctypes.get_errno())}")


def present_namespace():
    return os.open("/proc/thread-self/ns/net", os.O_RDONLY)


class Namespace:
    """Within its context, new sockets and processes are in it. It ends with the last of them, and this process."""

    def __init__(self):
        self.outer = [present_namespace()]
        check(LIBC.unshare(CLONE_NEWNET))
        self.descriptor = present_namespace()
        self.__exit__()
        self.run("ip", "link set lo up")

    def __enter__(self):
        self.outer.append(present_namespace())
        check(LIBC.setns(self.descriptor, CLONE_NEWNET))
        return self

    def __exit__(self, *_):
        outer = self.outer.pop()
        check(LIBC.setns(outer, CLONE_NEWNET))
        os.close(outer)

    def run(self, program, words):
        with self:
            return subprocess.check_output([require(program), *words.split()], text=True)

    def connect(self, address, other, other_address):
        """Joins the two by a link, which each calls "wire"."""
        self.run("ip", f"link add wire type veth peer name wire netns /proc/{os.getpid()}/fd/{other.descriptor}")
        for end, own in (self, address), (other, other_address):
            end.run("ip", f"address add {own}/24 dev wire")
            end.run("ip", "link set wire up")
