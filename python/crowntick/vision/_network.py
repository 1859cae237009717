"""A network of convolutions, the loop that trains one, and the file from which `crates/reader` runs it."""

import json
import math
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

FORMAT = 1


@dataclass(frozen=True)
class Layer:
    """It reads the layer before it. Sizes are (down, across)."""

    outputs: int
    kernel: tuple[int, int] = (3, 3)
    stride: tuple[int, int] = (1, 1)
    # An earlier layer, from 0, that is added to this one. If that is twice as large, this one is doubled first.
    plus: int | None = None

    @property
    def padding(self) -> tuple[int, int]:
        down, across = ((kernel - stride + 1) // 2 for kernel, stride in zip(self.kernel, self.stride))
        return down, across


class Network(nn.Module):
    """Rectified layers over RGB from -1 to 1, and then a linear `head` on each cell."""

    def __init__(self, layers: Sequence[Layer], outputs: int) -> None:
        super().__init__()
        self.layers = layers
        widths = [3, *(layer.outputs for layer in layers)]
        self.convolutions = nn.ModuleList(
            nn.Conv2d(inputs, it.outputs, it.kernel, it.stride, it.padding, bias=False)
            for inputs, it in zip(widths, layers)
        )
        self.norms = nn.ModuleList(nn.BatchNorm2d(layer.outputs) for layer in layers)
        self.head = nn.Linear(widths[-1], outputs)

    def forward(self, pictures: Tensor) -> Tensor:
        """The features of each cell, as (picture, row, column, feature), for `head`."""
        made: list[Tensor] = []
        for layer, convolution, norm in zip(self.layers, self.convolutions, self.norms):
            sums = norm(convolution(made[-1] if made else pictures))
            if layer.plus is not None:
                earlier = made[layer.plus]
                sums = earlier + (sums if sums.shape == earlier.shape else functional.interpolate(sums, scale_factor=2))
            made.append(functional.relu(sums, inplace=True))
        return made[-1].permute(0, 2, 3, 1)

    def pack(self, about: dict[str, Any]) -> bytes:
        """A line of JSON, and then for each layer a float32 scale and bias for each output, and int8 weights."""
        state, parts = self.state_dict(), []
        for index in range(len(self.layers)):
            mean, variance, gain, bias = (
                state[f"norms.{index}.{it}"] for it in ("running_mean", "running_var", "weight", "bias")
            )
            gain = gain / (variance + 1e-5).sqrt()
            weights = state[f"convolutions.{index}.weight"].permute(0, 2, 3, 1).flatten(1)
            parts.append((weights * gain[:, None], bias - mean * gain))
        parts.append((state["head.weight"], state["head.bias"]))
        layers = [*self.layers, Layer(self.head.out_features, (1, 1))]
        header = {"format": FORMAT, "layers": [vars(layer) for layer in layers], **about}
        packed = json.dumps(header, separators=(",", ":")).encode() + b"\n"
        for weights, bias in parts:
            scale = weights.abs().amax(1).clamp(min=1e-12) / 127
            packed += scale.numpy().astype("<f4").tobytes() + bias.numpy().astype("<f4").tobytes()
            packed += (weights / scale[:, None]).round().to(torch.int8).numpy().tobytes()
        return packed


def _replace(path: Path, write: Callable[[Path], object]) -> None:
    draft = path.with_name(f".{path.name}.part")
    write(draft)
    os.replace(draft, path)


def train(
    network: Network,
    loss: Callable[[], dict[str, Tensor]],
    about: dict[str, Any],
    out: Path,
    cpu_minutes: float,
    progress: Callable[[str], None],
) -> None:
    """Writes `out` twice a minute, with a `.resume` file beside it from which the same command goes on."""
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, betas=(0.9, 0.98), fused=True)
    resume, spent, steps = out.with_name(out.name + ".resume"), 0.0, 0
    if resume.exists():
        saved = torch.load(resume, weights_only=True)
        if saved["about"] != about:
            raise ValueError(f"{resume}: this run had other classes; name another --out")
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        spent, steps = saved["spent"], saved["steps"]
    torch.manual_seed(steps)
    has_bf16 = getattr(torch.ops.mkldnn, "_is_mkldnn_bf16_supported", bool)()
    start, budget, saved_at = time.process_time() - spent, cpu_minutes * 60, spent
    means: dict[str, float] = {}
    while spent < budget:
        for group in optimiser.param_groups:
            group["lr"] = 4e-3 * min(1, (steps + 1) / 100) * min(1, 0.01 + 1.4 * (1 - spent / budget))
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bf16):
            losses = loss()
        optimiser.zero_grad()
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step()
        spent, steps = time.process_time() - start, steps + 1
        means = {name: 0.98 * means.get(name, it.item()) + 0.02 * it.item() for name, it in losses.items()}
        if not math.isfinite(sum(means.values())):
            raise ValueError("the training has diverged")
        figures = ", ".join(f"{name} {mean:.3f}" for name, mean in means.items())
        progress(f"{spent / 60:.1f} of {cpu_minutes:g} CPU minutes, {steps} steps; losses: {figures}")
        if spent - saved_at > 30 or spent >= budget:
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "about": about}
            state |= {"spent": spent, "steps": steps}  # type: ignore[dict-item]
            _replace(resume, lambda path: torch.save(state, path))
            _replace(out, lambda path: path.write_bytes(network.pack(about)))
            saved_at = spent


def varied(pictures: Tensor) -> Tensor:
    """Bytes as (picture, row, column, RGB), as a network's input, each with the colours of another recording."""
    count = len(pictures)
    vivid = torch.empty(count, 1, 1).uniform_(0.7, 1.3)
    mix = vivid * torch.eye(3) + (1 - vivid) / 3 + 0.03 * torch.randn(count, 3, 3)
    mix *= torch.empty(count, 1, 1).uniform_(0.8, 1.2)
    with torch.autocast("cpu", enabled=False):
        levels = pictures.reshape(count, -1, 3).float().mul_(1 / 127.5).sub_(1)
        mixed = torch.bmm(levels, mix).add_(0.12 * torch.randn(count, 1, 1)).clamp_(-1, 1)
    return mixed.reshape(pictures.shape).permute(0, 3, 1, 2)
