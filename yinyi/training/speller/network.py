"""He and Cohen's multi-task network: one encoder over letters, a decoder for characters and another for pinyin.

A third decoder writes the characters from right to left. All names of a batch have the same number of letters, so
the encoder needs no padding and no mask. Spellings are padded with END, which also starts each decoder.
"""

import math

import torch
from torch import Tensor, nn

from yinyi.generation.scoring_network import END, LETTERS, Vocabulary

EMBEDDING = 64


class Encoder(nn.Module):
    def __init__(self, vocabulary: Vocabulary, width: int, dropout: float) -> None:
        super().__init__()
        self.letters = nn.Embedding(len(LETTERS) + 1, EMBEDDING)
        self.styles = nn.Embedding(len(vocabulary.styles), EMBEDDING)
        nn.init.zeros_(self.styles.weight)
        self.lstm = nn.LSTM(EMBEDDING, width, num_layers=2, bidirectional=True, batch_first=True, dropout=dropout)
        self.narrow = nn.Linear(2 * width, width)
        self.dropout = nn.Dropout(dropout)

    def forward(self, letters: Tensor, styles: Tensor) -> Tensor:
        states, _ = self.lstm(self.dropout(self.letters(letters) + self.styles(styles).unsqueeze(1)))
        memory: Tensor = self.narrow(self.dropout(states))
        return memory


class Decoder(nn.Module):
    """Attention follows the recurrence and does not feed it, so a whole spelling is one call of the fused LSTM."""

    def __init__(self, symbols: int, width: int, dropout: float) -> None:
        super().__init__()
        self.symbols = nn.Embedding(symbols, EMBEDDING)
        self.bridge = nn.Linear(2 * width, width)
        self.lstm = nn.LSTM(EMBEDDING, width, batch_first=True)
        self.query = nn.Linear(width, width, bias=False)
        self.combine = nn.Linear(2 * width, width)
        self.norm = nn.LayerNorm(width)
        self.output = nn.Linear(width, symbols)
        nn.init.constant_(self.output.bias, -math.log(symbols))
        self.dropout = nn.Dropout(dropout)

    def forward(self, memory: Tensor, spellings: Tensor) -> Tensor:
        """The logits of each symbol of `spellings`, given those before it."""
        logits: Tensor = self.output(self.states(memory, spellings))
        return logits

    def own_logits(self, memory: Tensor, spellings: Tensor) -> Tensor:
        """The logit of each symbol that `spellings` holds, and of no other."""
        return (self.states(memory, spellings) * self.output.weight[spellings]).sum(dim=-1) + self.output.bias[
            spellings
        ]

    def states(self, memory: Tensor, spellings: Tensor) -> Tensor:
        previous = nn.functional.pad(spellings[:, :-1], (1, 0), value=END)
        start = self.bridge(torch.cat([memory[:, 0], memory[:, -1]], dim=-1)).unsqueeze(0)
        states, _ = self.lstm(self.dropout(self.symbols(previous)), (start.tanh(), start))
        attention = (self.query(states) @ memory.transpose(1, 2)).softmax(dim=-1)
        mixed = self.norm(nn.functional.gelu(self.combine(torch.cat([states, attention @ memory], dim=-1))))
        dropped: Tensor = self.dropout(mixed)
        return dropped


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary, width: int, dropout: float = 0.0) -> None:
        super().__init__()
        characters, syllables = len(vocabulary.characters) + 1, int(vocabulary.syllable_ids.max()) + 1
        self.encoder = Encoder(vocabulary, width, dropout)
        self.decoders = nn.ModuleList(Decoder(size, width, dropout) for size in (characters, characters, syllables))
