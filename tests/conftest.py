import pytest
from hypothesis import HealthCheck, settings

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.setup import default_setup
from rockburst.cases import BUNDLED, bundled_cases
from rockburst.workspace.database import ENVIRONMENT_VARIABLE, Workspace
from tests import pseudo

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    """Every test has an empty workspace of its own, never the user's."""
    monkeypatch.setenv(ENVIRONMENT_VARIABLE, str(tmp_path / "workspace"))
    return Workspace(tmp_path / "workspace")


@pytest.fixture(scope="session")
def cases():
    return bundled_cases()


@pytest.fixture(scope="session")
def assessor(cases):
    return Assessor(default_setup(cases, BUNDLED))


@pytest.fixture
def pseudo_language(monkeypatch):
    """For this test, the language "zh" is the made-up one of tests/pseudo.py."""
    pseudo.install(monkeypatch)
