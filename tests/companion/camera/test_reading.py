"""From a file, as cameras and editors save it, to its markers or a refusal."""

import io
import os
import struct
import zlib

import numpy as np
import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageFile

from companion.camera.photo import PHOTO_BYTES
from companion.camera.vision.cutting import patch_picture
from companion.camera.vision.reading import read_photo
from companion.camera.worker import PhotoReader
from scoring import Refusal
from tests.support.photos import photo_of, sticker
from tests.support.process import companion
from tests.support.scenes import HARD, ORDINARY, photograph

MARKERS = [0, 12, 300, 586]
FORMATS = ["JPEG", "PNG", "WEBP"]


@pytest.fixture(scope="module")
def picture():
    return Image.open(io.BytesIO(photo_of(MARKERS, width=800)))


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def markers(data):
    return [sighting.marker for sighting in read_photo(data).sightings]


def refusal(data):
    with pytest.raises(Refusal) as raised:
        read_photo(data)
    return raised.value


@pytest.mark.parametrize("seed", range(2))
def test_a_hand_is_read_whole_and_bare_cards_show_nothing(seed):
    hand = list(range(40, 55))
    assert markers(photograph(seed, [sticker(marker) for marker in hand], ORDINARY)) == hand
    assert markers(photograph(seed, [None] * 15, HARD)) == []


@pytest.mark.parametrize(("kind", "degrees"), [("JPEG", 0), ("JPEG", 37), ("PNG", 90), ("WEBP", 180)])
def test_every_format_in_any_rotation(picture, kind, degrees):
    turned = picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    assert markers(saved(turned, kind)) == MARKERS


@pytest.mark.parametrize(
    ("kind", "orientation", "stored"),
    [
        ("JPEG", 2, "FLIP_LEFT_RIGHT"),
        ("JPEG", 5, "TRANSPOSE"),
        ("JPEG", 6, "ROTATE_90"),
        ("PNG", 3, "ROTATE_180"),
        ("WEBP", 8, "ROTATE_270"),
    ],
)
def test_outlines_are_those_of_the_upright_picture(picture, kind, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    found = read_photo(saved(picture.transpose(Image.Transpose[stored]), kind, exif=exif)).sightings
    upright = read_photo(saved(picture, "JPEG")).sightings
    assert np.allclose([s.corners for s in found], [s.corners for s in upright], atol=0.01)


def test_files_as_editors_and_phones_save_them(picture):
    grey = np.asarray(picture.convert("L"))
    ink_on_nothing = Image.merge("LA", [Image.new("L", picture.size), Image.fromarray(255 - grey)])
    files = {
        "progressive": saved(picture, "JPEG", progressive=True),
        "CMYK": saved(picture.convert("CMYK"), "JPEG"),
        "a film after it": saved(picture, "JPEG") + b"\0\0\0\x18ftypmp42" * 99,
        "broken EXIF": saved(picture, "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\xff"),
        "12 megapixels": saved(picture.resize((4000, 3000)), "JPEG"),
        "palette": saved(picture.convert("P"), "PNG"),
        "16 bits": saved(Image.fromarray(grey.astype(np.uint16) * 257), "PNG"),
        "transparent": saved(ink_on_nothing, "PNG"),
        "lossless": saved(picture, "WEBP", lossless=True, method=0),
    }
    assert {name: markers(data) for name, data in files.items()} == dict.fromkeys(files, MARKERS)


@pytest.mark.parametrize("size", [(1, 1), (9000, 1), (3, 5000)])
def test_a_sliver_shows_nothing(size):
    assert markers(saved(Image.new("RGB", size), "JPEG")) == []


class TestRefusedBeforeDecoding:
    @pytest.fixture(autouse=True)
    def files(self, picture, monkeypatch):
        picture = picture.resize((200, 150))
        self.whole = {kind: saved(picture, kind) for kind in (*FORMATS, "GIF", "BMP", "TIFF")}
        self.with_thumbnail = saved(picture, "JPEG", comment=saved(picture.resize((16, 12)), "JPEG"))
        monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("it was decoded"))

    def test_other_formats(self):
        for data in (self.whole["GIF"], self.whole["BMP"], self.whole["TIFF"], b"%PDF-1.4", b"uid,card"):
            assert refusal(data).message == "this is not a JPEG, PNG or WebP picture"
        assert "HEIC" in refusal(b"\0\0\0\x18ftypheic").message
        assert "empty" in refusal(b"").message

    @pytest.mark.parametrize("kept", [20, 1000, -1])
    def test_a_cut_file(self, kept):
        for data in (*(self.whole[kind] for kind in FORMATS), self.with_thumbnail):
            assert "cut short" in refusal(data[:kept]).message

    def test_too_many_bytes(self):
        assert "30,000,000 bytes" in refusal(self.whole["JPEG"].ljust(PHOTO_BYTES + 1)).message

    def test_too_many_pixels(self):
        png, jpeg = self.whole["PNG"], self.whole["JPEG"]
        header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + png[24:29]
        size_at = jpeg.index(b"\xff\xc0") + 5
        for data in (
            png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:],
            jpeg[:size_at] + struct.pack(">HH", 30_000, 30_000) + jpeg[size_at + 4 :],
        ):
            assert "70,000,000 pixels at most, not 30,000 × 30,000" in refusal(data).message


@settings(max_examples=75)
@given(st.sampled_from(FORMATS), st.lists(st.tuples(st.integers(0, 700), st.integers(0, 255)), max_size=4))
def test_a_damaged_file_is_read_or_refused(kind, damage):
    data = bytearray(saved(Image.fromarray(sticker(7)), kind))
    for place, value in damage:
        data[place % len(data)] = value
    try:
        found = markers(bytes(data))
    except Refusal:
        found = []
    assert found in ([], [7])


def test_a_cards_picture_is_upright_with_its_sticker_at_the_top_left(picture):
    data = saved(picture.rotate(90, expand=True), "PNG")
    card = Image.frombytes(
        "RGB", (270, 360), patch_picture(data, read_photo(data).sightings[1].card_corners, (270, 360))
    )
    (found,) = [sighting for sighting in read_photo(saved(card, "PNG")).sightings if sighting.marker == 12]
    assert np.allclose(found.corners[:2], [(0.13, 0.1), (0.31, 0.1)], atol=0.02)


def test_the_reading_process_refuses_like_ours_and_comes_back_after_a_crash(picture):
    reader, data = PhotoReader(), saved(picture, "PNG")
    others = set(psutil.Process().children())
    try:
        with pytest.raises(Refusal, match="damaged"):
            reader.read(data[:60] + bytes(500) + data[560:], None)
        (worker,) = set(psutil.Process().children()) - others
        worker.kill()
        os.waitid(os.P_PID, worker.pid, os.WEXITED | os.WNOWAIT)
        assert reader.read(data, None) == read_photo(data)
    finally:
        reader.close()
    with pytest.raises(Refusal, match="closed"):
        reader.read(data, None)


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_the_largest_picture_is_read_in_under_a_gigabyte(tmp_path, kind):
    resource = pytest.importorskip("resource")
    large = Image.new("RGBA", (9600, 7200), (255, 255, 255, 0))
    large.paste(Image.fromarray(sticker(12)).resize((1800, 2050)), (2000, 2000))
    large.save(path := tmp_path / "large", kind, method=0, compress_level=1)
    run = companion(
        *("deck", "read", "wheedle", path, "--json"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9)),
    )
    assert '"unknown": [12]' in run.stdout, run.stderr
