from pathlib import Path

from PIL import Image

from support import manifest, run, serving


def test_a_bad_picture_fails_only_its_row():
    Image.new("RGB", (900, 900), "teal").save("good.jpg")
    Image.effect_noise((900, 900), 60).save("whole.jpg")
    Path("cut.jpg").write_bytes(Path("whole.jpg").read_bytes()[:9000])
    Path("t.csv").write_text("id,rating,photo\na,4,good.jpg\nb,4,cut.jpg\nc,4,missing.jpg\nd,4,\n")
    errors = run("batch t.csv --kind card --title {id} --image {photo} --format jpeg -o out", 1).stderr.decode()
    assert "cut.jpg" in errors and "missing.jpg" in errors
    assert [image["name"] for image in manifest()["images"]] == ["a", "d"]
    card = Image.open("out/a.jpg")
    assert card.size == (1200, 630)
    assert max(abs(a - b) for a, b in zip(card.getpixel((200, 300)), (0, 128, 128), strict=True)) < 4


def test_the_server_takes_only_pictures_from_its_assets():
    Path("assets").mkdir()
    for path in ("assets/cover.jpg", "private.jpg"):
        Image.new("RGB", (90, 90), "teal").save(path)
    with serving("--assets assets") as server:
        reply = server.get("/card/4.3.jpg?title=Hello&image=cover.jpg")
        assert (reply.status, reply.headers["Content-Type"]) == (200, "image/jpeg")
        for name in ("../private.jpg", Path("private.jpg").resolve(), "private.jpg"):
            assert server.get(f"/card/4.3.jpg?image={name}").status == 400
        assert server.get("/summary.svg?distribution=5:3,4:1").body.count(b"4.8 out of 5") == 1
