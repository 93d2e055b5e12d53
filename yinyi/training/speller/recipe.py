"""The settings of a network's training."""

from dataclasses import dataclass
from pathlib import Path

CHECKPOINTS = Path("checkpoints")


@dataclass(frozen=True)
class Recipe:
    epochs: int = 14
    width: int = 192
    character_share: float = 5 / 6
    """λ. The two character decoders split it, and at 1 the pinyin decoder is not trained."""
    batch_size: int = 256
    learning_rate: float = 0.006
    weight_decay: float = 0.1
    dropout: float = 0.2
    label_smoothing: float = 0.05
    self_normalising: float = 0.0
    """The weight of a penalty that keeps the logits near log-probabilities, so that scoring can skip the softmax."""
    seed: int = 0
