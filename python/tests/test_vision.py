"""Composing pictures and training on them, with art that the test draws."""

import json
import os
import subprocess
from pathlib import Path

import pytest

Image, ImageDraw, ImageFont = (pytest.importorskip(f"PIL.{name}") for name in ("Image", "ImageDraw", "ImageFont"))

from crowntick.vision import main  # noqa: E402

FONT = Path(__file__).parents[2] / "assets/font/Nunito-ExtraBold.ttf"
COLOURS = {"knight": (255, 0, 255), "minion": (255, 0, 255), "tower-bar": (0, 0, 255), "princess-tower": (0, 0, 0)}


def run(*arguments):
    return main(list(map(str, arguments)))


@pytest.fixture(scope="module")
def art(tmp_path_factory):
    folder = tmp_path_factory.mktemp("art")
    for name, colour in COLOURS.items():
        (folder / "sprites" / name).mkdir(parents=True)
        for side in 0, 1:
            Image.new("RGBA", (50, 50), colour).save(folder / "sprites" / name / f"{name}_{side}_0.png")
    (folder / "arenas").mkdir()
    Image.new("RGB", (568, 896), (128, 128, 128)).save(folder / "arenas/plain.png")
    assert compose(folder, folder / "set") == 0
    return folder


def compose(art, out):
    return run("compose", "--sprites", art / "sprites", "--arenas", art / "arenas", "--out", out, "--count", 6)


def test_each_label_is_a_yolo_box_on_its_sprite(art):
    names, on_sprite = json.loads((art / "set/data.yaml").read_text())["names"], []
    assert names[-4:] == ["blue knight", "red knight", "blue minion", "red minion"]
    pictures = list(art.glob("set/images/*/*.jpg"))
    assert len(pictures) == 6 and {path.parent.name for path in pictures} == {"train", "val"}
    for path in pictures:
        picture = Image.open(path)
        for line in (art / "set/labels" / path.parent.name / f"{path.stem}.txt").read_text().splitlines():
            kind, x, y, width, height = map(float, line.split())
            assert 20 < width * picture.width < 38 and 20 < height * picture.height < 38
            if "bar" not in names[int(kind)]:
                red, green, blue = picture.getpixel((x * picture.width, y * picture.height))
                on_sprite.append(min(red, blue) > green + 60)
    # Some are partly hidden.
    assert len(on_sprite) > 15 and sum(on_sprite) > 0.7 * len(on_sprite)


def test_a_seed_gives_the_same_pictures_and_no_folder_is_overwritten(art, tmp_path, capsys):
    assert compose(art, tmp_path) == 0
    assert (tmp_path / "images/train/000005.jpg").read_bytes() == (art / "set/images/train/000005.jpg").read_bytes()
    assert compose(art, tmp_path) == 2 and "name a new folder" in capsys.readouterr().err


def test_a_run_resumes_and_the_reader_takes_its_detector(art, tmp_path):
    torch, out, steps = pytest.importorskip("torch"), tmp_path / "detector.net", []
    for _ in range(2):
        spent = torch.load(f"{out}.resume")["spent"] / 60 if steps else 0
        assert run("detector", art / "set", "--out", out, "--cpu-minutes", spent + 1e-6) == 0
        steps.append(torch.load(f"{out}.resume")["steps"])
    assert steps == [1, 2]
    Image.new("RGB", (60, 75)).save(tmp_path / "knight.png")
    command = [os.environ.get("CROWNTICK", "crowntick"), "read", "knight.png", "--art", ".", "--detector", out]
    # The detector is loaded before the picture is looked at.
    assert "shows no match" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr


def test_digits_are_cut_from_close_ups_and_a_missing_one_is_named(art, tmp_path, capsys):
    pytest.importorskip("torch")

    def train(*times):
        for time in times:
            picture = Image.new("RGB", (130, 50))
            ImageDraw.Draw(picture).text((4, 0), " ".join(time), "white", ImageFont.truetype(FONT, 36))
            picture.save(tmp_path / f"{time.replace(':', '-')}.png")
        return run("digits", tmp_path, "--arenas", art / "arenas", "--out", tmp_path / "a.net", "--cpu-minutes", 1e-6)

    assert train("0:12", "3:45") == 2 and "6, 7, 8, 9" in capsys.readouterr().err
    assert train("6:78", "9:00") == 0
    assert json.loads((tmp_path / "a.net").read_bytes().split(b"\n")[0])["names"] == list("0123456789:")
