"""Fills in printed pages as synthetic students would, and spoils them as scanners and phones do.

It shares no code with the reader. All lengths are in points, and all randomness comes from the caller's generator.
"""

import io
import math
import random
from dataclasses import dataclass

import numpy as np
import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

# The sheet is drawn on at this many pixels to a point, which is about 290 dpi.
FINE = 4
PENS = {"black": (25, 25, 30), "blue": (30, 50, 160), "pencil": (115, 115, 120), "hard pencil": (150, 150, 152)}
STYLES = ("tick", "cross", "shading")
# Marks that nobody can be sure of, each with what the student meant.
UNCLEAR = {
    "scribbled out": False,
    "rubbed out": False,
    "faint": True,
    "ringed": True,
    "missed": True,
    "dot": False,
    "struck out": False,
    "no beside it": False,
    "creased": False,
    "traced through": False,
}


@dataclass
class Hand:
    """One student's way of marking a box."""

    style: str = "tick"
    pen: str = "black"
    width: float = 1.0
    size: float = 1.0

    @classmethod
    def at_random(cls, rng):
        style = rng.choices(STYLES, (5, 4, 2))[0]
        return cls(style, rng.choices(list(PENS), (4, 4, 3, 1))[0], rng.uniform(0.8, 1.5), rng.uniform(0.85, 1.25))


class Sheet:
    """One page, to be written on."""

    def __init__(self, page=None, rng=None, fine=FINE):
        self.rng, self.fine = rng or random.Random(0), fine
        blank = Image.new("RGB", (round(595.28 * fine), round(841.89 * fine)), "white")
        self.picture = page.render(scale=fine).to_pil().convert("RGB") if page else blank

    def stroke(self, points, colour, width):
        """Ink only ever darkens what is there."""
        xs, ys = zip(*points, strict=True)
        left, top = (math.floor((min(each) - 3) * self.fine) for each in (xs, ys))
        right, bottom = (math.ceil((max(each) + 3) * self.fine) for each in (xs, ys))
        large = Image.new("RGB", (2 * (right - left), 2 * (bottom - top)), "white")
        path = [(2 * (x * self.fine - left), 2 * (y * self.fine - top)) for x, y in points]
        ImageDraw.Draw(large).line(path, colour, max(1, round(2 * width * self.fine)), joint="curve")
        under = self.picture.crop((left, top, right, bottom))
        self.picture.paste(ImageChops.darker(under, large.reduce(2)), (left, top))

    def _strokes(self, centre, strokes, hand, colour=None, wobble=0.6):
        rng = self.rng
        x, y = (each + rng.gauss(0, 0.7) for each in centre)
        pressure = rng.uniform(-12, 12)
        colour = colour or tuple(round(level + pressure) for level in PENS[hand.pen])
        for points in strokes:
            path = [(x + dx + rng.gauss(0, wobble), y + dy + rng.gauss(0, wobble)) for dx, dy in points]
            self.stroke(path, colour, hand.width)

    def mark(self, centre, hand, colour=None):
        size = hand.size * self.rng.uniform(0.9, 1.1)
        if hand.style == "shading":
            return self._strokes(centre, [_zigzag(4.4, 4.4, 16)], hand, colour, wobble=0.3)
        tick, cross = [[(-3.8, -0.5), (-1, 3.2), (5.5, -6)]], [[(-4.5, -4.5), (4.5, 4.5)], [(4.5, -4.5), (-4.5, 4.5)]]
        strokes = [[(size * x, size * y) for x, y in line] for line in (tick if hand.style == "tick" else cross)]
        return self._strokes(centre, strokes, hand, colour)

    def unclear(self, centre, hand, kind):
        rng, (x, y) = self.rng, centre
        if kind == "scribbled out":
            self.mark(centre, hand)
            # Those who tick may scribble only over the box, whatever the paper says.
            reach = rng.uniform(7.5 if hand.style == "shading" else 5, 11)
            self._strokes(centre, [_zigzag(reach, reach, round(reach * rng.uniform(1.3, 2.2)))], hand)
        elif kind in ("rubbed out", "faint"):
            # What is left of a rubbed-out mark is at most two fifths as dark as the pen.
            share = rng.uniform(0.05, 0.4) if kind == "rubbed out" else rng.uniform(0.4, 0.6)
            pen = PENS["pencil" if hand.pen in ("black", "blue") else hand.pen]
            self.mark(centre, hand, tuple(round(255 - share * (255 - level)) for level in pen))
        elif kind == "ringed":
            radius = rng.uniform(7.5, 12)
            ring = [(radius * math.cos(step / 3), radius * math.sin(step / 3)) for step in range(21)]
            self._strokes(centre, [ring], hand, wobble=0.25)
        elif kind == "struck out":
            self.mark(centre, hand)
            reach = rng.uniform(8.5, 13)
            for height in rng.choice(([0], [-1.5, 1.5])):
                self._strokes(
                    centre,
                    [[(-reach, height + rng.uniform(-2, 2)), (reach, height + rng.uniform(-2, 2))]],
                    hand,
                    wobble=0.2,
                )
        elif kind == "no beside it":
            self.mark(centre, hand)
            self.write(x + rng.uniform(7, 9), y + rng.uniform(-3, 3), hand, letters=2)
        elif kind == "creased":
            height, grey = y + rng.uniform(-4, 4), rng.randint(120, 200)
            self.stroke([(x - 11, height), (x + 11, height + rng.uniform(-1, 1))], (grey,) * 3, rng.uniform(0.6, 1.5))
        elif kind == "traced through":
            self._strokes(centre, [[(0, -11), (0, 11)]], hand)
        elif kind == "missed":
            self.mark((x + rng.choice((-1, 1)) * rng.uniform(5, 9), y + rng.uniform(-2, 2)), hand)
        else:
            self._strokes(centre, [[(0, 0), (0.8, 0.6)]], hand, wobble=0.1)

    def write(self, left, top, hand, letters=6):
        """Loops that pass for handwriting."""
        steps = range(letters * 8)
        loops = [(left + 0.8 * step + 2.5 * math.cos(step * 0.8), top + 4 * math.sin(step * 0.8)) for step in steps]
        self._strokes((0, 0), [loops], hand, wobble=0.3)

    def back(self, show_through):
        """The other side: blank, but for what shows through, the holes of a staple, and dust on the glass."""
        back = Sheet(None, self.rng, self.fine)
        front = ImageOps.mirror(self.picture).resize(back.picture.size).filter(ImageFilter.GaussianBlur(self.fine / 2))
        back.picture = Image.blend(back.picture, front, show_through)
        specks = [(self.rng.uniform(0, 590), self.rng.uniform(0, 840)) for _ in range(3)]
        for x, y in [(560, 25), (575, 40), *specks]:
            back.stroke([(x, y), (x + 1, y + 1)], PENS["black"], 1)
        return back

    def hide_corner(self, corner, *, is_folded):
        """Under a fold, or under a staple."""
        (width, height), reach = self.picture.size, self.fine * self.rng.uniform(95, 125)
        x, across = (width, -1) if corner in (1, 2) else (0, 1)
        y, down = (height, -1) if corner in (2, 3) else (0, 1)
        draw, ends = ImageDraw.Draw(self.picture), [(x + across * reach, y), (x, y + down * reach)]
        if is_folded:
            ends = [((x + 3 * end_x) / 4, (y + 3 * end_y) / 4) for end_x, end_y in ends]
            draw.polygon([(x, y), *ends], (200, 200, 200))
            draw.polygon([(ends[0][0], ends[1][1]), *ends], (240, 240, 240), (150, 150, 150))
        else:
            near, far = 18 * self.fine, 62 * self.fine
            draw.line(
                [(x + across * near, y + down * far), (x + across * far, y + down * near)], "black", 7 * self.fine
            )


def _zigzag(across, down, turns):
    return [(across * (-1) ** step, down * (2 * step / turns - 1)) for step in range(turns + 1)]


@dataclass
class Device:
    dpi: int = 150
    # In degrees.
    turn: float = 0
    # How far each corner of the page moves, as a share of its width. A phone also shows the table around it.
    perspective: float = 0
    shadow: float = 0
    blur: float = 0.5
    noise: float = 2
    quality: int = 80
    is_grey: bool = False

    @classmethod
    def at_random(cls, rng):
        is_phone = rng.random() < 0.4
        return cls(
            dpi=rng.choice((150, 200, 300) if is_phone else (100, 100, 150, 200, 300)),
            turn=rng.choice((0, 0, 90, 180, 180, 270)) + rng.uniform(-4, 4),
            perspective=rng.uniform(0.01, 0.06) if is_phone else 0,
            shadow=rng.uniform(0.1, 0.5) if is_phone else 0,
            blur=rng.uniform(0.3, 1.1 if is_phone else 0.7),
            noise=rng.uniform(1, 5),
            quality=rng.randint(55, 90),
            is_grey=not is_phone and rng.random() < 0.6,
        )

    def capture(self, sheet):
        """A JPEG."""
        rng, scale = sheet.rng, self.dpi / 72 / sheet.fine
        page = sheet.picture.convert("L") if self.is_grey else sheet.picture
        page = page.resize([round(side * scale) for side in page.size], Image.Resampling.HAMMING)
        picture = self._placed(page, rng).filter(ImageFilter.GaussianBlur(self.blur))
        levels = np.asarray(picture, dtype=np.float32)
        light = 0.96 * self._light(picture.size, rng)
        grain = np.random.default_rng(rng.getrandbits(32)).standard_normal(light.shape, dtype=np.float32) * self.noise
        if not self.is_grey:
            light, grain = light[..., None], grain[..., None]
        levels, jpeg = (levels * light + grain).clip(0, 255), io.BytesIO()
        Image.fromarray(levels.astype("uint8")).save(jpeg, "JPEG", quality=self.quality)
        return jpeg.getvalue()

    def _placed(self, page, rng):
        (width, height), angle = page.size, math.radians(self.turn)
        flat = np.array([(0, 0), (width, 0), (width, height), (0, height)], float)
        moved = flat + [[rng.uniform(-1, 1) * self.perspective * width for _ in "xy"] for _ in flat]
        moved = moved @ np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        rim = 0.05 * width if self.perspective else 0
        moved += rim - moved.min(axis=0)
        rows = [
            row
            for (x, y), (u, v) in zip(moved, flat, strict=True)
            for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
        ]
        terms = np.linalg.solve(rows, flat.flatten())
        size, ground = tuple(int(side + rim) for side in moved.max(axis=0)), "#5a4632" if self.perspective else "white"
        return page.transform(
            size, Image.Transform.PERSPECTIVE, tuple(terms), Image.Resampling.BILINEAR, fillcolor=ground
        )

    def _light(self, size, rng):
        """A hand's shadow, with a soft edge."""
        (width, height), angle = size, rng.uniform(0, 2 * math.pi)
        xs, ys = np.arange(width, dtype=np.float32) / width - 0.5, np.arange(height, dtype=np.float32) / height - 0.5
        along = xs[None, :] * math.cos(angle) + ys[:, None] * math.sin(angle) - rng.uniform(-0.3, 0.3)
        return 1 - self.shadow * (0.5 + 0.5 * np.tanh(along / rng.uniform(0.03, 0.2)))


def as_pdf(jpegs):
    """As a scanner writes it: one picture to a page."""
    pdf, stream = pypdfium2.PdfDocument.new(), io.BytesIO()
    for jpeg in jpegs:
        image = pypdfium2.PdfImage.new(pdf)
        image.load_jpeg(io.BytesIO(jpeg), inline=True)
        width, height = Image.open(io.BytesIO(jpeg)).size
        size = (842 * width / max(width, height), 842 * height / max(width, height))
        image.set_matrix(pypdfium2.PdfMatrix().scale(*size))
        page = pdf.new_page(*size)
        page.insert_obj(image)
        page.gen_content()
        page.close()
    pdf.save(stream)
    return stream.getvalue()
