"""A look's files: what is accepted, and how a fault is named."""

import re
import shutil
import tomllib

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from ropo_dos.games.rodeo.look.loading import load_look
from ropo_dos.games.rodeo.look.saving import look_files
from ropo_dos.games.rodeo.named_scenes import named_scenes
from ropo_dos.support.errors import RopoError
from tests.support.commands import ROOT
from tests.support.looks import LOOK, edited
from tests.support.playing import ROW, ROYAL, rodeo, table


def test_a_look_is_the_same_after_saving(tmp_path):
    look = load_look(LOOK)
    for name, data in look_files(look).items():
        (tmp_path / name).write_bytes(data)
    assert load_look(tmp_path) == look


def test_a_look_can_be_passed_on_as_a_zip(tmp_path):
    archive = shutil.make_archive(tmp_path / "passed on", "zip", LOOK.parent, LOOK.name)
    assert load_look(tmp_path / archive) == load_look(LOOK)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_survives_a_windows_editor(tmp_path, encoding):
    index = edited(tmp_path) / "look.toml"
    index.write_bytes(index.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_look(index) == load_look(LOOK)


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("version = 1", "version = 2", "version is not 1"),
        ("version = 1", "version = ", "not TOML"),
        ("grandma = 15", "grandma = 0", "rules.grandma must be from 1 to 91"),
        ("grandma = 15", "granny = 15", "rules.granny is not known"),
        ("card = [3, 3]", "card = [3]", "chutes.card must be a list of 2"),
        ("card = [3, 3]", "card = [15, 8]", "chutes.card is too large"),
        ("1 = [[40, 20]]", "1 = [[70, 20]]", "chutes.corners.1 puts cards off the screen"),
        pytest.param('deal = ""', f'deal = "C{"." * 2000}"', "tunes.deal must be", id="dots"),
        ('deal = ""', 'deal = "loud"', "tunes.deal must be hertz and ticks"),
        (
            '"colour-title-1.bin"',
            '"../ROPO.DAT"',
            "colour.scenes.title[1].page names '../ROPO.DAT'",
        ),
        ('"colour-title-1.bin"', '"look.toml"', "bytes and not 4000"),
        ("{ question = 1 }", '{ question = "1" }', "when.question must be a whole number"),
        ('"{score}", at = [72', '"{score.real}{bonus}", at = [72', "text can show one of"),
        ("at = [72, 0]", "at = [72, 25]", "at[2] must be from 0 to 24"),
        ('form = "int32"', 'form = "int33"', "score_file.blocks[1].parts[6].form must be one of"),
        ('{ page = "colour-ledger-1.bin" }', '{ show = "ledger" }', "show must be one of table"),
    ],
)
def test_a_fault_is_named_with_its_key(tmp_path, old, new, named):
    with pytest.raises(RopoError, match=re.escape(named)) as caught:
        load_look(edited(tmp_path, old, new))
    assert "look.toml" in str(caught.value)


def places(value, path=()):
    children = enumerate(value) if isinstance(value, list) else getattr(value, "items", tuple)()
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


TOML = (LOOK / "look.toml").read_text("utf-8")
# Most keys are those of the scenes' many items, so each section is picked equally often.
SECTIONS = {name: list(places({name: value})) for name, value in tomllib.loads(TOML).items()}
SPOILT = st.sampled_from([None, -1, 0, 1, 24, 79, 255, True, "", "over", "{name}", [], {}, [0, 0]])


@pytest.mark.slow
@given(
    st.sampled_from(list(SECTIONS)).flatmap(lambda name: st.sampled_from(SECTIONS[name])), SPOILT
)
def test_a_look_that_loads_can_be_drawn(tmp_path, path, value):
    holder = document = tomllib.loads(TOML)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    if value is None:
        del holder[path[-1]]
    folder = edited(tmp_path)
    (folder / "look.toml").write_text(tomlkit.dumps(document), "utf-8")
    try:
        look = load_look(folder)
    except RopoError as error:
        assert "look.toml: " in str(error)
        return
    for scene in ("table4", "paid", "name"):
        headers, keys = named_scenes(look)[scene]
        assert rodeo(keys, headers, look=folder).text.strip()


def test_the_look_written_by_hand_in_the_docs_works(tmp_path):
    page = (ROOT / "docs/looks.md").read_text("utf-8")
    (tmp_path / "look.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.S)[1], "utf-8")
    for name in ("faces", "table"):
        shutil.copy(LOOK / f"colour-{name}-1.bin", tmp_path / f"{name}.bin")
    played = table(ROW, ROYAL, "rows 7", look=tmp_path)
    assert "SCORE 000200" in played.text
    assert "ROYAL FLUSH!" in played.text
    assert played.tunes[-1] == "523x2 659x2 784x4"
    assert rodeo("c", look=tmp_path).screen == rodeo("c").screen
