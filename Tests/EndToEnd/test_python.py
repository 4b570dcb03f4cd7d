"""The Python module, from a wheel that is installed in a folder of its own."""

import os
import re
import shutil
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from support import ICONS, ROOT, TIMEOUT, blocks, contents, run, text


@pytest.fixture(scope="module")
def installed(bundle):
    """The environment in which the module is found."""
    return {**os.environ, "PYTHONPATH": str(bundle / "lib/site-packages")}


@pytest.fixture
def python(installed):
    os.symlink(ROOT / "Examples", "Examples")

    def execute(source):
        result = subprocess.run(
            [sys.executable, "-c", f"import ratingsmith\n{source}"],
            env=installed,
            capture_output=True,
            text=True,
            timeout=6 * TIMEOUT,
        )
        assert result.returncode == 0, result.stderr
        return result.stdout

    return execute


def sample(word):
    return next(block for block in blocks("python") if word in block)


def test_the_sample_gives_the_commands_bytes(python):
    printed = python(sample("ratingsmith.read") + "open('a.svg', 'w').write(svg); open('a.png', 'wb').write(png)")
    command = "badge 4.3 --count 1234 --label Shop"
    assert Path("a.svg").read_text() == text(command)
    assert Path("a.png").read_bytes() == run(f"{command} --format png --scale 2").stdout
    assert "gooseneck-kettle 4.541666667 24 {1: 1, 2: 0, 3: 1, 4: 5, 5: 17}" in printed
    assert Path("badge.pdf").exists() and Path("out/burr-grinder.svg").exists()


def test_mypy_accepts_the_sample_and_rejects_a_misspelt_keyword(installed):
    Path("good.py").write_text(sample("ratingsmith.read"))
    Path("bad.py").write_text("import ratingsmith\nratingsmith.badge(4, lable='Shop')\n")
    result = subprocess.run(["mypy", "--strict", "good.py", "bad.py"], env=installed, capture_output=True, text=True)
    assert 'bad.py:2: error: Unexpected keyword argument "lable"' in result.stdout and "Found 1 error" in result.stdout


def test_errors_are_worded_in_keywords(python):
    printed = python("""
for options in ({"item_size": -1}, {"max": 5000}, {"on_colour": "red"}):
    try: ratingsmith.rating(4, **options)
    except ratingsmith.Error as error: print(error.option, error)
""").splitlines()
    assert printed[0].startswith("item_size item_size: ") and "items=5" in printed[1] and "on_color?" in printed[2]


def test_a_query_has_the_servers_limits_and_no_files(python):
    assert (
        python(f"""
files = [{{"on-icon": "{ICONS}/flame.svg"}}, {{"theme": "Examples/shop/theme.json"}}]
for query in [*files, {{"max": "500"}}, {{"scale": "300"}}]:
    try: ratingsmith.from_query("rating", {{"value": "4", **query}}).png()
    except ratingsmith.Error: print("refused")
""")
        == "refused\n" * 4
    )


def test_bad_arguments_never_end_the_interpreter(python):
    assert (
        int(
            python(r"""
import random
random.seed(1)
values = [None, True, -1, 10**400, 1e308, float("nan"), 2j, "", "\0", "\ud800", "x" * 10**5, b"4", object()]
values += [[[1]], {1: []}, (), print]
keys = "value count max items title text entry aspect distribution width locale font date scale image zzz".split()
failures = 0
for _ in range(3000):
    try:
        options = {random.choice(keys): random.choice(values + [4, "A:4"]) for _ in range(2)}
        kind = random.choice(["rating", "badge", "summary", "comparison", "card", "review", "stepper"])
        if random.random() < 0.8: image = getattr(ratingsmith, kind)(**options)
        else: image = ratingsmith.from_query(random.choice([kind, *values]), options)
        image.bytes(random.choice(["svg", *values]), random.choice([1, *values]))
    except ratingsmith.Error:
        failures += 1
print(failures)
""")
        )
        > 1000
    )


def test_it_is_a_good_guest(python):
    assert (
        python("""
import ctypes, io, os, resource, threading
from concurrent.futures import ThreadPoolExecutor
from PIL import Image
def state():
    signals = [line for line in open("/proc/self/status") if line.startswith(("SigBlk", "SigIgn"))]
    variables = ctypes.POINTER(ctypes.c_char_p).in_dll(ctypes.CDLL(None), "environ")
    return signals, [variables[index] for index in range(len(os.environ) + 1)]
before = state()
ctypes.CDLL("libcairo.so.2")
draw = lambda number: ratingsmith.badge(number % 50 / 10, count=number).png(2)
with ThreadPoolExecutor(8) as pool:
    assert list(pool.map(draw, range(400))) == [draw(number) for number in range(400)]
assert Image.open(io.BytesIO(draw(1))).height == 40 and state() == before
if os.fork() == 0:
    os._exit(0 if ratingsmith.review(5, text="After a fork", locale="de").png() else 1)
assert os.wait()[1] == 0
peaks = []
for _ in range(2):
    for number in range(60_000): ratingsmith.badge(4.3, count=number).svg()
    peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
print(peaks[1] - peaks[0] < 5_000)
""")
        == "True\n"
    )


def test_flask_under_gunicorn(installed):
    Path("app.py").write_text(sample("from flask") + '\nratingsmith.badge(1, label="Drawn before the fork").png()\n')
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [
            shutil.which("gunicorn"),
            "--preload",
            "--workers=2",
            "--threads=8",
            f"--bind=fd://{listener.fileno()}",
            "app:app",
        ]
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/badge.svg"
        fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        with subprocess.Popen(command, env=installed, pass_fds=[listener.fileno()]) as server:
            try:
                assert fetch(f"{url}?value=4.3&label=Shop", timeout=30).read().decode() == text(
                    "badge 4.3 --label Shop"
                )
                with pytest.raises(urllib.error.HTTPError, match="400"):
                    fetch(f"{url}?value=9", timeout=30)
            finally:
                server.terminate()


def test_django(python):
    request = "from django.conf import settings; settings.configure()\nfrom django.test import RequestFactory\n"
    call = "print(comparison(RequestFactory().get('/?entry=A:4&entry=B:3')).content.decode(), end='')"
    assert python(request + sample("from django") + call) == text("comparison --entry A:4 --entry B:3")


VALUE_IMPORTS = "from decimal import Decimal\nfrom fractions import Fraction\nimport numpy\nnan = float('nan')\n"


def test_python_values_have_their_exact_meaning(python):
    commands = {
        "summary(aspect={'Story': 4, 'Acting': 3})": "summary --aspect Story:4 --aspect Acting:3",
        "summary(aspect={'A, B; C': Fraction(7, 2), 'D': nan})": "summary --aspect 'A, B; C:3.5' --aspect D:none",
        "summary(distribution={5: Decimal('12.000'), 4.5: 100, 1: nan})": "summary --distribution 5:12,4.5:100",
        "comparison(entry={'A': (4.7, 1280), 'B': '9/10'})": "comparison --entry A:4.7:1280 --entry B:9/10",
        "rating(3, score_colors={0: 'red', 4: 'green'})": "3 --score-colors '0:red;4:green'",
        "rating(3, tint={'1-2': 'red', 3: 'blue'})": "3 --tint '1-2:red;3:blue'",
        "rating(4, count=Decimal('12.000'))": "4 --count 12",
        "rating(Decimal('4.125'), count=Decimal('1.2E+3'), label=Decimal('1.500'))": "4.125 --count 1200 --label 1.500",
        "rating(Fraction(4, 5), count=Fraction(24, 2), show_value=True)": "0.8 --count 12 --show-value",
        "rating(numpy.float32(4.5), count=numpy.int64(7))": "4.5 --count 7",
        "rating(nan, count=Decimal('NaN'))": "none",
        "review(5, text='Good', author=nan, title=numpy.float32('nan'))": "review 5 --text Good",
    }
    printed = python(VALUE_IMPORTS + "".join(f"print(ratingsmith.{call}.svg(), end='')\n" for call in commands))
    for (call, command), svg in zip(commands.items(), printed.splitlines(keepends=True), strict=True):
        assert svg == text(command), call


def test_values_without_an_exact_meaning_are_refused(python):
    printed = python(f"""{VALUE_IMPORTS}
values = [("author", 2j), ("author", float("inf")), ("author", False), ("title", {{"a": 1}}), ("text", b"a")]
for key, value in [*values, ("count", True), ("aspect", {{"a": object()}}), ("count", 1.234)]:
    try: ratingsmith.review(5, **{{key: value}}) if (key, value) in values else ratingsmith.summary(4, **{{key: value}})
    except ratingsmith.Error as error: print(error.option, isinstance(error, TypeError))
""")
    type_errors = [f"{key} True" for key in ("author", "author", "author", "title", "text", "count", "aspect")]
    assert printed.splitlines() == [*type_errors, "count False"]


def test_a_list_of_tables_is_merged_and_joined(python):
    Path("a.csv").write_text("sku,average_rating,reviews\nmug,4.5,3\n")
    Path("b.csv").write_text("sku,average_rating,reviews\nmug,2.5,1\n")
    Path("c.csv").write_text("sku,title\nmug,Mug\n")
    printed = python("""
(mug,) = ratingsmith.read(["a.csv", "b.csv"], join="c.csv")
print(mug.title, mug.value, mug.count, ratingsmith.batch(["a.csv", "b.csv"], "out").rows)""")
    assert printed.split() == ["Mug", "4", "4", "2"]


def test_website_badge_takes_mappings_and_named_icons(python):
    call = "ratingsmith.badge(4.4, style='pill', grades={4.3: 'Great'}, score_logos={0: 'x', 3: 'shop'})"
    assert python(f"print({call}.svg(), end='')") == text("badge 4.4 --style pill --grades 4.3:Great --logo shop")


def test_slots_take_mappings(python):
    template = ROOT / "Fixtures/Templates/slots.svg"
    keywords = "slot={'price': 9}, slots={'price': {'align': 'start', 'font_size': 12, 'font': None}}"
    options = "--slot price:9 --slots price.align:start --slots price.font-size:12"
    printed = python(f"print(ratingsmith.card(4, template='{template}', {keywords}).svg(), end='')")
    assert printed == text(f"card 4 --template {template} {options}")


def test_mypy_rejects_a_misspelt_choice(installed):
    Path("choices.py").write_text("""import ratingsmith
ratingsmith.badge(4, style="pannel")
ratingsmith.batch("t.csv", "out", kind="badge", style="pannel")
ratingsmith.rating(4).bytes("pgn")
ratingsmith.card(4, style=["overlay", "accented"], logo=b"", theme={"locale": "de"})
ratingsmith.batch([{"rating": 4}], "out", style=ratingsmith.Placeholder("{style}"), format=["svg", "png"])
""")
    result = subprocess.run(["mypy", "--strict", "choices.py"], env=installed, capture_output=True, text=True)
    assert re.findall(r"choices.py:(\d+): error", result.stdout) == ["2", "3", "4"], result.stdout


def test_literal_types_match_the_library(python):
    printed = python("""
from typing import get_args
print(*get_args(ratingsmith.ErrorCode))
print(*get_args(ratingsmith._image.Format))""").splitlines()
    codes = re.findall(r'rawValue: "(\w+)"', (ROOT / "Sources/RatingBase/RatingsmithError+Code.swift").read_text())
    assert set(printed[0].split()) == {*codes, "invalid_type"}
    formats = re.findall(r'"([\w-]+)"', re.search(r" format: Literal\[(.*?)\]", text("manual python"))[1])
    assert set(printed[1].split()) == {*formats, "jpg"}


REVIEWS = """product_id,rating,helpful,date,author,body
101,5,3,2026-01-02,Ann Lee,"Good, and ""quiet"" too."
101,4.5,,2026-02-03,,Fine for the price.
102,,1,2026-03-04,Cy Dunn,No rating from me.
102,2,7,,Di Eng,It leaks.
,3,2,2026-04-05,Ed Fox,For no product.
103,1,0,2025-12-31,Flo Gil,Broke at once.
"""


@pytest.mark.parametrize(
    "rows",
    [
        "pandas.read_csv('t.csv', parse_dates=['date'])",
        "pandas.read_csv('t.csv').convert_dtypes().set_index('product_id')",
        "polars.read_csv('t.csv', try_parse_dates=True).with_columns(polars.col('rating').fill_null(float('nan')))",
        "polars.read_csv('t.csv', try_parse_dates=True).iter_rows(named=True)",
        "pandas.read_csv('t.csv', parse_dates=['date']).to_dict('records')",
        "csv.DictReader(open('t.csv'))",
    ],
)
def test_rows_give_the_ratings_and_cards_of_their_csv(python, rows):
    Path("t.csv").write_text(REVIEWS)
    printed = python(f"""import {rows.split(".")[0]}
options = dict(where=["date>=2026-01-01", "product_id!="])
products = ratingsmith.read({rows}, **options)
assert products == ratingsmith.read("t.csv", **options), products
print([(product.name, product.value, product.count) for product in products])
for table, directory in [({rows}, "rows"), ("t.csv", "file")]:
    ratingsmith.batch(table, directory, kind="review", subtitle="{{helpful}}")""")
    assert printed == "[('101', 4.75, 2), ('102', None, 0)]\n"
    cards, expected = ({path.name: path.read_text() for path in Path(name).glob("*.svg")} for name in ("rows", "file"))
    assert cards == expected and len(cards) >= 5


def test_rows_merge_join_and_return_notes(python):
    printed = python("""import sys
def generate_rows():
    row = {"sku": "mug", "status": "approved"}
    for row["rating"] in (5, 4): yield row
    yield {"sku": "mug", "rating": 1, "status": "spam", "extra": [1]}
products = [{"sku": "mug", "average_rating": 3, "reviews": 1}]
table = ratingsmith.read([generate_rows(), products], join=[{"sku": "mug", "title": "Mug"}])
print(table[0].title, table[0].value, table[0].count, "spam" in str(table.notes), "pandas" in sys.modules)""")
    assert printed.split() == ["Mug", "4", "3", "True", "False"]


def test_pictures_may_be_bytes_and_a_theme_a_dict(python):
    icon = ICONS / "flame.svg"
    printed = python(f"""picture = open("{icon}", "rb").read()
theme = {{"locale": "de", "score_colors": {{0: "red"}}, "card": {{"logo": picture, "show-value": True}}, "font": None}}
print(ratingsmith.card(4.5, image=picture, theme=theme).svg(), end="")
print(ratingsmith.comparison(entry={{"A": 4}}, entry_logo={{"A": picture}}).svg(), end="")
rows = [{{"sku": "mug", "average_rating": 4.5, "photo": picture}}]
assert not ratingsmith.batch(rows, "out", kind="card", image="{{photo}}", title="", theme=theme).errors""")
    card = text(f"card 4.5 --image {icon} --locale de --score-colors 0:red --logo {icon} --show-value")
    assert printed == card + text(f"comparison --entry A:4 --entry-logo A:{icon}")
    assert Path("out/mug.svg").read_text() == card


def test_errors_have_builtin_types_codes_and_locations(python):
    printed = python("""import pickle
rows = [{"sku": f"p{number}", "average_rating": 4.2} for number in range(99)] + [{"sku": "x", "average_rating": 9}]
calls = [
    lambda: ratingsmith.rating(4, lable="x"), lambda: ratingsmith.read("none.csv"), lambda: ratingsmith.read(rows),
    lambda: ratingsmith.rating(4).save("Examples/reviews.csv/a.svg"), lambda: ratingsmith.read([{"rating": 2j}]),
    lambda: ratingsmith.read({"rating": [4]}), lambda: ratingsmith.batch(rows, "out", name=True),
]
for call in calls:
    try: call()
    except ratingsmith.Error as raised:
        error = pickle.loads(pickle.dumps(raised))
        base = next(base for base in (FileNotFoundError, OSError, ValueError, TypeError) if isinstance(error, base))
        print(base.__name__, error.code, error.row, error.column)
[error] = ratingsmith.batch(rows, "out").errors
print(error.code, error.row, error.column, error.startswith("row 100"))""")
    assert printed.splitlines() == [
        "ValueError unknown_option None None",
        "FileNotFoundError file_not_found None None",
        "ValueError invalid_row 100 average_rating",
        "OSError file_access_failed None None",
        "TypeError invalid_type 1 rating",
        "TypeError invalid_type None None",
        "TypeError invalid_type None None",
        "invalid_row 100 average_rating True",
    ]


def test_build_equals_the_command_and_raises_for_a_failed_input(python):
    for name in ("module", "command"):
        shutil.copytree(ROOT / "Examples/shop", name, ignore=shutil.ignore_patterns("ratings*", "assets", "public"))
        shutil.copy(ROOT / "Examples/shop/ratingsmith.yaml", name)
    run("build", cwd="command")
    printed = python("""import os
calls = []
report = ratingsmith.build("module", progress=lambda *call: calls.append(call))
print(report.directories["static/ratings/stars"].written, calls[-1][0] == calls[-1][1] > 0, report.is_complete)
print(ratingsmith.build("module/ratingsmith.yaml", check=True).has_changes)
os.rename("module/exports", "exports")
try: ratingsmith.build("module", outputs="stars")
except FileNotFoundError as error: print(error.line)
os.rename("exports", "module/exports")""")
    assert printed.split()[:4] == ["6", "True", "True", "False"] and printed.split()[4] in ("10", "11")
    assert contents("module") == contents("command")


def test_ctrl_c_cancels_a_batch(python):
    printed = python("""import os, signal
rows = [{"sku": f"p{number}", "average_rating": number % 400 / 100 + 1} for number in range(100_000)]
def interrupt(done, total): signal.raise_signal(signal.SIGINT)
try: ratingsmith.batch(rows, "out", format="png", scale=4, label="{sku}", progress=interrupt)
except KeyboardInterrupt: print(0 < len(os.listdir("out")) < 100_000, os.path.exists("out/ratingsmith-manifest.json"))
print(ratingsmith.batch(rows[:3], "other").written)""")
    assert printed.split() == ["True", "False", "3"]


def test_ctrl_c_interrupts_a_blocked_read(python):
    os.mkfifo("pipe.csv")
    printed = python("""import os, signal, threading
def interrupt():
    global writer
    writer = open("pipe.csv", "w")
    os.kill(os.getpid(), signal.SIGINT)
threading.Thread(target=interrupt).start()
try: ratingsmith.read("pipe.csv")
except KeyboardInterrupt: print("interrupted")""")
    assert printed == "interrupted\n"


RUN_IN_CHILD = f"""import os, signal, threading
def run_in_child(call):
    if (child_id := os.fork()) == 0:
        signal.alarm({TIMEOUT})
        try: call()
        except ratingsmith.Error as error: os._exit(1 if "fork" in str(error) else 2)
        os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child_id, 0)[1])
"""


def test_blur_after_a_fork_is_an_image_or_an_error(python):
    printed = python(f"""{RUN_IN_CHILD}
def draw_icon(radius, primitive="feGaussianBlur"):
    icon = f'''<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><circle cx="20" cy="20" r="{{radius}}"
        filter="url(#f)"/><filter id="f"><{{primitive}} stdDeviation="3"/></filter></svg>'''
    return ratingsmith.rating(5, on_icon=icon.encode()).png(4)
print(run_in_child(lambda: draw_icon(10)))
draw_icon(11)
print(run_in_child(lambda: draw_icon(12)), run_in_child(lambda: draw_icon(13, "feOffset")))""")
    assert printed.split() == ["0", "1", "0"]


def test_fork_beside_drawing_threads_does_not_hang(python):
    printed = python(f"""{RUN_IN_CHILD}
def draw(number): ratingsmith.rating(4, label=f"{{number}} 評価", font_size=8 + number % 4000 / 100).png()
is_done = False
def draw_until_done(number):
    while not is_done: draw(number := number + 2)
threads = [threading.Thread(target=draw_until_done, args=[number]) for number in (0, 1)]
for thread in threads: thread.start()
statuses = {{run_in_child(lambda: draw(number)) for number in range(25)}}
is_done = True
print(statuses <= {{0, 1}} and 0 in statuses)""")
    assert printed == "True\n"


def test_fork_during_a_long_call_gives_an_error(python):
    os.mkfifo("pipe.csv")
    printed = python(f"""{RUN_IN_CHILD}
thread = threading.Thread(target=ratingsmith.read, args=["pipe.csv"])
thread.start()
with open("pipe.csv", "w") as writer:
    print(run_in_child(lambda: ratingsmith.rating(4)))
    writer.write("rating\\n4\\n")
thread.join({TIMEOUT})
print(run_in_child(lambda: ratingsmith.rating(4)))""")
    assert printed.split() == ["1", "0"]


def test_the_sample_with_rows_runs(python):
    assert python(sample("import pandas")).startswith("gooseneck-kettle")
