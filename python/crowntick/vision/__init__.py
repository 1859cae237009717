"""Makes the data for the networks of `crowntick read`, and trains them. Run it as `python -m crowntick.vision`."""

from ._cli import main

__all__ = ["main"]
