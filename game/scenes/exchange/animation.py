"""Making an animated GIF. The window draws a frame at each turn of its loop, and a thread encodes them."""

import io
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import pygame
from PIL import Image

from game.core.errors import Refusal
from game.scenes.exchange.pictures import Picture
from game.scenes.exchange.wording import reason
from game.scenes.shell.dialogs import Message
from game.scenes.shell.loading import ProgressDialog
from game.scenes.shell.shell import Shell
from game.storage import record_file
from game.ui.i18n import _
from game.ui.motion import clamp

_SCALE = 0.8
_PALETTE_SAMPLES = 4
_WHOLE_MS, _STEP_MS, _END_MS = 40_000, (200, 800), 3_000
"""A long game goes faster, to last about so long. The end stays in sight before it starts over."""


def _palette(frames: list[Image.Image]) -> Image.Image:
    """One for all the frames, so that what stands still does not flicker, and is stored once."""
    width, height = frames[0].size
    sheet = Image.new("RGB", (width, height * len(frames)))
    for index, frame in enumerate(frames):
        sheet.paste(frame, (0, height * index))
    # Median cut serves the large areas, and would lose a small red mark; the other method keeps that.
    halves = (sheet.quantize(128, way) for way in (Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE))
    palette = Image.new("P", (1, 1))
    palette.putpalette([value for half in halves for value in half.getpalette() or ()])
    return palette


def _reduce(frame: Image.Image, palette: Future[Image.Image]) -> Image.Image:
    return frame.quantize(palette=palette.result(), dither=Image.Dither.NONE)


def _encode(reduced: list[Future[Image.Image]]) -> bytes:
    first, *rest = (frame.result() for frame in reduced)
    step, file = round(clamp(_WHOLE_MS / len(reduced), *_STEP_MS)), io.BytesIO()
    durations = [step] * len(rest) + [_END_MS]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return file.getvalue()


class Animating(ProgressDialog):
    def __init__(self, shell: Shell, frames: Sequence[Picture], path: Path) -> None:
        super().__init__(shell)
        self._shell, self._path = shell, path
        self._thread = ThreadPoolExecutor(1)
        self._work = self._make(frames)

    @property
    def title(self) -> str:
        return _("Making the animation")

    def update(self, dt: float) -> None:
        self.share = next(self._work, 1)
        self._shell.ui.redraw()

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        super().close()

    def _draw(self, picture: Picture) -> Image.Image:
        surface = picture.render(self._shell.ui, _SCALE)
        return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))

    def _make(self, frames: Sequence[Picture]) -> Iterator[float]:
        samples = []
        for picture in frames[:: -(len(frames) // _PALETTE_SAMPLES + 1)]:
            samples.append(self._draw(picture))
            yield 0
        palette = self._thread.submit(_palette, samples)
        reduced: list[Future[Image.Image]] = []
        for picture in frames:
            reduced.append(self._thread.submit(_reduce, self._draw(picture), palette))
            yield 0.9 * len(reduced) / len(frames)
        gif = self._thread.submit(_encode, reduced)
        while not gif.done():
            yield 0.9
        self.close()
        try:
            record_file.write_bytes(self._path, gif.result())
        except Refusal as refusal:
            self._shell.open(Message(self._shell, _("Cannot save the animation"), reason(refusal)))
        else:
            self._shell.notices.toast(_("Saved as {name}").format(name=self._path.name))
