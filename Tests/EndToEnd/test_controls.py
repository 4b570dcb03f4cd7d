import pytest
from axe_playwright_python.sync_playwright import Axe

from controls import accessible, control, form, submitted, swipe
from support import ICONS, difference, pixels, run, text


def test_click_hover_and_events(show):
    page = show(form("2 --style editable --field-name stars"))
    rating = page.locator(".ratingsmith-rating")
    before = rating.screenshot()
    page.mouse.move(160, 50)
    assert rating.screenshot() != before and submitted(page) == {"stars": "2"}
    page.mouse.move(500, 300)
    assert rating.screenshot() == before
    page.mouse.click(160, 50)
    assert submitted(page) == {"stars": "4"} and page.evaluate("log") == ["input 4", "change 4"]
    page.click("#reset")
    assert submitted(page) == {"stars": "2"} and rating.screenshot() == before


def test_a_finger_taps_or_drags_sideways(show):
    page = show(form("0 --style cutout"), has_touch=True)
    swipe(page, (163, 60))
    swipe(page, (163, 60), (238, 65), (400, 150))
    assert page.evaluate("log") == ["input 2.5", "change 2.5", "input 4", "input 5", "change 5"]


def test_a_finger_scrolls_the_page_without_rating(show):
    page = show(f"<p style='height:300px'></p>{form('1 --style editable')}<p style='height:3000px'>", has_touch=True)
    box = page.locator(".ratingsmith-rating").bounding_box()
    swipe(page, *((box["x"] + 120 + step, box["y"] + 14 - 10 * step) for step in range(20)))
    page.wait_for_function("scrollY > 100")
    assert submitted(page) == {"rating": "1"} and page.evaluate("log") == []


@pytest.mark.parametrize(
    ("options", "expected", "events"),
    [("4.3", "5 5 4 0 1", 8), ("4.5 --direction rtl --step 0.5", "4 3.5 4 0 0.5", 10)],
)
def test_keys(show, options, expected, events):
    page = show(form(options))
    page.keyboard.press("Tab")
    seen = []
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft", "Home", "ArrowUp"):
        page.keyboard.press(key)
        seen.append(submitted(page)["rating"])
    assert " ".join(seen) == expected and len(page.evaluate("log")) == events
    page.keyboard.press("End")
    assert accessible(page, "slider") == [("Rating", 5)]
    assert page.evaluate("getComputedStyle(document.activeElement.parentNode).outlineWidth") == "2px"


def test_works_without_a_script(show):
    page = show(form("none --style editable --show-score"), java_script_enabled=False, device_scale_factor=2)
    assert submitted(page) == {}
    page.mouse.click(90, 50)
    page.keyboard.press("ArrowRight")
    assert submitted(page) == {"rating": "3"}
    page.locator("#reset").focus()
    expected = run("3 --style editable --show-score --format png --scale 2").stdout
    size = {"width": int.from_bytes(expected[16:20], "big") / 2, "height": 28}
    assert difference(page.screenshot(clip={"x": 40, "y": 40, **size}), expected) < 2


@pytest.mark.parametrize(("style", "expected"), [("editable-disabled", {}), ("standard", {"rating": "2"})])
def test_read_only_styles(show, style, expected):
    page = show(form(f"2 --style {style}"))
    page.mouse.click(130, 48)
    assert submitted(page) == expected and page.evaluate("log") == []


def test_two_controls_on_one_page(show):
    page = show(form("1", "2", "3 --field-name third"))
    page.locator(".ratingsmith-rating").nth(1).click(position={"x": 130, "y": 10})
    assert submitted(page) == {"rating": "1", "rating-2": "5", "third": "3"}


@pytest.mark.parametrize(
    "arguments",
    [
        "3.6",
        "2.5 --style cutout",
        "3 --style editable --label Service",
        f"2 --on-icon {ICONS}/flame.svg --wrap --direction rtl",
        "37 --max 60 --items-per-row 20",
        "stepper 5 --title Quantity --hint Hint",
    ],
)
def test_looks_as_the_image_does(show, arguments):
    page = show(control(arguments), device_scale_factor=2)
    assert difference(page.locator("body > span").screenshot(), run(f"{arguments} --format png --scale 2").stdout) < 2


def test_text_stays_text(show):
    nasty = "\"><img src=x></script>'é"
    rating = text(["2", "--format", "html", "--label", nasty, "--field-name", nasty])
    stepper = text(["stepper", "5", "--format", "html", "--title", nasty, "--hint", nasty, "--field-name", f"s{nasty}"])
    page = show(f"<form>{rating}{stepper}</form>")
    assert page.locator("img").count() == 0 and submitted(page) == {nasty: "2", f"s{nasty}": "5"}
    assert accessible(page, "slider") == [(nasty, 2)] and accessible(page, "spinbutton") == [(nasty, 5)]


def test_stepper_buttons(show):
    page = show(form("stepper 0 --step 0.1 --max 0.35"))
    minus, plus = page.locator(".ratingsmith-stepper button").all()
    assert minus.is_disabled()
    for _ in range(4):
        plus.click()
    assert (
        page.evaluate("log")[1::2] == ["change 0.1", "change 0.2", "change 0.3", "change 0.35"] and plus.is_disabled()
    )
    page.click("#reset")
    page.wait_for_function("document.querySelector('[role=spinbutton]').value === '0'")
    assert submitted(page) == {"value": "0"}


@pytest.mark.parametrize(("option", "expected"), [("", "12.5 100 99"), ("--live", "1 12 12.5 7 70 100 99")])
def test_stepper_typing(show, option, expected):
    page = show(form(f"stepper 5 {option}"))
    field, resting = page.get_by_role("spinbutton"), page.locator(".ratingsmith-stepper").screenshot()
    field.focus()
    assert difference(page.locator(".ratingsmith-stepper").screenshot(), resting) > 5
    for typed, key in (("12,5", "Tab"), ("junk", "Enter"), ("700", "Enter")):
        field.select_text()
        page.keyboard.type(typed)
        page.evaluate("document.forms[0].onsubmit = () => false")
        page.keyboard.press(key)
        assert field.input_value() == submitted(page)["value"]
    page.keyboard.press("ArrowDown")
    assert " ".join(entry[7:] for entry in page.evaluate("log")[1::2]) == expected


def test_stepper_without_a_script_or_disabled(show):
    page = show(form("stepper 5", "stepper 7 --state disabled --field-name off"), java_script_enabled=False)
    page.locator("input").first.press("ArrowUp")
    assert submitted(page) == {"value": "6"}


@pytest.mark.parametrize(
    ("locale", "typed", "expected"),
    [("en", "1,500", "1500"), ("en", "1.500", "1.5"), ("de", "1.500,5", "1500.5"), ("ar", "٣", "3")],
)
def test_stepper_reads_the_locales_numbers(show, locale, typed, expected):
    page = show(form(f"stepper 5 --max 5000 --locale {locale}"))
    page.get_by_role("spinbutton").fill(typed)
    page.keyboard.press("Tab")
    assert submitted(page) == {"value": expected}


@pytest.mark.parametrize("how", ["Delete", "Backspace", "click"])
@pytest.mark.parametrize(("option", "expected"), [("", {}), ("--required", {"rating": "4"})])
def test_clearing(show, how, option, expected):
    page = show(form(f"4 --style editable {option}"))
    page.mouse.click(160, 50) if how == "click" else page.get_by_role("slider").press(how)
    assert submitted(page) == expected and page.evaluate("log") == ([] if expected else ["input ", "change "])
    page.mouse.move(500, 300)
    page.locator("#reset").focus()
    image = run(f"{expected.get('rating', 'none')} --style editable --format png").stdout
    assert difference(page.locator(".ratingsmith-rating").screenshot(), image) < 3


def test_a_drag_that_comes_back_does_not_clear(show):
    page = show(form("4 --style editable"))
    page.mouse.move(160, 50)
    page.mouse.down()
    page.mouse.move(90, 50)
    page.mouse.move(160, 50)
    page.mouse.up()
    assert submitted(page) == {"rating": "4"} and page.evaluate("log") == ["input 2", "input 4"]


@pytest.mark.parametrize("has_script", [True, False])
def test_required_blocks_the_form_until_it_is_rated(show, has_script):
    page = show(form("none --style editable --required"), java_script_enabled=has_script)
    assert not page.evaluate("document.forms[0].reportValidity()")
    page.keyboard.press("ArrowRight")
    assert page.evaluate("document.forms[0].reportValidity()") and submitted(page) == {"rating": "1"}


def test_the_first_key_picks_the_lowest_value_of_a_scale_from_one(show):
    page = show(form("none --min 1"))
    page.get_by_role("slider").press("ArrowUp")
    assert submitted(page) == {"rating": "1"}


@pytest.mark.parametrize("script", ["rating.value = 4", "rating[4].checked = true"])
def test_a_script_sets_a_rating(show, script):
    page = show(form("1"))
    page.evaluate(f"document.forms[0].{script}")
    page.wait_for_selector("[aria-valuetext='4 out of 5 stars']", state="attached")
    assert submitted(page) == {"rating": "4"} and accessible(page, "slider") == [("Rating", 4)]


@pytest.mark.parametrize(
    ("script", "value"),
    [("value = 7", 7), ("valueAsNumber = 700", 100), ("setAttribute('value', 3)", 3)],
)
def test_a_script_sets_a_stepper(show, script, value):
    page = show(form("stepper 1 --field-name n"))
    page.evaluate(f"document.forms[0].n.{script}")
    assert page.get_by_role("spinbutton").input_value() == str(value) and submitted(page) == {"n": str(value)}
    assert accessible(page, "spinbutton") == [("Value", value)] and page.evaluate("log") == []


def test_a_disabled_fieldset_disables_both(show):
    page = show(f"<form><fieldset disabled>{control('2')}{control('stepper 5')}</fieldset><input id=next></form>")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.id") == "next"
    assert page.get_by_role("slider").is_disabled() and page.get_by_role("spinbutton").is_disabled()
    page.locator(".ratingsmith-rating").click(position={"x": 130, "y": 10}, force=True)
    page.evaluate("document.querySelector('fieldset').disabled = false")
    assert submitted(page) == {"rating": "2", "value": "5"} and page.get_by_role("slider").is_enabled()


def test_an_inserted_stepper_is_a_plain_field_until_a_script_runs(show):
    page = show("<form></form>")
    page.evaluate("html => document.forms[0].innerHTML = html", control("stepper 5"))
    assert page.get_by_role("button").count() == 0 and page.get_by_role("spinbutton").input_value() == "5"
    page = show(control("stepper 1") + "<form></form>")
    page.evaluate("html => document.forms[0].innerHTML = html", control("stepper 5"))
    page.locator("form").get_by_label("Increase").click()
    assert submitted(page) == {"value": "6"}


def test_a_later_control_of_the_same_name_leaves_the_first_its_value(show):
    page = show(form("1"))
    page.get_by_role("slider").press("End")
    page.evaluate("html => document.forms[0].insertAdjacentHTML('beforeend', html)", control("2"))
    assert submitted(page) == {"rating": "5", "rating-2": "2"}


@pytest.mark.parametrize(
    "arguments", ["3 --label Service", "3 --style standard --label Service", "stepper --title Size"]
)
def test_text_takes_the_forced_colour(show, arguments):
    page = show(control(f"{arguments} --text-color 000"), forced_colors="active", color_scheme="dark")
    assert pixels(page.locator("body > span").screenshot())[:, :25].min(axis=2).max() > 200


EVERY_CONTROL = [
    "none --style editable --required --show-score",
    "2.5 --style cutout --direction rtl",
    "4.3 --style standard --count 12",
    "2 --style editable-disabled",
    "3 --width 300 --height 60 --background eee --background-radius 8",
    "stepper 5 --title Quantity --hint Hint",
    "stepper 5 --state disabled",
]


@pytest.mark.parametrize("has_script", [True, False])
def test_axe_finds_nothing(show, has_script):
    page = show("<main><h1>Controls</h1><div></div></main>")
    page.evaluate("document.title = 'Controls'; document.documentElement.lang = 'en'")
    markup = "".join(control(f"{arguments} --field-name f{index}") for index, arguments in enumerate(EVERY_CONTROL))
    insert = "append(document.createRange().createContextualFragment(html))" if has_script else "innerHTML = html"
    page.evaluate(f"html => document.querySelector('div').{insert}", markup)
    assert page.get_by_role("slider").count() == (3 if has_script else 0)
    assert Axe().run(page).response["violations"] == []
