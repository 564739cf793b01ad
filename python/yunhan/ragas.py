"""A Ragas metric. It needs `pip install "yunhan[ragas]"`."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field
from typing import Any

from ragas.dataset_schema import SingleTurnSample
from ragas.metrics.base import MetricType, SingleTurnMetric

from yunhan import Judge


@dataclass
class Faithfulness(SingleTurnMetric):  # type: ignore[misc]
    """The share of a response's claims that its retrieved contexts support, or 1 if it makes none. It calls no LLM."""

    name: str = "yunhan_faithfulness"
    judge: Judge = field(default_factory=Judge, repr=False)
    _required_columns: dict[MetricType, set[str]] = field(
        default_factory=lambda: {MetricType.SINGLE_TURN: {"response", "retrieved_contexts", "user_input:optional"}}
    )

    def init(self, run_config: Any) -> None:
        """Ragas calls this to set up a metric's LLM, and there is none."""

    async def _single_turn_ascore(self, sample: SingleTurnSample, callbacks: Any) -> float:
        check = await asyncio.to_thread(self.judge.check, sample.retrieved_contexts, sample.response, sample.user_input)
        return 1.0 if check.score is None else check.score
