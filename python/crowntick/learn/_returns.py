"""What the value head should have said."""

import numpy as np

from ._steps import Array


def lambda_returns(rewards: Array, ended: Array, values: Array, discounts: Array, trace: float) -> Array:
    """The return from each step, for arrays over steps, battles and (all but `ended`) the value head's columns.

    `values` is NaN on a step with no choice, and such a step only passes its reward back. A return is NaN where neither
    a later value nor the end of the episode is known.
    """
    returns = np.empty_like(rewards)
    later = np.full_like(rewards[0], np.nan)
    for step in reversed(range(len(rewards))):
        now = returns[step] = rewards[step] + discounts * np.where(ended[step, :, None], 0, later)
        value = values[step]
        mixed = np.where(np.isnan(now), value, value + trace * (now - value))
        later = np.where(np.isnan(value), now, mixed)
    return returns
