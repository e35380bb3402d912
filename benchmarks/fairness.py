"""The manual's balance table: whether each shipped scenario is fair, rewards a plan, and has more than one way through.

    python -m benchmarks.fairness [SCENARIO...] [--games N] [--others N] [--jobs N] [--ways]

With no scenario named, it takes all but the tutorials. The best way and careful play get `--games`, and every other way
and style `--others`. `--ways` lists each way and style under its scenario's row.
"""

import argparse

from skirmish.engine.world import TIMEOUT
from skirmish.files.library import SHIPPED
from skirmish.files.scenarios.loading import load_scenario
from skirmish.lab.footprints import MEMBER
from skirmish.lab.lineup import lab_seating
from skirmish.lab.study import Study
from skirmish.lab.workers import Workers

SOLO, TWO_PLAYERS = (0.55, 0.80), (0.40, 0.60)
LEAD, SECOND_WAY, NEAR, TIMEOUTS = 0.10, 0.15, 0.10, 0.05
HEADINGS = ("Scenario", "Expert", "Careful", "Best crude", "Time out", "Best way", "Next way", "Falls short")


def studied(loaded, given):
    study = Study(loaded, lab_seating(loaded.scenario), 0, given.games)
    study.add_styles(given.others)
    study.careful.games = given.games
    study.bots["random"].games = min(given.others, 10)  # They are much the slowest.
    with Workers(given.jobs) as workers:
        for _ in study.work(workers):
            pass
    return study


def shortfalls(study, second, crude):
    best, is_solo = study.base.share().value, study.scenario.file.players == 1
    least, most = SOLO if is_solo else TWO_PLAYERS
    if not least <= round(best, 2) <= most:
        yield "too easy" if best > most else "too hard"
    if not is_solo:
        return
    if round(best - study.careful.share().value, 2) < LEAD:
        yield "a plan adds little"
    if not second or round(best - second.batch.share().value, 2) > SECOND_WAY:
        yield "one way"
    if study.tricks():
        yield "a cheap trick"
    if best - crude.share().value < NEAR:
        yield "a crude style"
    yield from (f"{each.name} is idle" for each in study.unused() if each.kind == MEMBER)
    if study.base.share(TIMEOUT).value >= TIMEOUTS:
        yield "time runs out"


def row(study):
    best, *others = study.ways()
    # To improvise is to have no way of one's own.
    second = max((way for way in others if way.steps), key=lambda way: way.batch.share().value, default=None)
    crude = max(study.styles, key=lambda batch: batch.share().value)
    return (
        f"`{study.loaded.name}`",
        study.base.share().text,
        study.careful.share().text,
        crude.share().text,
        study.base.share(TIMEOUT).text,
        best.name,
        f"{second.name}: {second.batch.share().text}" if second else "",
        "; ".join(shortfalls(study, second, crude)).capitalize(),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--others", type=int, default=60)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--ways", action="store_true")
    given = parser.parse_args()
    print(f"| {' | '.join(HEADINGS)} |\n|{' --- |' * len(HEADINGS)}")
    for name in given.scenarios or sorted(path.stem for path in (SHIPPED / "scenarios").glob("*.toml")):
        loaded = load_scenario(name)
        if loaded.scenario.file.tutorial and not given.scenarios:
            continue
        study = studied(loaded, given)
        print(f"| {' | '.join(row(study))} |", flush=True)
        if given.ways:
            named = [*((way.name, way.batch) for way in study.ways()), *study.bots.items()]
            print(*(f"  {b.share().text:>4} of {b.played:<4} {label}" for label, b in named), sep="\n")
            print(*(f"  {trick.words}" for trick in study.tricks()), f"  {study.seconds:.0f} s", sep="\n")


if __name__ == "__main__":
    main()
