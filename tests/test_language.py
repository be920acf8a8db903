import ast
import re
import shutil
import threading
from string import Formatter

import pytest

from rockburst import language
from rockburst.grades import grade_key, grade_name
from rockburst.language import AND, Phrase, joined, languages, paragraph, speaking, spoken, tr, tr_count
from rockburst.notes import Note
from scripts import messages
from tests.pseudo import english_in

TRANSLATED = languages()[1:]
UPDATE = "run `python -m scripts.messages`, and translate what it adds"


@pytest.fixture(scope="module")
def in_code():
    return messages.extracted()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def entries(catalogue):
    return {(message.context, *forms(message.id)): message for message in catalogue if message.id}


def places(text):
    return {(name, style, conversion) for _, name, style, conversion in Formatter().parse(text) if name is not None}


def pairs(code):
    """Each translation, with the English that it stands for."""
    for (_, *english), message in entries(messages.read_catalogue(code)).items():
        yield from ((english[-1], translation) for translation in forms(message.string))


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_message_is_missing_or_stale(code, in_code):
    held, wanted = entries(messages.read_catalogue(code)), entries(in_code)
    assert wanted.keys() - held.keys() == set(), UPDATE
    assert held.keys() - wanted.keys() == set(), UPDATE
    assert [key for key, message in held.items() if message.fuzzy or not all(forms(message.string))] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translation_has_the_places_and_the_markup_of_its_english(code):
    def markup(text):
        return places(text), text.count("**"), sorted(re.findall(r"</?\w+>|`[^`]+`|--[a-z][a-z-]+", text))

    assert [pair for pair in pairs(code) if markup(pair[0]) != markup(pair[1])] == []


def test_chinese_is_not_english_copied_over():
    def is_wordy(text):
        return re.search(r"[a-z]{3,} [a-z]{3,}", re.sub(r"\{[^}]*\}", "", text))

    assert [pair for pair in pairs("zh") if is_wordy(pair[0]) and not re.search("[\u4e00-\u9fff]", pair[1])] == []


def test_nothing_is_worded_when_a_module_is_imported():
    """It would stay in the language of the server's first user. A page's script runs afresh at every view."""

    def run_at_import(node):
        yield node
        is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
        for child in [node.args] if is_function else ast.iter_child_nodes(node):
            yield from run_at_import(child)

    wording = {"tr", "tr_count", "say", "say_all", "joined", "paragraph", "grade_name", "grade_title"}
    paths = [*messages.ROOT.glob("core/**/*.py"), *messages.ROOT.glob("dashboard/**/*.py")]
    found = [
        f"{path.name}:{node.lineno}"
        for path in paths
        if not (path.stem == path.parent.name and path.parents[1].name == "rockburst_app")
        for node in run_at_import(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in wording
    ]
    assert found == []


def test_text_that_is_not_written_out_in_the_call_is_refused(tmp_path, monkeypatch):
    (tmp_path / "core").mkdir()
    (tmp_path / "core" / "made_up.py").write_text("tr(f'{count} cases')")
    monkeypatch.setattr(messages, "ROOT", tmp_path)
    with pytest.raises(ValueError, match="written out"):
        messages.extracted()


def test_the_grades_and_lists_in_chinese():
    with speaking("zh"):
        assert [grade_name(grade) for grade in range(4)] == ["无岩爆", "轻微", "中等", "强烈"]
        assert [grade_key(grade) for grade in range(4)] == ["none", "light", "moderate", "strong"]
        assert joined(["甲", "乙", "丙"]) == "甲、乙、丙"
        assert joined(["甲", "乙"], AND) == "甲和乙"
        assert paragraph("甲。", "", "乙。") == "甲。乙。"
    assert paragraph("One.", "", "Two.") == "One. Two."
    assert spoken() == "en"


def test_users_text_is_neither_translated_nor_formatted():
    with speaking("zh"):
        assert str(Note("site.named", name="Depth {0}")) == "“Depth {0}”"


def test_a_thread_keeps_its_own_language():
    heard = []
    with speaking("zh"):
        other = threading.Thread(target=lambda: heard.append(tr("Depth")))
        other.start()
        other.join()
        heard.append(tr("Depth"))
    assert heard == ["Depth", "埋深"]


def test_a_third_language_is_one_file(tmp_path, monkeypatch):
    shutil.copy(messages.LOCALE / "zh.po", tmp_path)
    monkeypatch.setattr(messages, "LOCALE", tmp_path)
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    messages.main(["fr"])
    french = messages.read_catalogue("fr")
    french["Depth"].string = "Profondeur"
    french["{count:,} point"].string = ("{count:,} point relevé", "{count:,} points relevés")
    messages.write_catalogue("fr", french)
    assert languages() == ["en", "fr", "zh"]
    with speaking("fr"):
        assert f"{Phrase('Depth')}" == "Profondeur"
        assert tr_count("{count:,} point", "{count:,} points", 0) == "0 point relevé"
        assert tr("Notes") == "Notes"
    # Updating changes no catalogue that is up to date.
    assert (tmp_path / "zh.po").read_bytes() == (messages.ROOT / "assets/locale/zh.po").read_bytes()


def test_the_made_up_language_shows_up_text_that_bypasses_the_catalogue(pseudo_language):
    with speaking("zh"):
        assert english_in([tr("Depth"), "σc = 80 MPa", f"{tr('Depth')} of Granite"], "Granite") == []
        assert len(english_in([f"{tr('Depth')} below ground"])) == 1
