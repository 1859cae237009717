import re
import runpy
import sys
from pathlib import Path

import pytest

import crowntick

ROOT = Path(__file__).parents[2]
PAGES = {
    name: (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")
    for name in ("python", "observations", "leagues", "libraries", "questions")
}
# `test_ray.py` runs the one that needs a cluster.
PROGRAMS = re.findall(r"```python\n(?!import crowntick.ray)(.*?)```", "".join(PAGES.values()), re.DOTALL)


@pytest.mark.parametrize("code", PROGRAMS, ids=lambda code: len(code))
def test_the_pages_programs_run(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for extra in ("royalegym", "sb3_contrib"):
        if extra in code:
            pytest.importorskip(extra)
    exec(code, {})


def test_the_pages_describe_every_array_column_and_option():
    for key, space in crowntick.RoyaleEnv(observation_version=2).observation_space.items():
        assert f"| `{key}` | {', '.join(map(str, space.shape))} | {space.dtype} |" in PAGES["observations"]
    assert [it for names in crowntick.COLUMNS.values() for it in names if f"`{it}`" not in PAGES["observations"]] == []
    assert [it for it in crowntick._games.Options.__annotations__ if f"`{it}`" not in PAGES["python"]] == []


def test_the_maskable_ppo_example_trains(tmp_path, monkeypatch):
    pytest.importorskip("sb3_contrib")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["maskable_ppo.py", "1000"])
    model = runpy.run_path(str(ROOT / "examples/maskable_ppo.py"))["model"]
    assert model.num_timesteps == 1024 and (tmp_path / "maskable_ppo.zip").exists()
    actions, _ = model.predict(model._last_obs, action_masks=model.env.unwrapped.action_masks())
    assert not any(info["refused"] for info in model.env.step(actions)[3])
