"""Trains sb3-contrib's MaskablePPO against the random bot.

pip install . sb3-contrib
python examples/maskable_ppo.py [STEPS]
"""

import sys

from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import crowntick

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
options = {"deck": "giant-princes", "opponent": "random", "reward": {"win": 1.0, "tower_damage": 0.2}}
env = VecNormalize(make_vec_env(crowntick.RoyaleEnv, n_envs=8, seed=0, env_kwargs=options))
model = MaskablePPO("MultiInputPolicy", env, n_steps=128, batch_size=256, n_epochs=2, seed=0, verbose=1)
model.learn(steps)
model.save("maskable_ppo")
env.save("maskable_ppo_norms.pkl")
