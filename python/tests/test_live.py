"""What a viewer gets from a Python run. `tests/live` has the stream's own rules."""

import json
import pickle
import socket
import time
from contextlib import contextmanager

import gymnasium
import numpy as np
import pytest

import crowntick
from crowntick.live import Publisher


@contextmanager
def attached(live):
    """Gives the greeting, and a function that finds the next message of a kind."""
    host, port = live.address.split(":")
    with socket.create_connection((host, int(port)), timeout=60) as stream, stream.makefile() as lines:

        def find(kind, holds=lambda _: True):
            deadline = time.monotonic() + 60
            for message in map(json.loads, lines):
                assert time.monotonic() < deadline, f"no such {kind} came"
                if kind in message and holds(message[kind]):
                    return message[kind]
            raise AssertionError(f"the stream ended before its {kind}")

        yield json.loads(next(lines)), find


@pytest.mark.parametrize(
    ("make", "wait"),
    [
        (lambda live: gymnasium.make("crowntick/Royale-v0", publish=live), 0),
        (lambda live: gymnasium.make_vec("crowntick/Royale-v0", num_envs=3, threads=2, publish=live), [0] * 3),
        (lambda live: crowntick.parallel_env(publish=live), {}),
    ],
)
def test_a_viewer_sees_each_kind_of_environment(make, wait):
    with Publisher(0, title="a run") as live, attached(live) as (greeting, find):
        env = make(live)
        env.reset(seed=0)
        for _ in range(40):
            env.step(wait)
        assert (greeting, live.viewers) == ({"live": 1, "title": "a run"}, 1)
        shown = find("picture", lambda picture: picture["frame"]["tick"] == 400)["frame"]
        assert shown["units"] == env.unwrapped.battle().frame()["units"]


def test_a_late_viewer_gets_the_battle_and_the_whole_curve():
    with Publisher(0) as live:
        battle = crowntick.Battle()
        battle.step(30)
        live.show(battle)
        live.publish({"loss": np.float32(0.5)}, step=np.int64(10))
        live.publish({"loss": 0}, step=20)
        with attached(live) as (_, find):
            assert find("picture")["frame"]["tick"] == 30
            assert find("curve")["points"] == [[10, 0.5], [20, 0]]
            live.close()
            assert find("end") == {}


def test_it_listens_on_loopback_and_frees_its_port():
    with Publisher(0) as live:
        assert live.address.startswith("127.0.0.1:")
        with pytest.raises(OSError, match="another port"):
            Publisher(live.address)
    Publisher(live.address).close()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda live: Publisher(70000), "70000"),
        (lambda live: Publisher(0, title="two\nlines"), "one line"),
        (lambda live: live.publish({"loss": "high"}), "loss"),
        (lambda live: live.publish({"loss": 1}, step=-1), "step -1"),
        (lambda live: crowntick.RoyaleEnv(publish=7341), "Publisher"),
        (pickle.dumps, "another process"),
    ],
)
def test_a_bad_call_names_its_cause(call, cause):
    with Publisher(0) as live, pytest.raises((ValueError, TypeError), match=cause):
        call(live)
