"""The integrations, against the real packages."""

import os

import pytest

import yunhan

os.environ["RAGAS_DO_NOT_TRACK"] = "true"

CHUNKS = ["整机保修期为两年。", "本机净重12公斤。"]
RIGHT, HALF_WRONG = "整机保修期为两年。", "整机保修期为两年。本机净重15公斤。"


def test_chunks_are_taken_as_each_framework_hands_them_over(judge):
    from langchain_core.documents import Document
    from llama_index.core.schema import NodeWithScore, TextNode

    nodes = [NodeWithScore(node=TextNode(text=text, id_=f"n{n}"), score=0.5) for n, text in enumerate(CHUNKS)]
    documents = [Document(page_content=text, metadata={"page": 1}) for text in CHUNKS]
    for chunks, second in [
        (documents, "2"),
        ([document.model_dump() for document in documents], "2"),
        (nodes, "n1"),
        ([node.model_dump() for node in nodes], "n1"),
        (({"id": n, "content": text} for n, text in enumerate(CHUNKS)), "1"),
    ]:
        claim = judge.check(chunks, HALF_WRONG).claims[1]
        assert (claim["verdict"], claim["evidence"][0]["source"]) == ("contradicted", second)
    assert judge.check(documents[0], RIGHT).faithful
    assert judge.check([], RIGHT).counts["unsupported"] == 1
    with pytest.raises(yunhan.InputError, match="page_content"):
        judge.check([{"body": CHUNKS[0]}], RIGHT)


def test_ragas_evaluates_with_the_metric(judge):
    from ragas import EvaluationDataset, evaluate

    from yunhan.ragas import Faithfulness

    rows = [
        {"user_input": "保修多久？", "retrieved_contexts": CHUNKS, "response": text} for text in (RIGHT, HALF_WRONG)
    ]
    for given in rows, [{name: row[name] for name in ("retrieved_contexts", "response")} for row in rows]:
        result = evaluate(EvaluationDataset.from_list(given), [Faithfulness(judge=judge)], raise_exceptions=True)
        assert result["yunhan_faithfulness"] == [1.0, 0.5]


def test_llama_index_evaluates_a_response(judge):
    from llama_index.core.base.response.schema import Response
    from llama_index.core.schema import NodeWithScore, TextNode

    from yunhan.llama_index import FaithfulnessEvaluator

    evaluator, nodes = FaithfulnessEvaluator(judge), [NodeWithScore(node=TextNode(text=text)) for text in CHUNKS]
    assert evaluator.evaluate_response("保修多久？", Response(RIGHT, nodes)).passing
    result = evaluator.evaluate_response("保修多久？", Response(HALF_WRONG, nodes))
    assert (result.passing, result.score) == (False, 0.5)
    assert "12公斤" in result.feedback
