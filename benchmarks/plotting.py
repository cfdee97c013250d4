"""The look of the plots in the docs."""

from pathlib import Path

from matplotlib import pyplot

DOCS = Path(__file__).parent.parent / "docs"
COLOURS = ("#14684a", "#c98a00", "#b3261e", "#3b5ba5")

pyplot.rcParams |= {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": pyplot.cycler(color=COLOURS),
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "thirtyone",
    "font.sans-serif": ["DejaVu Sans", "Arial"],
}


def panels(titles):
    figure, axes = pyplot.subplots(1, len(titles), figsize=(9, 3.8), sharey=True, layout="constrained")
    for panel, title in zip(axes, titles, strict=True):
        panel.set_title(title)
        panel.grid(alpha=0.25)
    return figure, axes


def save(figure, name):
    figure.savefig(DOCS / "images" / name, metadata={"Date": None, "Creator": None, "Type": None})
