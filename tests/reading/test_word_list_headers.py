"""A history may come from a stranger, so its headers reach only its own folder."""

import pytest

from mm_constraints import InputError, audit, parse_history, read_history


@pytest.fixture
def inbox(tmp_path):
    for name in ("private/note.txt", "inbox/.hidden/note.txt", "inbox/lists/five.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("crane\nslate\n")
    (tmp_path / "inbox/link.txt").symlink_to(tmp_path / "private/note.txt")
    (tmp_path / "inbox/linked").symlink_to(tmp_path / "private")
    return tmp_path / "inbox"


@pytest.mark.parametrize("header", ["words", "guesses"])
@pytest.mark.parametrize(
    "name",
    [
        "../private/note.txt",
        "{}/private/note.txt",
        "link.txt",
        "linked/note.txt",
        ".hidden/note.txt",
    ],
)
def test_a_file_elsewhere_is_not_opened(inbox, header, name):
    (inbox / "game").write_text(f"{header}: {name.format(inbox.parent)}\nsecret: slate\ncrane 2 0")
    for read in (read_history, audit):
        with pytest.raises(InputError, match=r"line 1.*not a file in this history's folder"):
            read(inbox / "game")


def test_a_list_in_a_subfolder_is_read(inbox):
    (inbox / "game").write_text("words: lists/five.txt\ncrane 2 0")
    assert read_history(inbox / "game").rules.words == ("crane", "slate")


def test_standard_input_has_no_folder(mm, inbox, monkeypatch):
    monkeypatch.chdir(inbox)
    result = mm("codes", "-", stdin="words: lists/five.txt\ncrane 2 0")
    assert result.exit_code == 2
    assert "slate" not in result.output


@pytest.mark.parametrize("note", ["swordfish\nis the password", "swordfish", "sword#fish"])
def test_a_refusal_never_quotes_the_file(inbox, note):
    (inbox / "note.txt").write_text(note)
    (inbox / "game").write_text("pegs: 4\nwords: note.txt\nabcd 1 0")
    with pytest.raises(InputError, match="line 2: the word list") as refusal:
        read_history(inbox / "game")
    assert "sword" not in str(refusal.value)


@pytest.mark.parametrize(
    "text", ["crane: GY---\nwords: -Y---", "feedback: shared\ncrane: 2\nwords: 1"]
)
def test_the_guess_words_is_not_taken_for_the_header(text):
    history = parse_history(text)
    assert [hint.guess for hint in history.hints] == ["crane", "words"]
    assert history.rules.words is None
