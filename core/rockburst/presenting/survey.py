"""A site investigation's stress fits and specimens, as tables and sentences."""

import pandas as pd

from rockburst.chainage import worded_place
from rockburst.indicators import INDICATORS
from rockburst.language import AND, Phrase, joined, tr, tr_count
from rockburst.presenting.words import amount, share, total_titles
from rockburst.zoning.zoning import TunnelZoning, Zoning

AZIMUTH_METHOD = Phrase(
    "The cover and the rock stay as they are, and the whole tunnel is turned, straight, to each azimuth. Opposite "
    "directions are alike."
)


def with_unit(title: str, unit: str) -> str:
    """The header of a column of a zoning's metres or points."""
    return tr("{title} (points)", title=title) if unit == "points" else f"{title} ({unit})"


def _trend(fit: pd.Series, part: str) -> str:
    slope, intercept = fit[f"{part}_slope"], fit[f"{part}_intercept"]
    terms = {
        "line": f"{slope:.5g} H {intercept:+.4g}",
        "proportional": f"{slope:.5g} H",
        "constant": f"{intercept:.4g}",
    }
    return terms[fit.form].replace(" +", " + ").replace(" -", " − ")


def fit_title(zoning: TunnelZoning, fit: pd.Series) -> str:
    if pd.notna(fit.start_m):
        return worded_place(zoning.stationing.stretch(fit.line, fit.start_m, fit.end_m))
    return tr("Elsewhere") if zoning.survey and len(zoning.survey.fits) > 1 else tr("The whole tunnel")


def fits_of(zoning: Zoning) -> pd.DataFrame:
    return zoning.survey.fits if isinstance(zoning, TunnelZoning) and zoning.survey else pd.DataFrame()


def fit_table(zoning: TunnelZoning) -> pd.DataFrame:
    return pd.DataFrame(
        {
            tr("Stretch"): fit_title(zoning, fit),
            str(Phrase("Tests", "how many")): fit["count"],
            tr("Tested depths (m)"): tr(
                "{low} to {high}", low=f"{fit.shallowest_m:,.0f}", high=f"{fit.deepest_m:,.0f}"
            ),
            tr("σH (MPa), H in m"): _trend(fit, "major"),
            tr("σh (MPa), H in m"): _trend(fit, "minor"),
            tr("Bearing of σH (°)"): round(fit.bearing, 1) % 180,
            tr("Length served (m)"): round(fit.length_m, 1),
            tr("Below the deepest test (m)"): fit.deeper_m,
        }
        for _, fit in fits_of(zoning).iterrows()
    )


def _extrapolation(fits: pd.DataFrame) -> str:
    served, deeper, shallower = fits[["length_m", "deeper_m", "shallower_m"]].sum()
    above = amount(shallower, "m")
    if not deeper:
        if shallower:
            return tr("The stress is extrapolated only above the shallowest test, along {above}.", above=above)
        return tr("The stress tests span all the depths at which their fit is used.")
    furthest = fits.loc[(fits.most_cover_m - fits.deepest_m).idxmax()]
    values = {
        "below": amount(deeper, "m"),
        "share": share(deeper, served),
        "tested": amount(furthest.deepest_m, "m"),
        "deepest": amount(round(furthest.most_cover_m), "m"),
    }
    if shallower:
        return tr(
            "The stress is extrapolated below the deepest test along {below} ({share}), from {tested} down to "
            "{deepest}; and above the shallowest along {above}.",
            above=above,
            **values,
        )
    return tr(
        "The stress is extrapolated below the deepest test along {below} ({share}), from {tested} down to {deepest}.",
        **values,
    )


def fit_findings(zoning: Zoning) -> list[str]:
    """How far the fits are extrapolated, and what else they settle or leave open."""
    fits = fits_of(zoning)
    if fits.empty:
        return []
    found = [_extrapolation(fits)]
    if (fits.form == "constant").any():
        found.append(tr("Where it is taken as constant, the horizontal stress does not grow with the cover at all."))
    if (fits.form == "proportional").any():
        found.append(tr("Where a line was in doubt, it is taken in proportion to depth."))
    if (fits.bearings == 0).any():
        found.append(tr("Where neither the tests nor the rows give the direction of σH, the worst direction governs."))
    if ((fits.bearings > 0) & fits.bearing.isna()).any():
        found.append(tr("Where the tests' bearings disagree too much to be averaged, the worst direction governs."))
    if len(weights := fits.unit_weight.dropna().unique()):
        listed = joined((f"{each:g}" for each in weights), AND)
        found.append(tr("σv follows the tests' own, at {weights} kN/m³.", weights=listed))
    return found


def stress_test_table(zoning: TunnelZoning) -> pd.DataFrame:
    assert zoning.survey is not None
    tests = zoning.survey.tests
    places = [
        "" if pd.isna(at) else worded_place(zoning.stationing.label(at, line))
        for at, line in zip(tests.at_m, tests.line, strict=True)
    ]
    headers = {
        "depth_m": tr("Depth (m)"),
        "sigma_h_max": "σH (MPa)",
        "sigma_h_min": "σh (MPa)",
        "sigma_v": "σv (MPa)",
        "bearing": tr("Bearing of σH (°)"),
    }
    numbers = tests[list(headers)].dropna(axis=1, how="all").round(2).rename(columns=headers)
    named = pd.DataFrame({tr("Borehole"): tests.borehole, str(Phrase("At", "chainage")): places})
    return named.loc[:, (named != "").any()].join(numbers)


def has_specimens(zoning: Zoning) -> bool:
    """Whether its rock table has several results of some property of some rock."""
    return bool((zoning.specimens["count"] > 1).any())


def specimen_rule(percentile: float | None) -> str:
    if percentile is None:
        return tr("Each lithology takes the mean of its specimens")
    return tr(
        "Each lithology takes percentile {strength:g} of its specimens' strengths, and percentile {wet:g} of their Wet",
        strength=percentile,
        wet=100 - percentile,
    )


def specimen_table(zoning: Zoning) -> pd.DataFrame:
    specimens = zoning.specimens
    numbers = {
        tr("Mean"): "mean",
        tr("Least"): "least",
        tr("Greatest"): "greatest",
        str(Phrase("Used", "value")): "used",
    }
    return pd.DataFrame(
        {
            tr("Lithology"): specimens.lithology.replace("", tr("(every rock)")),
            str(Phrase("Property", "of rock")): [INDICATORS[key].label for key in specimens.key],
            str(Phrase("Specimens", "how many")): specimens["count"],
            **{header: specimens[key].astype(float).round(9).round(2) for header, key in numbers.items()},
            tr("Scatter, CoV (%)"): (100 * specimens["cov"].astype(float)).round(1),
        }
    )


def azimuth_finding(by_azimuth: pd.DataFrame, unit: str) -> str:
    table = by_azimuth[:-1]
    best, worst = (table.sort_values(["moderate_or_above", "strong"], kind="stable").iloc[end] for end in (0, -1))
    if (best.moderate_or_above, best.strong) == (worst.moderate_or_above, worst.strong):
        covered = amount(best.moderate_or_above, unit)
        return tr("The azimuth makes no difference: moderate or strong covers {amount}.", amount=covered)

    def at(row: pd.Series) -> str:
        ties = ((table.moderate_or_above == row.moderate_or_above) & (table.strong == row.strong)).sum() - 1
        values = {
            "amount": amount(row.moderate_or_above, unit),
            "strong": amount(row.strong, unit),
            "azimuth": row.azimuth,
        }
        if not ties:
            return tr("{amount} ({strong} strong) at {azimuth:g}°", **values)
        return tr_count(
            "{amount} ({strong} strong) at {azimuth:g}° and at {count:,} other azimuth",
            "{amount} ({strong} strong) at {azimuth:g}° and at {count:,} other azimuths",
            ties,
            **values,
        )

    return tr("Moderate or strong runs from {least}, up to {most}.", least=at(best), most=at(worst))


def azimuth_table(by_azimuth: pd.DataFrame, unit: str) -> pd.DataFrame:
    amounts = [with_unit(total_titles()[key], unit) for key in ("moderate_or_above", "strong")]
    return by_azimuth.set_axis([tr("Azimuth (°)"), *amounts], axis=1)
