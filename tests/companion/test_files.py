"""Reading text, and replacing a file."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.home.files import decode, save_bytes
from scoring import Refusal


def test_threads_that_save_into_one_folder_each_keep_their_own(tmp_path):
    def save_and_read(name):
        for _ in range(50):
            save_bytes(tmp_path / name, name.encode() * 1000)
            assert (tmp_path / name).read_bytes() == name.encode() * 1000

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(save_and_read, "abcd"))
    assert sorted(path.name for path in tmp_path.iterdir()) == list("abcd")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"PK\x03\x04...", "save it as CSV"), (b"uid,\x81", "not UTF-8"), (b"a" * 2_000_001, "at most")],
    ids=["xlsx", "binary", "huge"],
)
def test_what_is_no_text_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        decode(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["undo Zoë", "players: Zoë, €\npoints Zoë: 2€3\n"])
def test_a_short_text_is_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text
