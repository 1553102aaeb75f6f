"""A detector's background and a lone report, on the matrix page."""

import re

from playwright.sync_api import expect

from tests.inputs.readers.matrix.test_lone_reports import report


def test_the_background_is_guessed_declined_and_followed_through_a_new_name(visit):
    page = visit("/matrix?matrix=40,5;7,0&label=pothole&label=nothing")
    cards = page.locator("#cards")
    expect(cards).to_contain_text("Accuracy")
    page.get_by_role("button", name="It is a detector’s background").click()
    expect(cards).to_contain_text("40 of 47 pothole detections")
    expect(page.locator("#positive-class")).to_have_count(0)
    page.fill("#name-1", "empty road")
    expect(page.locator("#input")).to_contain_text("“empty road” was taken as")
    page.reload()
    page.get_by_role("button", name="Keep it as a class").click()
    expect(cards).to_contain_text("Accuracy")


def test_a_paste_from_ultralytics_is_turned_with_one_click(visit):
    page = visit("/matrix")
    page.locator("#paste-panel summary").first.click()
    page.fill("[name=text]", ",pothole,background\npothole,40,7\nbackground,5,0")
    expect(page.locator("#sentence")).to_contain_text("5 false detections")
    page.get_by_role("button", name="It is from Ultralytics").click()
    expect(page.locator("#sentence")).to_contain_text("7 false detections")
    page.get_by_role("button", name="Keep it as a class").click()
    expect(page.locator("#cards")).to_contain_text("Accuracy")
    expect(page.locator("#cell-1")).to_have_value("5")


def test_a_report_that_many_matrices_fit_becomes_a_results_table_in_one_click(visit):
    page = visit("/matrix")
    page.locator("#paste-panel summary").first.click()
    page.fill("[name=text]", report([[1335, 165], [120, 880]]))
    expect(page.locator("#source-message")).to_contain_text("Several matrices fit")
    page.locator("#input").get_by_role("button", name=re.compile("results table", re.IGNORECASE)).click()
    expect(page).to_have_url(re.compile("/summary"))
    expect(page.locator("#review")).to_contain_text("not spam")
