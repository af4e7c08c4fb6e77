"""Tests have no network. One that tries a host again and again must not use up the time of all the others."""
import functools
import socket
import time

MAX_RETRIES = 100
SHORTEST_BACK_OFF = 0.1


class NoNetwork(BaseException):
    """No `except Exception` of a retry loop catches it."""


class Retries(object):
    """Skips the pause that follows a failed look-up of a host. No clock is read, so every run ends alike."""

    def __init__(self):
        self.count = 0
        self.is_pausing = False
        self.sleep = time.sleep
        self.failure = NoNetwork

    def watch(self):
        look_up = socket.getaddrinfo

        @functools.wraps(look_up)
        def watched(*args, **named):
            try:
                return look_up(*args, **named)
            except socket.gaierror:
                self.is_pausing = True
                # A test may have put a mock there.
                if time.sleep is self.sleep:
                    time.sleep = self.skip_pause
                raise

        socket.getaddrinfo = watched

    def skip_pause(self, seconds):
        if not self.is_pausing or seconds < SHORTEST_BACK_OFF:
            return self.sleep(seconds)
        self.stop_skipping()
        self.count += 1
        if self.count > MAX_RETRIES:
            raise self.failure("the test keeps trying to reach a host, and there is no network")

    def stop_skipping(self):
        self.is_pausing = False
        if time.sleep == self.skip_pause:
            time.sleep = self.sleep

    def start_test(self):
        self.count = 0
        self.stop_skipping()
