"""Watching a run from another process, with `crowntick view --attach`.

with Publisher() as live:
    envs = gymnasium.make_vec("crowntick/Royale-v0", num_envs=64, publish=live)
    ...
    live.publish({"win rate": 0.4, "loss": 0.1}, step=100_000)
"""

from ._native import Publisher

__all__ = ["Publisher"]
