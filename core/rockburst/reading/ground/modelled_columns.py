"""Which columns hold a numerical model's stress, in what unit and with what sign. None of it is guessed."""

from dataclasses import replace

from rockburst.notes import Note, Question
from rockburst.reading.columns import missing_column
from rockburst.reading.fields import FIELDS, MODELLED_FIELDS, PRINCIPAL_FIELDS, TENSOR_FIELDS
from rockburst.reading.numbers import BLANKS
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets.sheet import Sheet
from rockburst.reading.spelling import split_unit
from rockburst.reading.units import UNIT_SPELLINGS, UNITS
from rockburst.text import fold

STRESS_FIELDS = {"sigma_theta", "scf", "depth", "sigma_v"}
_IN_PLANE = ("sxx", "syy", "sxy")


def _among(columns: dict[str, str], keys: tuple[str, ...]) -> dict[str, str]:
    return {key: columns[key] for key in keys if key in columns}


def _lacking_components(tensor: dict[str, str]) -> list[str]:
    needed = TENSOR_FIELDS if tensor.keys() & {"sxz", "syz"} else _IN_PLANE
    return [key for key in needed if key not in tensor]


def _every_row_has_own_stress(sheet: Sheet, columns: dict[str, str]) -> bool:
    cells = sheet.table[list(_among(columns, ("sigma_theta", "scf")).values())]
    return not cells.empty and not cells.isin(BLANKS).all(axis=1).any()


def _is_modelled(sheet: Sheet, columns: dict[str, str], options: ReadOptions) -> bool:
    """Whether the sheet's principal stresses are a model's, and not those in situ."""
    if "s1" in options.columns:
        return "s1" in columns
    key = "s1" if "s1" in columns else "sigma_1"
    if key not in columns or key in options.columns:
        return False
    like_export = {"x", "y", "s3"} <= columns.keys()
    if not columns.keys() & STRESS_FIELDS:
        if like_export:
            return True
        # Whether σ1 alone will do depends on the governing criterion, so that is asked when the rows are graded.
        if key == "sigma_1" and "s3" not in columns:
            return False
    elif key == "sigma_1" and (not like_export or columns.keys() & {"k", "sigma_h_max"}):
        return False
    raise Question(Note("modelled.or_in_situ", column=columns[key]), "column", "s1", [columns[key]])


def _principal_columns(sheet: Sheet, columns: dict[str, str], options: ReadOptions) -> dict[str, str]:
    principal = {"s1": columns.get("s1") or columns["sigma_1"]} | _among(columns, PRINCIPAL_FIELDS)
    # With compression negative, some programs call the most negative value σ1, and others σ3.
    if options.compression_negative and "s3" not in principal:
        raise missing_column(sheet, "s3", "other_principal")
    # A plane model gives σ1 and σ3 in its plane. The stress across it is the third, and may be the greatest.
    is_plane = not columns.keys() & {"s2", "z"} and "s3" in principal
    return principal | (_among(columns, ("szz",)) if is_plane else {})


def _modelled_columns(sheet: Sheet, columns: dict[str, str], options: ReadOptions) -> dict[str, str]:
    """A whole tensor, or else principal stresses, or else nothing."""
    if _every_row_has_own_stress(sheet, columns):
        return {}
    tensor = _among(columns, TENSOR_FIELDS)
    lacking = _lacking_components(tensor)
    # Normal stresses in three directions with a single shear stress are a plane model's, or part of a solid one's.
    is_part = len(tensor) < len(TENSOR_FIELDS) and "z" in columns and {"s2", "s3"} <= columns.keys()
    if not lacking and not is_part:
        return tensor
    if _is_modelled(sheet, columns, options):
        return _principal_columns(sheet, columns, options)
    if not lacking:
        return tensor
    if any(options.columns.get(key) == "" for key in lacking):
        return {}
    if len(tensor) > 1 or (tensor and not columns.keys() & STRESS_FIELDS):
        raise missing_column(sheet, lacking[0], "component")
    if "s3" in columns and not columns.keys() & {*STRESS_FIELDS, "s1", "sigma_1"} and "s1" not in options.columns:
        raise missing_column(sheet, "s1", "other_principal")
    return {}


def _in_situ_column(columns: dict[str, str], modelled: dict[str, str], options: ReadOptions) -> str:
    """Beside a modelled tensor, σ1 with σ3 is the model's too. Alone, it may be either."""
    header = columns.get("sigma_1", "")
    if not header or header in modelled.values():
        return ""
    if "sigma_1" in options.columns:
        return header
    if "s3" in columns and "s1" not in columns:
        return ""
    raise Question(Note("modelled.in_situ_beside", column=header), "column", "sigma_1", [header])


def _units(sheet: Sheet, modelled: dict[str, str], stated: dict[str, str]) -> dict[str, str]:
    """An answer for one column serves the others too, but for those whose headers name another unit than its own."""
    named = {key: split_unit(sheet.name_of(header))[1] for key, header in modelled.items()}
    named = {key: unit if unit in UNITS["stress"] else None for key, unit in named.items()}
    units = {}
    for key in modelled:
        serving = [unit for other, unit in stated.items() if named[key] in (None, named.get(other))]
        if unit := stated.get(key) or next(iter(serving), None) or named[key]:
            units[key] = unit
        else:
            note = Note("modelled.which_unit", columns=[modelled[each] for each in modelled if not named[each]])
            raise Question(note, "unit", key, list(FIELDS[key].units))
    for key, unit in stated.items():
        if UNIT_SPELLINGS.get(fold(unit)) not in UNITS["stress"]:
            raise Question(Note("unit.unknown", key=key, unit=unit), "unit", key, list(UNITS["stress"]))
    return units


def with_model_settled(sheet: Sheet, columns: dict[str, str], options: ReadOptions) -> ReadOptions:
    """The options with a column, or none, for every modelled field, and the unit of each that has one.

    `columns` are those that the sheet's headers and the options name.
    """
    modelled = _modelled_columns(sheet, columns, options)
    chosen = dict.fromkeys(MODELLED_FIELDS, "") | modelled
    if not modelled:
        return replace(options, columns=options.columns | chosen)
    chosen["sigma_1"] = _in_situ_column(columns, modelled, options)
    if options.compression_negative is None:
        note = Note("modelled.which_sign", columns=list(modelled.values()))
        raise Question(note, "sign", next(iter(modelled)), ["yes", "no"])
    # The model's stress is the sheet's σθ, and perhaps headed σ1, so a unit may be stated under either name.
    other_names = [key for key in ("sigma_theta", "sigma_1") if not (columns | chosen).get(key)]
    stated = {key: unit for key, unit in options.units.items() if key in (*MODELLED_FIELDS, *other_names)}
    return replace(options, columns=options.columns | chosen, units=options.units | _units(sheet, modelled, stated))
