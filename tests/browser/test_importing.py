"""Bringing tables in: the real sets, and files that are dropped, chosen or pasted."""

import io

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from tests.browser.fixtures import drop, paste, serious_faults

TABLE = "mass,height,age,kind\n10,1,7,a\n20,2,8,a\n30,,9,b\n40,4,5,b\n50,5,6,b\n"


def dialog(lab):
    lab.page.locator('.import .body[aria-busy="false"]').wait_for(state="attached")
    return lab.page.locator(".import")


def pick(lab, name, label):
    dialog(lab).locator(f'select[name="{name}"]').select_option(label=label)
    return dialog(lab)


def load(lab):
    dialog(lab).get_by_role("button", name="Load").click()
    return lab.settle()


def column(lab, name):
    return lab.js("scene.points.map((point) => point[arg])", name)


def change_columns(lab):
    lab.page.locator("#data-button").click()
    lab.page.get_by_role("button", name="Read the file again…").click()
    return dialog(lab)


def test_a_dropped_table_is_previewed_loaded_changed_and_undone(lab):
    before = lab.points
    drop(lab, "birds.csv", TABLE)
    expect(dialog(lab)).to_contain_text("Left out 1 of 5 rows")
    expect(dialog(lab).get_by_role("img")).to_have_accessible_name("4 points: height against mass")
    assert lab.points == before
    assert serious_faults(lab, ".import") == []
    lab.page.keyboard.press("Enter")
    assert column(lab.settle(), "x") == [10, 20, 40, 50]
    assert lab.reply("svm")["predictions"] == list("aabb")
    assert len(lab.reply("kmeans")["summary"]["centers"]) == 2
    lab.panel("svm").locator(".panel-name").click()
    expect(lab.page.locator('#settings [data-name="standardize"] input')).to_be_checked()

    change_columns(lab).get_by_label("y axis").focus()
    lab.page.keyboard.press("ArrowDown")
    expect(dialog(lab).get_by_role("img")).to_have_accessible_name("5 points: age against mass")
    expect(dialog(lab).get_by_label("y axis")).to_be_focused()
    dialog(lab).get_by_role("button", name="Load").click()
    undo = lab.page.locator("#toast").get_by_role("button", name="Undo").element_handle()
    assert column(lab.settle(), "y") == [7, 8, 9, 5, 6]
    assert sum("api/import?" in url for url in lab.requests) == 1

    lab.click("tree", 25, 7)
    undo.evaluate("(button) => button.click()")  # however long the toast has been up
    assert column(lab, "y") == [1, 2, 4, 5]
    lab.page.keyboard.press("Control+z")
    assert lab.points == before


def test_the_toast_goes_when_the_load_is_undone(lab):
    drop(lab, "birds.csv", TABLE)
    dialog(lab).get_by_role("button", name="Load").click()
    expect(lab.page.locator("#toast")).to_contain_text("Loaded 4 points")
    lab.page.keyboard.press("Control+z")
    lab.frames()
    assert "Loaded" not in lab.page.locator("#toast").inner_text()


def test_pasted_cells_without_a_class_go_to_the_cluster_wall(lab):
    paste(lab, "a\tb\n1.5\t2.5\n3.5\t4.5\n9.5\t1.5\n")
    assert load(lab).js("scene.wall") == "clustering"
    assert sorted(lab.reply("kmeans")["predictions"]) == [0, 1, 2]


def test_a_chosen_workbook_offers_its_sheets(lab):
    book, content = Workbook(), io.BytesIO()
    for name, rows in {
        "First": [["a", "b"], [1.5, 2], [3, 4.5]],
        "Second": [["x", "y", "test"], [5, 6, False], [7, 8, True], [9, 1, False]],
        "Empty": [],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    lab.page.locator("#data-button").click()
    with lab.page.expect_file_chooser() as chooser:
        lab.page.get_by_role("button", name="Open a table…").click()
    chooser.value.set_files({"name": "book.xlsx", "mimeType": "application/zip", "buffer": content.getvalue()})
    expect(pick(lab, "sheet", "Empty")).to_contain_text("It is empty")
    expect(pick(lab, "x", "b").get_by_role("button", name="Load")).to_be_disabled()
    pick(lab, "sheet", "Second")
    assert column(load(lab), "x") == [5, 7, 9]
    assert column(lab, "test") == [False, True, False]


def test_a_question_can_be_answered_and_answered_again(lab):
    drop(lab, "marks.csv", "x;y;kind\n1,234;2;Käfer\n5,678;3;Möwe\n".encode("cp1252"))
    expect(pick(lab, "decimal", "1234 (decimal point)").locator("td").first).to_have_text("1234")
    expect(pick(lab, "encoding", "Cyrillic").locator("td").first).to_have_text("1234")
    assert load(lab).js("scene.classes") == ["Kдfer", "Mцwe"]
    change_columns(lab)
    pick(lab, "decimal", "1.234 (decimal comma)")
    assert column(load(lab), "x") == [1.234, 5.678]


def test_a_person_corrects_the_header_the_rows_and_the_order(lab):
    drop(lab, "plants.csv", "size,mass\nSize,Weight\nwee,1.5\nbig,9.5\nmid,4.5\nbig,99\nTotal,114.5\n")
    dialog(lab).get_by_role("button", name="Take the names from line 1").click()
    dialog(lab).get_by_label("Use line 3").focus()
    for key in ["ArrowDown"] * 3 + ["Space"]:
        lab.page.keyboard.press(key)
    expect(dialog(lab).locator(".left-out td")).to_have_text(["Size,Weight", "big,99", "Total,114.5"])
    expect(dialog(lab).get_by_label("Use line 6")).to_be_focused()
    order = dialog(lab).get_by_role("group", name="Order of size")
    order.get_by_text("wee").drag_to(order.get_by_text("big"))
    dialog(lab).get_by_role("button", name="Swap big and mid").click()
    dialog(lab).get_by_label("Use line 6").check()
    expect(dialog(lab).locator(".left-out")).to_have_count(2)
    assert serious_faults(lab, ".import") == []
    assert load(lab).js("scene.axes.x.ticks") == ["wee", "mid", "big"]
    assert (column(lab, "x"), column(lab, "y")) == ([0, 2, 1, 2], [1.5, 9.5, 4.5, 99])


def test_a_slip_in_the_preview_can_be_taken_back_and_its_notes_are_in_sight(lab):
    rows = "".join(f"01/0{i}/2024;{i}.500;Käfer\n" for i in range(1, 8))
    drop(lab, "pay.csv", f"Survey\nday;pay;kind\n{rows}".encode("cp1252"))
    note = dialog(lab).get_by_text("Left out 1 line above the table").bounding_box()
    assert note["y"] + note["height"] < dialog(lab).locator("footer").bounding_box()["y"]
    dialog(lab).get_by_role("button", name="Take the names from line 9").click()
    expect(dialog(lab).get_by_role("status")).to_contain_text("no rows under the header")
    dialog(lab).get_by_role("button", name="Take the names from line 2").click()
    expect(pick(lab, "x", "pay").get_by_role("img")).to_have_accessible_name("7 points: day against pay")
    dialog(lab).get_by_role("button", name="Cancel").click()


@pytest.mark.parametrize(("name", "wall"), [("Year", "Regress"), ("Mass", "Cluster")])
def test_a_quantity_by_year_opens_on_regress(lab, name, wall):
    paste(lab, f"{name},warming\n1990,0.45\n2000,0.39\n2010,0.72\n2020,1.01\n")
    expect(load(lab).page.locator("#walls [aria-pressed=true]")).to_have_text(wall)


def test_dates_and_numbers_follow_the_language_and_dates_stay_dates(lab):
    paste(lab, "day\tpay\n01/02/2024\t52,000\n01/03/2024\t61,500\n01/04/2024\t980\n")
    expect(dialog(lab).locator("td").nth(0)).to_have_text("2024-01-02")
    expect(dialog(lab).locator("td").nth(1)).to_have_text("52000")
    pick(lab, "dates", "2024-02-01 (day first)")
    load(lab).open(lab.page.url)
    assert lab.js("scene.wall") == "regression"
    expect(lab.panel("tree").locator(".xtick")).to_contain_text(["Mar 2024"])


def test_names_stay_literal_through_import_and_reload(lab):
    names = ["<b>big</b>", "=1+1", "it's"]
    drop(lab, "<i>t.csv", "size,%{y},class\n" + "".join(f"{i}.5,{i * i}.5,{names[i % 3]}\n" for i in range(9)))
    expect(dialog(lab).locator("h2")).to_have_text("<i>t")
    assert sorted(dialog(lab).locator(".classes span").all_inner_texts()) == names
    expect(dialog(lab).locator("tbody")).to_contain_text("<b>big</b>")
    load(lab).open(lab.page.url)
    assert sorted(lab.page.locator("#rail .chip span").all_inner_texts()) == names
    expect(lab.panel("tree").locator(".annotation-text")).to_have_text(["size", "%{y}"])
    assert set(lab.reply("forest")["predictions"]) == set(names)


def test_94_numbers_as_the_class_state_the_limit_and_lead_to_regression(lab):
    drop(lab, "cars.csv", "x,y,price\n" + "".join(f"{i}.5,{i % 17}.5,{100 + 3 * i}\n" for i in range(94)))
    preview = pick(lab, "label", "price (94 values)")
    expect(preview.get_by_role("status")).to_contain_text("94 different values, and the limit is 10 classes")
    expect(preview.get_by_role("button", name="Load")).to_be_disabled()
    preview.get_by_role("button", name="Predict it with regression").click()
    assert load(lab).js("[scene.wall, scene.axes.y.name]") == ["regression", "price"]
    assert lab.reply("tree")["metrics"]["train"]["r2"] > 0.9


def test_a_long_table_is_offered_as_a_seeded_sample(lab):
    drop(lab, "long.csv", "x,y\n" + "".join(f"{i},{i % 101}\n" for i in range(25_000)))
    dialog(lab).get_by_label("Seed").fill("7")
    lab.page.keyboard.press("Tab")
    expect(dialog(lab)).to_contain_text("20,000 of 25,000 rows, with seed 7")
    expect(dialog(lab).get_by_role("button", name="Load")).to_have_text("Load a sample of 20,000 points")
    assert load(lab).js("new Set(scene.points.map(({x}) => x)).size") == 20_000


def test_a_failed_or_cancelled_import_leaves_the_drawing(lab):
    before = lab.points
    drop(lab, "huge.csv", 25 * 2**20 + 1)
    expect(lab.page.locator("#toast")).to_contain_text("25.1 MB, and the limit for a table is 25 MB")
    assert not any("api/import" in url for url in lab.requests)
    drop(lab, "words.txt", "one\ntwo\nthree\n")
    expect(dialog(lab).get_by_role("status")).to_contain_text("A point needs two values")
    lab.page.keyboard.press("Escape")
    expect(lab.page.locator(".import")).to_have_count(0)
    drop(lab, "tags.txt", "len wid tag;s\n1 2 x;y;z\n3 4 x;y;z;w\n3 4 x;y;z")
    expect(dialog(lab).get_by_role("status")).to_contain_text("Line 2 has 3 cells, not 2")
    expect(pick(lab, "delimiter", "space").get_by_role("img")).to_have_accessible_name("3 points: wid against len")
    expect(dialog(lab).get_by_label("Delimiter")).to_have_value("space")
    dialog(lab).get_by_role("button", name="Cancel").click()
    assert lab.points == before
    assert not lab.js("store.canUndo()")


def test_the_preview_names_the_delimiter_and_shows_lines_with_it(lab):
    drop(lab, "log.txt", "Sample rate: 10\nlen wid\n1 2\n3 4\n")
    expect(dialog(lab).get_by_label("Delimiter").locator("option:checked")).to_have_text("automatic (space)")
    expect(dialog(lab).get_by_text("Sample rate: 10", exact=True)).to_be_visible()
    expect(dialog(lab).get_by_title("3 4", exact=True)).to_be_visible()


def test_the_real_sets_fit_the_menu_and_carry_their_credit(lab):
    menu = lab.page.locator("#data-menu")
    lab.page.locator("#data-button").click()
    expect(menu.get_by_role("button", name="Iris flowers")).to_be_visible()
    assert menu.evaluate("(menu) => menu.scrollHeight <= menu.clientHeight")
    assert serious_faults(lab, "#tables") == []
    lab.page.keyboard.press("Escape")
    for name, size, credit, wall in [
        ("Restaurant tips", 244, "Bryant", "classification"),
        ("Wealth and health, 2007", 142, "Gapminder", "classification"),
        ("Montreal car sharing", 249, "Plotly", "clustering"),
        ("Iris flowers", 150, "Fisher", "clustering"),
    ]:
        assert lab.load(name).js("[scene.points.length, scene.wall]") == [size, wall]
        expect(menu).to_contain_text(credit)
    lab.open(lab.page.url).page.get_by_label("Column on x").select_option(label="species")
    assert lab.until("scene.axes.x.ticks") == lab.js("scene.classes") == ["setosa", "versicolor", "virginica"]


def test_loaded_data_holds_out_a_quarter_of_each_class(lab):
    lab.load("Iris flowers")
    assert sorted(point["label"] for point in lab.points if point["test"]) == [0] * 12 + [1] * 12 + [2] * 12
    assert "test" in lab.panel("svm").locator(".scores").inner_text()


def test_the_preview_writes_a_year_without_a_comma(lab):
    drop(lab, "towns.csv", "year,people\n1880,12500\n1950,31000\n2020,48000\n")
    expect(dialog(lab).locator(".axis-x span")).to_have_text(["1880", "2020"])
    expect(dialog(lab).locator(".axis-y span")).to_have_text(["12,500", "48,000"])
    lab.press("Cancel")
