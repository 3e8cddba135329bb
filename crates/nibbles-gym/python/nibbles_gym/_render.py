"""From the engine's text picture of a board to pixels."""

import numpy as np
from numpy.typing import NDArray

_COLOURS = {
    ".": (18, 20, 28),
    ":": (44, 48, 62),
    "#": (128, 134, 150),
    "*": (240, 70, 70),
    "$": (255, 215, 0),
    "@": (200, 255, 200),
    "o": (50, 180, 90),
    "B": (190, 220, 255),
    "b": (60, 130, 230),
    "C": (255, 220, 180),
    "c": (220, 130, 40),
    "D": (255, 205, 240),
    "d": (200, 90, 170),
    **{str(pair + 1): (170 - 20 * pair, 60 + 22 * pair, 255) for pair in range(9)},
}
_PALETTE = np.array([_COLOURS.get(chr(code), (0, 0, 0)) for code in range(128)], np.uint8)


def pixels(picture: str) -> NDArray[np.uint8]:
    """An RGB image, whose sides are even, as video encoders need."""
    codes = np.array([list(row.encode()) for row in picture.splitlines()])
    scale = 16 if max(codes.shape) <= 64 else 4
    image: NDArray[np.uint8] = _PALETTE[codes].repeat(scale, axis=0).repeat(scale, axis=1)
    return image
