"""Scanners can write grey pictures with 16 bits to a pixel. Pillow and WeasyPrint would show them blank or black."""

from PIL import Image

_WHITE = 255


def is_deep(picture: Image.Image) -> bool:
    return picture.mode.startswith(("I", "F"))


def with_eight_bits(picture: Image.Image) -> Image.Image:
    """The lightest pixel becomes white, since files do not say how many of their bits are in use."""
    if not is_deep(picture):
        return picture
    levels = picture.convert("I" if picture.mode.startswith("I") else "F").convert("F")
    lightest = levels.getextrema()[1]
    scale = _WHITE / lightest if isinstance(lightest, float) and lightest > 0 else 1
    return levels.point(lambda level: level * scale).convert("L")
