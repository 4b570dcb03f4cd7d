"""JPEG and WebP as output, and as icons, checked against Pillow."""

import io
import struct
import subprocess
from pathlib import Path

import numpy
import pytest
from PIL import Image, ImageCms, ImageOps, JpegImagePlugin

from support import difference, error, pixels, run, serving, text

LABELLED = "4.3 --show-value --scale 2"
AS_ICON = "1 --max 1 --on-icon icon --icon-colors keep --item-size 64 --format png"


def quarters():
    image = Image.new("RGB", (64, 64), (200, 60, 40))
    image.paste((40, 160, 80), (32, 0, 64, 32))
    image.paste((50, 70, 190), (0, 32, 32, 64))
    image.paste((128, 128, 128), (32, 32, 64, 64))
    return image


def assert_icon_shows(expected):
    drawn = pixels(run(AS_ICON).stdout)[16::32, 16::32]
    assert numpy.abs(drawn - numpy.asarray(expected.convert("RGB"), dtype=int)[16::32, 16::32]).max() <= 4


def srgb_profile():
    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def linear_grey_profile():
    header = struct.pack(">I4xI4s4s4s12x4s88x", 156, 0x02100000, b"mntr", b"GRAY", b"XYZ ", b"acsp")
    return header + struct.pack(">I4sII4s8x", 1, b"kTRC", 144, 12, b"curv")


def in_srgb(image, profile):
    return ImageCms.profileToProfile(image, io.BytesIO(profile), io.BytesIO(srgb_profile()), outputMode="RGB")


@pytest.mark.parametrize("name", ["a.jpg", "a.jpeg"])
def test_jpeg_is_the_png_on_white_with_full_colour(name):
    run(f"{LABELLED} -o {name}")
    assert JpegImagePlugin.get_sampling(Image.open(name)) == 0
    assert difference(Path(name).read_bytes(), run(f"{LABELLED} --format png").stdout) < 5


def test_jpeg_has_light_colours_unless_it_has_a_background():
    light, dark = (f"{LABELLED} --format jpeg --appearance {page}" for page in ("light", "dark"))
    assert run(dark).stdout == run(light).stdout
    rounded = f"{LABELLED} --background black --background-radius 4"
    assert difference(run(f"{rounded} --format jpeg").stdout, run(f"{rounded} --format png").stdout) < 5


def test_webp_is_lossless_and_transparent():
    webp = run(f"{LABELLED} --format webp").stdout
    assert b"VP8L" in webp
    assert difference(webp, run(f"{LABELLED} --format png").stdout, "blue") < 0.5


def test_quality_is_the_same_everywhere():
    rough = run("4 --format jpeg --quality 20").stdout
    assert len(rough) < len(run("4 --format jpeg").stdout)
    run("batch - -o out --format jpeg --quality 20", input=b"name,rating\na,4\n")
    assert Path("out/a.jpg").read_bytes() == rough
    with serving() as server:
        response = server.get("/rating/4.jpg?quality=20")
    assert (response.headers["Content-Type"], response.body) == ("image/jpeg", rough)
    assert "from 1 to 100" in error("4 --format jpeg --quality 0")
    assert b"--quality has no effect" in run("4 --format webp --quality 20").stderr


def test_mail_takes_jpeg_but_not_webp():
    assert 'src="a.jpg"' in text("4 -o a.jpg --embed email")
    assert ".png or .jpg" in error("4 -o a.webp --embed email")


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("progressive", [False, True])
def test_kinds_of_jpeg(mode, progressive):
    quarters().convert(mode).save("icon", "JPEG", progressive=progressive, quality=95)
    assert_icon_shows(Image.open("icon"))


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_orientation_is_applied(kind, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    quarters().save("icon", kind, exif=exif)
    assert_icon_shows(ImageOps.exif_transpose(Image.open("icon")))


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
def test_a_profile_is_converted(kind):
    # It is still called sRGB, but its red and green have changed places.
    profile = srgb_profile().replace(b"rXYZ", b"tXYZ").replace(b"gXYZ", b"rXYZ").replace(b"tXYZ", b"gXYZ")
    quarters().save("icon", kind, icc_profile=profile, quality=95)
    assert_icon_shows(in_srgb(quarters(), profile))


def test_a_grey_profile_is_converted():
    grey = quarters().convert("L")
    grey.save("icon", "JPEG", icc_profile=linear_grey_profile())
    assert_icon_shows(in_srgb(grey, linear_grey_profile()))


def test_a_broken_profile_is_passed_over():
    quarters().save("icon", "PNG", icc_profile=b"not a profile")
    assert_icon_shows(quarters())


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_that_is_cut_short_is_an_error(progressive):
    quarters().save("icon", "JPEG", progressive=progressive)
    Path("icon").write_bytes(Path("icon").read_bytes()[:-40])
    assert "icon: the JPEG is damaged or cut short" in error(AS_ICON)


def with_stray_bytes(jpeg):
    return jpeg.replace(b"\xff\xdb", b"\0\0\0\xff\xdb", 1)


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize(
    "blemish",
    [with_stray_bytes, lambda jpeg: jpeg[:-2], lambda jpeg: jpeg[:-2] + bytes(40) + jpeg[-2:], lambda jpeg: jpeg * 2],
)
def test_a_jpeg_that_browsers_show_whole_is_drawn(blemish, progressive):
    quarters().save("icon", "JPEG", progressive=progressive, quality=95)
    Path("icon").write_bytes(blemish(Path("icon").read_bytes()))
    assert_icon_shows(quarters())


@pytest.mark.parametrize("progressive", [False, True])
def test_a_harmless_warning_hides_no_missing_pixels(progressive):
    Image.effect_noise((200, 600), 60).convert("RGB").save("whole", "JPEG", progressive=progressive)
    jpeg = with_stray_bytes(Path("whole").read_bytes())
    between_scans = jpeg[: jpeg.rindex(b"\xff\xc4")]
    # The crop of a split card does not reach the rows that are missing.
    for cut in (jpeg[:-300], jpeg[:-300] + b"\xff\xd9", between_scans):
        Path("cut").write_bytes(cut)
        assert "damaged or cut short" in error("card 4 --image cut --format png")


def test_a_png_needs_its_pixels_but_not_its_end():
    quarters().save("whole", "PNG")
    Path("icon").write_bytes(Path("whole").read_bytes()[:-12])
    assert_icon_shows(quarters())
    Path("icon").write_bytes(Path("whole").read_bytes()[:-30])
    assert "damaged or cut short" in error(AS_ICON)


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
def test_a_grey_profile_does_not_suit_a_colour_picture(kind):
    quarters().save("icon", kind, icc_profile=linear_grey_profile(), quality=95)
    assert_icon_shows(quarters())


def test_an_animated_webp_is_an_error():
    quarters().save("icon", "WEBP", save_all=True, append_images=[quarters().rotate(90)])
    assert "icon: the WebP is animated" in error(AS_ICON)


@pytest.mark.parametrize("sampling", ["2x2", "4x2", "2x4", "1x4,1x2,1x1"])
@pytest.mark.parametrize("size", [(3200, 1400), (1100, 3000)])
def test_a_cropped_and_scaled_jpeg_matches_its_whole_decode(sampling, size):
    quarters().resize(size, Image.Resampling.BILINEAR).save("photo.ppm")
    subprocess.run(["cjpeg", "-sample", sampling, "-outfile", "photo.jpg", "photo.ppm"], check=True)
    Image.open("photo.jpg").save("whole.png", compress_level=1)
    actual, expected = (
        pixels(run(f"card 4.3 --image {name} --format png", timeout=60).stdout) for name in ("photo.jpg", "whole.png")
    )
    assert numpy.abs(actual - expected).max() <= 12
