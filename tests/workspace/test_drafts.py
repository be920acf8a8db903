from dataclasses import replace

import pytest

from rockburst.notes import UserError
from rockburst.reading.ground.editing import Edit, edited_sheet, with_decimal_settled
from rockburst.reading.ground.section_sheet import read_section_sheet
from rockburst.reading.ground.source import open_source
from rockburst.reading.options import ReadOptions
from rockburst.workspace import drafts, schema, zonings
from rockburst.workspace.database import Workspace
from rockburst.zoning.assumptions import Assumptions, Override
from rockburst.zoning.issued import IssuedZoning
from rockburst.zoning.zoning import zone
from tests.helpers import fault

SHEET = "From,To,σθ,σc\n0,100,50,150\n100,200,60,150\n".encode()


@pytest.fixture
def draft(workspace):
    return drafts.create_draft(workspace, drafts.Draft("Adit", open_source(SHEET, ReadOptions()), browser="mine"))


def editing(shown, change):
    def apply(draft):
        edit = Edit(shown.source.sheet.table, change(shown.source.sheet.table.copy()))
        return replace(
            draft, source=replace(draft.source, sheet=edited_sheet(draft.source.sheet, draft.source.options, edit))
        )

    return apply


def with_cell(row, header, text):
    def change(table):
        table.loc[row, header] = text
        return table

    return change


def zoned(draft, assessor):
    return zone(read_section_sheet(draft.source), draft.assumptions, assessor)


def test_a_draft_outlives_the_server_and_is_listed_for_its_own_browser_alone(workspace, draft):
    assumptions = Assumptions(k=2, overrides={3: Override(3, "fault", "here")})
    drafts.change_draft(workspace, draft, lambda latest: replace(latest, assumptions=assumptions, site="sheet"))
    loaded = drafts.load_draft(Workspace(workspace.folder), draft.token)
    assert (loaded.assumptions, loaded.site) == (assumptions, "sheet")
    assert loaded.source.sheet.table.equals(draft.source.sheet.table)
    assert [len(drafts.list_drafts(workspace, browser)) for browser in ("mine", "other")] == [1, 0]


def test_two_tabs_add_to_each_others_work(workspace, draft):
    for change in (
        with_cell(2, "σθ", "55"),
        with_cell(3, "σc", "99"),
        with_cell(4, "From", "200"),
        with_cell(4, "From", "300"),
    ):
        latest = drafts.change_draft(workspace, draft, editing(draft, change))
    assert latest.source.sheet.table.to_numpy().tolist() == [
        ["0", "100", "55", "150"],
        ["100", "200", "60", "99"],
        ["200", "", "", ""],
        ["300", "", "", ""],
    ]


def test_an_override_stays_with_its_row_and_never_passes_to_a_new_one(workspace, draft, assessor):
    draft = replace(draft, assumptions=Assumptions(overrides={3: Override(3, "fault", "K0+100 to K0+200")}))
    longer = editing(draft, with_cell(3, "To", "205"))(draft)
    assert zoned(longer, assessor).totals["strong"] == 105
    shorter = editing(longer, lambda table: table.drop(3))(longer)
    again = editing(shorter, lambda table: table.reindex([2, 3], method="ffill"))(shorter)
    zoning = zoned(again, assessor)
    assert (zoning.totals["strong"], zoning.notices[0].code) == (0, "override.lapsed")


def test_of_two_rows_at_one_place_only_one_is_overridden_and_an_outvoted_override_says_so(assessor):
    sheet = read_section_sheet(open_source(fault("same-chainage-twice.csv"), ReadOptions()))
    plain = zone(sheet, Assumptions(k=1), assessor).sections
    milder, worse = plain[plain.label.duplicated(keep=False)].sort_values("risk_score").index
    zoning = zone(sheet, Assumptions(k=1, overrides={milder: Override(0, "logged")}), assessor)
    assert zoning.sections.grade[[milder, worse]].tolist() == [0, plain.grade[worse]]
    assert "outvoted" in str(zoning.notices[0])


def test_deleting_the_row_that_names_a_tube_leaves_the_tube_its_name(assessor):
    draft = drafts.Draft("", open_source(fault("tubes-named-once.xlsx"), ReadOptions()), Assumptions(k=1))
    lines = zoned(draft, assessor).sections.line
    first_of_second = lines.drop_duplicates().index[1]
    edited = editing(draft, lambda table: table.drop(first_of_second))(draft)
    assert zoned(edited, assessor).sections.line.equals(lines.drop(first_of_second))


def test_saving_ends_the_draft_unless_the_save_is_refused(workspace, draft, assessor):
    issued = IssuedZoning("Adit", "2027-01-01", zoned(draft, assessor), [], {})
    saved = drafts.save_draft(workspace, draft, issued)
    assert drafts.load_draft(workspace, draft.token) is None
    second = drafts.create_draft(workspace, drafts.Draft("Adit", draft.source))
    with pytest.raises(UserError, match="taken"):
        drafts.save_draft(workspace, second, issued)
    assert drafts.load_draft(workspace, second.token)
    drafts.discard_draft(workspace, second.token)
    zonings.delete_zoning(workspace, saved.saved_as.id)
    assert workspace.rows(schema.SNAPSHOTS.select()) == workspace.rows(schema.SNAPSHOT_TABLES.select()) == []


def with_depth_typed(data, text):
    source = with_decimal_settled(open_source(data.encode(), ReadOptions()))
    after = source.sheet.table.copy()
    after.loc[3, "H"] = text
    sheet = edited_sheet(source.sheet, source.options, Edit(source.sheet.table, after))
    return read_section_sheet(replace(source, sheet=sheet)).values.high.depth.tolist()


def test_a_typed_decimal_comma_changes_no_other_cell():
    assert with_depth_typed('From,To,H,UCS\n0,5,"1,200",120\n5,9,800.5,120\n', "800,5") == [1200, 800.5]


def test_a_typed_comma_that_reads_two_ways_is_refused():
    with pytest.raises(UserError, match="Write 1200"):
        with_depth_typed("From,To,H,UCS\n0,5,700,120\n5,9,800,120\n", "1,200")
