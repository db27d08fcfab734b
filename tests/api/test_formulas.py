import pytest


def shape(node):
    """The tree in brief, without the rows that only group."""
    inside = node["text"] or " ".join(map(shape, node["children"]))
    return inside if node["tag"] in ("math", "mrow", "mi", "mn", "mo") else f"{node['tag']}({inside})"


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\alpha = \frac{1}{2} \ln x_i^2", "α = mfrac(1 2) ln msubsup(x i 2)"),
        (r"a < b \text{<b>}", "a < b mtext(<b>)"),
        (r"\argmin_w 90\%", "msub(argmin w) 90 %"),
        (r"\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}", "mtable(mtr(mtd(a) mtd( = 1)) mtr(mtd(b) mtd( = 2)))"),
    ],
)
def test_latex_becomes_mathml(client, latex, expected):
    assert shape(client.post("/api/formula", json={"latex": latex}).json()) == expected


def test_a_formula_carries_no_link_or_style(client):
    reply = client.post("/api/formula", json={"latex": r"\href{javascript:go()}{y} \style{position:fixed}{x}"})
    assert shape(reply.json()) == "y x"
    assert "javascript" not in reply.text
    assert "fixed" not in reply.text


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\frac{1}{2", "braces do not match"),
        (r"\frac{1}", "lacks a part"),
        (r"\alhpa", r"\alhpa is not known"),
        (r"\sqrt", "not complete"),
        ("90% + x", "percent sign"),
        (r"a \\ b", "several lines"),
        (r"\def\a{\a\a}\a", r"\def cannot be used"),
        ("{" * 50 + "x" + "}" * 50, "nested too deeply"),
        ("{" * 990 + "x" + "}" * 990, "not complete"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_formula_is_refused_with_its_cause(client, latex, cause):
    reply = client.post("/api/formula", json={"latex": latex})
    assert reply.status_code == 422
    assert cause in reply.json()["cause"]
