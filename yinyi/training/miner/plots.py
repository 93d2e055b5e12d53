"""Pictures of a miner: its precision against its recall, its calibration, and a confusion matrix."""

from pathlib import Path

from yinyi.confusion_matrices.sound_matrix import Grid
from yinyi.documents.atomic import replacing
from yinyi.errors import InputError
from yinyi.extras import needs_extra
from yinyi.mining.mention import ACCEPTED
from yinyi.training.miner.evaluation import Outcomes

with needs_extra("plots", "Drawing"):
    from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")


def plot_outcomes(outcomes: Outcomes, path: Path) -> None:
    figure = Figure(figsize=(10, 4.5), layout="constrained")
    curve, calibration = figure.subplots(1, 2)
    usual = outcomes.at(ACCEPTED)
    curve.plot([point.recall for point in outcomes.curve], [point.precision for point in outcomes.curve])
    curve.plot(usual.recall, usual.precision, "o", label=f"at a score of {ACCEPTED}")
    curve.set(title="Precision and recall", xlabel="recall", ylabel="precision")
    curve.legend()
    bands = list(outcomes.calibration())
    calibration.plot((0, 1), (0, 1), ":", color="grey")
    calibration.plot([band.score for band in bands], [band.right for band in bands], "o-")
    calibration.set(title="Calibration", xlabel="mean score", ylabel="share that is right")
    _save(figure, path)


def plot_matrix(grid: Grid, path: Path) -> None:
    figure = Figure(figsize=(2.5 + len(grid.english) / 7, 1.5 + len(grid.mandarin) / 7), layout="constrained")
    axes = figure.subplots()
    figure.colorbar(axes.imshow(grid.shares, cmap="Blues", vmin=0, vmax=1), label="share of the row", shrink=0.6)
    axes.set_xticks(range(len(grid.english)), grid.english, rotation=90, fontsize=7)
    axes.set_yticks(range(len(grid.mandarin)), grid.mandarin, fontsize=7)
    axes.set(xlabel="English", ylabel="Mandarin")
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    if (format := path.suffix.lower().lstrip(".")) not in FORMATS:
        raise InputError(f"{path}: a picture's name must end in one of {', '.join(FORMATS)}")
    with replacing(path) as file:
        figure.savefig(file, format=format, dpi=130)
