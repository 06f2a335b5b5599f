"""The accuracy of a model on public corpora, as imported, and how long the whole report takes."""

import argparse
import json

from common import Scratch, prepared


def measure(name: str, model: str, decisions: int) -> str:
    scratch = Scratch()
    scratch.run("import", "corpus", prepared(name))
    if decisions:
        with scratch.serving() as port:
            call = scratch.client(port)
            for _ in range(decisions):
                if item := call("POST", "corpus/next", {"order": "longest"}):
                    call("POST", "corpus/decisions", {"item": item["id"], "action": "noise"})
    training = scratch.run("train", "corpus", "--model", model, "--json")
    report = json.loads(training.output)
    figures, metric = report["conditions"]["imported"], report["metric"]
    low, high = figures["micro_f1_interval" if report["multilabel"] else "interval"]
    return (
        f"{name}: {metric} {figures[metric]:.1%} ({low:.1%} to {high:.1%}), {report['split']} split, "
        f"{report['folds']} fold(s); the report took {training.seconds:.1f} s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=["polarity"], help="names of public corpora, or paths")
    parser.add_argument("--model", default="thesis")
    parser.add_argument("--decisions", type=int, default=0, help="simulated `noise` decisions to make first")
    arguments = parser.parse_args()
    for corpus in arguments.corpora:
        print(measure(corpus, arguments.model, arguments.decisions), flush=True)
