"""The service, through other people's clients and against its own OpenAPI document."""

import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from huggingface_hub import InferenceClient
from jsonschema import Draft202012Validator

PAIR = {"text": "他买了3本书。", "hypothesis": "他买了5本书。"}
ANSWER = {
    "source": [{"page_content": "运费每件8元。"}],
    "answer": "3件共24元[1]，包装费5元。",
    "question": "寄3件多少钱？",
}
VERSIONS = {"old": "押金为500元。", "new": "押金为800元。另收水费。"}


def test_hugging_faces_client_classifies_and_reads_the_info(url):
    client = InferenceClient(url, provider="hf-inference", token="unused")
    assert client.health_check()
    assert {"model_dtype", "max_batch_tokens", "tokenization_workers", "docker_label"} <= set(
        client.get_endpoint_info()
    )
    assert client.text_classification([list(PAIR.values())])[0].label == "contradiction"


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/judge", PAIR),
        ("/judge", PAIR | {"explain": True, "labels": "three"}),
        ("/judge", {"pairs": [PAIR, PAIR | {"text": ""}]}),
        ("/events", {"text": PAIR["text"]}),
        ("/check", ANSWER),
        ("/check", ANSWER | {"format": "reports"}),
        ("/check", ANSWER | {"answer": ""}),
        ("/diff", VERSIONS),
        ("/", {"inputs": list(PAIR.values())}),
        ("/info", None),
        ("/ping", None),
    ],
)
def test_requests_and_replies_are_as_the_document_says(url, path, body):
    document = json.load(urlopen(f"{url}/openapi.json"))
    operation = document["paths"][path]["post" if body else "get"]

    def validate(value, described):
        schema = described["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": document["components"]}).validate(value)

    if body:
        validate(body, operation["requestBody"])
    try:
        validate(json.load(urlopen(url + path, body and json.dumps(body).encode())), operation["responses"]["200"])
    except HTTPError as refusal:
        assert body["answer"] == ""
        validate(json.load(refusal), operation["responses"]["4XX"])
