"""Rockburst risk: assess cases, zone tunnels, and score models on sites that they have not seen.

Each name is imported when it is first used, so `import rockburst` itself loads no library.

>>> import rockburst
>>> rockburst.assess({"sigma_theta": 67.5, "sigma_c": 150, "sigma_t": 8, "wet": 4.5}).predicted_grade[0]
'moderate'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

_MODULES = {
    "api.tables": ["load_cases", "read_cases"],
    "api.assessing": ["assess", "explain", "report_case"],
    "api.zoning": ["zone", "load_zoning", "ZoningResult", "read_outline"],
    "api.history": ["ZoningHistory"],
    "api.diagnosing": ["diagnose", "Diagnosis"],
    "models.monotone": ["MonotoneClassifier"],
    "models.networks.model": ["SIOLDLClassifier"],
    "models.site": ["SiteCalibratedClassifier"],
    "evaluation.splitters": ["UnseenSiteKFold"],
    "evaluation.metrics": ["rps_scorer"],
    "mechanics.stress": ["stress_from_depth"],
    "mechanics.opening": ["Opening"],
    "zoning.title_block": ["TitleBlock"],
    "mechanics.ground": ["Screen"],
    "reading.options": ["ReadOptions"],
    "notes": ["UserError", "Question"],
    "grades": ["GRADES"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from rockburst.api.assessing import assess as assess
    from rockburst.api.assessing import explain as explain
    from rockburst.api.assessing import report_case as report_case
    from rockburst.api.diagnosing import Diagnosis as Diagnosis
    from rockburst.api.diagnosing import diagnose as diagnose
    from rockburst.api.history import ZoningHistory as ZoningHistory
    from rockburst.api.tables import load_cases as load_cases
    from rockburst.api.tables import read_cases as read_cases
    from rockburst.api.zoning import ZoningResult as ZoningResult
    from rockburst.api.zoning import load_zoning as load_zoning
    from rockburst.api.zoning import read_outline as read_outline
    from rockburst.api.zoning import zone as zone
    from rockburst.evaluation.metrics import rps_scorer as rps_scorer
    from rockburst.evaluation.splitters import UnseenSiteKFold as UnseenSiteKFold
    from rockburst.grades import GRADES as GRADES
    from rockburst.mechanics.ground import Screen as Screen
    from rockburst.mechanics.opening import Opening as Opening
    from rockburst.mechanics.stress import stress_from_depth as stress_from_depth
    from rockburst.models.monotone import MonotoneClassifier as MonotoneClassifier
    from rockburst.models.networks.model import SIOLDLClassifier as SIOLDLClassifier
    from rockburst.models.site import SiteCalibratedClassifier as SiteCalibratedClassifier
    from rockburst.notes import Question as Question
    from rockburst.notes import UserError as UserError
    from rockburst.reading.options import ReadOptions as ReadOptions
    from rockburst.zoning.title_block import TitleBlock as TitleBlock


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rockburst' has no attribute '{name}'")
    return getattr(import_module(f"rockburst.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
