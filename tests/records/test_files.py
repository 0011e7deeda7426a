"""Files as editors save them, the limits, and saving that cannot lose the old file."""

import codecs
import errno
import json
import os
import stat
import subprocess
import sys

import pytest

import dnup
from dnup import luz
from tests.records.games import FOLDER, SAMPLES, played

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")

RESAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "two-boms": lambda text: codecs.BOM_UTF8 + text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "bare-utf-16-le": lambda text: text.encode("utf-16-le"),
    "bare-utf-16-be": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "bare-utf-32-be": lambda text: text.encode("utf-32-be"),
    "spaced": lambda text: text.replace("\n", " \t\n\n\t").encode(),
    "fenced": lambda text: f"```\n{text}```\n".encode(),
    "commented": lambda text: text.replace("\n", " # it's \"[\n// {\n").encode(),
}


@pytest.fixture(scope="module")
def record():
    return played(dnup.new_game(2, seed=1), 10)


@pytest.mark.parametrize("change", RESAVED)
@pytest.mark.parametrize("suffix", [".txt", ".json"])
@pytest.mark.parametrize("name", ["dnup-game", "luz-game"])
def test_a_file_saved_again_loads_the_same(name, suffix, change, tmp_path):
    sample = FOLDER / (name + suffix)
    (tmp_path / "game").write_bytes(RESAVED[change](sample.read_text(encoding="utf-8")))
    assert dnup.load(tmp_path / "game") == dnup.load(sample)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Анна", "cp1251"), ("Zoë", "cp1252"), ("Łucja", "cp1250"), ("花子", "shift_jis")],
)
def test_a_file_in_a_code_page_is_to_be_saved_as_utf_8(name, encoding, tmp_path):
    (tmp_path / "game").write_text(f"seed: 1\nplayers: {name}, Bo", encoding=encoding)
    with pytest.raises(dnup.ParseError, match=r"^line 2: .* save it as UTF-8"):
        dnup.load(tmp_path / "game")


@pytest.mark.parametrize("name", ["dnup-position", "luz-position"])
def test_case_does_not_matter(name):
    text, data = ((FOLDER / f"{name}.{end}").read_text(encoding="utf-8") for end in ("txt", "json"))
    for changed in (text.upper(), text.lower(), data.lower()):
        assert dnup.parse_record(changed) == SAMPLES[name]()


@pytest.mark.parametrize("typed", ["Rotate.", " rotate\u00a0", "\uff52otate"])
def test_a_move_in_json_is_tidied_as_a_line_is(typed):
    record = dnup.Record(dnup.new_game(2, seed=1)).apply(dnup.Rotate())
    assert dnup.from_data(dnup.to_data(record) | {"moves": [typed]}, dnup.Record) == record


def test_a_name_with_a_combining_accent_is_kept_and_matched():
    record = dnup.parse_record("players: Zoe\u0308, Bo\nposition\n1/5\n2/4\nZo\u00eb: rotate")
    assert (record.names[0], record.moves) == ("Zoe\u0308", (dnup.Rotate(),))


def test_json_may_have_trailing_commas_comments_and_whole_fractions(record):
    text = json.dumps(dnup.to_data(record), sort_keys=True)
    text = text.replace('"version": 1}', '"version": 1.0, /* a\n"comment */ }').replace('"]', '",]')
    assert dnup.parse_record(text) == record


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("a\nbc".encode("utf-16")[:-1], "line 2: this is not utf-16-le"),
        (b"players: 3\n\0\0\1", "line 2: .*binary"),
        (b'{\n"type": "record",\n', "line 2: this is not JSON: it ends too soon"),
        (b'/* a\nb */ {\n"type" 1}', "line 3: this is not JSON"),
        (b"[1, 2]", "expected an object, not a list"),
        (b"{}", "the field 'type' is missing"),
        (b'{"version": 1, "version": 2}', "version: .* given twice"),
        (b'{"version": 3, "type": "other"}', "version: this is format version 3"),
        (b'{"version": NaN}', "version: expected a whole number"),
        (b'{"version": 1e999}', "version: expected a whole number"),
        (b'{"version": ' + b"9" * 100_000 + b"}", "version: .* limit of 400 digits"),
        (b"\n" + b"[" * 100_000, "line 2: nesting is over the limit of 32"),
        (b'{"a":' * 100_000, "nesting is over the limit of 32"),
        (b"[" + b"0," * 2_000_000, "limit of 2,000,000 values"),
        pytest.param(b"x\n" * 1_000_001, "limit of 1,000,000 lines", marks=pytest.mark.full),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_file_is_refused_with_its_cause(content, error, tmp_path):
    (tmp_path / "game").write_bytes(content)
    with pytest.raises(dnup.ParseError, match=error):
        dnup.load(tmp_path / "game")


def test_16_mb_load_and_a_byte_more_is_refused(record, tmp_path):
    content = (str(record) + "#").encode().ljust(16_000_000, b"-")
    (tmp_path / "game").write_bytes(content)
    assert dnup.load(tmp_path / "game") == record
    (tmp_path / "game").write_bytes(content + b"-")
    with pytest.raises(dnup.ParseError, match="limit of 16 MB"):
        dnup.load(tmp_path / "game")
    with pytest.raises(dnup.ParseError, match="limit of 16 MB"):
        dnup.parse_record(content.decode() + "-")


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("a.txt", "files.MOST_BYTES"),
        ("a.json", "files.MOST_BYTES"),
        ("a.txt", "text.lines.MOST_LINES"),
        ("a.json", "json.syntax.MOST_VALUES"),
    ],
)
def test_a_file_that_load_would_refuse_is_not_written(record, name, limit, tmp_path, monkeypatch):
    monkeypatch.setattr(f"dnup._records.{limit}", 5)
    with pytest.raises(dnup.InvalidValueError, match=r"nothing was saved.*limit"):
        record.save(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["a.json", "A.JSON", "a.txt", "a", "a.json.bak", "é" * 120])
def test_the_name_chooses_the_form(record, name, tmp_path):
    record.save(str(tmp_path / name))
    text = (tmp_path / name).read_text(encoding="utf-8")
    is_json = name in ("a.json", "A.JSON")
    assert json.loads(text) == dnup.to_data(record) if is_json else text == str(record)


@pytest.mark.parametrize("suffix", [".txt", ".json"])
def test_load_checks_the_game(suffix):
    with pytest.raises(dnup.ParseError, match="a game of dnup, but luz was asked for"):
        dnup.load(FOLDER / f"dnup-game{suffix}", luz.State)


@pytest.mark.parametrize("path", [None, 3, "", "a\0b"])
def test_a_bad_path_is_refused(record, path):
    for call in (dnup.load, record.save):
        with pytest.raises(dnup.InvalidValueError):
            call(path)


def test_an_error_of_the_system_names_the_users_path(record, tmp_path):
    for call in (dnup.load, record.save):
        with pytest.raises(FileNotFoundError) as caught:
            call(tmp_path / "missing" / "game.txt")
        assert caught.value.filename == str(tmp_path / "missing" / "game.txt")


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_save_leaves_only_the_old_file(record, call, error, tmp_path, monkeypatch):
    def fail(*arguments):
        raise error

    record.undo().save(tmp_path / "game.txt")
    monkeypatch.setattr(os, call, fail)
    with pytest.raises(type(error)):
        record.save(tmp_path / "game.txt")
    assert os.listdir(tmp_path) == ["game.txt"]
    assert dnup.load(tmp_path / "game.txt") == record.undo()


@posix
@pytest.mark.parametrize("handler", ["SIG_IGN", "SIG_DFL"])
def test_a_write_that_fails_or_dies_half_way_leaves_the_old_file(record, handler, tmp_path):
    record.save(tmp_path / "game.txt")
    program = f"""
import dnup, resource, signal
record = dnup.load("game.txt").undo()
signal.signal(signal.SIGXFSZ, signal.{handler})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
record.save("game.txt")
"""
    done = subprocess.run([sys.executable, "-B", "-c", program], cwd=tmp_path, capture_output=True)
    assert b"File too large" in done.stderr if handler == "SIG_IGN" else done.returncode < 0
    assert dnup.load(tmp_path / "game.txt") == record


@posix
def test_saving_keeps_a_link_and_a_files_mode(record, tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.touch(mode=0o600)
    link.symlink_to(real)
    record.save(link)
    assert link.is_symlink() and dnup.load(real) == record
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


@posix
def test_saving_to_a_pipe_writes_into_it(record, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        record.save(tmp_path / "pipe")
        assert pipe.read() == str(record).encode()
