"""The HTML templates. Whatever goes into one is escaped unless it is marked as markup."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, FunctionLoader
from markupsafe import Markup

from rockburst.presenting.words import chance


@cache
def asset(name: str) -> str:
    return (files("rockburst_assets") / name).read_text(encoding="utf-8")


_ENVIRONMENT = Environment(loader=FunctionLoader(asset), autoescape=True)
_ENVIRONMENT.filters["chance"] = chance


def render(template: str, **values: object) -> Markup:
    return Markup(_ENVIRONMENT.get_template(template).render(values))
