import io
import json
import zipfile

from playwright.sync_api import expect

from metrics.limits import FILE_BYTES
from tests.web.test_chapter_page import matrix

from .support import axe_findings, enter, settled
from .test_chapter_page import downloaded, paper, titles


def predictions(right, wrong):
    return "actual,predicted\n" + "ripe,ripe\nrotten,rotten\n" * right + "ripe,rotten\n" * wrong


RESULTS = {"results/cnn_predictions.csv": predictions(20, 3), "results/svm_predictions.csv": predictions(18, 7)}
PRIVATE = ["train.py", "weights/best.pt", ".venv/lib/rows.csv", "data/train/ripe/0001.jpg"]
PRIVATE += [f"fruit/ripe/{number}.jpg" for number in range(31)]
PROJECT = {**RESULTS, "notes.txt": "Ask about the defence.", **dict.fromkeys(PRIVATE, "STAYS HERE")}


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return output.getvalue()


def written(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [folder / path for path in files]


def drop(page, *paths):
    """As the system does it, which is the only way to drop a folder."""
    expect(page.locator("#dropping")).to_be_visible()
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 5, "y": 5, "data": data})


def note_uploads(page):
    page.evaluate("""() => {
        const send = XMLHttpRequest.prototype.send;
        XMLHttpRequest.prototype.send = function (body) {
            window.uploaded = body.getAll("file").map((file) => file.name);
            send.call(this, body);
        };
    }""")


def test_a_dropped_folder_is_reviewed_added_undone_and_never_doubled(visit, tmp_path):
    written(tmp_path / "thesis", {**PROJECT, "broken.zip": zipped(RESULTS)[:90]})
    with (tmp_path / "thesis/huge.csv").open("wb") as huge:
        huge.truncate(FILE_BYTES + 1)
    page = visit("/chapter", viewport={"width": 360, "height": 740})
    note_uploads(page)
    drop(page, tmp_path / "thesis")
    expect(page.locator("#proposed :checked")).to_have_count(2)
    assert page.evaluate("uploaded") == [f"thesis/{path}" for path in ("notes.txt", *RESULTS)]
    expect(page.locator("#unused li bdi")).to_have_text(["thesis/notes.txt", "thesis/broken.zip", "thesis/huge.csv"])
    expect(page.locator("#passed")).to_contain_text("thesis/weights/best.pt")
    assert axe_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.click("#add-proposed")
    expect(titles(page)).to_have_count(2)
    page.click("#undo-adding")
    expect(titles(page)).to_have_count(0)
    page.locator("#proposed input").first.uncheck()
    page.click("#add-proposed")
    expect(titles(page)).to_have_count(1)

    page.set_input_files("#project-files", written(tmp_path, {"again.zip": zipped(PROJECT)}))
    expect(page.locator("#proposed > li").last).to_contain_text("Already in your chapter")
    assert page.evaluate("uploaded") == ["notes.txt", *RESULTS]
    page.get_by_role("button", name="Add 1 section").click()
    expect(titles(page)).to_contain_text(["CNN", "SVM"], ignore_case=True)


def test_a_question_is_answered_in_its_task_and_the_review_waits(visit, tmp_path):
    page = visit("/chapter")
    drop(page, *written(tmp_path, {**RESULTS, "knn_confusion_matrix.txt": "[[40 10 3]\n [5 45]]"}))
    page.get_by_role("button", name="Add it, and answer in").click()
    expect(page.locator("#calculator")).to_contain_text("Row 1 has 3 counts")
    enter(page, "[[40 10]\n [5 45]]")
    page.click("#save-section")
    expect(page.locator("#proposed")).to_contain_text("Already in your chapter")
    page.get_by_role("button", name="Add 2 sections").click()
    expect(paper(page)).to_contain_text("SVM")
    expect(titles(page)).to_have_count(3)
    expect(page.locator("#sections .broken")).to_have_count(0)


def test_a_saved_chapter_is_opened_and_its_limit_holds(visit, tmp_path):
    saved = json.dumps({"version": 1, "sections": [{"task": "text", "parameters": {"text": "Words."}}] * 59})
    page = visit("/chapter")
    drop(page, *written(tmp_path, {"mine.zip": zipped({"chapter.json": saved})}))
    expect(titles(page)).to_have_count(59)
    expect(page.locator("#drop-progress")).to_be_hidden()
    drop(page, *written(tmp_path, RESULTS))
    expect(page.locator("#review-limit")).to_contain_text("room for 1 more")
    expect(page.locator("#add-proposed")).to_be_disabled()
    page.locator("#proposed input").first.uncheck()
    page.click("#add-proposed")
    expect(titles(page)).to_have_count(60)


def test_cancelling_and_a_lost_connection_leave_the_page_ready(visit, tmp_path):
    page = visit("/chapter")
    files = written(tmp_path, RESULTS)
    held = []
    page.route("**/propose", lambda route: held.append(route), times=1)
    with page.expect_request("**/propose"):
        drop(page, *files)
    page.keyboard.press("Enter")
    expect(page.locator("#choose-files")).to_be_focused()
    held[0].abort()
    page.route("**/propose", lambda route: route.abort(), times=1)
    drop(page, *files)
    expect(page.locator("#drop-refusal")).to_contain_text("could not be reached")
    drop(page, *written(tmp_path, {"saved.json": json.dumps({"version": 1, "sections": [matrix("CNN")]})}))
    expect(titles(page)).to_have_count(1)


def test_the_illustrative_project_is_one_click_from_a_finished_preview(visit):
    page = visit("/chapter")
    expect(page.locator("#try-example")).to_be_visible()
    assert axe_findings(page) == []
    page.click("#try-example")
    expect(paper(page)).to_contain_text("Summary of Findings")
    settled(page)
    expect(page.locator("#sections .broken")).to_have_count(0)
    expect(page.locator("#try-example")).to_be_hidden()
    page.get_by_role("button", name="Add text").click()
    expect(page.locator("#sections textarea")).to_be_focused()
    page.reload()
    expect(page.locator("#illustrative")).to_contain_text("made up")
    page.click("#remove-illustrative")
    expect(titles(page)).to_have_count(1)


def test_the_form_without_scripts_takes_loose_files(visit, tmp_path):
    page = visit("/chapter", java_script_enabled=False)
    page.set_input_files("#saved-chapter", written(tmp_path, RESULTS))
    chapter = downloaded(page, '.without-scripts [formaction$=".md"]').upper()
    assert b"CNN" in chapter
    assert b"SVM" in chapter


def test_titles_that_tell_two_sections_apart_are_kept(visit, tmp_path):
    tables = {
        "laboratory.csv": "Model,Accuracy\nCNN,0.91\nSVM,0.84\n",
        "greenhouse.csv": "Model,Accuracy\nKNN,0.72\nMLP,0.65\n",
    }
    page = visit("/chapter")
    drop(page, *written(tmp_path, tables))
    page.click("#add-proposed")
    expect(paper(page)).to_contain_text("Comparison of Models (laboratory)")
    expect(paper(page)).to_contain_text("Comparison of Models (greenhouse)")


def test_repeats_are_listed_after_the_sections_that_are_kept(visit, tmp_path):
    page = visit("/chapter")
    drop(page, *written(tmp_path, {**RESULTS, "results/cnn_matrix.txt": "[[20  3]\n [ 0 20]]"}))
    expect(page.locator("#proposed > li")).to_have_count(3)
    expect(page.locator("#proposed > li").last).to_contain_text("The same result is taken from")
