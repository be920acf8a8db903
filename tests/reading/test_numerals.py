import pytest

from rockburst.notes import Question
from tests.helpers import fault, read


def grades(cells, **answers):
    sheet = "σθ,σc,Grade\n" + "".join(f"{40 + row},150,{cell}\n" for row, cell in enumerate(cells.split()))
    return read(sheet, **answers).cases.grade.tolist()


@pytest.mark.parametrize("cells", ["Ⅰ Ⅱ Ⅲ", "I II III IV", "无 Ⅰ级", "Ⅱ~Ⅲ", "强烈(Ⅲ) 轻微(Ⅱ) Ⅰ", "极强(Ⅳ) Ⅱ"])
def test_what_a_numeral_means_is_asked(cells):
    with pytest.raises(Question) as asked:
        grades(cells)
    assert (asked.value.topic, asked.value.choices) == ("numerals", ["none", "slight"])


def test_one_answer_covers_every_spelling_and_every_range():
    assert grades("Ⅰ I级 ii Ⅱ~Ⅲ Ⅲ级岩爆 Ⅳ", numerals="none") == [0, 0, 1, 2, 2, 3]
    assert grades("Ⅰ I级 ii Ⅱ~Ⅲ Ⅲ级岩爆 Ⅳ", numerals="slight") == [1, 1, 2, 3, 3, 3]
    for answer in ({"numerals": "slight"}, {"grades": {"Ⅰ级": "light"}}):
        assert read(fault("numerals-two-spellings.csv"), **answer).cases.grade.tolist() == [0, 1, 1, 2, 2, 3, 3]


def test_the_columns_own_words_settle_it():
    assert read(fault("numerals-beside-words.csv")).cases.grade.tolist() == [1, 2, 3, 1, 2]
    assert grades("II(light) III Ⅰ无岩爆", numerals="slight") == [1, 2, 0]


@pytest.mark.parametrize("cells", ["N S M Strong", "N S M", "L S H"])
def test_s_may_be_slight(cells):
    with pytest.raises(Question, match="slight or for strong"):
        grades(cells)


def test_s_is_strong_beside_l_and_an_answer_holds_within_a_range():
    assert grades("N L M S") == [0, 1, 2, 3]
    assert grades("N S s S~M Strong", grades={"S": "light"}) == [0, 1, 1, 2, 3]


def test_a_grade_above_strong_counts_as_strong_and_keeps_its_label():
    cases = read("σθ,σc,Grade\n50,150,强烈\n90,150,极强\n").cases
    assert (cases.grade.tolist(), cases["Grade as labelled"].tolist()) == ([3, 3], ["", "极强"])
