"""A UID, however it is spelt."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.uid import BadUid, parse_uid, why_unusable


@given(
    st.sampled_from([4, 7, 10]).flatmap(lambda size: st.binary(min_size=size, max_size=size)),
    st.sampled_from(":- "),
)
def test_every_spelling_of_a_uid_is_the_same(uid, gap):
    spellings = [uid.hex(), f"0x{uid.hex().upper()}", uid.hex(gap), gap.join(f"{byte:#x}" for byte in uid)]
    assert set(map(parse_uid, spellings)) == {uid.hex().upper()}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4.00123E+12", "rounded"),
        ("4,00123E+12", "rounded"),
        ("4112233445580", "leading zero"),
        ("04A1B2", "6 hex digits"),
        ("sheep", "not hex"),
        ("4294967296", "too big"),
        ("839213572100", "SimpleMFRC522"),
    ],
)
def test_a_bad_uid_names_its_cause(text, cause):
    with pytest.raises(BadUid, match=cause):
        parse_uid(text)


def test_a_uid_that_is_cut_short_is_said_to_be():
    assert "cut short" in why_unusable("8804A10B")
    assert why_unusable("8804A10BC3D4E5") is None


@given(st.binary(min_size=4, max_size=4).filter(lambda uid: uid[0] > 2))
def test_simple_mfrc522s_number_is_four_bytes_and_their_check_byte(uid):
    number = int.from_bytes(uid + bytes([uid[0] ^ uid[1] ^ uid[2] ^ uid[3]]))
    assert parse_uid(str(number)) == uid.hex().upper()


def test_simple_mfrc522s_number_for_an_ntag_is_called_by_its_name():
    assert "cut short, as SimpleMFRC522" in why_unusable(parse_uid(str(0x8804A10B26)))


@given(st.binary(min_size=4, max_size=4))
def test_ten_decimal_digits_are_four_bytes_with_the_lowest_first(uid):
    assert parse_uid(f"{int.from_bytes(uid, 'little'):010}") == uid.hex().upper()
