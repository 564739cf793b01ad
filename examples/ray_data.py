"""Judges a Parquet file of pairs on a Ray cluster: `python examples/ray_data.py pairs.parquet judged/ [MODEL]`."""

import sys
from typing import Any

import ray

import yunhan


class JudgeBatch:
    """Each worker unpickles the judge once, and so loads the model once."""

    def __init__(self, judge: yunhan.Judge) -> None:
        self.judge = judge

    def __call__(self, batch: dict[str, Any]) -> dict[str, Any]:
        judgements = self.judge.judge_all(zip(batch["text"], batch["hypothesis"]), errors="keep")
        return {**batch, "judged": [j.label for j in judgements], "reason": [j.error or j.reason for j in judgements]}


def judged(pairs: Any, model: str = "accurate", workers: int = 1) -> Any:
    """Adds `judged` and `reason` to a data set with `text` and `hypothesis`."""
    judge, pool = yunhan.Judge(model, threads=1), ray.data.ActorPoolStrategy(size=workers)
    return pairs.map_batches(JudgeBatch, fn_constructor_args=(judge,), batch_size=512, num_cpus=1, compute=pool)


if __name__ == "__main__":
    source, output, *model = sys.argv[1:]
    ray.init(ignore_reinit_error=True)
    # One core is left for reading and writing.
    workers = max(1, int(ray.cluster_resources()["CPU"]) - 1)
    judged(ray.data.read_parquet(source), model[0] if model else "accurate", workers).write_parquet(output)
