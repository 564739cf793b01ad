"""A LlamaIndex evaluator. It needs `pip install "yunhan[llama-index]"`."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import Any

from llama_index.core.evaluation import BaseEvaluator, EvaluationResult

from yunhan import Judge


class FaithfulnessEvaluator(BaseEvaluator):  # type: ignore[misc]
    """Passes a response that is faithful to its contexts. Its score is the share of claims that they support."""

    def __init__(self, judge: Judge | None = None) -> None:
        self.judge = judge or Judge()

    def _get_prompts(self) -> dict[str, Any]:
        return {}

    def _update_prompts(self, prompts_dict: dict[str, Any]) -> None:
        """It has no prompts."""

    async def aevaluate(
        self, query: str | None = None, response: str | None = None, contexts: Sequence[str] | None = None, **_: Any
    ) -> EvaluationResult:
        row = {"source": contexts, "answer": response, "question": query}
        [check] = await asyncio.to_thread(self.judge.check_all, [row])
        score = 1.0 if check.score is None else check.score
        return EvaluationResult(
            query=query,
            response=response,
            contexts=contexts,
            passing=check.faithful,
            score=score,
            feedback=check.feedback,
        )
