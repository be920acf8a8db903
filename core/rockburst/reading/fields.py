"""The columns that the reader knows, and how their headers are spelt."""

from dataclasses import dataclass

from rockburst.indicators import INDICATORS
from rockburst.language import Phrase
from rockburst.reading.units import UNITS


@dataclass(frozen=True)
class Field:
    """`kind` is a key of UNITS, or "text". `hint` matches headers that might mean this field.

    A plain `str` as its label is a symbol. Every spelling is known whatever the language in force.
    """

    label: Phrase | str
    kind: str
    spellings: str
    hint: str = ""

    @property
    def title(self) -> str:
        return str(self.label)

    @property
    def units(self) -> dict[str, float]:
        return UNITS.get(self.kind, {})


def _indicator(key: str, spellings: str, hint: str = "") -> Field:
    indicator = INDICATORS[key]
    kind = "stress" if indicator.unit else "ratio"
    return Field(indicator.symbol, kind, f"{key}|{indicator.symbol}|{indicator.name.english}|{spellings}", hint)


def _component(axes: str) -> Field:
    """One of a stress tensor's, as in sxz, szx, s13, τxz, "stress-xz" or "XZ stress"."""
    orders = dict.fromkeys([axes, axes[::-1]])
    numbered = [order.translate(str.maketrans("xyz", "123")) for order in orders]
    is_normal = len(orders) == 1
    prefixes = ["s", "σ", "sig", "sigma", "stress", "zone stress", *([] if is_normal else ["t", "τ", "tau", "shear"])]
    spellings = [prefix + order for order in (*orders, *numbered) for prefix in prefixes]
    spellings += [pattern.format(order) for order in orders for pattern in ("{}", "{} stress", "sigma {} total")]
    if is_normal:
        spellings += [prefix + axes[0] for prefix in ("s", "σ", "sig", "sigma")]
    return Field(f"s{axes}", "stress", "|".join(spellings))


def _coordinate(axis: str, spellings: str) -> Field:
    of_models = [
        spelling
        for word in ("pos", "position", "coord", "coordinate", "centroid", "location")
        for spelling in (f"{axis} {word}", f"{word} {axis}")
    ]
    return Field(axis, "length", "|".join([axis, spellings, *of_models]))


CRITERION_FIELDS = ("criterion_title", "criterion_index", "class_label", "class_range", "citation", "is_checked")
TENSOR_FIELDS = ("sxx", "syy", "szz", "sxy", "sxz", "syz")
PRINCIPAL_FIELDS = ("s1", "s2", "s3")
MODELLED_FIELDS = (*TENSOR_FIELDS, *PRINCIPAL_FIELDS)

FIELDS = {
    "sigma_theta": _indicator(
        "sigma_theta",
        "σθmax|σ theta|MTS|maximum tangential stress|max tangential stress|hoop stress|"
        "maximum tangential stress of surrounding rock|最大切向应力|围岩最大切向应力|围岩切向应力|切向应力|"
        "洞壁最大切向应力|洞壁切向应力",
        r"tangent|切向|σθ|σmax",
    ),
    "sigma_c": _indicator(
        "sigma_c",
        "σci|Rc|Rb|UCS|uniaxial compressive strength|unconfined compressive strength|单轴抗压强度|饱和抗压强度|"
        "抗压强度|岩石单轴抗压强度|单轴饱和抗压强度|饱和单轴抗压强度|岩石抗压强度",
        r"抗压|compressi(?!onal|bility)|\b(ucs|rc)\b|σc\b(?!/)",
    ),
    "sigma_t": _indicator(
        "sigma_t",
        "Rt|T0|UTS|BTS|uniaxial tensile strength|Brazilian tensile strength|单轴抗拉强度|抗拉强度|"
        "岩石单轴抗拉强度|岩石抗拉强度",
        r"tensil|(?<![a-z])tensi|brazil|抗拉|劈裂|σ.?t\b|sigma.?t\b|\?t|\b[ub]ts\b|^st\b",
    ),
    "scf": _indicator(
        "scf",
        "SC|σθ/σc|σθ/Rc|σθ/Rb|sigma_theta/sigma_c|MTS/UCS|stress coefficient|stress concentration factor|"
        "应力系数|应力集中系数|应力强度比",
    ),
    "b1": _indicator(
        "b1",
        "BC|σc/σt|Rc/σt|Rc/Rt|sigma_c/sigma_t|UCS/UTS|brittleness index|brittleness coefficient|"
        "brittleness ratio|压拉比|岩石脆性指数|脆性指数|脆性系数",
    ),
    "b2": _indicator("b2", "(σc-σt)/(σc+σt)|相对脆性系数"),
    "wet": _indicator(
        "wet",
        "EEI|elastic strain energy index|strain energy index|energy index|弹性能量指数|弹性变形能指数|"
        "弹性变形能量指数|弹性能指数|弹性应变能指数",
        r"\bwet\b(?!.*(density|weight))|\beei\b|energy|能.?指|倾向",
    ),
    "grade": Field(
        Phrase("Observed grade", "field"),
        "text",
        "grade|MR|observed|observed grade|actual grade|rockburst|rockburst grade|rockburst level|rockburst class|"
        "rockburst classification|rockburst intensity|burst ranking|strength class|actual intensity level|"
        "intensity|intensity level|岩爆等级|岩爆烈度|岩爆级别|实际情况|岩爆情况|实际等级|实际岩爆等级|"
        "实测等级|实测岩爆等级",
    ),
    "depth": Field(
        Phrase("Depth", "field"),
        "length",
        "depth|H|D|cover|rock cover|depth of cover|overburden|"
        "depth of burial|burial depth|buried depth|埋深|最大埋深|埋藏深度",
    ),
    "case_id": Field(
        Phrase("Name or number", "field"),
        "text",
        "case id|id|no|case|case no|point|point name|序号|编号|测点|点号|案例|案例编号",
    ),
    "source": Field(Phrase("Source", "field"), "text", "source|来源|数据来源|文献来源"),
    "study": Field(
        Phrase("Site or study", "field"),
        "text",
        "study|site|project|工程|工程名称|所属工程|reference|references|文献|参考文献",
    ),
    "chainage": Field(
        Phrase("Chainage", "field"), "length", "chainage|chainage range|station|起讫里程|起止里程|起讫桩号|里程|桩号"
    ),
    "start": Field(
        Phrase("From", "field"),
        "length",
        "from|start|chainage from|from chainage|start chainage|chainage "
        "start|起|起点|起点桩号|起点里程|起始桩号|开始里程|起始里程",
    ),
    "end": Field(
        Phrase("To", "field"),
        "length",
        "to|end|chainage to|to chainage|end chainage|chainage end|止|终点|终点桩号|终点里程|终止桩号|结束里程|终止里程",
    ),
    "date": Field(
        Phrase("Date", "field"),
        "text",
        "date|observed on|date observed|observation date|日期|观测日期|发生日期|发生时间",
    ),
    "line": Field(Phrase("Line", "field"), "text", "line|tube|tunnel|线路|线别|洞别"),
    "lithology": Field(
        Phrase("Lithology", "field"), "text", "lithology|rock|rock type|geology|岩石名称|岩性|地层岩性|岩石类型"
    ),
    "rock_class": Field(
        Phrase("Rock-mass class", "field"),
        "text",
        "rock_class|rock mass class|rock mass grade|rock mass quality|surrounding rock class|surrounding rock grade|"
        "ground class|RMR class|BQ class|围岩级别|围岩等级|围岩分级|围岩类别|围岩分类|岩体级别|岩体质量级别",
        r"围岩.*[级类]|rock.?mass.*(class|grade)",
    ),
    "kv": Field(
        "Kv",
        "ratio",
        "Kv|intactness index|integrity index|integrity coefficient|rock mass integrity|完整性系数|完整性指数|"
        "岩体完整性系数|岩体完整性指数",
        r"\bkv\b|完整性?.数",
    ),
    "k": Field(
        "k",
        "ratio",
        "k|k0|Ko|k ratio|σh/σv|λ|水平应力系数|lateral pressure coefficient|lateral stress "
        "coefficient|侧压力系数|侧压系数",
        r"\bk[0o]?\b|lateral|侧压|λ",
    ),
    "sigma_h_max": Field(
        "σH",
        "stress",
        "sigma_h_max|σH|σHmax|SHmax|maximum horizontal stress|最大水平主应力|最大水平应力",
        r"horizontal.*stress|水平.*应力",
    ),
    "sigma_h_min": Field(
        "σh", "stress", "sigma_h_min|σh|σhmin|Shmin|minimum horizontal stress|最小水平主应力|最小水平应力"
    ),
    "angle": Field(
        Phrase("Angle of σH to the axis", "field"), "angle", "angle|α|alpha|angle to axis|夹角|σH与洞轴线夹角"
    ),
    "bearing": Field(
        Phrase("Bearing of σH", "field"),
        "angle",
        "bearing|direction|orientation|σH bearing|bearing of σH|σH direction|direction of σH|σH azimuth|azimuth of σH|"
        "azimuth of SHmax|direction of SHmax|bearing of SHmax|orientation of SHmax|SHmax bearing|SHmax orientation|"
        "σH orientation|SHmax azimuth|SHmax direction|SH direction|SH azimuth|fracture azimuth|fracture orientation|"
        "破裂方位|破裂方向|破裂方位角|方位|方向|σH方向|σH方位|σH方位角|主应力方向|最大水平主应力方向|"
        "最大水平主应力方位|最大水平主应力方位角|最大主应力方向",
    ),
    "azimuth": Field(
        Phrase("Azimuth of the tunnel", "field"),
        "angle",
        "azimuth|tunnel azimuth|axis azimuth|tunnel bearing|tunnel direction|方位角|洞轴线方位|洞轴线方位角|洞轴方位|"
        "轴线方位|轴线方位角|洞轴线方向|洞轴线走向|隧道走向|隧洞走向|"
        "隧道方位角|隧洞方位角",
    ),
    "ground_level": Field(
        Phrase("Ground level", "field"),
        "length",
        "ground level|ground elevation|ground|ground RL|surface|surface level|surface elevation|terrain|terrain level|"
        "existing ground|NGL|地面高程|地面标高|地表高程|地表标高|高程地面|标高地面|level ground|elevation ground",
    ),
    "tunnel_level": Field(
        Phrase("Tunnel level", "field"),
        "length",
        "tunnel level|tunnel elevation|tunnel RL|design level|design elevation|invert|invert level|invert elevation|"
        "axis level|rail level|road level|formation level|crown level|crown elevation|设计高程|设计标高|隧道高程|"
        "隧洞高程|洞底高程|底板高程|洞顶高程|轨面高程|路面高程|路肩高程|洞轴线高程|高程设计|标高设计|"
        "level tunnel|elevation tunnel",
    ),
    "borehole": Field(
        Phrase("Borehole", "field"),
        "text",
        "borehole|borehole no|borehole id|hole|hole id|hole no|BH|孔号|钻孔|钻孔编号|钻孔号",
    ),
    "test_depth": Field(
        Phrase("Depth of the test", "field"),
        "length",
        "test depth|depth of test|test interval|测段深度|测试深度|测点深度|测段|孔深|深度|试段深度",
    ),
    "sample": Field(
        Phrase("Sample", "field"),
        "text",
        "sample|sample no|sample id|specimen|specimen no|specimen id|试样|试样编号|岩样|岩样编号|样品编号|"
        "试件编号|样号",
    ),
    "criterion_title": Field(Phrase("name", "field"), "text", "criterion|criterion name|判据|判据名称"),
    "criterion_index": Field(Phrase("index", "field"), "text", "criterion index|index|指标|判别指标"),
    "class_label": Field(Phrase("Class", "field"), "text", "class label|class|label|级别|分级|名称"),
    "class_range": Field(Phrase("Range", "field"), "text", "class range|range|limits|limit|范围|取值|阈值"),
    "citation": Field(Phrase("citation", "field"), "text", "citation|依据|出处"),
    "is_checked": Field(Phrase("mark of being checked", "field"), "text", "checked|已核对"),
    "sigma_v": Field(
        "σv",
        "stress",
        "sigma_v|σv|Sv|vertical stress|垂直应力|垂直主应力|竖向应力",
        r"vertical.*stress|(垂直|竖向).*应力",
    ),
    "unit_weight": Field(Phrase("Unit weight", "field"), "weight", "unit weight|γ|重度|容重"),
    "sigma_1": Field("σ1", "stress", "sigma_1|σ1|major principal stress|最大主应力"),
    "shape": Field(
        Phrase("Shape", "field"),
        "text",
        "shape|section shape|tunnel shape|opening shape|断面形式|断面形状|断面型式|洞形|洞型",
    ),
    "span": Field(
        Phrase("Span", "field"),
        "length",
        "span|width|diameter|tunnel span|tunnel width|tunnel diameter|excavation span|excavation width|洞径|跨度|洞跨|"
        "洞宽|直径|开挖洞径|开挖直径|开挖跨度|开挖宽度",
    ),
    "height": Field(Phrase("Height", "field"), "length", "height|tunnel height|excavation height|高度|洞高|开挖高度"),
    **{key: _component(key.removeprefix("s")) for key in TENSOR_FIELDS},
    # A column that is spelt as `sigma_1` may be a model's too: the rest of the sheet tells, or the user does.
    "s1": Field(
        Phrase("Modelled σ1", "field"),
        "stress",
        "s1|sig1|sigma one|sigma 1 total|smax|stress max|zone stress max|max principal|maximum principal|"
        "max principal stress|maximum principal stress|major principal|principal stress 1|第一主应力|数值模拟σ1",
    ),
    "s2": Field(
        Phrase("Modelled σ2", "field"),
        "stress",
        "s2|σ2|sig2|sigma 2|sigma two|sigma 2 total|sint|smid|stress int|stress intermediate|zone stress int|"
        "mid principal|intermediate principal|mid principal stress|intermediate principal stress|principal stress 2|"
        "中间主应力|第二主应力|数值模拟σ2",
    ),
    "s3": Field(
        Phrase("Modelled σ3", "field"),
        "stress",
        "s3|σ3|sig3|sigma 3|sigma three|sigma 3 total|smin|sig min|stress min|zone stress min|min principal|"
        "minimum principal|min principal stress|minimum principal stress|minor principal|minor principal stress|"
        "principal stress 3|最小主应力|第三主应力|数值模拟σ3",
    ),
    "x": _coordinate("x", "easting"),
    "y": _coordinate("y", "northing"),
    "z": _coordinate("z", "elevation|RL|标高|高程"),
    # Its cells are names. It counts as a length because its header may name a unit, as in "Level (m)".
    "level": Field(
        Phrase("Level", "field"), "length", "level|level name|mine level|mining level|中段|中段名称|开采水平"
    ),
}
