import pytest

from mm_constraints import InputError
from mm_constraints.reading.word_lists import read_words


def words_in(tmp_path, text, encoding="utf-8"):
    (tmp_path / "words.txt").write_bytes(text.encode(encoding))
    return read_words(tmp_path / "words.txt")


@pytest.mark.parametrize(
    "text",
    [
        "crane\nslate\n",
        "# Five letters\r\nCrane \r\n\r\nSLATE",
        "crane slate",
        '"crane",\n"slate",\n',
        '["crane", "slate"]',
        "word\ncrane\nslate",
        "Word,Frequency\ncrane,120\nslate,45\nTotal,165",
        "sep=;\nword;count\ncrane;1\nslate;2",
        "Our list,\n,\nword,count\ncrane,1\nslate,2",
        "Five letter words\ncrane\nslate",
        'count,word\n"1,200",crane\n"1,100",slate',
        'word,note\ncrane,"a bird, or a\nhoist"\nslate,a rock',
        "```text\n**crane**\nslate\n```",
        "rank;word\n1;crane\n2;slate",
        "- crane\n- slate",
        "1. crane\n2. slate",
        "crane 0.5\nslate 0.25",
    ],
)
def test_a_list_is_read_in_any_layout(tmp_path, text):
    assert words_in(tmp_path, text, "utf-16") == ("crane", "slate")


def test_capitals_and_named_symbols_are_kept(tmp_path):
    assert words_in(tmp_path, "RAMBO\nDUMBO") == ("RAMBO", "DUMBO")
    assert words_in(tmp_path, "red blue\nblue  green") == ("red blue", "blue green")


@pytest.mark.parametrize(
    ("text", "cause"), [("crane\nslate\ncat", "words.txt, line 3: 'cat'"), ("# none", "empty")]
)
def test_a_bad_list_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        words_in(tmp_path, text)


def test_a_heading_is_told_from_a_word_of_its_length(tmp_path):
    assert words_in(tmp_path, "word\ncold\nwarm") == ("cold", "warm")
    assert words_in(tmp_path, "word\nwork\nworm") == ("word", "work", "worm")
    assert words_in(tmp_path, "guess\ncrane") == ("guess", "crane")
    assert words_in(tmp_path, "crane,9\ntotal,3") == ("crane", "total")
