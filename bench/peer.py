"""The peer: the reference NLI model, run as its users run it, on OpenVINO, its fastest runtime on a CPU.

pip install torch transformers sentencepiece onnx onnxscript openvino
"""

import os
import re
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
import openvino
from numpy.typing import NDArray
from transformers import AutoTokenizer

MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
LABELS = ("entailment", "neutral", "contradiction")
BATCH = 16
EVIDENCE = 330


class Peer:
    """The model, loaded and warm."""

    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(MODEL)
        settings = {"INFERENCE_NUM_THREADS": len(os.sched_getaffinity(0))}
        self._model = openvino.Core().compile_model(str(_exported()), "CPU", settings)
        self.logits([("项目总投资1.2亿元。", "项目总投资12000万元。")] * BATCH)

    def logits(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        """A row for each (text, hypothesis), in the order of `LABELS`."""
        texts, hypotheses = map(list, zip(*pairs))
        ids = self._tokenizer(texts, hypotheses, truncation=True, max_length=512)["input_ids"]
        order = sorted(range(len(ids)), key=lambda i: len(ids[i]))
        logits = np.zeros((len(ids), len(LABELS)), np.float32)
        for start in range(0, len(order), BATCH):
            members = order[start : start + BATCH]
            batch = self._tokenizer.pad({"input_ids": [ids[i] for i in members]}, return_tensors="np")
            logits[members] = self._model(dict(batch))[0]
        return logits


def retrieve(source: str, claims: Sequence[str]) -> list[tuple[str, str]]:
    """Pairs each claim with `EVIDENCE` characters of `source`: the sentences that share most bigrams with it."""
    sentences = re.findall(r"[^。！？\n]+[。！？”]*", source)
    index = [_bigrams(sentence) for sentence in sentences]

    def evidence(claim: str) -> str:
        wanted = _bigrams(claim)
        ranked = sorted(range(len(index)), key=lambda i: -len(index[i] & wanted))
        before = accumulate((len(sentences[i]) for i in ranked), initial=0)
        return "".join(sentences[i] for i in sorted(i for i, used in zip(ranked, before) if used < EVIDENCE))[:EVIDENCE]

    return [(evidence(claim), claim) for claim in claims]


def _bigrams(text: str) -> set[tuple[str, str]]:
    return set(zip(text, text[1:]))


def _exported() -> Path:
    path = Path.home() / ".cache/nli-peer/model.onnx"
    if not path.exists():
        import torch
        from transformers import AutoModelForSequenceClassification

        path.parent.mkdir(parents=True, exist_ok=True)
        model = AutoModelForSequenceClassification.from_pretrained(MODEL, dtype=torch.float32).eval()
        ids, names = torch.ones(2, 16, dtype=torch.long), ["input_ids", "attention_mask"]
        axes = {name: {0: "batch", 1: "tokens"} for name in names}
        partial = path.with_suffix(".partial")
        torch.onnx.export(
            model, (ids, ids), partial, input_names=names, dynamo=False, dynamic_axes=axes, opset_version=17
        )
        partial.rename(path)
    return path
