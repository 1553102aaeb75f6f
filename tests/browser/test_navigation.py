"""The line at the top of every page, and the first screen beneath it."""

import pytest
from playwright.sync_api import expect

from tasks.registry import TASKS

PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1280, "height": 720}


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP])
def test_one_line_leads_to_every_task_without_scripts_and_says_where_one_is(visit, viewport):
    page = visit("/guide", viewport=viewport, java_script_enabled=False)
    expect(page.locator(".masthead [aria-current]")).to_have_text("Guide")
    for task in TASKS.values():
        page.click("#choose-task")
        page.get_by_role("list", name=task.group.value).get_by_role("link", name=task.navigation).click()
        expect(page.locator("h1")).to_have_text(task.heading)
        expect(page.locator("#choose-task")).to_contain_text(task.navigation)
        expect(page.locator("#task-menu [aria-current]")).to_have_attribute("href", f"/{task.id}")
        expect(page.get_by_role("link", name="My chapter", exact=True)).to_be_in_viewport(ratio=1)
        assert page.locator(".masthead").bounding_box()["height"] < 60


def test_the_menu_by_keyboard(visit):
    page = visit("/guide")
    page.focus(".brand")
    for key in ("Tab", "Enter", "Tab", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("#task-menu")).to_be_hidden()
    expect(page.locator("#choose-task")).to_be_focused()
    for key in ("Space", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/dataset")


@pytest.mark.parametrize(("viewport", "answers"), [(PHONE, "#at-a-glance"), ({"width": 1280, "height": 600}, "#cards")])
def test_the_first_screen_is_four_counts_in_and_answers_out(visit, viewport, answers):
    page = visit(viewport=viewport)
    page.fill("#cell-0", "60")
    expect(page.locator(answers)).to_contain_text(".750")
    expect(page.locator(".grid")).to_be_in_viewport(ratio=1)
    expect(page.locator(answers)).to_be_in_viewport(ratio=1)
    expect(page.locator(".ways a")).to_have_text(["Type counts", "Drop a project", "Check a draft"])
    if viewport is not PHONE:
        # That is what a browser's own bars leave of a screen 720 pixels high.
        for button in ("#copy-table", "#quick-pdf"):
            expect(page.locator(button)).to_be_in_viewport(ratio=1)
