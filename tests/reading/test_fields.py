import pytest

from rockburst.reading.fields import FIELDS
from rockburst.reading.spelling import recognise

SEEN = {
    "sigma_theta": "σθ/MPa|σθ(MPa)|σθ / Mpa|MTS|sigma_theta|最大切向应力|围岩最大切向应力MPa|Maximum tangential stress σθ (MPa)",
    "sigma_c": "σc/MPa|Rc|Rb|UCS|单轴抗压强度|饱和抗压强度 Rc (MPa)|σc（MPa）",
    "sigma_t": "σt/MPa|Rt|UTS|BTS|单轴抗拉强度|抗拉强度/Mpa",
    "wet": "Wet|EEI|W_et|弹性能量指数|弹性变形能指数|弹性变形能量指数",
    "scf": "SCF|SC|σθ/σc|σθ/Rc|stress_ratio|应力系数|应力集中系数",
    "b1": "B1|BC|σc/σt|Rc/σt|brittleness_index|压拉比|岩石脆性指数",
    "depth": "H|H/m|D/m|D(m)|Depth of burial/m|埋深H(m)|埋深|埋深/米|depth_m",
    "grade": "Grade|MR|Rock burst level|Rockburst Classification|Burst_Ranking|Strength class|Actual intensity level|岩爆烈度|实际情况",
    "sigma_h_max": "σH (MPa)|sigma_H|SHmax",
    "sigma_h_min": "σh (MPa)|sigma_h|Shmin",
    "angle": "Angle (°)|夹角(度)|alpha_deg",
    "rock_class": "围岩级别|Rock-mass class",
    "kv": "Kv|完整性系数Kv",
    None: "Rc/σ1|σt/σc|Wet density|predicted_grade|??(MPa)|σc (m)",
}


@pytest.mark.parametrize("key", SEEN)
def test_headers_seen_in_the_field(key):
    headers = SEEN[key].split("|")
    assert {header: recognise(header, tuple(FIELDS)) for header in headers} == dict.fromkeys(headers, key)


@pytest.mark.parametrize("key", FIELDS)
def test_every_listed_spelling_names_its_own_field(key):
    spellings = FIELDS[key].spellings.split("|")
    assert {spelling: recognise(spelling, tuple(FIELDS)) for spelling in spellings} == dict.fromkeys(spellings, key)
