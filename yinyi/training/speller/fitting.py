"""Fitting the network on λ·L_characters + (1−λ)·L_pinyin, with a checkpoint after every epoch."""

import hashlib
import logging
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from pypinyin import lazy_pinyin
from torch import Tensor, nn

from yinyi.documents.atomic import replacing
from yinyi.generation.scoring_network import END, Vocabulary
from yinyi.training.speller.examples import Example
from yinyi.training.speller.muon import Muon
from yinyi.training.speller.network import Network
from yinyi.training.speller.recipe import Recipe

log = logging.getLogger(__name__)

WARM_UP = 0.03
PADDING = -100


def vocabulary_of(examples: Sequence[Example], styles: Iterable[str] = ()) -> Vocabulary:
    characters = "".join(sorted({character for example in examples for character in example.spelling}))
    # pypinyin's readings are those of the published benchmarks.
    readings = tuple(lazy_pinyin(character)[0] for character in characters)
    return Vocabulary(characters, readings, tuple(sorted({*styles, *(example.style for example in examples)})))


def fit_network(
    examples: Sequence[Example], vocabulary: Vocabulary, recipe: Recipe, checkpoints: Path, start: Network | None = None
) -> Network:
    """Train a new network, or a copy of `start`. A run with the same inputs carries on from its last checkpoint."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(recipe.seed)
    network = Network(vocabulary, recipe.width, recipe.dropout).to(device)
    digest = hashlib.sha256(repr((recipe, vocabulary, examples)).encode())
    if start:
        network.load_state_dict(start.state_dict())
        digest.update(start.encoder.letters.weight.detach().numpy().tobytes())
    optimisers = _optimisers(network, recipe)
    parts: list[nn.Module | torch.optim.Optimizer] = [network, *optimisers]

    checkpoints.mkdir(parents=True, exist_ok=True)
    checkpoint = checkpoints / f"{digest.hexdigest()[:16]}.pt"
    done = 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint, map_location=device, weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
        log.info("Resuming after epoch %d from %s", done, checkpoint)

    for epoch in range(done, recipe.epochs):
        # Seeding by epoch makes a resumed run repeat an unbroken one.
        seed = recipe.seed * recipe.epochs + epoch
        torch.manual_seed(seed)
        batches = batches_of(examples, recipe.batch_size, random.Random(seed))
        total = 0.0
        for step, batch in enumerate(batches, 1):
            progress = (epoch + step / len(batches)) / recipe.epochs
            rate = recipe.learning_rate * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            with torch.autocast(device.type, torch.bfloat16, enabled=_has_fast_bfloat16(device)):
                loss = _loss(network, vocabulary, batch, recipe)
            _descend(network, optimisers, loss / recipe.batch_size, rate)
            total += loss.item()
        with replacing(checkpoint) as file:
            torch.save((epoch + 1, [part.state_dict() for part in parts]), file)
        log.info("Epoch %d of %d: loss %.3f a name", epoch + 1, recipe.epochs, total / len(examples))
    return network.cpu().eval()


def _optimisers(network: Network, recipe: Recipe) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, where it needs far fewer epochs than AdamW, and AdamW for the rest."""
    hidden: list[nn.Parameter] = []
    others: list[nn.Parameter] = []
    for name, parameter in network.named_parameters():
        is_hidden = parameter.ndim == 2 and name.split(".")[-2] not in ("letters", "styles", "symbols", "output")
        (hidden if is_hidden else others).append(parameter)
    return [
        Muon(hidden, recipe.weight_decay),
        torch.optim.AdamW(others, weight_decay=recipe.weight_decay / 10, betas=(0.9, 0.98), fused=True),
    ]


def _has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.cpu._is_avx512_bf16_supported()


def batches_of(examples: Sequence[Example], size: int, generator: random.Random) -> list[list[Example]]:
    """Shuffled batches, each of names of one length."""
    by_length = defaultdict(list)
    for example in generator.sample(examples, len(examples)):
        by_length[len(example.letters)].append(example)
    batches = []
    for group in by_length.values():
        count = -(-len(group) // size)
        batches += [group[first::count] for first in range(count)]
    generator.shuffle(batches)
    return batches


def decode(
    network: Network, vocabulary: Vocabulary, batch: Sequence[Example], decoders: Iterable[int]
) -> list[tuple[Tensor, Tensor]]:
    """Each decoder's logits for the batch's own spellings, and the right symbols, with PADDING after their ends."""
    device = network.encoder.letters.weight.device
    names, spellings, styles = zip(*((each.letters, each.spelling, each.style) for each in batch), strict=True)
    letters = torch.as_tensor(vocabulary.letter_ids(names), device=device)
    targets = torch.as_tensor(vocabulary.spelling_ids(spellings), device=device)
    memory = network.encoder(letters, torch.tensor([vocabulary.styles.index(style) for style in styles], device=device))
    is_padding = nn.functional.pad(targets[0, :, :-1] == END, (1, 0))
    return [(network.decoders[k](memory, targets[k]), targets[k].masked_fill(is_padding, PADDING)) for k in decoders]


def _loss(network: Network, vocabulary: Vocabulary, batch: Sequence[Example], recipe: Recipe) -> Tensor:
    # At λ = 1 the pinyin decoder has no share, and is not run.
    shares = list(filter(None, (recipe.character_share / 2, recipe.character_share / 2, 1 - recipe.character_share)))
    loss = nn.CrossEntropyLoss(ignore_index=PADDING, reduction="sum", label_smoothing=recipe.label_smoothing)
    losses = []
    for share, (logits, right) in zip(shares, decode(network, vocabulary, batch, range(len(shares))), strict=True):
        logits, right = logits[right != PADDING], right[right != PADDING]
        drift = logits.logsumexp(dim=1).square().sum() if recipe.self_normalising else 0
        losses.append(share * (loss(logits, right) + recipe.self_normalising * drift))
    return torch.stack(losses).sum()


def _descend(network: Network, optimisers: list[torch.optim.Optimizer], loss: Tensor, rate: float) -> None:
    network.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(network.parameters(), 5.0)
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = rate
        optimiser.step()
