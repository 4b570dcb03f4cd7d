import os
from pathlib import Path

from support import ROOT, error, manifest, run, serving, text


def test_the_products_of_a_table_under_their_titles():
    svg = text(f"comparison --from {ROOT}/Examples/reviews.csv --having count>=10 --sort 'value desc' --limit 2")
    assert "Gooseneck kettle: 4.5 out of 5 stars, 24 reviews; Burr grinder: 4.1 out of 5 stars, 18 reviews" in svg
    Path("t.csv").write_text("id,rating\n" + "".join(f"p{row},4\n" for row in range(101)))
    assert "--limit" in error("comparison --from t.csv")


def test_an_empty_cell_leaves_its_entry_out():
    os.symlink(ROOT / "Examples", "Examples")
    entries = "--entry Readers:{readers}/10 --entry Critics:{critics}%"
    result = run(f"batch Examples/films.csv --kind card --style overlay --image {{poster}} {entries} -o out")
    assert b"unrated" not in result.stderr
    assert [image["alt"] for image in manifest()["images"]] == [
        "The First Pour. Readers: 8.8 out of 10; Critics: 90%",
        "Slow Boil. Readers: 6.9 out of 10",
    ]


def test_the_manifest_has_averaged_aspects_and_half_levels():
    Path("t.csv").write_text("hotel,user,overall,staff\nA,u,4.5,5\nA,v,3,\nA,w,4,4\nA,x,4,9\n")
    assert b'row 4, column "staff"' in run("batch t.csv --kind summary --aspect Staff:{staff} -o out", 1).stderr
    (image,) = manifest()["images"]
    assert (image["count"], image["aspects"]) == (3, {"Staff": 4.5})
    assert {level for level, count in image["distribution"].items() if count} == {"3", "4", "4.5"}


def test_the_server_draws_what_the_command_does():
    with serving() as server:
        served = server.get("/comparison.svg?entry=A:4&entry=B:90%25&style=row").body.decode()
    assert served == text("comparison --entry A:4 --entry B:90% --style row")
