import html
import json
import re

from PIL import Image

from tests.data.own import write
from tests.specs import DATA, conv, loss, write_project


def test_a_run_leaves_a_whole_page(cli, run, tmp_path):
    page = (run / "report.html").read_text()
    assert re.findall(r"<h2>(.*)</h2>", page) == [
        *("Loss and scores", "The best images", "The worst images", "Scores by class", "Confusion matrix"),
        *("One map for each class", "Deconvolution filters"),
    ]
    assert set(re.findall(r'(?:src|href)="(.{5})', page)) == {"data:"}
    records = [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]
    best = max(each["validation"]["pixel_accuracy"] for each in records if "validation" in each)
    assert f"<td>{100 * best:.1f}" in page
    cli("report", run, "--out", tmp_path / "again.html")
    assert re.sub('"data:.*?"', "", (tmp_path / "again.html").read_text()) == re.sub('"data:.*?"', "", page)
    (tmp_path / "mine.html").write_text("mine")
    assert "overwritten" in cli("report", run, "--out", tmp_path / "mine.html", fails=True).output


def test_runs_side_by_side_and_text_stays_text(cli, run, tmp_path):
    name, data = "<script>a & b</script>", write(tmp_path / "data", 30, "images/<b>{}.png", "masks/<b>{}.png")
    (data / "classes.txt").write_text(f'{name}\n"><img src=x>\n$\\frac$')
    solver = write_project(tmp_path, DATA + conv("score", "centred", 3, 1) + loss("score"))
    for each in ("<i>one", "two"):
        cli("train", "--solver", solver, "--data", data, "--out", tmp_path / each)
    cli("report", tmp_path / "<i>one", tmp_path / "two", "--out", tmp_path / "both.html")
    page = (tmp_path / "both.html").read_text()
    assert not re.search("<script|<b>|<i>one|<img src=x", page)
    assert html.escape(name) in page
    assert page.count("two, prediction") == page.count("&lt;i&gt;one, prediction") > 0
    assert (
        "not those of"
        in cli("report", run, tmp_path / "two", "--out", tmp_path / "x.html", fails=True).output
    )


def test_drawing_a_net(cli, tmp_path):
    for name in ("net.svg", "net.png"):
        cli("inspect", "demo", "--draw", tmp_path / name)
    assert "<!-- Convolution + ReLU -->" in (tmp_path / "net.svg").read_text()
    assert Image.open(tmp_path / "net.png").height > 600
