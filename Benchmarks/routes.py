"""The server's routes beside nginx, and its memory after a million distinct requests."""

import json
from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from cases import BADGE
from measure import BINARY, Scratch, run
from serving import Server, mock_store, nginx_server, rate, ratingsmith_server

NEW_BADGES = BADGE.url("svg")
NEW_THEMED_BADGES = NEW_BADGES + "&theme=brand&label=Shop&locale=de"
NEW_IDS = "/badge/shop/%.3f-%d.svg"
KNOWN_ID = "/badge/shop/4.3-1234.svg"


def rate_rows(nginx: Server, server: Server, paths: Mapping[str, str]) -> Iterator[Sequence[str]]:
    targets = [(nginx.port, "/badge.svg"), *((server.port, path) for path in paths.values())]
    # They take turns, so that a slow moment of the machine hits all alike.
    rounds = [[rate(*target, seconds=2) for target in targets] for _ in range(7)]
    for index, name in enumerate(paths, 1):
        peer, ours = (median(rates[place] for rates in rounds) for place in (0, index))
        yield [name, f"{peer:,.0f}", f"{ours:,.0f} (**{median(rates[index] / rates[0] for rates in rounds):.2f}**)"]


def memory_row(server: Server, name: str, pattern: str) -> Sequence[str]:
    served, sizes = 0.0, []
    for total in (500_000, 1_000_000):
        while served < total:
            served += 5 * rate(server.port, pattern, seconds=5)
        sizes.append(f"{server.megabytes():.0f} MB")
    return [f"Memory after 500,000 and a million {name}", "", ", ".join(sizes)]


def server_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    folder, sources = scratch.new(), scratch.new(".json")
    run([BINARY, "badge", "4.3", "--count", "1234", "-o", folder / "badge.svg"])
    theme = {"brand-color": "teal", "font-weight": 600, "off-color": "#ddd", "badge": {"label-color": "#333"}}
    (folder / "brand.json").write_text(json.dumps(theme))
    with nginx_server(folder, f"root {folder};") as nginx, mock_store(scratch) as store:
        shop = {"url": store.url + "/{id}", "value": "{rating}", "count": "{reviews}"}
        sources.write_text(json.dumps({"shop": shop}))
        with ratingsmith_server(folder, "--sources", sources, "--refresh=1") as server:
            paths = {
                "One badge, repeated": "/badge/4.3.svg?count=1234",
                "Badges that never repeat": NEW_BADGES,
                "The same with a theme and 2 more options": NEW_THEMED_BADGES,
                "A source's ids that never repeat": NEW_IDS,
                "One of a source's ids, repeated": KNOWN_ID,
            }
            yield memory_row(server, "new badges", NEW_BADGES)
            yield memory_row(server, "new ids", NEW_IDS)
            yield from rate_rows(nginx, server, paths)
            store.stop()
            paths = {"That id, with the store down": KNOWN_ID, "New badges, with the store down": NEW_BADGES}
            yield from rate_rows(nginx, server, paths)
