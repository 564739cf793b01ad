"""Rebuilds crates/yunhan/resources/tagger.safetensors. It takes about eight minutes on a GPU."""

import argparse
import random
from pathlib import Path

import torch
from safetensors.torch import save_file
from transformers import AutoModel, AutoTokenizer

from training import public as public_data
from training.cache import cached
from training.tagger import train, vectors
from training.tagger.batches import Batch, Vocabulary, collate
from training.tagger.networks import Student, Tagger, Teacher
from training.tagger.sentences import Sentence, gather

BERT = "google-bert/bert-base-chinese"
REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"
WORDS = 45_000


def common_words() -> list[str]:
    import jieba

    with jieba.get_dict_file() as lines:
        entries = [line.decode().split() for line in lines]
    return [entry[0].lower() for entry in sorted(entries, key=lambda entry: -int(entry[1]))[:WORDS]]


def save(student: Student, vocabulary: Vocabulary, path: Path) -> None:
    tensors = {name: tensor.half().cpu().contiguous() for name, tensor in student.state_dict().items()}
    # Word vectors are most of the file, so they are stored in steps of 1/48.
    tensors["words"] = (student.words * 48).round().clamp(-127, 127).to(torch.int8).cpu()
    for name, text in (("word_list", "\n".join(vocabulary.words)), ("character_list", "".join(vocabulary.characters))):
        tensors[name] = torch.tensor(list(text.encode()), dtype=torch.uint8)
    save_file(tensors, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    public_data.add_option(parser)
    parser.add_argument("--output", type=Path, default=Path("crates/yunhan/resources/tagger.safetensors"))
    parser.add_argument("--hidden", type=int, default=80)
    parser.add_argument("--teacher-epochs", type=int, default=12)
    parser.add_argument("--epochs", type=int, default=30)
    args = parser.parse_args()
    data, common = cached("sentences", args.public, lambda: (gather(args.public), common_words()))
    random.seed(0)
    torch.manual_seed(0)
    torch.set_float32_matmul_precision("high")
    device = "cuda" if torch.cuda.is_available() else "cpu"
    vocabulary = Vocabulary(data["gold"] + data["silver"], common, WORDS)
    pieces = AutoTokenizer.from_pretrained(BERT, revision=REVISION).get_vocab()

    def batched(sentences: list[Sentence], size: int) -> list[Batch]:
        ordered = sorted(sentences, key=lambda sentence: len(sentence.words) + random.random() * 4)
        return [collate(ordered[i : i + size], vocabulary, pieces, device) for i in range(0, len(ordered), size)]

    def report(model: Tagger) -> None:
        for name in (name for name in data if name.startswith("dev")):
            print(type(model).__name__, name, train.report(model, batched(data[name], 1000)[0]), flush=True)

    bert = AutoModel.from_pretrained(BERT, revision=REVISION, add_pooling_layer=False, dtype=torch.float32).to(device)
    silver = batched(data["silver"] + data["gold"], 192)
    alone = batched([Sentence(word, [(0, len(word), 0)]) for word in vocabulary.words], 2048)
    words = vectors.reduce(vectors.in_context(bert, silver + alone, len(vocabulary.words)), 64)
    table = bert.embeddings.word_embeddings.weight.detach()
    characters = vectors.reduce(table[[pieces.get(c, pieces["[UNK]"]) for c in vocabulary.characters]], 40)

    teacher = Teacher(bert).to(device)
    train.fit(teacher, batched(data["gold"], 32), train.gold_loss, args.teacher_epochs, 1e-3)
    report(teacher)
    student = Student(words, characters, args.hidden).to(device)
    train.fit(student, [train.teach(teacher, batch) for batch in silver], train.lesson_loss, args.epochs, 6e-3)
    report(student)
    save(student, vocabulary, args.output)


if __name__ == "__main__":
    main()
