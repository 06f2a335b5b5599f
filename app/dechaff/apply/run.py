"""One run: plan, clean what is left, and write the outputs."""

from collections import defaultdict
from collections.abc import Container, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from dechaff import cluster
from dechaff.apply.checkpoints import Checkpoints, key_of, opened
from dechaff.apply.plan import Part, Plan
from dechaff.apply.tasks import Job, Receipt, Target, Task, join, written
from dechaff.cleaning.batches import CompiledRules, RuleTally, Tally
from dechaff.cleaning.rule import RuleSet
from dechaff.cluster.tasks import ClusterError, own_version
from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import check_options_apply
from dechaff.formats.sources.source import find_sources
from dechaff.formats.summary import Encoding, ReadSummary, Table
from dechaff.formats.tables.schema import Peers
from dechaff.formats.writing import AS_IMPORTED, FORMATS, TABLES, format_of
from dechaff.util.parallel import run_all
from dechaff.util.progress import Progress, stage


def merge(into: ReadSummary, packed: dict[str, Any], *, goes_on: bool = False) -> None:
    """Add a part's summary. With `goes_on`, the part is a later piece of the last table."""
    for table in (Table(**fields) for fields in packed["tables"]):
        before = into.tables.pop() if goes_on else Table("", "")
        into.tables.append(
            replace(table, rows=before.rows + table.rows, empty_texts=before.empty_texts + table.empty_texts)
        )
    for name, found in packed["encodings"].items():
        encoding = into.encodings.setdefault(name, Encoding())
        encoding.files += found["files"]
        encoding.sample = encoding.sample or found["sample"]
    for skip in packed["skipped"]:
        into.skip(**skip)
    into.skipped_count += packed["skipped_count"] - len(packed["skipped"])
    into.replaced_characters += packed["replaced_characters"]
    for what, (count, place) in packed["tallies"].items():
        into.tally(what, place, count)


LOOSE = "documents.jsonl"
"""In a folder of outputs, the one for all the files that are a document each."""


@dataclass
class Outcome:
    tally: Tally = field(default_factory=Tally)
    by_rule: RuleTally = field(default_factory=RuleTally)
    summary: ReadSummary = field(default_factory=ReadSummary)
    outputs: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    parts: int = 0
    parts_reused: int = 0

    def add(self, part: Part, receipt: Receipt | None) -> None:
        if part.noted:
            merge(self.summary, part.noted)
        if receipt:
            merge(self.summary, receipt["summary"], goes_on=bool(part.piece and part.piece.start))
            self.tally = Tally(**{name: count + receipt["tally"][name] for name, count in vars(self.tally).items()})
            for counts in receipt["rules"]:
                self.by_rule.add(*counts)


@dataclass
class Run:
    rules: RuleSet
    out: Path
    to_folder: bool
    options: ReadOptions
    exact: bool
    as_imported: bool

    def over(self, paths: Sequence[Path], progress: Progress) -> Outcome:
        """All paths are absolute. After a failure, the ledger stays for the next run if a part was finished."""
        folder = self.out / ".dechaff" if self.to_folder else self.out.with_name(f".{self.out.name[:60]}.dechaff")
        with opened(folder) as ledger:
            try:
                with ExitStack() as cleanup:
                    return self._run(paths, ledger, cleanup, progress)
            except BaseException:
                if not any(folder.glob("*.done")):
                    ledger.keep_only(())
                raise

    def _run(self, paths: Sequence[Path], ledger: Checkpoints, cleanup: ExitStack, progress: Progress) -> Outcome:
        check_workers(paths, ledger)
        outcome = Outcome()
        # Archives are unpacked where workers can read them.
        sources = find_sources(paths, outcome.summary, cleanup, progress, scratch=ledger.folder, options=self.options)
        check_options_apply(sources, self.options, outcome.summary)
        plan = Plan(sources, self.options, ledger, own_version())
        parts = plan.parts(stage(progress, 0, 0.15), self.rules.files)
        tasks, targets = self._tasks(parts)
        inputs = {source.path.resolve() for source in sources if source.path.is_symlink()}
        if clash := next((target.path for target in targets if target.path.resolve() in inputs), None):
            raise InputError(f"An input is a link to {clash}. Write the cleaned text somewhere else.")

        receipts = _finished(ledger, plan, targets)
        left = [task for task in tasks.values() if task.key not in receipts]
        outcome.parts, outcome.parts_reused = len(tasks), len(tasks) - len(left)
        choosing = any(task.part.is_table and not (task.part.piece or task.part.table) for task in left)
        peers = plan.surveyed_peers() if choosing else Peers()
        job = Job(CompiledRules(self.rules), self.options, ledger, peers, plan.peers_key, self.as_imported)
        cleaned = run_all(job.clean, left, lambda done: progress(0.15 + 0.8 * done / len(left), "Cleaning"))
        receipts |= {task.key: receipt for task, receipt in zip(left, cleaned, strict=True)}
        plan.check_unchanged()

        targets = [target for target in targets if any(receipts[key]["tally"]["documents"] for key in target.parts)]
        unwritten = [target for target in targets if written(ledger, target) is None]
        run_all(partial(join, ledger), unwritten, lambda done: progress(0.95 + 0.05 * done / len(unwritten), "Writing"))
        for at, part in enumerate(parts):
            outcome.add(part, receipts[tasks[at].key] if at in tasks else None)
        outcome.outputs = [target.path for target in targets]
        outcome.notes = list(dict.fromkeys(note for target in targets for note in written(ledger, target) or ()))
        kept = {*plan.counts, *(f"{key}.done" for key in receipts), *(f"{target.key}.out" for target in targets)}
        cleanup.close()
        ledger.keep_only(kept if self.to_folder and targets else ())
        return outcome

    def _tasks(self, parts: list[Part]) -> tuple[dict[int, Task], list[Target]]:
        """Return the task of each part that has files, by the part's place, and the outputs."""
        rules = key_of(self.rules.tokenizer, self.rules.rules, self.rules.files, self.as_imported)
        tasks: dict[int, Task] = {}
        places: defaultdict[Path, list[int]] = defaultdict(list)
        owners: dict[str, str] = {}
        for at, part in enumerate(parts):
            if not part.sources:
                continue
            path = self.out
            if self.to_folder:
                owner = part.sources[0].name if part.is_table else "the files that are not tables"
                path /= _output_name(owner, AS_IMPORTED if self.as_imported else TABLES) if part.is_table else LOOSE
                if (other := owners.setdefault(str(path), owner)) != owner:
                    raise InputError(f"{other} and {owner} would both be written to {path.name}. Rename one.")
            as_lines = format_of(path, AS_IMPORTED | FORMATS) == "jsonl"
            piece = part.piece and replace(part.piece, location="")
            tasks[at] = Task(part, key_of(rules, part.made_from, piece, part.table, as_lines), as_lines, None)
            places[path].append(at)
        targets = [
            Target(path, tuple(tasks[at].key for at in own), self.exact, self.as_imported)
            for path, own in places.items()
        ]
        for target, own in zip(targets, places.values(), strict=True):
            if len(own) == 1:
                tasks[own[0]] = replace(tasks[own[0]], target=target)
        return tasks, targets


def _output_name(table: str, formats: Container[str]) -> str:
    return table if Path(table).suffix[1:].lower() in formats else f"{table}.jsonl"


def _finished(ledger: Checkpoints, plan: Plan, targets: list[Target]) -> dict[str, Receipt]:
    """Return the receipts of the parts that need no cleaning: their rows are in the ledger or in their output."""
    receipts: dict[str, Receipt] = {}
    for target in targets:
        found = {key: ledger.get(f"{key}.done") for key in target.parts}
        valid = {key: each for key, each in found.items() if each and each["peers"] in (None, plan.peers_key)}
        if len(valid) < len(found) or written(ledger, target) is None:
            (ledger.folder / f"{target.key}.out").unlink(missing_ok=True)
            rows = {key: ledger.folder / f"{key}.rows" for key in valid}
            valid = {
                k: each for k, each in valid.items() if rows[k].exists() and rows[k].stat().st_size == each["bytes"]
            }
        receipts |= valid
    return receipts


def check_workers(paths: Sequence[Path], ledger: Checkpoints) -> None:
    if machines := cluster.current():
        for worker, error in machines.on_each_worker(ledger.check_shared, [(str(p), None) for p in paths]).items():
            if error:
                raise ClusterError(f"On the worker {worker}: {error}")
