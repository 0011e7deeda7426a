"""The mutation score, and the check that each survivor has been judged."""

import tomllib
from pathlib import Path

from tests.formal.mutants import every_mutant
from tests.formal.trials import STOPPED, verdicts

LEAST_SCORE = 0.95
SURVIVORS = Path(__file__).with_name("survivors.toml")


def judged():
    """Return the names of the mutants that are known to change nothing."""
    groups = tomllib.loads(SURVIVORS.read_text(encoding="utf-8"))["harmless"]
    return {name for group in groups for name in group["mutants"]}


def run(processes, only=()):
    """Try every mutant, or those whose names hold one of ``only``. Return what is wrong."""
    from mutmut.configuration import config

    mutants = [it for it in every_mutant() if not only or any(part in it.name for part in only)]
    if not mutants:
        return [f"no mutant's name holds {' or '.join(only)}"]
    found = verdicts(mutants, config().pytest_add_cli_args_test_selection, processes)
    survivors = [it.name for it, verdict in zip(mutants, found, strict=True) if verdict is None]
    killed = len(mutants) - len(survivors)
    stopped = found.count(STOPPED)
    print(
        f"  {killed:,} of {len(mutants):,} mutants killed ({killed / len(mutants):.1%}), "
        f"{stopped} of them by a limit on time or memory; {len(survivors)} survive"
    )
    problems = [
        f"survives, and is not in {SURVIVORS.name}: {name}"
        for name in survivors
        if name not in judged()
    ]
    if not only:
        problems += [f"no longer survives: {name}" for name in sorted(judged() - set(survivors))]
        if killed < LEAST_SCORE * len(mutants):
            problems.append(f"fewer than {LEAST_SCORE:.0%} of the mutants were killed")
    return problems
