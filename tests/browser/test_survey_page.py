from playwright.sync_api import expect

from .support import enter, settled


def test_a_tally_recalculates_and_responses_stay_out_of_the_table(visit):
    page = visit("/survey", viewport={"width": 360, "height": 740})
    table, overall = page.locator("#editable"), page.locator("#cards .card strong").first
    table.get_by_role("button", name="Clear").click()
    table.get_by_label("Statement of row 1").fill("It is safe.")
    for point, count in zip("54321", ("18", "9", "3", "0", "0"), strict=True):
        table.get_by_label(f"{point} of It is safe.").fill(count)
    expect(overall).to_have_text("4.50")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    enter(page, "Name\tQ1\tQ2\nAna Reyes\t5\t4\nBen Cruz\t4\t4\nCarl Uy\t3\t4")
    expect(overall).to_have_text("4.00")
    expect(table).to_be_hidden()
    assert "text=" not in page.url


def test_a_reversal_stays_with_its_statement_when_a_row_is_removed(visit):
    page = visit("/survey")
    page.fill("#reverse", "3")
    settled(page)
    page.locator("#editable [data-remove=row]").first.click()
    expect(page.locator("#reverse")).to_have_value("2")
    page.click("#undo")
    expect(page.locator("#reverse")).to_have_value("3")


def test_ranges_are_typed_over_or_pasted(visit):
    page = visit("/survey")
    rating = page.locator("#cards .card .meaning").first
    page.select_option("#bands", "own")
    for number in (1, 2):
        page.get_by_label(f"Interpretation of range {number}").fill("Splendid")
    expect(rating).to_contain_text("Splendid")
    page.fill("#range-paste", "2  3.01-5.00  High\n1  3.00 and below  Low")
    expect(rating).to_contain_text("High")
    page.reload()
    expect(page.locator("#ranges")).to_be_visible()
    expect(rating).to_contain_text("High")
    page.select_option("#bands", "equal")
    expect(rating).to_contain_text("Agree")
