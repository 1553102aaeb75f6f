"""The depth, the student's metrics, the department's format and the panel's questions."""

from playwright.sync_api import expect

from .support import card, cells, enter, open_panel, settled

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"], "bypass_csp": True}


def copied(page, button):
    page.get_by_role("button", name=button).first.click()
    expect(page.locator("#toast")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_new_page_is_standard_and_a_chosen_depth_outlasts_a_reload(visit):
    page = visit()
    expect(page.locator("#depth")).to_have_value("standard")
    lengths = []
    for depth in ("brief", "standard", "full"):
        page.select_option("#depth", depth)
        settled(page)
        page.reload()
        expect(page.locator("#depth")).to_have_value(depth)
        lengths.append(len(page.locator("#chapter-preview").inner_text()))
    assert lengths[0] < lengths[1] < lengths[2]


def test_metrics_are_added_moved_and_removed(visit):
    page = visit(viewport={"width": 360, "height": 700})
    enter(page, "[[930 10]\n [20 40]]")
    page.fill("#cell-0", "900")
    open_panel(page, "settings")
    for place, metric in enumerate(("recall", "g_mean", "f_beta"), 1):
        page.select_option(f"#metric-{place}", metric)
    expect(page.locator("#cards h3")).to_contain_text(["Recall", "G-mean", "F2 score", "Accuracy"])
    page.uncheck("#metric-usual")
    page.get_by_role("button", name="Move up metric 3").click()
    expect(page.locator("#cards h3")).to_have_text(["Recall", "F2 score", "G-mean"])
    page.select_option("#metric-1", label="Remove")
    expect(page.locator("#cards h3")).to_have_text(["F2 score", "G-mean"])
    expect(page.locator("[name=metric] :checked")).to_have_text(["F2 score", "G-mean", "Add another…"])
    assert cells(page) == "900,10,20,40"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.fill("#cell-0", "")
    settled(page)
    expect(page.locator("#metric-2 :checked")).to_have_text("G-mean")


def test_a_format_set_once_holds_on_other_pages_unless_a_link_has_its_own(visit):
    page = visit()
    open_panel(page, "format")
    page.fill("#prefix", "4")
    page.check("#leading_zero")
    page.select_option("#paper", "a4")
    page.goto("/regression")
    expect(page.locator("#chapter-preview")).to_contain_text("Table 4.1")
    settled(page)
    assert {"prefix=4", "leading_zero=1", "paper=a4"} <= set(page.url.split("&"))
    page.goto("/matrix?matrix=5,1;2,12&prefix=5")
    expect(card(page, "accuracy")).to_have_text("0.850")
    expect(page.locator("#chapter-preview")).to_contain_text("Table 5.1")
    open_panel(page, "format")
    page.uncheck("#leading_zero")
    page.goto("/matrix?matrix=5,1;2,12")
    expect(page.locator("#chapter-preview")).to_contain_text("Table 5.1")
    expect(card(page, "accuracy")).to_have_text(".850")


def test_a_bad_format_has_its_message_and_moves_neither_the_field_nor_the_results(visit):
    page = visit()
    open_panel(page, "format")
    for name, typed in (("margins", "9in"), ("font", "Ari"), ("font_size", "1")):
        field = page.locator(f"#{name}")
        before = field.bounding_box()
        field.fill(typed)
        expect(page.locator(f"#{name}-message")).to_contain_text(typed)
        assert [field.bounding_box()[side] for side in ("x", "width")] == [before["x"], before["width"]]
    expect(card(page, "accuracy")).to_have_text(".970")


def test_the_questions_follow_the_counts_and_can_be_taken_away(visit):
    page = visit(**CLIPBOARD)
    page.fill("#cell-0", "45")
    settled(page)
    open_panel(page, "questions")
    expect(page.locator("#question-sheet")).to_contain_text("975 / 1,005")
    assert "975 / 1,005" in copied(page, "Copy the questions")
    with page.expect_download(timeout=90_000) as download:
        page.click("#questions-md")
    assert "975" in download.value.path().read_text(encoding="utf-8")


def test_an_equation_is_copied_as_mathml(visit):
    text = copied(visit("/matrix?preset=screening&metric=recall&prefix=4", **CLIPBOARD), "Copy equation 4.1 for Word")
    assert "http://www.w3.org/1998/Math/MathML" in text and "<mn>40</mn>" in text


def test_the_guides_advice_stays_chosen_for_the_students_own_data(visit):
    page = visit("/guide")
    for answer in ("Missing a positive case", "No, imbalanced", "Medicine’s"):
        page.get_by_label(answer).check()
    page.get_by_role("button", name="Show the metrics to report").click()
    page.click("#advised")
    page.wait_for_url("**/matrix?*")
    enter(page, "[[930 10]\n [20 40]]")
    expect(page.locator("#cards h3").first).to_contain_text("Sensitivity")
    expect(card(page, "f_beta")).to_have_text(".690")
    expect(page.locator("#chapter-preview")).to_contain_text("Balanced accuracy")
