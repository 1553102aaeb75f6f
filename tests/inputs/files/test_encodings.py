import pytest

from tests.support import as_csv, form_data

TASKS = ["matrix", "scores", "compare", "regression", "clustering", "ranking"]
POLISH = ["żółty", "świeży"]


def labels_file(names, encoding):
    return as_csv(actual=names * 3, predicted=names[::-1] + names * 2).encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_needs_no_notice(api, encoding):
    reply = api("matrix", file=labels_file(POLISH, encoding))
    assert set(reply["labels"]) == set(POLISH) and "encoding_guessed" not in reply.codes


def test_a_guess_shows_the_names_as_read(api):
    reply = api("matrix", file=labels_file(POLISH, "cp1250"))
    (message,) = (notice["message"] for notice in reply["notices"] if notice["code"] == "encoding_guessed")
    assert all(label in message for label in reply["labels"])


def test_a_chosen_encoding_is_used_for_a_file_and_for_its_upload(api, client):
    data = labels_file(POLISH, "cp1250")
    token = client.post("/matrix/upload", data=form_data({"file": data})).json["upload"]
    assert set(api("matrix", upload=token)["labels"]) != set(POLISH)
    for source in ({"file": data}, {"upload": token}):
        reply = api("matrix", encoding=" Windows-1250", **source)
        assert set(reply["labels"]) == set(POLISH) and "encoding_guessed" not in reply.codes


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("encoding", ["klingon", "base64", "rot13", "undefined", "a\0b", "utf-8", "ascii"])
def test_an_encoding_that_does_not_fit_is_refused(api, task, encoding):
    response = api.send(task, file=labels_file(POLISH, "cp1250"), encoding=encoding)
    assert (response.status_code, response.json["error"]["field"]) == (422, "encoding")


def test_a_paste_has_no_encoding_to_change(api):
    assert set(api("matrix", text=labels_file(POLISH, "utf-8").decode(), encoding="cp1251")["labels"]) == set(POLISH)


def test_a_log_with_colour_codes_is_text(api):
    log = b"\x1b[1m4/4\x1b[0m \x1b[32mdone\x1b[0m\n[[5 1]\n [2 7]]\n"
    assert api("matrix", file=log)["n"] == 15
