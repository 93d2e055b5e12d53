"""The back-off rule, read straight from its definition."""

from yinyi.alignment.ngrams import ROOT


def log_p_after(ngrams, history, token):
    if (node := _find(ngrams, [*history, token])) is not None:
        return float(ngrams.nodes["log_p"][node])
    context = _find(ngrams, history)
    return log_p_after(ngrams, history[1:], token) + (
        0 if context is None else float(ngrams.nodes["back_off"][context])
    )


def _find(ngrams, tokens):
    node = ROOT
    for token in tokens:
        children = range(*ngrams.nodes["first_child"][node : node + 2])
        node = next((child for child in children if ngrams.tokens[child] == token), None)
        if node is None:
            break
    return node
