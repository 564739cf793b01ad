"""Starts `yunhan serve` on loopback, and loads it with clients that are cheap, as they share its cores."""

import asyncio
import json
import re
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bench.speed.sets import ONE_PAIR, Pair, fields

HOST = "127.0.0.1"
PAIRS_A_REQUEST = {"accurate": 1, "fast": 32}
PATIENCE = 60
_LENGTH = re.compile(rb"(?i)content-length: (\d+)")


class Reply(NamedTuple):
    status: str
    seconds: float


def request(path: str, fields: object) -> bytes:
    """A whole HTTP request, encoded before any clock starts."""
    body = json.dumps(fields, ensure_ascii=False).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: {HOST}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    return f"{head}\r\n\r\n".encode() + body


def requests(pairs: Sequence[Pair], size: int = 1, labels: str = "five") -> list[bytes]:
    """Requests of `size` pairs each."""
    lists = ([fields(pair) for pair in pairs[start : start + size]] for start in range(0, len(pairs), size))
    return [request("/judge", {"labels": labels, **(rows[0] if size == 1 else {"pairs": rows})}) for rows in lists]


@dataclass(frozen=True)
class Service:
    process: int
    port: int

    def megabytes(self) -> float:
        """Resident memory now."""
        return int(Path(f"/proc/{self.process}/status").read_text().split("VmRSS:")[1].split()[0]) * 1024 / 1e6

    def send(self, work: Iterable[bytes], clients: int) -> list[Reply]:
        """Shares `work` among keep-alive clients. One that gets no answer records the error's name, and stops."""
        queue, replies = iter(work), list[Reply]()

        async def client() -> None:
            try:
                reader, writer = await asyncio.open_connection(HOST, self.port)
                with closing(writer):
                    for request in queue:
                        started = time.perf_counter()
                        writer.write(request)
                        head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), PATIENCE)
                        await reader.readexactly(int(_LENGTH.findall(head)[0]))
                        replies.append(Reply(head.split()[1].decode(), time.perf_counter() - started))
            except (OSError, asyncio.TimeoutError, asyncio.IncompleteReadError) as error:
                replies.append(Reply(type(error).__name__, 0.0))

        async def crowd() -> None:
            await asyncio.gather(*(client() for _ in range(clients)))

        asyncio.run(crowd())
        return replies

    def answer(self, work: Iterable[bytes], clients: int) -> list[Reply]:
        """As `send`, but a refusal ends the benchmark, since it would look fast."""
        replies = self.send(work, clients)
        if refusals := {reply.status for reply in replies} - {"200"}:
            sys.exit(f"the service answered {sorted(refusals)}")
        return replies


@contextmanager
def serving(command: Path, model: str) -> Iterator[Service]:
    """A service that has judged one pair."""
    arguments = [str(command), "serve", "--model", model, "--host", HOST, "--port", "0"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            said = ""
            while not (listening := re.search(r"listening on \S+:(\d+)", said)):
                said += process.stderr.readline() or sys.exit(f"the service did not start:\n{said}")
            service = Service(process.pid, int(listening[1]))
            service.answer(requests([ONE_PAIR]), clients=1)
            yield service
        finally:
            process.terminate()
