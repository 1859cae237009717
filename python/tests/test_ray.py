"""A real Ray on loopback, beside the command line on one machine."""

import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

# Ray reads these as it is imported. The second keeps it on loopback, on any system.
os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
ray = pytest.importorskip("ray")
psutil = pytest.importorskip("psutil", reason="Ray brings its own")
on_ray = pytest.importorskip("crowntick.ray")

ROOT = Path(__file__).parents[2]
PROGRAM = os.environ.get("CROWNTICK", ROOT / "target/debug/crowntick")
MOD = '(cards: {"Big Hog": (extends: "Hog Rider", body: (hitpoints: 2000))})'
DECK = ["Big Hog", "Evo Knight", "Hero Musketeer", "Mirror", "Zap", "Archers", "Minions", "Cannon"]


@pytest.fixture(scope="module", autouse=True)
def cluster(tmp_path_factory):
    # Even with reporting off, Ray asks the clouds' metadata addresses where it runs, unless it finds this file.
    home = tmp_path_factory.mktemp("home")
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        context = ray.init(address="local", num_cpus=2, include_dashboard=False, object_store_memory=100 << 20)
        assert context["gcs_address"].startswith("127.0.0.1:")
        patch.setenv("RAY_ADDRESS", context["gcs_address"])
        yield
        ray.shutdown()


@pytest.fixture
def mod(tmp_path):
    (path := tmp_path / "hog.ron").write_text(MOD)
    return path


def run(*arguments):
    return subprocess.run(list(map(str, arguments)), capture_output=True, text=True, timeout=600)


def alone(*arguments):
    done = run(PROGRAM, *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def until(find):
    deadline = time.monotonic() + 120
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def busy_workers():
    def is_busy(process):
        try:
            return process.cmdline()[0].startswith("ray::_play")
        except (psutil.Error, IndexError):
            return False

    return list(filter(is_busy, psutil.Process().children(recursive=True)))


def test_a_batch_survives_a_killed_worker_and_its_successor_gets_the_mod(mod, tmp_path):
    ours, theirs = tmp_path / "ray.jsonl", tmp_path / "alone.jsonl"
    options = ["--games", 64, "--seed", 5, "--bot", "random", "--mod", mod, "--results", theirs]
    expected = alone("batch", "--blue", ",".join(DECK), *options)
    with ThreadPoolExecutor() as pool:
        batch = pool.submit(on_ray.batch, DECK, games=64, seed=5, bot="random", mods=[mod], results=ours)
        until(lambda: batch.done() or ours.exists() and ours.read_text().count("\n") > 1)
        mod.unlink()
        victim = until(busy_workers)[0]
        victim.kill()
        assert ours.read_text().count("\n") < 1 + 64
        assert batch.result() == expected
    assert expected["games"] == 64 and ours.read_bytes() == theirs.read_bytes()


def test_a_tournament_is_the_same(mod, tmp_path):
    decks = {"hogs": DECK, "bow, and more": "x-bow", "cycle": "hog-cycle"}
    (file := tmp_path / "decks.csv").write_text(
        f'name,cards\nhogs,"{",".join(DECK)}"\n"bow, and more",x-bow\ncycle,hog-cycle'
    )
    expected = alone("tournament", file, "--games", 2, "--bot", "random", "--rules", "symmetric", "--mod", mod)
    assert on_ray.tournament(decks, games=2, bot="random", rules="symmetric", mods=mod) == expected


def test_a_sweep_is_the_same():
    vary = "Hog Rider.attack.damage=100,300"
    expected = alone("sweep", "--vary", vary, "--games", 2, "--bot", "random", "--set", "elixir.start=9")
    assert on_ray.sweep(vary=vary, games=2, bot="random", overrides=["elixir.start=9"]) == expected


def test_the_command_prints_what_one_machine_does():
    arguments = ["batch", "--blue", "x-bow", "--games", 4, "--bot", "random"]
    done = run(sys.executable, "-m", "crowntick.ray", *arguments)
    assert (done.returncode, done.stdout) == (0, run(PROGRAM, *arguments).stdout), done.stderr
    refused = run(sys.executable, "-m", "crowntick.ray", "batch", "--blue", "x-bov")
    assert (refused.returncode, refused.stdout) == (2, "") and "x-bow" in refused.stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"gams": 2}, "--gams"),
        ({"games": -1}, "-1"),
        ({"mods": "missing.ron"}, "missing.ron"),
        ({"red": DECK}, "Big Hog"),
    ],
)
def test_a_bad_option_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        on_ray.batch(**options)


def test_the_manuals_program_runs(capsys):
    (code,) = re.findall(
        r"```python\n(import crowntick.ray\n.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S
    )
    exec(code, {})
    assert re.fullmatch(r"\[\d+, \d+\] [0-9a-f]{16}", capsys.readouterr().out.splitlines()[-1])
