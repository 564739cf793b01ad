"""Pickles, threads, forks and Ctrl-C."""

import json
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import yunhan


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_a_judge_pickles_with_its_options(pairs):
    judge = yunhan.Judge("fast", labels="three", lang="zh")
    assert copied(judge).judge_all(pairs) == judge.judge_all(pairs)
    assert len(pickle.dumps(judge)) < 1000


def test_a_trained_model_travels_in_the_pickle(run, pairs, tmp_path):
    rows, model = tmp_path / "pairs.jsonl", tmp_path / "own.model"
    labelled = [
        {"text": f"他买了{n}本书。", "hypothesis": hypothesis, "label": label}
        for n in range(10)
        for hypothesis, label in (("他买了书。", "Y"), (f"长江流经{n}个很大的城市。", "N"))
    ]
    rows.write_text("".join(json.dumps(row) + "\n" for row in labelled))
    run("train", "--recipe", "overlap", "-i", rows, "-o", model)
    judge = yunhan.Judge(model)
    model.unlink()
    assert copied(copied(judge)).judge_all(pairs) == judge.judge_all(pairs)


def test_results_and_errors_pickle(judge, pairs):
    judgement, check, diff = judge.judge(*pairs[0]), judge.check(*pairs[0]), judge.diff(*pairs[0])
    for result in judgement, check, diff, judge.events(pairs[0][0]):
        assert copied(result) == result
    assert copied(check).to_html() == check.to_html()
    assert copied(judgement).explain() == {}
    assert isinstance(copied(yunhan.InputError("bad")), yunhan.InputError)


def test_threads_share_a_judge(judge, pairs):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda pair: judge.judge(*pair), pairs * 20)) == judge.judge_all(pairs) * 20


def test_python_runs_while_the_judge_works(judge):
    pairs = [(f"公司{n}年在武汉建设了{n}座新工厂。" * 10, f"公司建设了{n}座工厂。") for n in range(1900, 2100)]
    with ThreadPoolExecutor(1) as pool:
        work, turns = pool.submit(judge.judge_all, pairs), 0
        while not work.done():
            time.sleep(0.001)
            turns += 1
    assert len(work.result()) == len(pairs)
    assert turns > 10


FORK = """
import os, signal, sys, yunhan
judge = yunhan.Judge("fast")
before = judge("他买了3本书。", "他买了5本书。")
if os.fork() == 0:
    signal.alarm(30)
    os._exit(judge("他买了3本书。", "他买了5本书。") != before)
sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""


def test_a_forked_child_can_use_its_parents_judge():
    assert subprocess.run([sys.executable, "-c", FORK], timeout=60).returncode == 0


INTERRUPTED = """
import signal, time, yunhan
signal.signal(signal.SIGINT, signal.default_int_handler)
judge = yunhan.Judge("fast", threads=1)
pairs = [(f"公司在武汉建设了{n}座新工厂。" * 20, f"公司建设了{n}座工厂。") for n in range(100_000)]
try:
    print("working", flush=True)
    judge.judge_all(pairs)
except KeyboardInterrupt:
    print(judge("他买了3本书。", "他买了5本书。").label, flush=True)
    time.sleep(1)
    spent = time.process_time()
    time.sleep(0.5)
    print(time.process_time() - spent)
"""


def test_ctrl_c_stops_the_work_and_leaves_the_judge_usable():
    with subprocess.Popen([sys.executable, "-c", INTERRUPTED], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "working\n"
            time.sleep(1)
            child.send_signal(signal.SIGINT)
            label, spent = child.communicate(timeout=15)[0].split()
        finally:
            child.kill()
    assert label == "C"
    assert float(spent) == pytest.approx(0, abs=0.05)
