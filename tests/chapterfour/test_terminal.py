from chapterfour.terminal import items_at


def test_links_out_of_a_folder_are_skipped_and_named(tmp_path, capsys):
    project, elsewhere = tmp_path / "project", tmp_path / "elsewhere"
    for folder in (project, elsewhere):
        folder.mkdir()
        (folder / "results.txt").write_text(folder.name)
    links = {
        "outer.txt": elsewhere / "results.txt",
        "runs": elsewhere,
        "loop": project / "loop",
        "latest.txt": project / "results.txt",
    }
    for name, target in links.items():
        (project / name).symlink_to(target)
    found = {item.path: item.load() for item in items_at(str(project))}
    assert found == {"project/results.txt": b"project", "project/latest.txt": b"project"}
    note = capsys.readouterr().err
    assert "Skipped 3 links" in note and "“loop”, “outer.txt”, and “runs”" in note


def test_a_link_that_is_named_is_read(tmp_path, capsys):
    (tmp_path / "real").mkdir()
    (tmp_path / "real" / "results.txt").write_text("1")
    (tmp_path / "link").symlink_to(tmp_path / "real")
    assert [item.load() for item in items_at(str(tmp_path / "link"))] == [b"1"]
    assert not capsys.readouterr().err
