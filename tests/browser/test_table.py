"""The table that stays with its scene: other axes, the grid, the ranking of pairs and principal components."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.browser.fixtures import drop, paste, serious_faults

BIRDS = """name,mass,height,age,kind,sex
Ann,10,1,7,a,f
Bob,100,2,-200,a,m
Cy,1000,,9,b,f
Di,10000,4,5,b,m
Ed,0,5,6,c,f
"""


def load(lab, text):
    drop(lab, "birds.csv", text)
    for role, name in (("x", "mass"), ("y", "height"), ("label", "kind (3 values)")):
        lab.page.locator('.import .body[aria-busy="false"]').locator(f'[name="{role}"]').select_option(label=name)
    lab.page.locator(".import").get_by_role("button", name="Load").click()
    return lab.settle()


def changed(lab, action):
    """Do something that goes by way of the server, and wait until the wall shows it."""
    before = lab.page.evaluate_handle("async () => (await import(new URL('js/state/store.js', location.href))).scene")
    action()
    lab.until("scene.points !== arg.points", before)
    return lab.settle()


def choose(lab, control, name):
    return changed(lab, lambda: lab.page.locator("#columns").get_by_label(control).select_option(label=name))


def places(lab):
    return lab.js("scene.points.map(({x, y, label}) => [x, y, scene.classes[label]])")


def stored(lab):
    return json.loads(
        lab.js("JSON.stringify((await import(new URL('js/keeping/format.js', location.href))).toStored(scene))")
    )


def cell(lab, row, column):
    return lab.page.locator(f'#table-pane tr[data-row="{row}"] td[aria-colindex="{column + 2}"]')


def type_in(lab, row, column, text):
    cell(lab, row, column).click(force=True)
    lab.page.keyboard.type(text + "\n")


def test_what_was_drawn_moved_erased_and_renamed_outlasts_other_axes_a_reload_and_undo(lab):
    first = places(load(lab, BIRDS))
    expect(lab.page.locator("#legend ul")).to_have_text("kind:abcNot shown: 1 row with a value missing")
    lab.js("""(drawing.movePoint(scene.points[0].id, [20, 3]), drawing.erasePoints(({x}) => x === 10000),
        drawing.renameClass(1, "big"), drawing.addPoints([[500, 2.5]]))""")
    edited = places(lab)
    assert places(choose(lab, "Column on y", "age")) == [[20, 7, "a"], [100, -200, "a"], [1000, 9, "big"], [0, 6, "c"]]
    assert lab.reply("forest")["classes"] == ["a", "big", "c"]
    assert places(choose(lab, "Column on y", "height")) == edited
    assert lab.js("scene.classes") == ["a", "big", "c"]
    choose(lab, "Class column", "sex")
    assert [name for *_, name in places(lab)] == ["f", "m", "f", "(no class)"]
    last = stored(lab)
    assert (last["version"], last["table"]["numbers"]) == (2, [1, 2, 3, 5, 6])

    for _ in range(7):
        lab.js("store.undo()")
    assert places(lab) == first
    assert places(choose(lab, "Column on y", "mass")) == [[y, x, name] for x, y, name in first]
    drop(lab, "birds.scene.json", json.dumps(last))
    lab.until("scene.classes[0] === 'f'")
    lab.open(lab.page.url)
    assert stored(lab)["table"] == last["table"]
    expect(lab.page.get_by_label("Class column").locator(":checked")).to_have_text("sex")
    assert places(choose(lab, "Class column", "kind")) == edited

    for field, value, cause in [("x", 6, "table.x"), ("rows", [0, 1, 3, 9], "too few rows"), ("test", [], "5 entries")]:
        drop(lab, "birds.scene.json", json.dumps(last | {"table": last["table"] | {field: value}}))
        expect(lab.page.locator("#toast")).to_contain_text(cause)
    assert places(lab) == edited


def test_a_row_that_the_first_axes_cannot_show_has_its_side_on_others(lab):
    flags = ["test", "train", "train", "test", "train", "test"]
    load(lab, "".join(f"{line},{flag}\n" for line, flag in zip(BIRDS.splitlines(), flags, strict=True)))
    assert [point["test"] for point in choose(lab, "Column on y", "age").points] == [False, False, True, False, True]


def test_the_grid_names_points_and_takes_edits_a_logarithm_and_a_code(lab):
    page = load(lab, BIRDS).press("Table").page
    page.mouse.move(*lab.pixel("tree", 10000, 4))
    expect(page.locator("#row-tip")).to_have_text("Row 4: Di")
    expect(page.locator("#table-pane .lit td").first).to_have_text("Di")
    cell(lab, 1, 0).hover()
    assert lab.until("session.lit?.points[0].x === 100 && scene.points.includes(session.lit.points[0])")
    assert serious_faults(lab, "#table-pane, #legend") == []

    for typed, cause in {"tall": "is not a number", "1,234": "Write 1234 or 1.234", "1e40": "within ±1e30"}.items():
        type_in(lab, 2, 2, typed)
        expect(page.locator("#table-pane footer")).to_contain_text(cause)
        page.keyboard.press("Escape")
    assert places(changed(lab, lambda: type_in(lab, 2, 2, "3,5")))[2] == [1000, 3.5, "b"]

    changed(lab, page.get_by_role("button", name="age on y").click)
    page.locator("#table-pane").get_by_role("button", name="age", exact=True).click()
    page.get_by_label("Code for “missing”").fill("−200")
    changed(lab, page.get_by_role("button", name="Apply").click)
    page.locator("#table-pane").get_by_role("button", name="mass", exact=True).click()
    page.get_by_label("Take its logarithm").check()
    changed(lab, page.get_by_role("button", name="Apply").click)
    assert places(lab) == [[1, 7, "a"], [3, 9, "b"], [4, 5, "b"]]
    expect(lab.panel("tree").locator(".annotation-text")).to_have_text(["log₁₀ mass", "age"])
    lab.js("drawing.movePoint(scene.points[0].id, [2, 7])")
    expect(cell(lab, 0, 1)).to_have_text("100")


def test_dates_are_typed_as_they_are_shown_and_stay_a_time_axis(lab):
    drop(lab, "days.csv", "day,mass\n2024-01-30,1.5\n2024-01-31,2.5\n2024-02-02,4.5\n")
    lab.page.locator(".import").get_by_role("button", name="Load").click()
    lab.settle().page.keyboard.press("d")
    expect(cell(lab, 0, 0)).to_have_text("2024-01-30")
    assert changed(lab, lambda: type_in(lab, 0, 0, "1970-01-11")).points[0]["x"] == 10
    assert (stored(lab)["version"], stored(lab)["axes"]["x"]["time"]) == (2, True)
    lab.page.get_by_role("button", name="Close the table").click()


def test_a_worked_example_is_typed_into_a_blank_canvas_and_stays_version_1(lab):
    lab.load("Blank canvas").page.keyboard.press("d")
    expect(lab.page.get_by_label("x, new row")).to_be_focused()
    for row in (["170", "65", "cat"], ["160", "50"], ["180", "80", "dog"]):
        for i, text in enumerate(row, 1):
            lab.page.keyboard.type(text)
            lab.page.keyboard.press("Tab" if i < len(row) else "Enter")
    lab.until("scene.classes[1] === 'dog'")
    assert places(lab.settle()) == [[170, 65, "cat"], [160, 50, "cat"], [180, 80, "dog"]]
    assert lab.reply("forest")["predictions"] == ["cat", "cat", "dog"]
    assert lab.js("scene.view.x[0] < 160 && scene.view.y[1] > 80")
    assert (stored(lab)["version"], "table" in stored(lab)) == (1, False)
    cell(lab, 0, 0).click()
    assert len(changed(lab, lab.page.get_by_role("button", name="Delete row").click).points) == 2
    lab.page.get_by_role("button", name="Close the table").click()


def test_a_typed_column_is_numbers_again_once_its_slip_is_mended(lab):
    lab.load("Blank canvas").page.keyboard.press("d")
    expect(lab.page.get_by_label("x, new row")).to_be_focused()
    for x, y in (["length", "mass"], ["17o", "65"], ["160", "50"], ["95", "20"], ["95.0", "30"]):
        lab.page.keyboard.type(x)
        lab.page.keyboard.press("Tab")
        lab.page.keyboard.type(y + "\n")
    lab.until("scene.points.length === 5")
    changed(lab.settle(), lambda: type_in(lab, 1, 0, "170"))
    cell(lab, 0, 0).click()
    changed(lab, lab.page.get_by_role("button", name="Delete row 1").click)
    assert [place[:2] for place in places(lab)] == [[170, 65], [160, 50], [95, 20], [95, 30]]
    expect(lab.panel("tree").locator(".xtick")).to_contain_text(["100"])
    lab.page.get_by_role("button", name="Close the table").click()


@pytest.mark.parametrize("text", ["height\tmass\n170\t65\n95\t20\n", "1,2\n3,4", "$5\t1\n$7\tNA\n$9\t3"])
def test_all_but_plain_numbers_pasted_into_no_rows_open_as_a_table(lab, text):
    lab.load("Blank canvas").page.keyboard.press("d")
    expect(lab.page.get_by_label("x, new row")).to_be_focused()
    paste(lab, text)
    expect(lab.page.locator(".import").get_by_role("button", name="Load 2 points")).to_be_enabled()
    lab.page.keyboard.press("Escape")
    lab.page.get_by_role("button", name="Close the table").click()


def test_a_paste_makes_neither_words_of_numbers_nor_decimals_of_pairs(lab):
    page = lab.load("Blank canvas").page
    page.keyboard.press("d")
    expect(page.get_by_label("x, new row")).to_be_focused()
    paste(lab, "39.1\nNA\n40.3")
    expect(page.locator("#toast")).to_contain_text("“NA” is not a number")
    changed(lab, lambda: paste(lab, "1\t2\t1.1\n3\t4\t1.10"))
    paste(lab, "170,60\n180,80")
    expect(page.locator("#table-pane footer")).to_contain_text("These lines do not fit the cells")
    choose(lab, "Class column", "None")
    assert places(choose(lab, "Class column", "class")) == [[1, 2, "1.1"], [3, 4, "1.10"]]
    page.get_by_role("button", name="Close the table").click()


def test_a_clicked_points_row_is_the_one_that_is_deleted_and_the_offer_to_undo_the_load_goes(lab):
    page = load(lab, BIRDS).press("Table").page
    expect(page.get_by_role("button", name="Delete row 1")).to_be_visible()
    page.mouse.click(*lab.pixel("tree", 10000, 4))
    changed(lab, page.get_by_role("button", name="Delete row 4").click)
    assert [x for x, *_ in places(lab)] == [10, 100, 0]
    assert page.locator("#toast").inner_text() == ""
    page.get_by_role("button", name="Close the table").click()


def test_the_best_pair_and_the_components_go_on_the_wall_and_rows_keep_their_sides(lab):
    sides = [point["test"] for point in lab.load("Iris flowers").points]
    page = choose(lab, "Column on x", "sepal width (cm)").press("Which two columns?").page
    expect(page.locator(".tiles button")).to_have_count(6)
    expect(page.locator(".tiles button").last).to_contain_text("x sepal length (cm)y sepal width (cm)")
    assert serious_faults(lab, ".chooser") == []
    changed(lab, page.locator(".tiles button").last.click)
    assert places(lab)[0] == [5.1, 3.5, "setosa"]
    assert [point["test"] for point in lab.points] == sides

    lab.press("Which two columns?").press("Principal components")
    expect(page.locator(".chooser [role=status]")).to_contain_text("fitted on 114 training rows")
    assert serious_faults(lab, ".chooser") == []
    changed(lab, page.get_by_role("button", name="Put them on the wall").click)
    X = np.array(lab.js("scene.table.columns.slice(0, 4).map(({values}) => values)")).T

    def check(training):
        oracle = make_pipeline(StandardScaler(), PCA(2)).fit(X[training])
        assert np.array([place[:2] for place in places(lab)])[1:150] == pytest.approx(oracle.transform(X)[1:], abs=1e-6)

    check(~np.array(sides))
    lab.js("(drawing.movePoint(scene.points[0].id, [0, 3]), drawing.addPoints([[1, 1]]))")
    page.locator("#data-button").click()
    changed(lab, page.get_by_role("button", name="Train on all").click)
    page.keyboard.press("Escape")
    check(np.ones(150, dtype=bool))
    assert lab.js("scene.axes.x.name") == "PC 1 (73% of variance)"
    assert places(lab)[::150] == [[0, 3, "setosa"], [1, 1, "setosa"]]


def test_an_id_is_no_measurement_and_the_wall_and_the_grid_follow_the_choice(lab):
    rows = [f"{900 + 7 * i},{i % 5}.5,{i % 7}.5,{i % 8}.5,{i % 4}.5,{i % 6}.5,{'ab'[i // 6]}\n" for i in range(12)]
    drop(lab, "cells.csv", "id,a,b,c,d,e,kind\n" + "".join(rows))
    page = lab.page
    page.locator(".import").get_by_role("button", name="Load").click()
    toast, stage = (page.locator(part).bounding_box() for part in ("#toast > div", "#stage"))
    assert stage["x"] + stage["width"] <= toast["x"] <= page.viewport_size["width"] - toast["width"]
    depth = page.locator('#settings [data-name="max_depth"] input:not([type="range"])')
    depth.fill("-5")
    depth.press("Enter")
    refusal = page.locator("#toast > div", has_text="Depth").bounding_box()
    assert refusal["x"] + refusal["width"] <= stage["x"] + stage["width"]
    lab.settle().open(page.url).press("Which two columns?")
    expect(page.locator(".tiles button")).to_have_count(10)
    expect(page.locator(".chooser")).to_contain_text("Not tried (names, ids or constant): id.")
    lab.press("Principal components")
    expect(page.locator(".chooser label:has(:checked)")).to_have_text(list("abcde"))
    page.get_by_label("All columns").check()
    expect(page.locator(".chooser tbody label:has(:checked)")).to_have_text(["id", *"abcde"])
    page.get_by_label("All columns").uncheck()
    expect(page.locator(".chooser [role=status]")).to_have_text("Tick at least two columns.")
    page.keyboard.press("Escape")

    assert choose(lab, "Class column", "None").js("scene.wall") == "clustering"
    assert choose(lab, "Class column", "kind").js("scene.wall") == "classification"
    choose(lab, "Column on x", "e").press("Table")
    expect(page.get_by_label("e, row 1")).to_be_in_viewport(ratio=0.99)
    choose(lab, "Column on x", "id")
    expect(page.get_by_role("button", name="id on x")).to_be_in_viewport()
    page.get_by_role("button", name="Close the table").click()


def test_short_column_names_are_whole_under_an_opened_plot_on_a_projector(new_lab):
    lab = load(new_lab(viewport={"width": 1024, "height": 768}), BIRDS)
    lab.explain("tree")
    cut = """(all) => all.filter((select) => {
        const free = select.parentNode.appendChild(document.createElement("select"));
        free.style.position = "absolute";
        free.append(select.selectedOptions[0].cloneNode(true));
        const needed = free.offsetWidth;
        free.remove();
        return select.offsetWidth < needed - 4;
    }).map((select) => select.ariaLabel)"""
    expect(lab.page.locator("#columns select:visible")).to_have_count(3)
    assert lab.page.locator("#columns select").evaluate_all(cut) == []


def test_the_grid_keeps_the_names_of_its_rows_in_sight(lab):
    rows = "".join(f"Toyota Corolla {i},{i}.5,{4 + i % 2},{6 + i % 2},{i * i}.5\n" for i in range(6))
    drop(lab, "cars.csv", "car,mpg,gears,cylinders,weight\n" + rows)
    lab.page.locator(".import").get_by_role("button", name="Load").click()
    number = lab.settle().press("Table").page.locator('#table-pane tr[data-row="0"] th').bounding_box()
    assert cell(lab, 0, 0).bounding_box()["x"] == pytest.approx(number["x"] + number["width"], abs=1)
    lab.page.get_by_role("button", name="Close the table").click()


def test_a_wide_table_says_what_is_not_kept_and_a_long_one_shows_only_the_rows_in_sight(lab):
    lab.js("store.edit({panels: []})")
    rows = [[f"c{j}" for j in range(203)], *([f"{(i * j) % 97}.5" for j in range(1, 204)] for i in range(1500))]
    drop(lab, "wide.csv", "\n".join(map(",".join, rows)))
    expect(lab.page.locator(".import")).to_contain_text("so “c200”, “c201”, “c202” will not be")
    lab.page.locator(".import").get_by_role("button", name="Load").click()
    lab.js("store.setSession({tabulating: true})")
    lab.page.get_by_label("c0, row 1").press("Control+ArrowDown")
    expect(cell(lab, 1499, 0)).to_have_text("44.5")
    assert lab.page.locator("#table-pane tbody tr").count() < 40
    lab.page.get_by_role("button", name="Close the table").click()


def test_a_link_without_its_table_still_says_so_once_it_is_copied(lab):
    rows = np.random.default_rng(0).normal(size=(200, 40)).round(6).astype(str)
    drop(lab, "noise.csv", "\n".join(map(",".join, rows)))
    lab.page.locator(".import").get_by_role("button", name="Load").click()
    menu = lab.settle().press("Share").press("Copy link").page.locator("#share-menu")
    expect(menu).to_contain_text("Copied. The table is too big for a link")
