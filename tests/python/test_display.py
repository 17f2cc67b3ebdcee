"""What a notebook shows."""

import nbclient
import nbformat

import grundy


def outputs_of(*cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    return [cell.outputs for cell in nbclient.execute(notebook).cells]


def test_results_show_themselves():
    expected = [
        (
            "import grundy; grundy.table('wythoff', size=99, mark=2)",
            "text/html",
            "<th>2</th><td>0</td>",
        ),
        ("grundy.value('wythoff(3,4) + *3')", "text/plain", "Value: 2 ⊕ 3 = 1"),
        ("grundy.period('wythoff', rows=range(40))", "text/html", "<td>proved</td>"),
        ("grundy.describe('wythoff')", "text/html", "data:image/svg+xml"),
        ("grundy.quotient('kayles', heaps=4)", "text/plain", "order"),
        ("grundy.plot('row', 'wythoff', row=3)", "image/png", "iVBOR"),
        ("grundy.plot('tree', 'kayles(3)', format='svg')", "image/svg+xml", "<svg"),
        ("grundy.describe('wythoff', format='latex')", "text/plain", "\n\\begin{"),
    ]
    found = outputs_of(*(cell for cell, _, _ in expected))
    for (cell, kind, words), outputs in zip(expected, found, strict=True):
        assert words in outputs[-1].data[kind], cell


def test_long_work_shows_a_bar_and_takes_it_away():
    source = """
import grundy, IPython.display, signal
bars, update = [], IPython.display.DisplayHandle.update
def spy(handle, bundle, **keywords):
    bars.append(bundle)
    update(handle, bundle, **keywords)
    if len(bars) == 1:
        signal.raise_signal(signal.SIGINT)
IPython.display.DisplayHandle.update = spy
try:
    grundy.stats("wythoff", rows=range(999), columns=range(10**9))
except KeyboardInterrupt:
    pass
"""
    during, after = outputs_of(source, "bars[0]")
    assert "<progress value=" in after[0].data["text/plain"]
    assert [one.data for one in during if "data" in one] == [{"text/plain": ""}]


def test_text_stays_text():
    grundy.compute("nim", size=1)
    shown = grundy.sql("""SELECT '<script>' AS "<b>" """)._repr_html_()
    assert "&lt;script&gt;" in shown and "<b>" not in shown
    assert "x&lt;y" in grundy.table(formula="x<y", size=2)._repr_html_()


def test_a_table_shows_its_piles_and_leaves_blanks():
    table = grundy.table("grossman", rows=range(2), columns=range(3))
    assert repr(table) == "x\\y  0  1  2\n  0\n  1     0  1\n(grossman, computed)"


def test_the_dpi_of_a_figure_may_be_an_expression():
    plain, typed = (grundy.plot("heatmap", "nim", size=4, dpi=dpi) for dpi in (100, "2*50"))
    assert typed._repr_png_() == plain._repr_png_()


def test_a_family_shows_the_members_that_fail():
    family = grundy.check("x < a", size=3, for_={"a": [1, 5]}, fields="a,holds,failures")
    assert [line.split() for line in repr(family).splitlines()[1:3]] == [
        ["1", "False", "2"],
        ["5", "True", "0"],
    ]
