"""Rebuilds crates/encoder/tests/models: tiny random models, and transformers' logits for them and the default one."""

import hashlib
import json
from pathlib import Path
from typing import Any

import torch
from tokenizers import Regex, Tokenizer, models, pre_tokenizers, processors
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

from training.adapter.__main__ import MODEL, REVISION
from training.reader import weights
from training.reader.batch import Pack, Query
from training.reader.network import Reader
from training.reader.train import learned

FOLDER = Path("crates/encoder/tests/models")
PAIRS = [("猫在睡觉", "猫在跑"), ("猫", "狗"), ("一只花猫趴在窗台上睡觉" * 7, "窗台上有一只狗在跑")]
WORDS = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", *sorted({c for pair in PAIRS for c in "".join(pair)})]
SIZES: dict[str, Any] = {"hidden_size": 32, "intermediate_size": 256, "num_hidden_layers": 2, "num_attention_heads": 2}
RELATIVE = {"relative_attention": True, "pos_att_type": ["p2c", "c2p"], "pooler_hidden_size": 32}
V3 = {"position_buckets": 16, "share_att_key": True, "norm_rel_ebd": "layer_norm", "position_biased_input": False}
MODELS: dict[str, dict[str, Any]] = {
    "bert": {"model_type": "bert"},
    "deberta-v3": {"model_type": "deberta-v2", **RELATIVE, **V3},
    "deberta-v2": {"model_type": "deberta-v2", **RELATIVE, "max_relative_positions": 24, "conv_kernel_size": 3},
}


@torch.no_grad()
def default_logits() -> None:
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = AutoModelForSequenceClassification.from_pretrained(MODEL, revision=REVISION, dtype=torch.float32).eval()
    # The last is long enough for the logarithmic position buckets.
    pairs = [*PAIRS, ("项目总投资1.2亿元，由ACME公司承建。", "總投資12000萬元。"), (PAIRS[2][0] * 5, "猫醒着。")]
    cases = [[*pair, model(**tokenizer(*pair, return_tensors="pt")).logits[0].tolist()] for pair in pairs]
    (FOLDER / "default-logits.json").write_text(json.dumps(cases, ensure_ascii=False) + "\n")


@torch.no_grad()
def reader_logits(folder: Path) -> None:
    """A random reader over the tiny model in `folder`, and what the network that is trained makes of a few claims."""
    torch.manual_seed(0)
    reader = Reader(AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32).eval(), rank=2)
    for weight in learned(reader).values():
        weight.copy_(torch.randn_like(weight) * 0.15)
    base = hashlib.sha256((folder / "model.safetensors").read_bytes()).hexdigest()
    weights.save(reader, folder / "reader.safetensors", base)

    def sequence(length: int) -> list[int]:
        return [1, *torch.randint(4, len(WORDS), (length,)).tolist(), 2]

    passages = [sequence(length) for length in (50, 7, 20)]
    asked = [(sequence(length), read) for length, read in ((5, [0, 1, 2]), (12, [2]), (3, [0, 1]))]
    queries = [Query(ids, torch.randint(1 << 6, (len(ids),)).tolist(), [], read) for ids, read in asked]
    reading = reader(Pack(passages, queries))
    expected = {
        "passages": passages,
        "queries": [(query.ids, query.signs, query.passages) for query in queries],
        "logits": torch.cat([reading.logits.flatten(), reading.words.flatten()]).double().round(decimals=3).tolist(),
        "pointed": reading.pointers.argmax(1).tolist(),
    }
    (folder / "reader.json").write_text(json.dumps(expected) + "\n")


def main() -> None:
    default_logits()
    tokenizer = Tokenizer(models.WordPiece({word: i for i, word in enumerate(WORDS)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex("."), "isolated")
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    for name, options in MODELS.items():
        torch.manual_seed(0)
        labels = dict(enumerate(["neutral", "contradiction", "entailment"]))
        config = AutoConfig.for_model(
            **options, **SIZES, vocab_size=len(WORDS), max_position_embeddings=96, id2label=labels
        )
        model = AutoModelForSequenceClassification.from_config(config).eval().requires_grad_(False)
        for key, weight in model.named_parameters():
            weight.copy_((torch.randn_like(weight) * 0.15 + key.endswith("LayerNorm.weight")).half())
        cases = []
        for pair in PAIRS:
            tokens = tokenizer.encode(*pair)
            logits = model(input_ids=torch.tensor([tokens.ids]), token_type_ids=torch.tensor([tokens.type_ids])).logits
            cases.append([*pair, logits[0].tolist()])
        model.half().save_pretrained(FOLDER / name)
        (FOLDER / name / "vocab.txt").write_text("\n".join(WORDS) + "\n")
        (FOLDER / name / "logits.json").write_text(json.dumps(cases, ensure_ascii=False) + "\n")
    reader_logits(FOLDER / "deberta-v3")


if __name__ == "__main__":
    main()
