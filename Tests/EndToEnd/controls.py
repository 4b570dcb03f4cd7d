"""Pages with form controls, and what a user or a form gets from them."""

from support import text

LOG = "<script>log = []; oninput = onchange = (event) => log.push(`${event.type} ${event.target.value}`)</script>"


def control(arguments):
    return text(f"{arguments} --format html")


def form(*controls):
    return f"{LOG}<form>{'<br>'.join(map(control, controls))}<p><button type='reset' id='reset'>Reset</button></form>"


def submitted(page):
    return page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")


def accessible(page, role):
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    return [
        (node["name"]["value"], node["value"]["value"]) for node in nodes if node.get("role", {}).get("value") == role
    ]


def swipe(page, start, *moves):
    session = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [start]), *(("touchMove", [move]) for move in moves), ("touchEnd", [])):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]})
