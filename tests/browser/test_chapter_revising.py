"""Rewording, moving and removing in the preview, by keyboard, on a phone, in two tabs, and at random."""

import os
from random import Random

import pytest
from playwright.sync_api import expect

from .support import axe_findings, settled

LABELS = ["ripe", "unripe", "rotten"]
CNN = {"task": "matrix", "id": "cnn", "parameters": {"matrix": "45,3,2;4,40,6;9,5,36", "label": LABELS, "model": "CNN"}}
SOURCE = {"file": "run.ipynb", "cell": 12, "lines": [3, 5], "quote": "[[45  3  2]\n [ 4 40  6]\n [ 9  5 36]]"}
RIPE_IS_WEAKEST = "30,12,8;3,43,4;2,1,47"
PASTE = """(box, flavours) => {
    const clipboardData = new DataTransfer();
    for (const [type, content] of Object.entries(flavours)) clipboardData.setData(type, content);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def chapter(visit):
    def open_it(**browser_settings):
        page = visit("/chapter", **browser_settings)
        page.route("**/plot/**", lambda route: route.fulfill(content_type="image/svg+xml", body="<svg/>"))
        content = {"settings": {"prefix": "4", "depth": "standard"}, "sections": [CNN | {"sources": [SOURCE]}]}
        page.evaluate("content => chapterStore.change(chapter => Object.assign(chapter, content))", content)
        expect(block(page, "text-opening")).to_be_visible()
        settled(page)
        return page

    return open_it


def block(page, key):
    return page.locator(f'.revisable[data-key="cnn/{key}"]')


def use(page, target, tool):
    target.locator(".handle").press("Enter")
    page.locator(f'.tools [data-revise="{tool}"]').press("Enter")
    if tool in ("edit", "note", "add"):
        expect(page.locator(".wording")).to_be_focused()


def finish(page):
    page.keyboard.press("Control+Enter")
    settled(page)


def train_again(page, matrix):
    page.evaluate("m => chapterPage.change(({ sections }) => (sections[0].parameters.matrix = m))", matrix)
    settled(page)


def test_a_reworded_paragraph_stays_live_is_reviewed_and_can_be_restored(chapter):
    page = chapter()
    discussion = block(page, "text-discussion")
    use(page, discussion, "edit")
    expect(discussion.locator(".content")).to_be_hidden()
    page.keyboard.type("\nOverall it reached ")
    page.get_by_label("What to insert").select_option(label="Accuracy: 80.7%")
    page.get_by_role("button", name="Insert").press("Enter")
    page.keyboard.type(" in all.")
    finish(page)
    expect(discussion.locator(".handle")).to_be_focused()
    expect(discussion.locator(".content p").last).to_have_text("Overall it reached 80.7% in all.")

    train_again(page, RIPE_IS_WEAKEST)
    expect(discussion.locator(".content")).to_contain_text("reached 80.0% in all")
    expect(discussion.locator("blockquote")).to_contain_text("weakest on ripe")
    page.get_by_role("button", name="Review 1 text").press("Enter")
    page.get_by_role("button", name="Use the new wording").press("Enter")
    expect(discussion).not_to_contain_text("in all.")

    page.click("#aside > summary")
    page.get_by_role("button", name="Place it…").press("Enter")
    use(page, block(page, "table-counts"), "put")
    expect(page.locator('[data-state="own"]')).to_contain_text("reached 80.0% in all")
    expect(page.locator("#aside")).to_be_hidden()


def test_a_table_is_moved_recaptioned_removed_and_brought_back(chapter):
    page = chapter()
    table = block(page, "table-counts")
    use(page, table, "edit")
    page.keyboard.type(" in the Field")
    finish(page)
    table.locator(".handle").press("Enter")
    for _ in range(3):
        page.get_by_label("Move down", exact=True).press("Enter")
        settled(page)
    expect(page.get_by_label("Move down", exact=True)).to_be_focused()
    expect(table).to_contain_text("Table 4.2")
    expect(block(page, "text-opening")).to_contain_text("(Table 4.2 and")
    page.locator('.tools [data-revise="remove"]').press("Enter")
    expect(block(page, "text-opening")).to_contain_text("(Figure 4.1)")
    page.locator("#toast").get_by_text("Undo").click()
    expect(table).to_contain_text("CNN Model in the Field")


def test_pasted_formatting_is_dropped(chapter):
    page = chapter()
    use(page, block(page, "text-opening"), "add")
    page.keyboard.press("Control+b")
    page.locator(".wording").evaluate(PASTE, {"text/html": "<h1>Big</h1>", "text/plain": "A <b> tag.\nAnother."})
    finish(page)
    own = page.locator('[data-state="own"] .content')
    expect(own.locator("p")).to_have_text(["A <b> tag.", "Another."])
    expect(own.locator("b, h1")).to_have_count(0)


def test_two_tabs_that_reword_one_paragraph_lose_neither(chapter):
    page = chapter()
    other = page.context.new_page()
    other.goto("/chapter")
    for tab in (page, other):
        use(tab, block(tab, "text-opening"), "edit")
    for tab, words in ((page, " Here."), (other, " There.")):
        tab.keyboard.type(words)
        finish(tab)
    expect(block(page, "text-opening")).to_contain_text("There.")
    expect(page.locator("#aside")).to_contain_text("Here.")


def test_a_number_opens_its_working_and_its_lines_on_a_phone(chapter):
    page = chapter(viewport={"width": 360, "height": 740})
    block(page, "table-classes").get_by_role("cell", name=".720", exact=True).click()
    origins = page.locator(".origins")
    expect(origins.locator("summary")).to_have_text([".720 Recall, rotten"])
    expect(origins.locator("math").first).to_be_visible()
    expect(origins).to_contain_text("“run.ipynb”, cell 12, lines 3–5")
    expect(origins.locator("pre")).to_contain_text("[ 9  5 36]]")
    assert not axe_findings(page, "#readable")
    use(page, block(page, "text-opening"), "edit")
    assert not axe_findings(page, "#readable")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


class ChapterWalker:
    """All that it types is a marker, which has to stay in the preview or in the list."""

    def __init__(self, page, random):
        self.page, self.random, self.words = page, random, []

    def any(self, selector):
        found = self.page.locator(f"#chapter-preview {selector}")
        return found.nth(self.random.randrange(found.count()))

    def type(self):
        self.words.append(f"w{len(self.words)}x")
        self.page.keyboard.type(f" {self.words[-1]}", delay=self.random.choice([0, 80]))
        self.page.keyboard.press(self.random.choice(["Control+Enter", "Escape", "Tab"]))

    def reword(self):
        use(self.page, self.any(".revisable"), "edit")
        self.type()

    def add(self):
        use(self.page, self.any(".revisable"), "add")
        self.type()

    def answer(self):
        self.any("[data-slot]").press("Enter")
        self.type()

    def move(self):
        use(self.page, self.any('.revisable:not([data-kind="heading"])'), self.random.choice(["up", "down"]))

    def remove(self):
        use(self.page, self.any('.revisable:not([data-kind="heading"])'), "remove")

    def remove_and_undo(self):
        self.remove()
        settled(self.page)
        self.page.locator("#toast").get_by_text("Undo").click()

    def depth(self):
        self.page.select_option("#depth", self.random.choice(["brief", "standard", "full"]))

    def new_data(self):
        train_again(self.page, self.random.choice([RIPE_IS_WEAKEST, "46,2,2;3,43,4;8,4,38"]))

    def reload(self):
        self.page.reload()


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALK_SEEDS", "1"))))
def test_a_random_walk_loses_no_word(chapter, seed):
    page, random = chapter(), Random(seed)
    walker = ChapterWalker(page, random)
    steps = ["reword", "reword", "add", "answer", "move", "remove", "remove_and_undo", "depth", "new_data", "reload"]
    for step in ["reword", *random.sample(steps, len(steps))]:
        print(step)
        getattr(walker, step)()
        settled(page)
        if page.locator(".answer").count():
            page.locator(".answer").get_by_role("button", name="Done").click()
            settled(page)
        for word in walker.words:
            expect(page.locator("#readable")).to_contain_text(word)
