"""From PyTorch to an ONNX graph that scores given spellings, so that spelling needs no PyTorch."""

import io
import warnings
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from yinyi.generation.scoring_network import DECODERS, END
from yinyi.training.speller.network import Decoder, Network


class _Scorer(nn.Module):
    def __init__(self, network: Network, decoders: int, is_self_normalised: bool) -> None:
        super().__init__()
        self.is_self_normalised = is_self_normalised
        self.encoder, self.decoders = network.encoder, nn.ModuleList(list(network.decoders)[:decoders])

    def forward(self, letters: Tensor, styles: Tensor, owners: Tensor, spellings: Tensor) -> Tensor:
        """[spelling, decoder]: log P(spelling | the name that `owners` gives it)."""
        memory = self.encoder(letters, styles)[owners]
        is_written = nn.functional.pad((spellings[0, :, :-1] != END).float(), (1, 0), value=1.0)
        log_ps = []
        for index, decoder in enumerate(self.decoders):
            assert isinstance(decoder, Decoder)
            own = spellings[index]
            if self.is_self_normalised:
                steps = decoder.own_logits(memory, own)
            else:
                steps = decoder(memory, own).log_softmax(dim=-1).gather(2, own.unsqueeze(2)).squeeze(2)
            log_ps.append((steps * is_written).sum(dim=1))
        return torch.stack(log_ps, dim=1)


def export_network(network: Network, decoders: int = 2, *, is_self_normalised: bool = False) -> bytes:
    """With the first so many of DECODERS. The pinyin decoder is for training: it adds nothing to the vote."""
    axes = {
        "letters": {0: "names", 1: "letters"},
        "styles": {0: "names"},
        "owners": {0: "spellings"},
        "spellings": {1: "spellings", 2: "characters"},
    }
    sample = tuple(torch.zeros(shape, dtype=torch.int64) for shape in ((2, 3), (2,), (4,), (len(DECODERS), 4, 5)))
    file: Any = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter keeps an LSTM as one operator of any length.
        torch.onnx.export(
            _Scorer(network, decoders, is_self_normalised).eval(),
            sample,
            file,
            input_names=list(axes),
            dynamic_axes=axes,
            dynamo=False,
        )
    model = onnx.load_from_string(file.getvalue())
    _store_as_bytes(model.graph)
    return bytes(model.SerializeToString())


def _store_as_bytes(graph: onnx.GraphProto) -> None:
    """Keep each matrix as bytes and a scale for each row. The runtime multiplies them out once, as it loads."""
    restorers = []
    for tensor in list(graph.initializer):
        weights, name = onnx.numpy_helper.to_array(tensor), tensor.name
        if weights.dtype == np.float32 and weights.squeeze().ndim >= 2:
            scales = np.abs(weights).max(axis=-1, keepdims=True).clip(min=1e-12) / np.float32(127)
            tensor.CopyFrom(onnx.numpy_helper.from_array((weights / scales).round().astype(np.int8), f"{name}.bytes"))
            graph.initializer.append(onnx.numpy_helper.from_array(scales, f"{name}.scales"))
            restorers += [
                onnx.helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.steps"], to=onnx.TensorProto.FLOAT),
                onnx.helper.make_node("Mul", [f"{name}.steps", f"{name}.scales"], [name]),
            ]
    for node in reversed(restorers):
        graph.node.insert(0, node)
