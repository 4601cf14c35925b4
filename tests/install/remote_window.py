"""Drives a running window by its actions, as a user's script would."""

import time

from gi.repository import Gio, GLib

APPLICATION = "org.assay.Assay"
PATIENCE = 60


def call(method, signature, *arguments, path="/org/assay/Assay/window/1"):
    return Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        APPLICATION, path, "org.gtk.Actions", method, GLib.Variant(signature, arguments),
        None, Gio.DBusCallFlags.NO_AUTO_START, PATIENCE * 1000,
    )


def wait_until(is_done, what):
    deadline = time.monotonic() + PATIENCE
    while not is_done():
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited in vain for {what}")
        time.sleep(0.05)


def describe(action):
    """Whether it is enabled, and its state as a list. Neither, until the window is there."""
    try:
        is_enabled, _, state = call("Describe", "(s)", action)[0]
        return is_enabled, state
    except GLib.Error:
        return False, []


def wait_for_page(name):
    wait_until(lambda: describe("page")[1] == [name], f"the page {name}")


def activate(action, *texts):
    wait_until(lambda: describe(action)[0], f"the action {action}")
    call("Activate", "(sava{sv})", action, [GLib.Variant("s", str(text)) for text in texts], {})


def export_chart(path):
    activate("export-chart-path", path)
    wait_until(path.exists, path)
    return path.read_text()
