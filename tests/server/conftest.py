import json
import socket
import threading
import time
from contextlib import ExitStack

import httpx2
import pytest
import uvicorn

from server import create_app
from store.accounts import account_named
from store.tokens import issue_token


class Caller:
    """Someone with a token, talking to a real server."""

    def __init__(self, url, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx2.Client(base_url=url, headers=headers, timeout=30, trust_env=False)

    def start(self, **body):
        return "/api/v1/conversations/" + self.http.post("/api/v1/conversations", json=body).json()["id"]

    def say(self, conversation, text):
        with self.http.stream("POST", f"{conversation}/messages", json={"text": text}) as response:
            return list(self.events(response))

    @staticmethod
    def events(response):
        fields = {}
        for line in response.iter_lines():
            if line:
                name, _, value = line.partition(": ")
                fields[name] = value
            elif "event" in fields:
                yield int(fields["id"]), fields["event"], json.loads(fields["data"])
                fields = {}


@pytest.fixture
def serve(db, settings):
    """Starts a server on a free loopback port, and returns a way to call it as someone."""
    with ExitStack() as stack:

        def start(model=None):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            server = uvicorn.Server(
                uvicorn.Config(create_app(settings, model), log_level="error", timeout_graceful_shutdown=1)
            )
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            while thread.is_alive() and not server.started:
                time.sleep(0.01)

            def caller(name=None, token=None):
                token = token or (name and issue_token(account_named(db, name), settings.signing_secret(), 1))
                made = Caller(f"http://127.0.0.1:{listener.getsockname()[1]}", token)
                stack.callback(made.http.close)
                return made

            return caller

        yield start
