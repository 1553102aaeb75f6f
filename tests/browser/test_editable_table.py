from playwright.sync_api import expect

from .support import choose_example, enter, paste, settled


def test_the_results_table_recalculates_as_it_is_edited_on_a_phone(visit):
    page = visit("/summary", viewport={"width": 360, "height": 740})

    def cell(label):
        return page.locator("#editable").get_by_label(label, exact=True)

    leader = page.locator("#cards .card h3").first
    expect(leader).to_have_text("Accuracy: Random Forest")

    # Answers arrive between the keystrokes, and take neither the focus nor the text.
    cell("Accuracy of SVM").fill("")
    cell("Accuracy of SVM").press_sequentially("0.935", delay=150)
    expect(leader).to_have_text("Accuracy: SVM")
    expect(cell("Accuracy of SVM")).to_be_focused()
    expect(cell("Accuracy of SVM")).to_have_value("0.935")

    page.get_by_role("button", name="Add a row").click()
    settled(page)
    paste(page, "#editable input:focus", "CNN\t0.950\t0.9\t0.9\t0.9")
    expect(leader).to_have_text("Accuracy: CNN")
    page.get_by_role("button", name="Add a column").click()
    page.keyboard.type("Size")
    cell("Size of SVM").fill("12")
    cell("Size of CNN").fill("90")
    page.get_by_label("Better in Size").select_option("lower")
    expect(page.locator("#cards")).to_contain_text("Size: SVM")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    cell("Remove CNN").click()
    expect(leader).to_have_text("Accuracy: SVM")
    settled(page)
    page.click("#undo")
    expect(cell("Size of CNN")).to_have_value("90")
    settled(page)
    page.reload()
    expect(page.locator("#cards")).to_contain_text("Size: SVM")
    cell("Remove Accuracy").click()
    expect(leader).to_have_text("Precision: CNN")

    # Any other layout fills the table, and can then be corrected in it.
    enter(page, "| Model | F1 |\n|--|--|\n| A | 80.5% |\n| B | 70.0% |")
    cell("F1 of B").fill("90.0%")
    expect(leader).to_have_text("F1 score: B")
    choose_example(page, "Classification report")
    page.locator("#editable").get_by_label("recall of rust").fill("0.66")
    expect(page.locator("#chapter")).to_contain_text("recall 66%")
    expect(page.locator("#chapter")).to_contain_text("Of the three classes")


def test_tab_passes_by_the_buttons_that_remove_and_clear_ends_the_example(visit):
    page = visit("/dataset")
    rows = page.locator("#editable tr")
    count = rows.count()
    rows.nth(1).locator("input").last.focus()
    page.keyboard.press("Tab")
    page.keyboard.type("Brown spot")
    expect(rows).to_have_count(count)
    expect(rows.nth(2).locator("input").first).to_have_value("Brown spot")
    rows.nth(1).locator("input").last.focus()
    for key in ("End", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(rows).to_have_count(count - 1)
    settled(page)
    assert {"noun=image", "illustrative=1"} <= set(page.url.split("&"))

    page.get_by_role("button", name="Clear").click()
    for typed in ("Cat", "8", "1", "1", "Dog", "7", "2", "1"):
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    expect(page.locator("#chapter-preview")).to_contain_text("20 cases")
    assert "illustrative" not in page.url
