"""The pictures of the benchmark, and fresh random tables in which no two are alike."""

import random
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from measure import ROOT
from table_files import write_table

ICON = ROOT / "Fixtures/Icons/flame.svg"


@dataclass(frozen=True)
class Case:
    name: str
    #: Each is a key, or key=value.
    settings: tuple[str, ...] = ()
    kind: str = "rating"
    maximum: int = 5
    #: How many times larger than an ordinary picture it is.
    weight: int = 1
    #: A small and a large one.
    scales: tuple[int, int] = (2, 16)

    def count(self, scale: int | None) -> int:
        """How many images to time at a scale, or as SVG."""
        if self is LABELLED and scale == 2:
            return 10_000
        if scale is None:
            return 4900 // min(self.weight, 5)
        return max(10, (4900 if scale == self.scales[0] else 500) // self.weight)

    def write_table(self, path: Path, count: int) -> Path:
        """Counts never repeat, and nor do values while there are enough of them."""
        if self.kind == "summary":
            header = ["id", *(f"ratings_{level}" for level in range(1, 6))]
            return write_table(path, header, ((row, *random.sample(range(999), 5)) for row in range(count)))
        steps = range(1, 5000)
        values = random.sample(steps, count) if count <= len(steps) else random.choices(steps, k=count)
        counts = random.sample(range(2, max(100_000, 2 * count)), count)
        rows = ((row + 1, values[row] * self.maximum / 5000, counts[row]) for row in range(count))
        return write_table(path, ("id", "rating", "reviews"), rows)

    @property
    def batch_options(self) -> list[str]:
        value = ["--value", "{rating}"] if self.kind == "stepper" else []
        return ["--kind", self.kind, *value, *(f"--{setting}" for setting in self.settings)]

    @property
    def command(self) -> list[str]:
        value = [] if self is COMPARISON else [f"{0.86 * self.maximum:g}"]
        return [self.kind, *value, *(f"--{setting}" for setting in self.settings_with("12345"))]

    def url(self, extension: str, scale: int = 1) -> str:
        """A pattern for a value and a number that never repeats, which is the count where one is drawn."""
        query = [quote(setting.replace(str(ICON), ICON.name), "=:,") for setting in self.settings_with("NUMBER")]
        pattern = "&".join(query + [f"scale={scale}"] * (scale > 1)).replace("%", "%%").replace("NUMBER", "%d")
        if self is COMPARISON:
            return f"/comparison.{extension}?v=%.3f&{pattern}"
        return f"/{self.kind}/%.3f.{extension}?{pattern}" + ("" if "%d" in pattern else "&alt=%d")

    def settings_with(self, count: str) -> list[str]:
        """Its settings for a single image, which has no table to give it a count."""
        if self.kind == "summary":
            return [f"distribution=5:{count},4:3000000,3:900000,2:400000,1:700000"]
        return [
            f"count={count}" if setting == "show-count" else setting.replace("NUMBER", count)
            for setting in self.settings
        ]


LABELS = ("show-value", "show-count")
LABELLED = Case("labelled", LABELS)
BADGE = Case("badge", ("show-count",), kind="badge")
PANEL = Case("panel", ("style=panel", "show-count"), kind="badge", weight=2, scales=(2, 8))
SEAL = Case("seal", ("style=seal", "show-count"), kind="badge", weight=2, scales=(2, 8))
SUMMARY = Case("summary", kind="summary", weight=3)
CARD = Case("card", ("title=The salt road", "show-count"), kind="card", weight=10, scales=(1, 3))
WORDS = "It boils quickly and pours a steady stream, and the handle stays cool even when the kettle is quite full."
REVIEW = Case("review", (f"text={WORDS} NUMBER", "author=Ana P."), kind="review", weight=20, scales=(1, 2))
ENTRIES = ("entry=App Store:4.6:NUMBER", "entry=Google Play:4.3:5120", "entry=Amazon:4.1:870")
COMPARISON = Case("comparison", ENTRIES, kind="comparison", weight=3, scales=(2, 8))
CASES = (
    LABELLED,
    SUMMARY,
    Case("plain"),
    BADGE,
    PANEL,
    SEAL,
    CARD,
    Case("cutout", ("style=cutout",), weight=2),
    Case("icon", (f"on-icon={ICON}",)),
    Case("Arabic", (*LABELS, "locale=ar")),
    Case("CJK", (*LABELS, "locale=ja")),
    Case("1,000 items", ("max=1000", "items-per-row=40"), maximum=1000, weight=100, scales=(2, 4)),
    Case("stepper", ("title=Quantity",), kind="stepper", weight=2),
)
