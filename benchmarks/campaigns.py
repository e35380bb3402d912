"""Whole campaigns played by bots: faults, money, power, what a lost mission leads to, and the time taken.

    python -m benchmarks.campaigns [--system SYSTEM] [-n CAMPAIGNS] [--first SEED] [--bot NAME] [--minutes M]

The first campaign is kept in a file as it goes, and that is then timed as it is opened and saved.
"""

import argparse
import subprocess
import sys
import traceback
from collections import Counter
from math import inf
from statistics import mean, median
from time import process_time

from benchmarks.timing import apart, report, timed
from skirmish.campaign.auto import play_out
from skirmish.campaign.beginning import begin
from skirmish.campaign.books import book_of
from skirmish.campaign.file import CampaignFile
from skirmish.campaign.showing import overview
from skirmish.campaign.state import FINALE

OPENING = """
import sys, pathlib, time
from skirmish.campaign.file import CampaignFile
from skirmish.campaign.showing import overview
overview(CampaignFile.open(pathlib.Path(sys.argv[1])).campaign)
print(time.process_time())
"""


def power(campaign):
    """Of the average member who is free."""
    return mean(map(book_of(campaign.system).power, campaign.team or campaign.members))


def play(system, seed, bot, *, filed):
    """The campaign after each week, and the file as it was before the last."""
    weeks = [begin(system, seed)]
    file, late = CampaignFile.create(weeks[0]) if filed else None, None
    for campaign in play_out(weeks[0], bot, file):
        overview(campaign)
        weeks.append(campaign)
        if file and not campaign.result:
            late = file.copied(file.path.with_stem(f"week-{campaign.week}"))
    return weeks, late


def time_file(file):
    print(f"The file in week {file.campaign.week}: {file.path.stat().st_size / 1e6:.2f} MB")
    report("Saving after a choice", [timed(file.keep, file.campaign._replace(), clock=process_time) for _ in range(9)])
    opening = [timed(lambda: overview(CampaignFile.open(file.path).campaign), clock=process_time) for _ in range(9)]
    report("Opening it, and making its cards", opening)
    cold = [subprocess.check_output([sys.executable, "-c", OPENING, file.path]) for _ in range(3)]
    report("The same in a new process, with its imports", [1000 * float(each) for each in cold])


def summarise(played, seconds):
    ends, cash = [weeks[-1] for weeks in played], book_of(played[0][0].system).terms.cash
    reports = [report for end in ends for report in end.reports]
    lengths, lost = [len(end.reports) for end in ends], [report for report in reports if not report.won]
    print(
        f"Won {sum(end.result == 'won' for end in ends)} of {len(ends)}, in {min(lengths)} to {max(lengths)} missions"
    )
    for name, some in (("Missions", reports), ("Finales", [each for each in reports if each.kind == FINALE])):
        print(f"{name}: won {sum(each.won for each in some)} of {len(some)}")
    bent = [end for end in ends if any(not each.won for each in end.reports[:-1])]
    print(f"Of {len(lost)} lost missions, {sum(not end.reports[-1].won for end in ends)} ended a campaign")
    print(f"Of {len(bent)} campaigns that went on after a loss, {sum(end.result == 'won' for end in bent)} were won")
    for week in (1, 5, 9):
        then = [each for weeks in played for each in weeks if each.week == week and not each.result]
        if then:
            money = [each.money for each in then]
            print(
                f"Week {week}: money {cash(round(median(money)))} at the median, power {mean(map(power, then)):.1f}, "
                f"heat {mean(each.heat for each in then):.1f}, clock {mean(each.clock for each in then):.1f}"
            )
    print(f"The most money ever held: {cash(max(each.money for weeks in played for each in weeks))}")
    book = book_of(ends[0].system)
    print(f"The strongest member ever: {max(book.power(member) for end in ends for member in end.members):.1f}")
    fates = Counter(member.status for end in ends for member in end.members)
    print("Members in a campaign:", ", ".join(f"{count / len(ends):.1f} {fate}" for fate, count in fates.items()))
    print(f"Processor time for one: {median(seconds):.0f} s at the median, {max(seconds):.0f} s at most")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--system", default="spy-skirmish")
    parser.add_argument("-n", type=int, default=20)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--bot", default="expert")
    parser.add_argument("--minutes", type=float, default=inf, help="Begin no more after so much processor time.")
    given = parser.parse_args()
    played, seconds, faults = [], [], 0
    for seed in range(given.first, given.first + given.n):
        if (began := process_time()) > 60 * given.minutes:
            break
        try:
            weeks, file = play(given.system, seed, given.bot, filed=seed == given.first)
        except Exception:
            print(f"Seed {seed}: a fault.\n{traceback.format_exc()}", flush=True)
            faults += 1
            continue
        played.append(weeks)
        seconds.append(process_time() - began)
        told = " ".join(f"{each.kind}:{each.grade}" for each in weeks[-1].reports)
        print(f"Seed {seed}: {weeks[-1].result}, in {seconds[-1]:.0f} s. {told}", flush=True)
        if file:
            time_file(file)
    print(f"Faults: {faults} in {faults + len(played)} campaigns")
    if played:
        summarise(played, seconds)


if __name__ == "__main__":
    with apart():
        main()
