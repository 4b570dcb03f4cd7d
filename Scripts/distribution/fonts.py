"""Copies the default fonts into the bundle, with the rules and the index that BundledFonts.swift reads."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

from tools import output

FONT_PACKAGES = ["fonts-inter", "fonts-dejavu-core"]
RULE_FOLDERS = [Path("/usr/share/fontconfig/conf.avail"), Path("/etc/fonts/conf.avail")]
# Debian's standard rules for choosing a font and drawing it. They are named here so that whatever is switched on or
# off on the machine that builds the bundle makes no difference.
RULES = """
    10-hinting-slight 10-scale-bitmap-fonts 10-yes-antialias 11-lcdfilter-default 30-metric-aliases 40-nonlatin
    45-generic 45-latin 48-spacing 49-sansserif 57-dejavu-sans-mono 57-dejavu-sans 57-dejavu-serif 60-generic 60-latin
    65-fonts-persian 65-nonlatin 70-fonts-noto-cjk 70-no-bitmaps 90-synthetic
""".split()


def add_fonts(bundle: Path) -> list[Path]:
    """Returns the system's files that it copied."""
    folder = bundle / "share/ratingsmith/fonts"
    folder.mkdir(parents=True)
    files = map(Path, output("dpkg-query", "--listfiles", *FONT_PACKAGES).splitlines())
    fonts = sorted(file for file in files if file.suffix in (".otf", ".ttf"))
    for font in fonts:
        shutil.copy(font, folder)
    (folder / "index.txt").write_text(
        output("fc-scan", "--format", r"%{file|basename}\t%{-file{%{=unparse}}}\n", *fonts)
    )

    rules = [rule_file(name) for name in RULES]
    families = set(output("fc-scan", "--format", r"%{family[0]}\n", *fonts).splitlines())
    all_rules = sorted([*rules, Path(__file__).with_name("56-default-fonts.conf")], key=lambda file: file.name)
    configuration(all_rules, families).write(folder / "fonts.conf", encoding="utf-8")
    return fonts + rules


def rule_file(name: str) -> Path:
    for folder in RULE_FOLDERS:
        if (file := folder / f"{name}.conf").exists():
            return file
    raise SystemExit(f"The fontconfig rule {name}.conf is not installed. The bundle is built on Debian 12.")


def configuration(rules: list[Path], bundled_families: set[str]) -> ElementTree.ElementTree:
    """One file, which is quicker to read than many."""
    root = ElementTree.parse(Path(__file__).with_name("fonts.conf")).getroot()
    # Among fonts of one family fontconfig takes the newest, so the system's are refused.
    refused = ElementTree.SubElement(ElementTree.SubElement(root, "selectfont"), "rejectfont")
    for family in sorted(bundled_families):
        element = ElementTree.SubElement(ElementTree.SubElement(refused, "pattern"), "patelt", name="family")
        ElementTree.SubElement(element, "string").text = family
    for rule in rules:
        root.extend(ElementTree.parse(rule).getroot())
    return ElementTree.ElementTree(root)
