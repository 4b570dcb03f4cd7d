"""Templates through the command, batches, projects and the server, and as other programs show their output."""

import base64
import http.server
import io
import re
import shutil
import subprocess
import threading
from pathlib import Path

import numpy
import pytest
from PIL import Image

from support import ROOT, contents, difference, error, manifest, pixels, run, serving, text

TEMPLATES = ROOT / "Examples/templates"
FIXTURES = ROOT / "Fixtures/Templates"
REVIEW = "review 4.5 --title 'Pours exactly' --text 'The best kettle that I have had.' --author 'Tom O.' --image a.jpg"


@pytest.fixture(autouse=True)
def photograph(in_empty_folder):
    cells = numpy.random.default_rng(1).integers(0, 256, (4, 6, 3), dtype=numpy.uint8)
    Image.fromarray(cells).resize((1800, 1200), Image.Resampling.BICUBIC).save("a.jpg")


def get_output(*command):
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout


def rasterize_pdf(path, size):
    scale = ["-scale-to-x", str(size[0]), "-scale-to-y", str(size[1])]
    return subprocess.run(
        ["pdftocairo", "-png", "-singlefile", *scale, path, "-"], capture_output=True, check=True
    ).stdout


def check_formats_agree(arguments, show):
    png = run(f"{arguments} --format png").stdout
    size = Image.open(io.BytesIO(png)).size
    run(f"{arguments} -o out.pdf")
    assert difference(rasterize_pdf("out.pdf", size), png) < 3
    run(f"{arguments} -o out.svg")
    page = show(Path("out.svg").resolve().as_uri(), viewport={"width": size[0], "height": size[1]})
    assert difference(page.screenshot(), png) < 3
    return png


@pytest.mark.parametrize("name", ["post", "story", "banner", "table-card"])
def test_svg_and_pdf_agree_with_png(name, show):
    png = check_formats_agree(f"{REVIEW} --template {TEMPLATES / name}.svg --width 728", show)
    without_image = run(
        f"{REVIEW.removesuffix(' --image a.jpg')} --template {TEMPLATES / name}.svg --width 728 --format png"
    )
    assert difference(without_image.stdout, png) > 3


def test_template_saved_by_inkscape(show):
    embedded = io.BytesIO()
    Image.new("RGB", (64, 64), "#2060c0").save(embedded, "JPEG", quality=100)
    Path("drawn.svg").write_text(f"""
        <svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
          xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="4in" height="3in" viewBox="0 0 96 72">
          <style>.card {{ fill: #fff }} .words {{ fill: #c00000 }}</style>
          <filter id="shadow"><feFlood flood-opacity=".8"/><feComposite in2="SourceGraphic" operator="in"/>
            <feGaussianBlur stdDeviation="1"/><feOffset dy="2" result="o"/>
            <feComposite in="SourceGraphic" in2="o"/></filter>
          <g inkscape:groupmode="layer" inkscape:label="Layer 1" transform="translate(-10 -20)">
            <image x="10" y="20" width="96" height="72" preserveAspectRatio="none"
              xlink:href="data:image/jpeg;base64,{base64.b64encode(embedded.getvalue()).decode()}"/>
            <g transform="matrix(2 0 0 2 18 28)">
              <rect class="card" width="40" height="26" rx="2" filter="url(#shadow)"/>
              <rect id="box" class="words" x="2" y="10" width="36" height="14"/>
              <rect inkscape:label="slot-rating" x="2" y="2" width="24" height="5"/>
            </g>
          </g>
        </svg>""")
    actions = "select-by-id:box;object-set-attribute:inkscape:label,slot-text;export-filename:saved.svg;export-do"
    subprocess.run(["inkscape", f"--actions={actions}", "drawn.svg"], check=True, capture_output=True)
    assert "sodipodi:namedview" in Path("saved.svg").read_text()
    assert re.search(r"text +--text +48 +112 +288 +112 +#c00000", text("inspect saved.svg"))
    image = pixels(check_formats_agree(f"{REVIEW} --template saved.svg", show))
    assert numpy.abs(image[4, 4] - (32, 96, 192)).max() <= 3
    assert image[243, 190].sum() < 0.6 * image[4, 4].sum()
    assert (image[112:224, 48:336] == (192, 0, 0)).all(axis=2).any()


def test_template_loads_nothing_and_leaks_no_script():
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/a"
        Path("private.txt").write_text("private")

        def write_template(body):
            Path("t.svg").write_text(f"""<!DOCTYPE svg [<!ENTITY e SYSTEM "private.txt">]>
                <svg xmlns="http://www.w3.org/2000/svg" width="99" height="99" onload="alert(1)">
                <rect id="slot-rating" width="90" height="20"/>{body}</svg>""")

        for body in (f'<image href="{url}" width="9" height="9"/>', '<image href="a.jpg" width="9" height="9"/>'):
            write_template(body)
            assert "t.svg, line 3: --template: the <image> needs" in error("card 4 --template t.svg")
        write_template('<text y="50">&e;</text>')
        assert "t.svg, line 3" in error("card 4 --template t.svg")
        write_template(
            f'<style>@import "{url}";</style><script>alert(1)</script>'
            '<a href="javascript:alert(1)"><circle r="9" onclick="alert(1)"/></a>'
        )
        for format_name in ("svg", "cairo-svg", "pdf"):
            assert not re.search(rb"alert|script|127\.0", run(f"card 4 --template t.svg --format {format_name}").stdout)
        server.shutdown()
    assert not requests


def test_table_card_prints_as_a6_with_a_readable_qr_code():
    url = "https://shop.example/review?table=7&name=Café"
    run(f"card 4.8 --count 1234 --template {TEMPLATES}/table-card.svg --qr '{url}' --image a.jpg -o card.pdf")
    points = re.search(r"Page size: +([\d.]+) x ([\d.]+)", get_output("pdfinfo", "card.pdf")).groups()
    assert [round(float(length) * 25.4 / 72, 2) for length in points] == [105, 148]
    [image] = get_output("pdfimages", "-list", "card.pdf").splitlines()[2:]
    assert image.split()[12:14] == ["300", "300"]
    get_output("pdftoppm", "-png", "-singlefile", "card.pdf", "page")
    assert get_output("zbarimg", "--quiet", "--nodbus", "--raw", "--oneshot", "page.png") == url.replace("é", "%C3%A9")


@pytest.mark.parametrize(("options", "ppi"), [("--dpi 150", 150), ("--dpi 1200", 435), ("--width 210mm", 218)])
def test_pdf_photograph_follows_dpi_and_is_never_enlarged(options, ppi):
    run(f"card 4 --template {TEMPLATES}/table-card.svg --image a.jpg {options} -o card.pdf")
    assert get_output("pdfimages", "-list", "card.pdf").splitlines()[2].split()[12] == str(ppi)


@pytest.mark.parametrize("arguments", ["4 --width 2in --height 1in", "card 4 --image a.jpg --width 2in --height 1in"])
@pytest.mark.parametrize("extension", ["png", "jpg", "webp"])
def test_dpi_is_written_into_the_file(arguments, extension):
    run(f"{arguments} --dpi 150 --scale 2 -o a_dpi.{extension}")
    run(f"{arguments} --scale 3.125 -o plain.{extension}")
    image = Image.open(f"a_dpi.{extension}")
    resolution = [image.getexif()[tag] for tag in (282, 283)] if extension == "webp" else image.info["dpi"]
    assert image.size == (600, 300) and [round(float(number)) for number in resolution] == [300, 300]
    assert image.convert("RGBA").tobytes() == Image.open(f"plain.{extension}").convert("RGBA").tobytes()


def write_products(rows):
    Path("p.csv").write_text("sku,title,rating,photo\n" + "".join(f"{row}\n" for row in rows))
    return f"batch p.csv --kind card --template {TEMPLATES}/table-card.svg --image {{photo}}"


def test_batch_writes_one_page_for_each_row():
    Path("bad.jpg").write_bytes(Path("a.jpg").read_bytes()[:9000])
    skus = [f"s{index}" for index in range(11)] + ["a b&c"]
    batch = write_products(["x,Broken,4,bad.jpg", *(f"{sku},Mug,4.5,a.jpg" for sku in skus)])
    batch += " --qr https://shop.example/?sku={sku}"
    assert "row 1, bad.jpg" in run(f"{batch} --jobs 3 -o cards.pdf", status=1).stderr.decode()
    get_output("pdftoppm", "-png", "-r", "96", "cards.pdf", "page")
    codes = get_output("zbarimg", "--quiet", "--nodbus", "--raw", *sorted(Path().glob("page-*.png"))).split()
    assert codes == [f"https://shop.example/?sku={sku}" for sku in [*skus[:-1], "a%20b%26c"]]
    object_ids = {line.split()[10] for line in get_output("pdfimages", "-list", "cards.pdf").splitlines()[2:]}
    assert len(object_ids) == 1
    first_bytes = Path("cards.pdf").read_bytes()
    run(f"{batch} --jobs 1 -o cards.pdf", status=1)
    assert Path("cards.pdf").read_bytes() == first_bytes


def test_pages_keep_their_own_sizes():
    Path("p.csv").write_text("sku,rating,size\na,4,24\nb,3,48\n")
    run("batch p.csv --item-size {size} -o stars.pdf")
    assert re.findall(r"size: +[\d.]+ x ([\d.]+)", get_output("pdfinfo", "-l", "2", "stars.pdf"))[:2] == ["18", "36"]


def test_page_of_fractional_points_is_painted_to_its_edge():
    Path("p.csv").write_text("sku,rating\na,4\nb,3\n")
    run("batch p.csv --width 130 --height 30 --padding 3 --background navy -o stars.pdf")
    get_output("pdftoppm", "-png", "-r", "960", "stars.pdf", "page")
    for index in (1, 2):
        assert Image.open(f"page-{index}.png").getpixel((1298, 298)) == (0, 0, 128)


def test_failed_batch_keeps_the_earlier_pdf():
    Path("cards.pdf").write_text("earlier")
    batch = write_products(["a,Mug,4,missing.jpg"])
    assert "expected at least 1 page" in error(f"{batch} -o cards.pdf")
    for option in ("--format png", "--preview", "--prune", "--index i.json", "--embed html"):
        assert f'{option.split()[0]}: "cards.pdf" is one PDF' in error(f"{batch} {option} -o cards.pdf")
    run(f"{write_products(['a,Mug,4,a.jpg'])} --dry-run -o cards.pdf")
    assert Path("cards.pdf").read_text() == "earlier"


def test_missing_slot_stops_a_batch_before_it_writes():
    batch = write_products(["a,Mug,4,a.jpg", "b,Cup,3,a.jpg"])
    assert error(f"{batch} --slot price:{{sku}} -o out").count('has no slot "price"') == 1
    assert not Path("out").exists()


def test_template_is_never_overwritten():
    shutil.copy(FIXTURES / "slots.svg", "t.svg")
    error("card 4 --template t.svg -o t.svg")
    assert Path("t.svg").read_bytes() == (FIXTURES / "slots.svg").read_bytes()


def test_custom_slot_does_not_leak_a_reviewers_details():
    Path("r.csv").write_text("review_id,rating,author,email,body\n1,5,Sarah Miller,sm@example.com,Lovely\n")
    run(f"batch r.csv --kind review --template {FIXTURES}/slots.svg --slot 'title:{{author}} {{email}}' -o out")
    alt = manifest()["images"][0]["alt"]
    assert "Sarah M." in alt and "Miller" not in alt and "example" not in alt


def test_summary_slot_shows_the_tables_distribution():
    Path("r.csv").write_text("review_id,sku,rating,body\n1,a,5,x\n2,a,5,y\n3,a,2,z\n")
    run(f"batch r.csv --kind card --template {FIXTURES}/panels.svg -o out")
    expected = text(f"card --distribution 5:2,2:1 --template {FIXTURES}/panels.svg")
    assert Path("out/a.svg").read_text().split(">", 1)[1] == expected.split(">", 1)[1]


def test_project_redraws_when_its_template_changes():
    shutil.copy(FIXTURES / "slots.svg", "t.svg")
    Path("p.csv").write_text("sku,title,rating,price\na,Mug,4,€9\n")
    Path("ratingsmith.yaml").write_text(
        """
        output: out
        inputs: {products: p.csv}
        outputs:
          cards:
            kind: card
            format: png
            template: t.svg
            slots: {price: {text: "{price}", align: center}, title: {font-weight: 400}}
    """.replace("\n        ", "\n")
    )
    run("build")
    options = "--slot price:€9 --slots price.align:center --slots title.font-weight:400"
    first_build = contents("out/cards")
    assert first_build["a.png"] == run(f"card 4 --title Mug --template t.svg {options} --format png").stdout
    run("build --check")
    Path("t.svg").write_text(Path("t.svg").read_text().replace("#d2714a", "#4a71d2"))
    run("build")
    assert contents("out/cards")["a.png"] != first_build["a.png"]


def test_server_finds_a_template_only_by_name():
    with serving(f"--assets {FIXTURES}") as server:
        response = server.get("/card/4.png?template=slots&title=Mug&slot=price:9")
        assert (
            response.body
            == run(f"card 4 --template {FIXTURES}/slots.svg --title Mug --slot price:9 --format png").stdout
        )
        for name in (TEMPLATES / "post.svg", "../../Examples/templates/post.svg"):
            response = server.get(f"/card/4.png?template={name}")
            assert response.status == 400 and b"the server has no template" in response.body
        assert server.get("/card/4.png?template=slots&dpi=2400").status == 400
        assert str(FIXTURES).encode() not in server.get("/card/4.png?template=slots&slot=a:b").body
